"""Which of a table's rows are left out, and why."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import compress, takewhile

import numpy as np
from numpy.typing import NDArray

from thetalab.base.limits import quoted
from thetalab.base.number_text import grouped
from thetalab.tables.blocks import Block
from thetalab.tables.body import Body
from thetalab.tables.cells import TOTAL, kind_of
from thetalab.tables.columns import Column
from thetalab.tables.limits import HEAD_ROWS
from thetalab.tables.numbers import is_bare
from thetalab.tables.options import AmbiguityError, Progress

NOT_DATA = ("a total or average", "the header again", "a note", "commented out")
# These may be someone's name or a film's, so they count only in the closing rows.
_CLOSING = re.compile(rf"{TOTAL.pattern}|(?:(?:min|max)(?:imum)?|count|n|sd|std|variance|range):?|total .+")


@dataclass(frozen=True)
class Skip:
    reason: str
    count: int
    lines: tuple[int, ...]  # the first few, from 1; in a workbook, row numbers

    def __str__(self) -> str:
        listed = ", ".join(map(str, self.lines))
        more = f" and {grouped(self.count - len(self.lines))} more" if self.count > len(self.lines) else ""
        return f"{self.reason} (line{'s' * (self.count > 1)} {listed}{more})"


def sort_rows(
    body: Body, block: Block, pair: tuple[Column, Column], gaps: NDArray[np.bool_], progress: Progress
) -> tuple[NDArray[np.bool_], tuple[Skip, ...]]:
    """Which rows are used, and why the others are not. `gaps` tells where x, and where y, has no value."""
    lines = pair[0].lines
    totals = np.zeros(len(lines), dtype=bool)
    for column in _label_columns(body, block, sorted(column.position for column in pair)):
        totals[_totals(column.batches)] = True
    used = ~(gaps.any(axis=0) | totals)
    reasons: dict[str, list[int]] = defaultdict(list, {NOT_DATA[0]: lines[totals].tolist()})
    names = [quoted(c.header) if c.header else axis for c, axis in zip(pair, "xy", strict=True)]
    faulty = ~used & ~totals
    texts = (compress(column.cells(), faulty.tolist()) for column in pair)
    for row, *cells in zip(map(int, np.flatnonzero(faulty)), *texts, strict=False):
        progress(1)
        axis, line = 0 if gaps[0, row] else 1, int(lines[row])
        are_names = cells[0] != cells[1] and kind_of(cells[0]) == kind_of(cells[1]) == "text"
        is_repeat = are_names and cells == [column.header for column in pair]
        # Blocks are found among the first rows. This finds one that starts later.
        is_late = are_names and row >= HEAD_ROWS / 2 and not block.is_pointed_at and used[row : row + 3].any()
        if is_late and not (is_repeat and used[row - 1] and lines[row - 1] == line - 1):
            spans = [f"{block.area.first}:{line - 1}", f"{line}:"]
            raise AmbiguityError(f"Another table seems to start on line {line}.", "rows", spans)
        why = "is not a date" if pair[axis].kind == "date" else "is not a number"
        why = "is missing" if kind_of(cells[axis]) == "missing" else why
        reasons[NOT_DATA[1] if is_repeat else f"{names[axis]} {why}"].append(line)
    skips = (Skip(why, len(at), tuple(at[:3])) for why, at in (reasons | body.set_aside).items() if at)
    return used, tuple(sorted(skips, key=lambda skip: skip.lines))


def _label_columns(body: Body, block: Block, pair: list[int]) -> list[Column]:
    """The columns that label these rows, as opposed to those of a table that stands beside them."""
    filled = {column.position for column in body.columns}
    left = max({*range(block.numeric[0], pair[0])} - filled, default=block.columns.start)
    is_last_own = filled.issuperset(range(pair[1], max(filled))) and max(filled) in block.columns
    right = max(filled) if is_last_own and not body.columns[-1].is_numeric else pair[1]
    return [column for column in body.columns if left <= column.position <= right]


def _totals(batches: list[str]) -> list[int]:
    """Which of a column's cells say Total, Mean or the like."""
    rows, count = [], 0
    for batch in batches:
        if not is_bare(batch) and TOTAL.search(batch):
            rows += [row for row, cell in enumerate(batch.split("\n"), count) if TOTAL.match(cell)]
        count += batch.count("\n") + 1
    closing = list(takewhile(_CLOSING.fullmatch, reversed("\n".join(batches[-2:]).lower().split("\n"))))
    are_statistics = len(set(closing)) == len(closing) > 1 or (len(closing) == 1 and "total" in closing[0])
    rows = rows if 2 * len(rows) <= count else []  # else "Total" is a category
    return [*rows, *range(count - len(closing) * are_statistics, count)]
