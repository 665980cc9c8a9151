"""Which of a module's objects are its tools."""

import difflib
import inspect
import re
from collections.abc import Iterator, Sequence
from functools import reduce
from types import FunctionType, MethodType, ModuleType
from typing import Any, get_args

from .found import Found, FoundTool, ProbeError
from .frameworks import holds_several, reader_of
from .signatures import function_tool, hints_of, is_model, model_tool


def find_tools(value: Any, names: Sequence[str] = ()) -> Found:
    """Of a module, a server, an agent, a tool, a function, a model or a list of them. `names` are the module's."""
    notes: list[str] = []
    tools = [tool for name in names for tool in _named(value, name, notes)] if names else _tools_of(value, notes)
    by_name: dict[str, FoundTool] = {}
    for tool in tools:
        if by_name.setdefault(tool.name, tool).definition != tool.definition:
            raise ProbeError(f"Two different tools are called {tool.name}. Name the agent, server or list to read.")
    return Found(list(by_name.values()), notes)


def _tools_of(value: Any, notes: list[str]) -> Iterator[FoundTool]:
    if reader := reader_of(value):
        yield from reader(value, notes)
    elif isinstance(value, ModuleType):
        yield from _of_module(value, notes)
    elif is_model(value):
        yield model_tool(value)
    elif _is_function(value):
        yield function_tool(value, notes)
    elif isinstance(value, dict) and (isinstance(value.get("name"), str) or isinstance(value.get("function"), dict)):
        yield FoundTool(value)
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _tools_of(item, notes)
    else:
        kind = f"The class {value.__name__}" if inspect.isclass(value) else f"An object of type {type(value).__name__}"
        raise ProbeError(
            f"{kind} is no tool. Name a function, a Pydantic model, a server, an agent or a list of tools."
        )


def _is_function(value: Any) -> bool:
    """Also one inside a wrapper such as lru_cache. A lazy proxy, such as a framework's settings, is not woken."""
    is_wrapper = type(inspect.getattr_static(value, "__wrapped__", None)) is FunctionType
    return type(value) in (FunctionType, MethodType) or is_wrapper


def _named(module: ModuleType, name: str, notes: list[str]) -> list[FoundTool]:
    try:
        value = reduce(getattr, name.split("."), module)
    except AttributeError:
        value = None
    if value is None or (_is_function(value) and not reader_of(value)):
        # A decorator may register a function and hand it back as it was. Its framework still has the last word.
        registered = _registered(module, notes)
        if chosen := [tool for tool in registered if tool.name == name or (value and tool.function is value)]:
            return chosen
        if value is None:
            known = [*vars(module), *(tool.name for tool in registered)]
            hint = "".join(f" Did you mean '{near}'?" for near in difflib.get_close_matches(name, known, n=1))
            raise ProbeError(f"It defines no '{name}'.{hint}")
    return list(_tools_of(value, notes))


def _registered(module: ModuleType, notes: list[str]) -> list[FoundTool]:
    """The tools of the frameworks' objects. What an agent or a server offers counts as that offers it."""
    values = list(vars(module).values())
    values += [item for value in values if type(value) in (list, tuple) for item in value]
    objects = list({id(value): value for value in values if reader_of(value)}.values())
    parts = {id(part) for value in objects if holds_several(value) for part in _toolsets_in(value)}
    holders = [value for value in objects if holds_several(value) and id(value) not in parts]
    held = [tool for holder in holders for tool in _tools_of(holder, notes)]
    loose = [tool for value in objects if not holds_several(value) for tool in _tools_of(value, notes)]
    names = {tool.name for tool in held}
    return held + [tool for tool in loose if tool.name not in names]


def _toolsets_in(holder: Any) -> Iterator[Any]:
    """Those that a pydantic-ai agent or toolset is made of, which it may offer under other names."""
    for part in [*getattr(holder, "toolsets", ()), *filter(None, [getattr(holder, "wrapped", None)])]:
        yield part
        yield from _toolsets_in(part)


def _of_module(module: ModuleType, notes: list[str]) -> list[FoundTool]:
    """Those of a framework if there are any, and otherwise its own public functions and models."""
    exported = getattr(module, "__all__", None)
    own = {
        name: value
        for name, value in vars(module).items()
        if not reader_of(value)
        and (is_model(value) or _is_function(value))
        and (name in exported if exported else value.__module__ == module.__name__ and not name.startswith("_"))
        and name != "main"
    }
    functions = {name: value for name, value in own.items() if not is_model(value)}
    if tools := _registered(module, notes):
        names, behind = {tool.name for tool in tools}, [tool.function for tool in tools]
        skipped = [name for name, value in functions.items() if name not in names and value not in behind]
        notes += [f"Skipped {', '.join(skipped)}: not registered as a tool."] if skipped else []
        return tools
    parts = [kind for value in own.values() for kind in _types_used_by(value) if kind is not value]
    parts += [base for value in own.values() if is_model(value) for base in value.__mro__[1:]]
    returned = " ".join(str(function.__annotations__.get("return")) for function in functions.values())
    for name, value in own.items():
        if is_model(value) and (value in parts or name in re.findall(r"\w+", returned)):
            continue
        if is_model(value) or value.__doc__ or value.__annotations__:
            tools += _tools_of(value, notes)
        else:
            notes.append(f"Skipped {name}: it has neither type hints nor a docstring.")
    return tools


def _types_used_by(value: Any) -> Iterator[Any]:
    if is_model(value):
        pending = [field.annotation for field in (getattr(value, "model_fields", None) or {}).values()]
    else:
        pending = list(hints_of(value).values())
    while pending:
        yield (hint := pending.pop())
        pending += get_args(hint)
