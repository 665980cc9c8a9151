"""Tools that are fetched from a running program."""
