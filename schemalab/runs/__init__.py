"""Runs: planning, asking, storing."""
