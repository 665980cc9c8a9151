"""A schema from type hints, for what belongs to no framework.

The standard library's types are read here, so that they give one schema whether or not Pydantic is installed.
"""

import dataclasses
import inspect
import json
import types
import typing
from collections import abc
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints
from uuid import UUID

from .found import FoundTool, ProbeError

Schema = dict[str, Any]

_NO_DEFAULT = inspect.Parameter.empty
_TYPES: dict[Any, str] = {str: "string", bool: "boolean", int: "integer", float: "number", Decimal: "number"}
_TYPES |= {type(None): "null", Path: "string", bytes: "string"}
_FORMATS: dict[Any, str] = {datetime: "date-time", date: "date", time: "time", timedelta: "duration", UUID: "uuid"}
_SETS = (set, frozenset, abc.Set)
_LISTS = (list, tuple, abc.Sequence, abc.Iterable, abc.Collection, *_SETS)
_KEY_MARKS = [getattr(typing, name) for name in ("Required", "NotRequired") if hasattr(typing, name)]


class _NeedsPydanticError(Exception):
    pass


def is_model(value: Any) -> bool:
    return issubclass(type(value), type) and any(_is_pydantic(kind, "BaseModel") for kind in value.__mro__[1:])


def model_tool(model: Any) -> FoundTool:
    schema = model.model_json_schema() if hasattr(model, "model_json_schema") else model.schema()
    if "$ref" in schema:  # a recursive model is only a reference to itself
        schema = schema["$defs"][schema.pop("$ref").rpartition("/")[2]] | schema
    schema.pop("title", None)
    description = {"description": schema.pop("description")} if "description" in schema else {}
    return FoundTool({"name": model.__name__, **description, "input_schema": schema})


def function_tool(function: Any, notes: list[str]) -> FoundTool:
    name, hints = function.__name__, hints_of(function)
    properties, required, is_open = {}, [], False
    definitions: Schema = {}
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            is_open = is_open or parameter.kind == parameter.VAR_KEYWORD
            continue
        if parameter.name not in hints:
            notes.append(f"{parameter.name} of {name} has no type hint, so it accepts any value.")
        hint = hints.get(parameter.name, Any)
        try:
            schema, is_required = _member(hint, parameter.default, ()), parameter.default is _NO_DEFAULT
        except _NeedsPydanticError:
            schema, is_required = _by_pydantic(f"{parameter.name} of {name}", hint, parameter.default, definitions)
        properties[parameter.name] = schema
        required += [parameter.name] if is_required else []
    schema = {"type": "object", "properties": properties, "required": required, "additionalProperties": is_open}
    schema |= {"$defs": definitions} if definitions else {}
    return FoundTool({"name": name, "input_schema": schema}, function, inspect.getdoc(function) or "")


def hints_of(function: Any) -> dict[str, Any]:
    """Of its parameters only: what it returns may well be imported for type checking alone."""
    annotations = {name: hint for name, hint in function.__annotations__.items() if name != "return"}
    holder = types.SimpleNamespace(__annotations__=annotations)
    try:
        return get_type_hints(holder, getattr(inspect.unwrap(function), "__globals__", {}), include_extras=True)
    except Exception as error:
        raise ProbeError(
            f"A type hint of {function.__name__} cannot be read ({error}). Import that type outside TYPE_CHECKING."
        ) from None


def _is_pydantic(kind: type, name: str) -> bool:
    return kind.__name__ == name and str(kind.__module__).startswith("pydantic.")


def _member(hint: Any, default: Any, inside: tuple[Any, ...]) -> Schema:
    if _is_pydantic(type(default), "FieldInfo"):
        raise _NeedsPydanticError
    schema = _schema(hint, inside)
    try:
        return schema | {"default": json.loads(json.dumps(_plain(default), allow_nan=False))}
    except (TypeError, ValueError):  # there is none, or it has no form in JSON
        return schema


def _plain(value: Any) -> Any:
    return value.value if isinstance(value, Enum) else value


def _schema(hint: Any, inside: tuple[Any, ...]) -> Schema:
    origin, arguments = get_origin(hint) or hint, get_args(hint)
    if origin is Any or origin is object:
        return {}
    if origin is Annotated:
        if not all(isinstance(each, str) for each in arguments[1:]):
            raise _NeedsPydanticError
        return _schema(arguments[0], inside) | {"description": arguments[-1]}
    if origin in _KEY_MARKS:
        return _schema(arguments[0], inside)
    if origin is Literal:
        return _choices(arguments)
    if origin in (typing.Union, types.UnionType):
        return {"anyOf": [_schema(each, inside) for each in arguments]}
    if not inspect.isclass(origin) or origin in inside:
        raise _NeedsPydanticError
    if issubclass(origin, Enum):
        return _choices(origin)
    if origin in _TYPES:
        return {"type": _TYPES[origin]}
    if origin in _FORMATS:
        return {"type": "string", "format": _FORMATS[origin]}
    if origin is tuple and arguments and arguments[-1] is not ...:
        items = [_schema(each, inside) for each in arguments]
        return {"type": "array", "prefixItems": items, "minItems": len(items), "maxItems": len(items)}
    if origin in _LISTS:
        unique = {"uniqueItems": True} if origin in _SETS else {}
        return {"type": "array", "items": _schema(arguments[0], inside) if arguments else {}, **unique}
    if origin in (dict, abc.Mapping, abc.MutableMapping):
        return {"type": "object", "additionalProperties": (arguments and _schema(arguments[1], inside)) or True}
    return _record(origin, (*inside, origin))


def _choices(options: Any) -> Schema:
    values = [_plain(option) for option in options]
    kinds = {_TYPES.get(type(value)) for value in values}
    return {"type": kinds.pop(), "enum": values} if len(kinds) == 1 and None not in kinds else {"enum": values}


def _record(kind: Any, inside: tuple[Any, ...]) -> Schema:
    """A TypedDict or a dataclass."""
    if not (hasattr(kind, "__required_keys__") or dataclasses.is_dataclass(kind)):
        raise _NeedsPydanticError
    hints = get_type_hints(kind, include_extras=True)
    if dataclasses.is_dataclass(kind):
        fields = [each for each in dataclasses.fields(kind) if each.init]
        properties = {each.name: _member(hints[each.name], each.default, inside) for each in fields}
        required = [each.name for each in fields if each.default is each.default_factory is dataclasses.MISSING]
    else:
        properties = {name: _schema(hint, inside) for name, hint in hints.items()}
        # __required_keys__ misses the marks where annotations are postponed.
        marks = {name: get_origin(hint) for name, hint in hints.items() if get_origin(hint) in _KEY_MARKS}
        required = [
            name
            for name in hints
            if (marks[name] is _KEY_MARKS[0] if name in marks else name in kind.__required_keys__)
        ]
    return {"type": "object", "properties": properties, "required": required}


def _by_pydantic(subject: str, hint: Any, default: Any, definitions: Schema) -> tuple[Schema, bool]:
    """The schema, and whether the parameter is required. What it refers to is added to `definitions`."""
    try:
        field = (hint, ... if default is _NO_DEFAULT else default)
        whole = import_module("pydantic").create_model("Arguments", value=field).model_json_schema(by_alias=True)
    except Exception as error:
        cause = "Pydantic is not installed" if isinstance(error, ImportError) else str(error).partition(". ")[0]
        raise ProbeError(
            f"The type of {subject} has no JSON Schema ({cause}). Give it a type that a model can write."
        ) from None
    for name, definition in whole.get("$defs", {}).items():
        if definitions.setdefault(name, definition) != definition:
            raise ProbeError(f"Two types are called {name}, one of them in {subject}. Rename one.")
    (schema,) = whole["properties"].values()
    schema.pop("title", None)
    texts = [each for each in get_args(hint)[1:] if isinstance(each, str)] if get_origin(hint) is Annotated else []
    return ({"description": texts[-1]} if texts else {}) | schema, "required" in whole
