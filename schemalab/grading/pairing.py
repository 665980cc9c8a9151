"""Give each expected thing a partner of its own."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache


class Pairing:
    """Rows are placed one by one. Earlier ones move aside where they can: a greedy pairing can miss a perfect one."""

    def __init__(self, columns: int, fits: Callable[[int, int], bool]) -> None:
        self.row_of: dict[int, int] = {}
        self._columns = columns
        self._fits = cache(fits)

    def place(self, row: int) -> bool:
        # For each row that might move: the row that would take its column, and that column.
        displaced_by: dict[int, tuple[int, int] | None] = {row: None}
        waiting = deque([row])
        while waiting:
            current = waiting.popleft()
            for column in self._columns_for(current):
                if column not in self.row_of:
                    move: tuple[int, int] | None = (current, column)
                    while move:
                        self.row_of[move[1]] = move[0]
                        move = displaced_by[move[0]]
                    return True
                if (holder := self.row_of[column]) not in displaced_by:
                    displaced_by[holder] = (current, column)
                    waiting.append(holder)
        return False

    def _columns_for(self, row: int) -> Iterator[int]:
        """Its own position first, so that lists in a like order pair up in one pass."""
        columns = ((row + offset) % self._columns for offset in range(self._columns))
        return (column for column in columns if self._fits(row, column))
