"""From a run to figures that can be trusted."""

from schemalab.summary.run_summary import Summary, summarize

__all__ = ["Summary", "summarize"]
