"""Taking back changes that were made for the user, such as a fix or an import."""

from typing import Generic, TypeVar

State = TypeVar("State")
_MOST_STEPS = 30


class UndoStack(Generic[State]):
    def __init__(self) -> None:
        self._states: list[State] = []

    def __bool__(self) -> bool:
        return bool(self._states)

    def push(self, state: State) -> None:
        self._states = [*self._states[1 - _MOST_STEPS :], state]

    def pop(self) -> State:
        return self._states.pop()

    def clear(self) -> None:
        """Once something has been typed, undoing would throw that away."""
        self._states = []
