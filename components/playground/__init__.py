"""The Playground and the presentation."""
