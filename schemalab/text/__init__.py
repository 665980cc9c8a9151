"""Text to plain data and back: JSON, YAML 1.2 and Python literals."""

from schemalab.text.document import Document, looks_like_json, parse_document
from schemalab.text.files import decode, read_text, write_text
from schemalab.text.yaml_text import dump_yaml

__all__ = ["Document", "decode", "dump_yaml", "looks_like_json", "parse_document", "read_text", "write_text"]
