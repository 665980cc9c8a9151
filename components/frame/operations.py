"""The tools in a text that was brought in. Of an OpenAPI document, the user chooses the operations."""

import streamlit as st

from components.shared import session, show
from schemalab.formats.mcp_config import configured_servers
from schemalab.formats.openapi import Api, is_openapi
from schemalab.formats.sources import only_toolset, read_source
from schemalab.model.dialects import Toolset
from schemalab.text import parse_document
from schemalab.values import plural

_MOST_TAKEN_UNASKED = 100


def tools_in(text: str) -> Toolset | None:
    """None while there are operations still to choose, and for a list of servers."""
    source = session.remember("brought", text, lambda: _read(text))
    if isinstance(source, list):
        show.info("This lists MCP servers. None was started: run one's command, and bring the tools that it prints.")
        st.code("\n\n".join(source), "bash", wrap_lines=True)
        return None
    return _chosen(source) if isinstance(source, Api) else source


def _read(text: str) -> Api | Toolset | list[str]:
    document = parse_document(text)
    if servers := configured_servers(document.data):
        return list(map(str, servers))
    if is_openapi(document.data):
        return Api(document.data)
    toolset = only_toolset(read_source(document))
    if document.syntax in ("python", "javascript") and "messages" in text:
        toolset.notes.append("Only the tools were read from this code. To make cases, paste the request as JSON.")
    return toolset


def _chosen(api: Api) -> Toolset | None:
    count, tags = len(api.operations), dict.fromkeys(tag for each in api.operations for tag in each.tags)
    choices = {f"Tag {tag}": [each.name for each in api.operations if tag in each.tags] for tag in tags}
    choices |= {f"{each.name} ({each.label})": [each.name] for each in api.operations}
    is_large = count > _MOST_TAKEN_UNASKED
    picked = st.multiselect(
        "Operations", list(choices), placeholder="Choose by tag, name or path" if is_large else f"All {count}"
    )
    if is_large and not picked:
        show.info(f"This OpenAPI document has {plural(count, 'operation')}. Choose those that the model is to have.")
        return None
    names = {name for choice in picked for name in choices[choice]}
    return api.toolset([each for each in api.operations if each.name in names or not picked])
