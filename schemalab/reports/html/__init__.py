"""Results as HTML, for the pages and the report alike. Templates escape every value, so text stays text."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from schemalab.grading.ladder import ladder
from schemalab.model.message import GATES
from schemalab.model.verdict import NO_CALL
from schemalab.providers.prices import format_cost
from schemalab.reports.html.marks import Differences
from schemalab.summary.tables import interval_text, points, points_interval
from schemalab.values import plural, to_json

_FOLDER = Path(__file__).parent


def render(part: str, *arguments: Any, **options: Any) -> str:
    """One macro, named as in "reply.card"."""
    template, macro = part.split(".")
    return str(getattr(_environment().get_template(f"{template}.html").module, macro)(*arguments, **options))


def render_page(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def stylesheet() -> str:
    return (_FOLDER / "style.css").read_text(encoding="utf-8")


def chance(probability: float) -> str:
    """Nothing that a model writes is certain or impossible."""
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    helpers = (chance, format_cost, interval_text, ladder, plural, points, points_interval, to_json)
    environment.globals |= {helper.__name__: helper for helper in helpers} | {
        "GATES": GATES,
        "NO_CALL": NO_CALL,
        "Differences": Differences,
    }
    return environment
