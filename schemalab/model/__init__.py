"""The data: tools, experiments, messages, replies, verdicts and runs."""
