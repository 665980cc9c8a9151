"""Runtime rules in CEL, with a call's arguments as variables. Runs in the sandbox."""

from functools import lru_cache
from typing import Any

import celpy
from celpy import celtypes
from celpy.adapter import json_to_cel
from celpy.celparser import CELParseError
from celpy.evaluation import CELEvalError, base_functions

from schemalab.values import JsonObject, listing, shorten

_MACROS = {"map", "filter", "all", "exists", "exists_one", "reduce"}
_TYPE_NAMES = {
    "int",
    "uint",
    "double",
    "bool",
    "string",
    "bytes",
    "list",
    "map",
    "null_type",
    "type",
    "timestamp",
    "duration",
}


def _across_numbers(operator: str) -> Any:
    """JSON has one kind of number, so 1.5 > 0 must hold and 3 / 2 is 1.5, although CEL keeps int and double apart."""

    def apply(left: Any, right: Any) -> Any:
        kinds = {type(left), type(right)}
        if kinds == {celtypes.IntType, celtypes.DoubleType} or (kinds == {celtypes.IntType} and operator == "_/_"):
            left, right = celtypes.DoubleType(left), celtypes.DoubleType(right)
        return base_functions[operator](left, right)

    return apply


def _is_in(item: Any, collection: Any) -> Any:
    return base_functions["_in_"](_whole(item), _whole(collection))


_OPERATORS = {
    f"_{sign}_": _across_numbers(f"_{sign}_") for sign in ("<", "<=", ">", ">=", "==", "!=", "+", "-", "*", "/")
}
_OPERATORS["_in_"] = _is_in
_RULE_FAULTS = ("undeclared reference", "does not support field selection", "match error")
_environment = celpy.Environment()


def check(rules: list[str], value: JsonObject) -> list[JsonObject]:
    """For each rule, its state (held, broken, skipped or faulty) and a detail."""
    return [_evaluate(rule, value) for rule in rules]


@lru_cache(maxsize=256)
def _compiled(rule: str) -> tuple[Any, set[str]]:
    tree = _environment.compile(rule)
    names = {str(node.children[0]) for node in tree.find_data("ident")}
    for call in tree.find_data("member_dot_arg"):
        if call.children[1] in _MACROS and len(call.children) > 2:
            bound: Any = call.children[2]
            names -= {str(node.children[0]) for node in bound.children[0].find_data("ident")}
    return _environment.program(tree, functions=_OPERATORS), names


def _evaluate(rule: str, arguments: JsonObject) -> JsonObject:
    try:
        program, names = _compiled(rule)
    except CELParseError as error:
        return {"state": "faulty", "code": "syntax", "detail": f"is not valid CEL (column {error.column})"}
    given = {name: arguments[name] for name in names if arguments.get(name) is not None}
    absent = sorted(name for name in names - given.keys() if not (name in _TYPE_NAMES and "type(" in rule))
    if absent and not ("null" in rule and all(name in arguments for name in absent)):
        detail = f"{listing(absent)} was not given"
        return {"state": "skipped", "code": "absent_arguments", "absent": absent, "detail": detail}
    try:
        result = program.evaluate({name: _whole(json_to_cel(arguments[name])) for name in names if name in arguments})
    except (CELEvalError, ValueError, TypeError, OverflowError) as error:
        reason = shorten(str(error.args[0]).split(" (in activation")[0], 120)
        if "no such member" in reason or "no such key" in reason:
            return {"state": "skipped", "detail": reason}
        if any(sign in reason for sign in _RULE_FAULTS):
            return {"state": "faulty", "detail": f"cannot be evaluated: {reason}"}
        return {"state": "broken", "detail": f"it cannot be evaluated for these arguments: {reason}"}
    if not isinstance(result, celtypes.BoolType | bool):
        return {"state": "faulty", "detail": "does not give true or false"}
    return {"state": "held" if result else "broken", "detail": ""}


def _whole(value: Any) -> Any:
    """2.0 as 2, at any depth."""
    if isinstance(value, celtypes.ListType):
        return celtypes.ListType(map(_whole, value))
    if isinstance(value, celtypes.MapType):
        return celtypes.MapType({key: _whole(item) for key, item in value.items()})
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return celtypes.IntType(value) if is_whole else value
