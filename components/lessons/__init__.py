"""The Examples page and the presentation."""
