"""A model as a writer: of descriptions, and of cases. It goes through the one runner, like any other call."""

import re
from collections import Counter
from typing import Any

from schemalab.errors import InputError, LabError
from schemalab.improve.evaluator import ORIGINAL, failures_in, tools_in
from schemalab.model.dialects import read_tools
from schemalab.model.experiment import Case, Experiment
from schemalab.model.reply import Reply
from schemalab.model.run import Run, Trial
from schemalab.model.tool import Tool
from schemalab.providers.builtin import weights
from schemalab.providers.endpoint import Endpoint
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.storage import Storage
from schemalab.values import JsonObject, listing, quote, shorten, strict_json, to_json

MOST_REWRITES = 3
_MOST_FAILURES_SHOWN = 6
_MOST_TURNS_SHOWN = 4


def ask(
    endpoint: Endpoint,
    prompts: list[str],
    tools: list[JsonObject],
    storage: Storage | None,
    progress: Progress,
    **settings: Any,
) -> list[Reply]:
    experiment = Experiment.parse(
        {
            "settings": settings,
            "variants": {"writer": {"tools": tools}},
            "cases": [{"prompt": prompt} for prompt in prompts],
        }
    )
    run = execute(Plan(experiment, [endpoint], concurrency=1), storage, progress)
    progress.raise_if_stopped()
    replies = [trial.reply for trial in run.trials if trial.reply]
    if failure := next((reply.failure for reply in replies if reply.failure), None):
        raise LabError(f"{endpoint.label} could not be asked to write. {failure.message}")
    return replies


def output_limit(endpoint: Endpoint, small: int) -> int:
    """A small local model can ramble for minutes; a large one may need room to think."""
    return small if weights.is_default(endpoint) else 2048


def rewrites(baseline: Run, writer: Endpoint, storage: Storage | None, progress: Progress) -> dict[str, JsonObject]:
    """New descriptions for the tools in the most failures. `baseline` holds working cases only."""
    offer = baseline.experiment.offer(ORIGINAL)
    failures = failures_in(baseline)
    blamed = Counter(name for trial in failures for name in tools_in(trial) if name in offer.by_name)
    found = {}
    for name, _ in blamed.most_common(MOST_REWRITES):
        shown = [trial for trial in failures if name in tools_in(trial)][:_MOST_FAILURES_SHOWN]
        brief = _brief(
            offer.by_name[name], [other for other in offer.by_name if other != name], shown, baseline.experiment
        )
        (reply,) = ask(writer, [brief], [], storage, progress, max_tokens=output_limit(writer, 500))
        if written := _written(reply, name):
            found[name] = written
    return found


def _brief(tool: Tool, others: list[str], failures: list[Trial], experiment: Experiment) -> str:
    lines = [
        f"- {_situation(experiment.cases[trial.case])}\n"
        f"  Right: {experiment.cases[trial.case].describe(ORIGINAL)}\n"
        f"  What happened: {trial.verdict.reason}"
        for trial in failures
    ]
    return "\n".join(
        [
            "A language model misuses this tool:",
            to_json({"name": tool.name, "description": tool.description, "input_schema": tool.schema}),
            f"The other tools are: {listing(others, 30) or 'none'}.",
            "These requests went wrong:",
            *lines,
            f"Write better descriptions for {tool.name} and its parameters. Say what it does, when to use it and when "
            "not to, how to fill in each parameter, and what comes back. Be brief and general: do not quote the "
            "requests. Answer with JSON in this form, and nothing else:",
            to_json({"description": "...", "parameters": dict.fromkeys(tool.parameters, "...")}),
        ]
    )


def _situation(case: Case) -> str:
    earlier = [f"Earlier, {shorten(turn.gist, 300)}" for turn in case.history[-_MOST_TURNS_SHOWN:]]
    return "\n  ".join([*earlier, *([f"User: {quote(case.prompt, 400)}"] if case.prompt else [])])


def _written(reply: Reply, name: str) -> JsonObject | None:
    """The descriptions in the writer's answer. Some models give the whole tool back instead, which does as well."""
    in_text = re.search(r"\{.*\}", reply.text, re.DOTALL)
    try:
        answer = strict_json(in_text[0]) if in_text else {}
        answer = (
            next((tool.entry() for tool in read_tools(answer).tools if tool.name == name), {})
            if answer.keys() & {"name", "tools"}
            else answer
        )
    except (ValueError, InputError):
        return None
    if not isinstance(answer.get("description"), str) or not answer["description"].strip(". "):
        return None
    given = answer.get("parameters", answer.get("input_schema"))
    given = given.get("properties", given) if isinstance(given, dict) else None
    texts = (
        {key: text.get("description") if isinstance(text, dict) else text for key, text in given.items()}
        if isinstance(given, dict)
        else {}
    )
    usable = {key: text.strip() for key, text in texts.items() if isinstance(text, str) and text.strip(". ")}
    return {"description": answer["description"].strip(), "parameters": usable}
