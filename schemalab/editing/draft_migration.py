"""Drafts as 0.1.0 stored them."""

from schemalab.editing.typed import CASE_TABLE, Editor
from schemalab.values import JsonObject, fingerprint

_LABELLED = (("ollama", True), ("builtin", False))


def state_from_version_1(state: JsonObject) -> JsonObject:
    unparsed = [problem | {"editor": _editor_from_version_1(key)} for key, problem in state["unparsed"].items()]
    removed = {
        variant: {
            tool: {"examples": gone["examples"].get(tool, []), "was_exposed": tool in gone["expose"]}
            for tool in [*gone["examples"], *gone["expose"]]
        }
        for variant, gone in state["parked"].items()
    }
    text = state["source_text"]
    # The other examples have new tools and cases since, so their recordings say nothing about a copy of the old ones.
    example = state["example"] if state["example"] == "temperature" else None
    return {
        "experiment": state["experiment"],
        "source": {"location": state["file"], "text": text, "example": example, "digest": fingerprint(text)},
        "typed": {"texts": state["texts"], "unparsed": unparsed, "removed_tools": removed},
        "servers": {},
    }


def _editor_from_version_1(key: str) -> Editor:
    """From "cases", "variant:NAME" or "tool:NAME:POSITION"."""
    kind, _, rest = key.partition(":")
    if kind == "tool":
        variant, _, position = rest.rpartition(":")
        return Editor("tool", variant, int(position))
    return Editor("variant", rest) if kind == "variant" else CASE_TABLE


def selection_from_version_1(state: JsonObject) -> JsonObject:
    view = state["view"]
    form, chosen = view.get("run", {}), view.get("chosen_model", "")
    return {
        **{key: view[key] for key in ("prompt", "case", "expected", "tool") if key in view},
        "sides": {slot: view[slot] for slot in ("left", "right") if view.get(slot)},
        "one_side": True if view.get("right", "") is None else None,
        "variant": view.get("tools_variant"),
        "model": next(iter(_local_models([chosen])), None),
        "run_id": state["run_id"],
        "run_model": view.get("model"),
        "run_form": {
            "variants": form.get("variants") or None,
            "models": _local_models(form.get("models", [])) or None,
            "repeats": form.get("repeats", 1),
        },
    }


def _local_models(labels: list[str]) -> list[JsonObject]:
    """Version 1 kept labels, which say enough only for Ollama's models and the default one."""
    parts = [label.partition("/") for label in labels]
    return [{"provider": prefix, "name": name} for prefix, _, name in parts if (prefix, bool(name)) in _LABELLED]
