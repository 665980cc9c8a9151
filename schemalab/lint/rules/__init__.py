"""The rules, one module a theme. Importing a module enters its rules in the table."""

from schemalab.lint.rules import (
    contract,
    descriptions,
    examples,
    generated,
    names,
    ollama,
    providers,
    references,
    scope,
    slips,
    strict_mode,
    types,
    validity,
)
from schemalab.lint.table import RULES

THEMES = (
    validity,
    references,
    providers,
    generated,
    strict_mode,
    ollama,
    slips,
    descriptions,
    names,
    types,
    contract,
    scope,
    examples,
)
"""In the order of the manual."""

__all__ = ["RULES", "THEMES"]
