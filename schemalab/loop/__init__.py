"""The agent loop: check each call at one boundary, run it, and send the result back."""
