"""The open experiment: opening it, typing in it, undoing and saving."""
