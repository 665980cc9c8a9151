"""JSON Schema: walking, inlining, comparing, and validating in a sandbox."""
