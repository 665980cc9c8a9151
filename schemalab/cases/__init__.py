"""Cases as rows of a table, as files, and checked before a run."""
