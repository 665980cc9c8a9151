"""The shape of `expect` and `never`: the calls that a case accepts, and those that it forbids."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from schemalab.errors import InputError, did_you_mean
from schemalab.values import JsonObject, ValuePath, listing, quote

MATCHERS = ("$one_of", "$optional", "$absent", "$contains", "$exact", "$any_order")


@dataclass(frozen=True)
class ExpectedCall:
    tool: str
    args: JsonObject
    step: int | None = None
    """Its place under `$in_order`, from 1."""


Alternatives = list[list[ExpectedCall]]
"""Any one of these lists of calls is right. An empty list of calls means "no call"."""


def read_expectation(expect: Any, path: ValuePath = ()) -> Alternatives:
    if isinstance(expect, dict) and list(expect) == ["$one_of"]:
        options = _options(expect["$one_of"], path)
        return [calls for n, option in enumerate(options) for calls in read_expectation(option, (*path, "$one_of", n))]
    if isinstance(expect, dict) and list(expect) == ["$in_order"]:
        return [_steps(expect["$in_order"], (*path, "$in_order"))]
    if isinstance(expect, dict):
        return [[_call(expect, path)]]
    if not isinstance(expect, list):
        raise InputError(
            "Expected calls are a list, such as [{tool: NAME, args: {...}}], or [] for no call.", path=path
        )
    return [[_call(call, (*path, index)) for index, call in enumerate(expect)]]


def read_never(never: list[Any], path: ValuePath = ()) -> list[ExpectedCall]:
    for index, call in enumerate(never):
        if not isinstance(call, str | dict) or not call:
            raise InputError("never lists tool names, or calls such as {tool: NAME, args: {...}}.", path=(*path, index))
    return [_call({"tool": call} if isinstance(call, str) else call, (*path, n)) for n, call in enumerate(never)]


def is_ordered(calls: list[ExpectedCall]) -> bool:
    return bool(calls) and calls[0].step is not None


def for_first_reply(alternatives: Alternatives | None) -> Alternatives | None:
    """Those that judge the first reply, if any do."""
    return [calls for calls in alternatives or () if not is_ordered(calls)] or None


def as_matcher(expected: Any) -> tuple[str, Any] | None:
    if isinstance(expected, dict) and len(expected) == 1 and (name := next(iter(expected))) in MATCHERS:
        return name, expected[name]
    return None


def texts(contained: Any) -> list[Any]:
    """All that a `$contains` asks for."""
    return contained if isinstance(contained, list) else [contained]


def check_matchers(expected: Any, path: ValuePath) -> None:
    match as_matcher(expected):
        case ("$exact", _):
            return
        case ("$one_of", options):
            _options(options, path)
        case ("$any_order", items) if not isinstance(items, list):
            raise InputError(f"$any_order takes a list, such as {{$any_order: [a, b]}}, not {quote(items)}.", path=path)
        case ("$absent", value) if value is not True:
            raise InputError("$absent takes only true. Leave the argument out to accept any value.", path=path)
        case ("$contains", value) if value == [] or any(isinstance(each, dict | list | None) for each in texts(value)):
            raise InputError(f"$contains takes text or a list of texts, not {quote(value)}.", path=path)
        case None if isinstance(expected, dict):
            for key in expected:
                if key in MATCHERS:
                    raise InputError(f"{key} must be the only key of its mapping. Nest matchers instead.", path=path)
                if key.startswith("$") and (hint := did_you_mean(key, MATCHERS)):
                    raise InputError(f"Unknown matcher '{key}'.{hint} Wrap it in $exact if it is data.", path=path)
    if isinstance(expected, dict | list):
        for step, inner in expected.items() if isinstance(expected, dict) else enumerate(expected):
            check_matchers(inner, (*path, step))


def describe(expected: Any) -> str:
    match as_matcher(expected):
        case ("$one_of", options):
            return listing(map(describe, options), 5, "or")
        case ("$optional", inner):
            return f"{describe(inner)} or nothing"
        case ("$absent", _):
            return "nothing"
        case ("$contains", text):
            return f"text with {listing(map(quote, texts(text)), 5)}"
        case ("$exact", value):
            return f"exactly {quote(value)}"
        case ("$any_order", items):
            return f"{quote(items, 60)} in any order"
    return quote(expected, 60)


def describe_expectation(alternatives: Alternatives | None, never: Sequence[ExpectedCall] = ()) -> str:
    wanted = "; or ".join(
        (", then " if is_ordered(calls) else " and ").join(map(describe_call, calls)) or "no call"
        for calls in alternatives or ()
    )
    if never:
        forbidden = listing(map(describe_call, never), last_word="or")
        return f"{wanted}, and never {forbidden}" if wanted else f"anything but {forbidden}"
    return wanted or "nothing stated"


def describe_call(call: ExpectedCall) -> str:
    values = "; ".join(f"{name} = {describe(value)}" for name, value in call.args.items())
    return f"{call.tool} ({values})" if values else call.tool


def _steps(steps: Any, path: ValuePath) -> list[ExpectedCall]:
    if not isinstance(steps, list) or not steps:
        raise InputError("$in_order takes a list of calls, such as [{tool: FIRST}, {tool: SECOND}].", path=path)
    return [replace(_call(call, (*path, index)), step=index + 1) for index, call in enumerate(steps)]


def _options(options: Any, path: ValuePath) -> list[Any]:
    if not isinstance(options, list) or not options:
        raise InputError("$one_of takes a list with at least one choice.", path=path)
    return options


def _call(call: Any, path: ValuePath) -> ExpectedCall:
    for key in call if isinstance(call, dict) else ():
        if key in ("$in_order", "$one_of"):
            raise InputError(
                f"{key} stands for a whole expectation, as its only key, and not for one call in a list.",
                path=(*path, key),
            )
        if key not in ("tool", "args"):
            meant = "tool" if key == "name" else "$one_of" if key.startswith("$") else "args"
            hint = did_you_mean(key, ("tool", "args", "$in_order")) or f" Did you mean '{meant}'?"
            raise InputError(f"Unknown key '{key}' in an expected call.{hint}", path=(*path, key))
    if not isinstance(call, dict) or not isinstance(call.get("tool"), str):
        raise InputError("An expected call names its tool, as in {tool: NAME, args: {...}}.", path=path)
    args = {} if call.get("args") is None else call["args"]
    if not isinstance(args, dict):
        raise InputError("args is a mapping from argument name to value.", path=(*path, "args"))
    if matcher := as_matcher(args):
        advice = "Put it on one argument or, for a choice of whole calls, around the list of calls."
        raise InputError(f"{matcher[0]} cannot stand for all the arguments. {advice}", path=(*path, "args"))
    check_matchers(args, (*path, "args"))
    return ExpectedCall(call["tool"], args)
