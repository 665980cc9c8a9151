"""Passing work around: links, files, reports and code. None holds a key, a server address or a local path."""
