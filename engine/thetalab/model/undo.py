"""Undo and redo: a list of frozen states and a place in it."""

from collections.abc import Callable
from itertools import chain

MOST_UNDOS = 1000


class UndoStack[State]:
    """The present state, with those before and after it."""

    def __init__(self, first: State) -> None:
        self.present = first
        self._past: list[State] = []
        self._future: list[State] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def push(self, state: State) -> None:
        self._past.append(self.present)
        del self._past[:-MOST_UNDOS]
        self.amend(state)

    def amend(self, state: State) -> None:
        """Change the present without making another undo entry."""
        self.present = state
        self._future.clear()

    def latest(self, test: Callable[[State], bool]) -> State | None:
        """The present, or the most recent state before it, that passes the test."""
        return next(filter(test, chain([self.present], reversed(self._past))), None)

    def forget(self) -> None:
        self._past.clear()
        self._future.clear()

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: list[State], destination: list[State]) -> None:
        if source:
            destination.append(self.present)
            self.present = source.pop()
