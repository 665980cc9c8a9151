"""A file that holds tools is a tools file, an OpenAPI document or an experiment."""

from collections.abc import Sequence

from schemalab.errors import InputError, nearest
from schemalab.formats.mcp_config import configured_servers
from schemalab.formats.openapi import Api, is_openapi
from schemalab.model.dialects import Toolset, holds_tools, read_whole_tools
from schemalab.model.experiment import Experiment, experiment_from_data
from schemalab.text import Document
from schemalab.values import listing


def is_experiment(data: object) -> bool:
    """Also one with a misspelt key, which should get its error rather than pass for a file of tools."""
    keys = data.keys() if isinstance(data, dict) and not is_openapi(data) else set()
    if any(nearest(key, ("variants", "cases"), cutoff=0.85) for key in keys):
        return True
    return bool(keys & {"version", "title"}) and not holds_tools(data)


def read_source(document: Document, operations: Sequence[str] = ()) -> Experiment | Toolset:
    """`operations` chooses among those of an OpenAPI document."""
    if document.data is None:
        raise InputError("This file is empty. Give it a tool, a list of tools or an experiment.")
    if servers := configured_servers(document.data):
        raise InputError(
            f"This lists MCP servers ({listing(server.name for server in servers)}), not their tools. "
            "Give it to `schemalab import` or to Bring your tools, to get the command for each."
        )
    with document.locating_errors():
        if is_openapi(document.data):
            api = Api(document.data)
            return api.toolset(api.choose(operations))
        return experiment_from_data(document.data) if is_experiment(document.data) else read_whole_tools(document.data)


def read_toolset(document: Document, operations: Sequence[str] = ()) -> Toolset:
    """For a file that must hold tools, and only tools."""
    if operations and not is_openapi(document.data):
        raise InputError("Operations can be chosen only from an OpenAPI document, and this is none.")
    source = None if is_experiment(document.data) else read_source(document, operations)
    if not isinstance(source, Toolset):
        raise InputError("This is an experiment, not a file of tools. Save the tools of one variant as a file.")
    if not source.tools:
        raise InputError("This file holds no tool.")
    return source


def only_toolset(source: Experiment | Toolset) -> Toolset:
    if isinstance(source, Toolset):
        return source
    if len(source.variants) > 1:
        raise InputError(
            f"This experiment has several sets of tools ({listing(source.variants)}). "
            "Save the tools of one variant as a file of their own."
        )
    return next(iter(source.variants.values())).toolset
