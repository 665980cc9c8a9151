"""The summary as plain tables, shared by the page, the terminal and the reports."""

from collections.abc import Callable
from dataclasses import dataclass

from schemalab.model.verdict import OUTCOMES
from schemalab.providers.prices import format_cost
from schemalab.summary.arm_summary import ArmSummary
from schemalab.summary.run_summary import Summary


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]


def interval_text(interval: tuple[float, float] | None) -> str:
    return f"{interval[0]:.0%} to {interval[1]:.0%}" if interval else "–"


def points(difference: float | None) -> str:
    return "–" if difference is None else f"{100 * difference:+.1f}".removesuffix(".0") if difference else "0"


def points_interval(interval: tuple[float, float] | None) -> str:
    return f"{points(interval[0])} to {points(interval[1])}" if interval else "too few cases"


def rates_table(summary: Summary) -> Table:
    measures: dict[str, Callable[[ArmSummary], object]] = {
        "Pass rate": lambda arm: arm.passes,
        "95% interval": lambda arm: interval_text(arm.interval),
        "Right tool": lambda arm: arm.right_tool,
        "Invalid arguments": lambda arm: arm.invalid_arguments,
        "False calls": lambda arm: arm.false_calls,
    }
    if any(arm.measures_flakiness for arm in summary.arms):
        measures["Pass every time"] = lambda arm: arm.always_pass if arm.measures_flakiness else "not measured"
        measures["Flaky cases"] = lambda arm: len(arm.flaky_cases) if arm.measures_flakiness else "not measured"
    if any(arm.recovered for arm in summary.arms):
        measures["Failed first calls recovered"] = lambda arm: arm.recovered
        measures["Mean steps"] = lambda arm: arm.mean_steps and f"{arm.mean_steps:.1f}"
    measures["Tokens in / out"] = lambda arm: arm.input_tokens and f"{arm.input_tokens:,} / {arm.output_tokens:,}"
    measures["Model time"] = lambda arm: None if arm.seconds is None else f"{arm.seconds:,.1f} s"
    measures["Cost"] = lambda arm: "unknown" if arm.cost is None else format_cost(arm.cost)
    rows = [
        [name, *("–" if (value := measure(arm)) is None else str(value) for arm in summary.arms)]
        for name, measure in measures.items()
    ]
    return _by_arm(summary, "Rates", rows)


def outcomes_table(summary: Summary) -> Table:
    seen = [outcome for outcome in reversed(OUTCOMES) if any(outcome in arm.outcomes for arm in summary.arms)]
    rows = [[outcome, *(f"{arm.outcomes.get(outcome, 0):,}" for arm in summary.arms)] for outcome in seen]
    return _by_arm(summary, "Outcomes", rows)


def tags_table(summary: Summary) -> Table:
    tags = dict.fromkeys(tag for arm in summary.arms for tag in arm.by_tag)
    rows = [[tag, *(str(arm.by_tag.get(tag, "–")) for arm in summary.arms)] for tag in tags]
    return _by_arm(summary, "Pass rate by tag", rows)


def models_table(summary: Summary) -> Table:
    manifest = summary.run.manifest
    rows = [[name, *(str(summary.arm(name, model).passes) for model in manifest.models)] for name in manifest.variants]
    return Table("Variants by models", ["", *manifest.models], rows if len(manifest.models) > 1 else [])


def comparisons_table(summary: Summary) -> Table:
    rows = [
        [
            f"{each.b} minus {each.a}",
            each.model,
            *(
                [points(each.difference), points_interval(each.interval), str(each.fixed), str(each.broken)]
                if each.is_complete
                else ["–"] * 4
            ),
            each.p_text,
        ]
        for each in summary.comparisons
    ]
    return Table("Differences", ["", "Model", "Points", "95% interval", "Fixed", "Broken", "Test"], rows)


def all_tables(summary: Summary) -> list[Table]:
    makers = (models_table, rates_table, comparisons_table, outcomes_table, tags_table)
    return [table for make in makers if (table := make(summary)).rows]


def _by_arm(summary: Summary, title: str, rows: list[list[str]]) -> Table:
    return Table(title, ["", *map(summary.label, summary.arms)], rows)
