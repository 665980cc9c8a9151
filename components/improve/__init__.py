"""The Improve page."""
