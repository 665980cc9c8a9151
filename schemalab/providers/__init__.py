"""Models and the servers behind them. The SDKs are slow to load, so they are imported at the first call."""
