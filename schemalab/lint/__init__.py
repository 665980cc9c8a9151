"""What is wrong with a set of tools, found before any model is called."""

from schemalab.lint.finding import Finding, Fix, Severity
from schemalab.lint.fixes import apply_fix
from schemalab.lint.linter import blockers, lint_document, lint_tools, lint_variant
from schemalab.lint.rules import RULES

__all__ = [
    "RULES",
    "Finding",
    "Fix",
    "Severity",
    "apply_fix",
    "blockers",
    "lint_document",
    "lint_tools",
    "lint_variant",
]
