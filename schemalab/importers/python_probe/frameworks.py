"""Each framework is asked for its own schemas, so that what is tested is what it sends."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any

from .found import FoundTool, ProbeError

Reader = Callable[[Any, list[str]], Iterator[FoundTool]]
"""Takes an object, and a list to which it adds its notes."""


def reader_of(value: Any) -> Reader | None:
    """By the names of its classes, since importing a framework to ask would take seconds."""
    kinds = ((str(kind.__module__).partition(".")[0], kind.__name__) for kind in type(value).__mro__)
    return next((_READERS[kind] for kind in kinds if kind in _READERS), None)


def holds_several(value: Any) -> bool:
    return reader_of(value) in (_fastmcp_server, _mcp_server, _pydantic_ai_agent, _pydantic_ai_toolset, _openai_agent)


def _finished(work: Coroutine[Any, Any, Any]) -> Any:
    with ThreadPoolExecutor(1) as pool:  # the caller may be inside an event loop, as in a notebook
        return pool.submit(asyncio.run, work).result()


def _from_mcp(tool: Any, function: Any = None) -> FoundTool:
    fields = tool.model_dump(mode="json", by_alias=True, exclude_none=True)
    return FoundTool({key: fields[key] for key in ("name", "description") if key in fields} | fields, function)


def _fastmcp_server(server: Any, notes: list[str]) -> Iterator[FoundTool]:
    async def as_a_client() -> Any:
        async with import_module("fastmcp").Client(server) as client:
            return await client.list_tools()

    # A client starts the server's lifespan, which may want a database. Only it can choose among versions, though.
    tools = _finished(server.list_tools()) if hasattr(server, "list_tools") else None
    if tools is None or len({tool.name for tool in tools}) < len(tools):
        yield from map(_from_mcp, _finished(as_a_client()))
    else:
        for tool in tools:
            yield from _fastmcp_tool(tool, notes)


def _fastmcp_tool(tool: Any, notes: list[str]) -> Iterator[FoundTool]:
    yield _from_mcp(tool.to_mcp_tool(), getattr(tool, "fn", None))


def _mcp_server(server: Any, notes: list[str]) -> Iterator[FoundTool]:
    yield from map(_from_mcp, _finished(server.list_tools()))


def _langchain_tool(tool: Any, notes: list[str]) -> Iterator[FoundTool]:
    definition = import_module("langchain_core.utils.function_calling").convert_to_openai_tool(tool)
    yield FoundTool(definition, getattr(tool, "func", None) or getattr(tool, "coroutine", None))


def _langchain_toolkit(toolkit: Any, notes: list[str]) -> Iterator[FoundTool]:
    for tool in toolkit.get_tools():
        yield from _langchain_tool(tool, notes)


def _openai_function(name: str, description: str | None, schema: Any, strict: bool | None) -> dict[str, Any]:
    function = {"name": name, "description": description or "", "parameters": schema}
    return {"type": "function", "function": function | ({"strict": True} if strict else {})}


def _from_pydantic_ai(tool: Any, function: Any) -> FoundTool:
    return FoundTool(_openai_function(tool.name, tool.description, tool.parameters_json_schema, tool.strict), function)


def _pydantic_ai_tool(tool: Any, notes: list[str]) -> Iterator[FoundTool]:
    yield _from_pydantic_ai(tool.tool_def, tool.function)


def _pydantic_ai_toolset(toolset: Any, notes: list[str], model: Any = None) -> Iterator[FoundTool]:
    framework, models = import_module("pydantic_ai"), import_module("pydantic_ai.models")
    model = model if isinstance(model, models.Model) else None
    stand_in = model or import_module("pydantic_ai.models.test").TestModel()
    context = framework.RunContext(deps=None, model=stand_in, usage=framework.RunUsage())
    declared = getattr(toolset, "tools", {})

    async def prepared() -> list[Any]:
        async with toolset:
            return [tool.tool_def for tool in (await toolset.get_tools(context)).values()]

    try:
        definitions = _finished(prepared())
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        if not declared:
            raise ProbeError(f"A {type(toolset).__name__} cannot list its tools outside a run ({cause}).") from None
        notes.append(f"A prepare function needs a real run ({cause}), so its toolset was read as it is declared.")
        definitions = [tool.tool_def for tool in declared.values()]
    leaves: list[Any] = []
    toolset.apply(leaves.append)
    tools = [tool for leaf in leaves for tool in getattr(leaf, "tools", {}).values()]
    by_schema = {id(tool.function_schema.json_schema): tool.function for tool in tools}  # a wrapper may rename them
    functions = {definition.name: by_schema.get(id(definition.parameters_json_schema)) for definition in definitions}
    if model:  # it rewrites schemas for its provider
        request = models.ModelRequestParameters(function_tools=definitions)
        definitions = model.customize_request_parameters(request).function_tools
    for definition in definitions:
        yield _from_pydantic_ai(definition, functions.get(definition.name))


def _pydantic_ai_agent(agent: Any, notes: list[str]) -> Iterator[FoundTool]:
    for toolset in agent.toolsets:
        yield from _pydantic_ai_toolset(toolset, notes, agent.model)


def _openai_tool(tool: Any, notes: list[str]) -> Iterator[FoundTool]:
    yield FoundTool(_openai_function(tool.name, tool.description, tool.params_json_schema, tool.strict_json_schema))


def _openai_agent(agent: Any, notes: list[str]) -> Iterator[FoundTool]:
    framework = import_module("agents")
    for tool in agent.tools:
        if not isinstance(tool, framework.FunctionTool):
            notes.append(f"Skipped {type(tool).__name__} of {agent.name}: not a function tool.")
        elif tool.is_enabled:
            yield from _openai_tool(tool, notes)
    for target in agent.handoffs:  # the model is offered each as a tool
        handoff = target if isinstance(target, framework.Handoff) else framework.handoff(target)
        if handoff.is_enabled:
            fields = handoff.tool_name, handoff.tool_description, handoff.input_json_schema, handoff.strict_json_schema
            yield FoundTool(_openai_function(*fields))
    if agent.mcp_servers:
        notes.append(f"The MCP servers of {agent.name} were not asked. Import each by its URL or command.")


def _anthropic_tool(tool: Any, notes: list[str]) -> Iterator[FoundTool]:
    yield FoundTool(dict(tool.to_dict()), tool.func)


_READERS: dict[tuple[str, str], Reader] = {
    ("fastmcp", "FastMCP"): _fastmcp_server,
    ("fastmcp", "Tool"): _fastmcp_tool,
    ("mcp", "FastMCP"): _mcp_server,
    ("mcp", "MCPServer"): _mcp_server,
    ("langchain_core", "BaseTool"): _langchain_tool,
    ("langchain_core", "BaseToolkit"): _langchain_toolkit,
    ("pydantic_ai", "AbstractAgent"): _pydantic_ai_agent,
    ("pydantic_ai", "AbstractToolset"): _pydantic_ai_toolset,
    ("pydantic_ai", "Tool"): _pydantic_ai_tool,
    ("agents", "Agent"): _openai_agent,
    ("agents", "FunctionTool"): _openai_tool,
    ("anthropic", "BaseFunctionTool"): _anthropic_tool,
}
