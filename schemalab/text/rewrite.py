"""Write changed data back into a text, keeping its syntax and, for YAML, its comments."""

import io
import json
import re
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.constructor import RoundTripConstructor
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.representer import RoundTripRepresenter
from ruamel.yaml.resolver import VersionedResolver

from schemalab.errors import InputError
from schemalab.text.curly_quotes import OPENING
from schemalab.text.document import Document, parse_document
from schemalab.text.json_text import json_comments
from schemalab.text.yaml_text import dump_yaml
from schemalab.values import to_json


class _CoreResolver(VersionedResolver):
    """In YAML 1.2 a date is text, even 2026-02-30."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)
        return self.DEFAULT_SCALAR_TAG if str(tag).endswith(":timestamp") else tag


class _Numeral(str):
    """A number as the file spells it. Left to itself, ruamel would drop the sign of +4915."""

    tag: Any


class _Constructor(RoundTripConstructor):
    def construct_numeral(self, node: ScalarNode) -> _Numeral:
        numeral = _Numeral(node.value)
        numeral.tag = node.tag
        return numeral


class _Representer(RoundTripRepresenter):
    def represent_numeral(self, numeral: _Numeral) -> Any:
        return self.represent_scalar(numeral.tag, str(numeral))

    def represent_text(self, text: str) -> Any:
        return self.represent_scalar("tag:yaml.org,2002:str", text, '"' if text.startswith(tuple(OPENING)) else None)


_Constructor.add_constructor("tag:yaml.org,2002:int", _Constructor.construct_numeral)
_Constructor.add_constructor("tag:yaml.org,2002:float", _Constructor.construct_numeral)
_Representer.add_representer(_Numeral, _Representer.represent_numeral)
_Representer.add_representer(str, _Representer.represent_text)


def rewrite(document: Document, data: Any) -> str:
    """The text with `data` as its content. A literal in code becomes JSON, and JSON's comments move to the top."""
    if json.dumps(data) == json.dumps(document.data):
        return document.text
    if document.syntax != "yaml":
        comments = json_comments(document.text) if document.syntax == "json" else []
        return "".join(f"{comment}\n" for comment in comments) + to_json(data, indent=2) + "\n"
    if "#" not in document.text and document.text == dump_yaml(document.data):
        return dump_yaml(data)
    with suppress(YAMLError, InputError):
        text = _rewrite_yaml(document, data)
        if json.dumps(parse_document(text).data) == json.dumps(data):
            return text
    # Some edits cannot be made in place, such as one inside a merged anchor. The comments move to the top.
    return "".join(f"{comment}\n" for comment in comments_in(document.yaml_source)) + dump_yaml(data)


def comments_in(text: str) -> list[str]:
    return re.findall(r"(?:^|[ \t])(#.*?)\r?$", text, re.MULTILINE)


def _rewrite_yaml(document: Document, data: Any) -> str:
    yaml = YAML()
    yaml.Resolver = _CoreResolver
    yaml.Constructor, yaml.Representer = _Constructor, _Representer
    yaml.preserve_quotes = True
    yaml.width = 1_000_000
    if re.search(r"^( *)[^\s#-][^\n]*:\s*\n\1 +- ", document.text, re.MULTILINE):
        yaml.indent(mapping=2, sequence=4, offset=2)
    output = io.StringIO()
    yaml.dump(_merge(yaml.load(document.yaml_source), document.data, data), output)
    return output.getvalue()


def _merge(node: Any, old: Any, new: Any) -> Any:
    """Change `node`, which holds `old`, as little as it takes to hold `new`."""
    if json.dumps(old) == json.dumps(new):
        return node
    if isinstance(node, CommentedMap) and isinstance(new, dict):
        return _merge_mapping(_detached(node), old, new)
    if isinstance(node, CommentedSeq) and isinstance(new, list):
        return _merge_sequence(_detached(node), old, new)
    return new


def _detached(node: Any) -> Any:
    """A node with an anchor may stand in several places, and only this one is to change."""
    if not node.anchor.value:
        return node
    twin = type(node)(node)
    setattr(twin, node.ca.attrib, node.ca)
    return twin


def _merge_mapping(node: CommentedMap, old: dict[str, Any], new: dict[str, Any]) -> CommentedMap:
    keys = {str(key): key for key in node}
    gone, come = [name for name in old if name not in new], [name for name in new if name not in old]
    if len(gone) == len(come) == 1 and list(old).index(gone[0]) == list(new).index(come[0]):  # a key was renamed
        before, after = gone[0], come[0]
        key = keys.pop(before)
        if key in node.ca.items:
            node.ca.items[after] = node.ca.items.pop(key)
        node[after], keys[after], old = node.pop(key), after, old | {after: old[before]}
    for name in keys.keys() - new.keys():
        del node[keys[name]]
    for name, value in new.items():
        key = keys.get(name, name)
        node[key] = _merge(node[key], old.get(name), value) if name in keys else value
        node.move_to_end(key)
    return node


def _merge_sequence(node: CommentedSeq, old: list[Any], new: list[Any]) -> CommentedSeq:
    matcher = SequenceMatcher(None, [json.dumps(item) for item in old], [json.dumps(item) for item in new])
    for _, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
        paired = min(end - start, new_end - new_start)
        for offset in range(paired):
            node[start + offset] = _merge(node[start + offset], old[start + offset], new[new_start + offset])
        for index in reversed(range(start + paired, end)):
            del node[index]
        for offset in range(paired, new_end - new_start):
            node.insert(start + offset, new[new_start + offset])
    return node
