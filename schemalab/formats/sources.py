"""A file that holds tools is either a tools file or an experiment."""

from schemalab.errors import InputError, nearest
from schemalab.formats.mcp_config import configured_servers
from schemalab.model.dialects import Toolset, holds_tools, read_whole_tools
from schemalab.model.experiment import Experiment, experiment_from_data
from schemalab.text import Document
from schemalab.values import listing


def is_experiment(data: object) -> bool:
    """Also one with a misspelt key, which should get its error rather than pass for a file of tools."""
    keys = data.keys() if isinstance(data, dict) else set()
    if any(nearest(key, ("variants", "cases"), cutoff=0.85) for key in keys):
        return True
    return bool(keys & {"version", "title"}) and not holds_tools(data)


def read_source(document: Document) -> Experiment | Toolset:
    if document.data is None:
        raise InputError("This file is empty. Give it a tool, a list of tools or an experiment.")
    if servers := configured_servers(document.data):
        raise InputError(
            f"This lists MCP servers ({listing(server.name for server in servers)}), not their tools. "
            "Give it to `schemalab import` or to Bring your tools, to get the command for each."
        )
    with document.locating_errors():
        return experiment_from_data(document.data) if is_experiment(document.data) else read_whole_tools(document.data)


def only_toolset(source: Experiment | Toolset) -> Toolset:
    if isinstance(source, Toolset):
        return source
    if len(source.variants) > 1:
        raise InputError(
            f"This experiment has several sets of tools ({listing(source.variants)}). "
            "Save the tools of one variant as a file of their own."
        )
    return next(iter(source.variants.values())).toolset
