"""What leaves the app: reports, run files, code and tools. None holds a key or a local path."""
