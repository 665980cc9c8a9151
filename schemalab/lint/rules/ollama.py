"""Ollama"""

from collections import defaultdict
from collections.abc import Iterator

from schemalab.lint.finding import SCHEMA, Hit, Severity
from schemalab.lint.fixes import setting
from schemalab.lint.subject import Subject, label
from schemalab.lint.table import tool_rule
from schemalab.providers.ollama_schema import decoded_parts, is_kept, lost_parts, matters, restate_for_ollama
from schemalab.schema.keywords import declares_draft
from schemalab.schema.walk import description_of
from schemalab.values import ValuePath, listing, quote

_FIELD_TYPES = {"required": list, "enum": list, "anyof": list, "description": str, "properties": dict}


@tool_rule("ollama-refuses", "error", "Ollama answers 400 before the model sees anything.")
def ollama_refuses(subject: Subject) -> Iterator[Hit]:
    """Valid JSON Schema that Ollama cannot decode: a list of types at the root, `true` or `false` as a schema, or
    a key such as `Required` that it takes for a keyword."""
    severity = subject.mode.refusal("ollama")
    if severity == "info":
        return
    if isinstance(subject.root.get("type"), list):
        fix = setting("Set type: object", (SCHEMA, "type"), "object", "object" in subject.root["type"])
        yield Hit((SCHEMA, "type"), "Ollama refuses a list of types at the root. Write object.", fix, severity)
    for inner, node in decoded_parts(subject.tool.schema):
        path = (SCHEMA, *inner)
        if isinstance(node, bool):
            fix = setting("Write it as an object", path, {} if node else {"not": {}}, keeps_contract=True)
            yield Hit(path, f"Ollama refuses {quote(node)} as the schema of {label(path)}.", fix, severity)
        for key, value in node.items() if isinstance(node, dict) else ():
            # Spelled exactly, these are invalid-schema's to report.
            is_valid = key not in (key.lower(), "anyOf") or (key == "required" and declares_draft(subject.root, 3))
            fits = value is None or isinstance(value, _FIELD_TYPES.get(key.lower(), object))
            if is_valid and is_kept(inner, key) and not fits:
                message = f"Ollama reads {key} in {label(path)} as a keyword, and refuses {quote(value, 40)} for it."
                yield Hit((*path, key), message, severity=severity)


@tool_rule("ollama-drops", "warning", "The model is judged by limits that it was never shown.")
def ollama_drops(subject: Subject) -> Iterator[Hit]:
    """Ollama silently discards a keyword such as `minimum`, `pattern`, `default` or `$ref`, and no description
    repeats it. It is info when no provider is chosen."""
    if not subject.mode.applies("ollama"):
        return
    severity: Severity = "warning" if subject.mode.ruleset else "info"
    lost: dict[ValuePath, list[str]] = defaultdict(list)
    for path in lost_parts(subject.root):
        if matters(path, subject.root):
            lost[(SCHEMA, *path[:-1])].append(str(path[-1]))
    fix = None
    if lost and (restated := restate_for_ollama(subject.root)) != subject.root:
        fix = setting("Restate this tool for Ollama", (SCHEMA,), restated, keeps_contract=True)
    for path, keywords in lost.items():
        advice = "Inline the reference" if "$ref" in keywords else "Repeat the limits in the description"
        message = (
            f"Ollama discards {listing(keywords)} on {label(path)} without warning. {advice} if the model is to see it."
        )
        yield Hit((*path, keywords[0]), message, fix, severity)
    if subject.mode.ruleset and description_of(subject.root).strip() not in subject.tool.description:
        message = "Ollama discards the description at the schema's root. Move it to the tool's description."
        yield Hit((SCHEMA, "description"), message, severity="info")
