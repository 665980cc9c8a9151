"""Write docs/lint-rules.md from the rules: python scripts/write_lint_docs.py"""

from pathlib import Path

from schemalab.lint.rules import RULES, THEMES

PAGE = Path(__file__).parent.parent / "docs" / "lint-rules.md"
_INTRODUCTION = """\
# Lint rules

<!-- Written by scripts/write_lint_docs.py. Change the rules in schemalab/lint/rules/, then run it. -->

Each rule is listed with the gravest severity that it gives. A provider's refusal is an error only when that provider
is chosen and the refusal is verified; a second-hand one is a warning. [Tools](tools.md#lint) explains severities,
`--for` and `--strict`.
"""


def page() -> str:
    parts = [_INTRODUCTION]
    for theme in THEMES:
        rows = [
            f"| `{rule.name}` | {rule.severity} | {rule.finds} | {rule.why} |\n"
            for rule in RULES.values()
            if theme.__name__.endswith(f".{rule.theme}")
        ]
        header = "| Rule | Severity | What it finds | Why it matters |\n|---|---|---|---|\n"
        parts.append(f"## {theme.__doc__}\n\n{header}{''.join(rows)}")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
