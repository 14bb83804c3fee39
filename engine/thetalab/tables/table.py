"""The result: two columns of numbers, and an account of every row that was left out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from thetalab.numbers import grouped

EXAMPLE_LINES = 3


@dataclass(frozen=True)
class Skip:
    reason: str
    count: int
    lines: tuple[int, ...]
    """The first few, from 1. In a workbook they are row numbers."""

    def __str__(self) -> str:
        listed = ", ".join(map(str, self.lines))
        more = f" and {grouped(self.count - len(self.lines))} more" if self.count > len(self.lines) else ""
        return f"{self.reason} (line{'s' * (self.count > 1)} {listed}{more})"


@dataclass(frozen=True, eq=False)
class Table:
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    x_name: str
    y_name: str
    skips: tuple[Skip, ...]
    notes: tuple[str, ...]
    """Sentences on what else the reader decided, such as the date that counts as day 0."""

    @property
    def skipped(self) -> int:
        return sum(skip.count for skip in self.skips)

    @property
    def summary(self) -> str:
        used = f"Used {grouped(len(self.x))} row{'s' * (len(self.x) > 1)}"
        reasons = "; ".join(map(str, self.skips))
        skipped = f"skipped {grouped(self.skipped)}: {reasons}" if self.skips else "skipped none"
        return " ".join([f"{used} and {skipped}.", *self.notes])
