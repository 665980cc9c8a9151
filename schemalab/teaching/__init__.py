"""The examples as lessons, and any experiment as slides."""
