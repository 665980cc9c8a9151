"""When asking on would only bring more of the same failure."""

import re
from collections import defaultdict

from schemalab.model.run import Trial

_FAILURES_IN_A_ROW = 5
_LIKE_REFUSALS = 5
_LIKE_REFUSALS_AFTER_A_REPLY = 20
_LIKE_REFUSALS_SEEN_BEFORE = 2
_REQUEST_ID = re.compile(r"[\w-]*\d[\w-]*")


class FailureWatch:
    """Follows the trials of one model. A refusal may be about one schema, so it ends only that variant."""

    def __init__(self) -> None:
        self.model_given_up: str | None = None
        self.variants_given_up: dict[str, str] = {}
        self._failures = 0
        self._answered: set[str] = set()
        self._refused_cases: dict[str, dict[str, set[int]]] = defaultdict(dict)
        self._hopeless: set[str] = set()

    @property
    def reason(self) -> str | None:
        return self.model_given_up or next(iter(self.variants_given_up.values()), None)

    def note(self, trial: Trial) -> None:
        failure = trial.replies[-1].failure
        is_refusal = failure is not None and failure.kind in ("rejected", "context")
        self._failures = self._failures + 1 if failure and not is_refusal else 0
        if failure and (failure.fatal or self._failures >= _FAILURES_IN_A_ROW):
            self.model_given_up = self.model_given_up or f"{trial.model} was given up early. {failure.message}"
        if trial.replies[0].failure is None:
            self._answered.add(trial.variant)
            self._refused_cases[trial.variant].clear()
        elif failure and is_refusal:
            self._note_refusal(trial, failure.message)

    def _note_refusal(self, trial: Trial, message: str) -> None:
        gist = _REQUEST_ID.sub("", message)
        cases = self._refused_cases[trial.variant].setdefault(gist, set())
        cases.add(trial.case)
        enough = _LIKE_REFUSALS_SEEN_BEFORE if gist in self._hopeless else _LIKE_REFUSALS
        if len(cases) >= (_LIKE_REFUSALS_AFTER_A_REPLY if trial.variant in self._answered else enough):
            self._hopeless.add(gist)
            reason = f"{trial.variant} was given up early, since {trial.model} refused one case after another alike."
            self.variants_given_up[trial.variant] = f"{reason} {message}"
