"""Files and links, read and written."""
