"""What would keep a case with history, `$in_order` or `never` from meaning what it says."""

from collections.abc import Iterator

from schemalab.errors import did_you_mean
from schemalab.model.expectation import is_ordered
from schemalab.model.experiment import Case, Experiment, Offer
from schemalab.model.renaming import case_for, own_name


def conversation_problems(experiment: Experiment, offer: Offer, case: Case) -> Iterator[str]:
    """Each follows the words "Case 3:"."""
    yield from _names(experiment, offer, case)
    if case.needs_loop(offer.name):
        yield from _steps(experiment, offer, case_for(experiment, offer.name, case))


def _names(experiment: Experiment, offer: Offer, case: Case) -> Iterator[str]:
    named = {
        "the history calls": [call.tool for turn in case.history for call in turn.calls],
        "results are given for": list(case.results),
        "never names": [call.tool for call in case.forbidden],
    }
    for where, tools in named.items():
        for tool in dict.fromkeys(tools):
            if own := own_name(experiment, offer.name, tool):
                if own in offer.hidden and tools is not named["never names"]:
                    yield f"{where} {tool}, which {offer.name} does not expose."
                continue
            lacks, guess = f"{where} {tool}, which {offer.name} lacks.", own_name(experiment, offer.name, tool, True)
            if guess is None:
                yield lacks + did_you_mean(tool, offer.by_name)
            elif tools is named["never names"]:
                yield f"{lacks} If that is its {guess}, give the variant renamed: {{{tool}: {guess}}}."
            else:
                yield f"{lacks} It is taken for {guess}, the tool in its place."


def _steps(experiment: Experiment, offer: Offer, case: Case) -> Iterator[str]:
    most = experiment.loop.max_steps
    for calls in case.expected(offer.name) or ():
        if is_ordered(calls) and len(calls) > most:
            yield f"{len(calls)} steps are expected, and the loop's max_steps is {most}."
        # Without `never`, nothing hangs on what follows the last call.
        followed = calls if case.never else calls[:-1] if is_ordered(calls) else []
        for tool in (call.tool for call in followed if call.tool in offer.by_name):
            if not (case.results.get(tool) or offer.has_result(tool)):
                yield f"{tool} has no result to give in {offer.name}, so the loop cannot go on after it."
        for tool in (call.tool for call in calls[:-1] if is_ordered(calls) and offer.is_risky(call.tool)):
            yield f"{tool} is risky, so the steps after it are reached only if risky calls are approved."
        for call in (call for call in calls for each in case.forbidden if each.tool == call.tool and not each.args):
            yield f"{call.tool} is both expected and forbidden."
