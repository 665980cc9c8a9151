"""What surrounds every page: the header with its dialogs, and the sidebar."""
