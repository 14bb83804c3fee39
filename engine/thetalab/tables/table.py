"""The result: two columns of numbers, and an account of every row that was left out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from thetalab.base.limits import LARGEST_VALUE, quoted
from thetalab.base.number_text import counted, grouped
from thetalab.refusal import InputError
from thetalab.tables.blocks import Block
from thetalab.tables.body import Body
from thetalab.tables.columns import Column
from thetalab.tables.dates import format_date
from thetalab.tables.options import AmbiguityError, Progress
from thetalab.tables.skips import Skip, sort_rows


@dataclass(frozen=True, eq=False)
class Table:
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    x_name: str
    y_name: str
    skips: tuple[Skip, ...]
    remarks: tuple[str, ...]  # what else the reader decided, such as the date that counts as day 0

    @property
    def skipped(self) -> int:
        return sum(skip.count for skip in self.skips)

    @property
    def notes(self) -> tuple[str, ...]:
        """All of the reader's sentences. There are none for a clean file."""
        used, reasons = counted(len(self.x), "row"), "; ".join(map(str, self.skips))
        skipped = [f"Used {used} and skipped {grouped(self.skipped)}: {reasons}."] if reasons else []
        return (*skipped, *self.remarks)

    @property
    def summary(self) -> str:
        clean = [] if self.skips else [f"Used {counted(len(self.x), 'row')} and skipped none."]
        return " ".join([*clean, *self.notes])


def make_table(
    body: Body,
    block: Block,
    pair: tuple[Column, Column],
    values: list[NDArray[np.float64]],
    notes: list[str],
    progress: Progress,
) -> Table:
    """The rows in which both columns have a value."""
    used, skips = sort_rows(body, block, pair, np.isnan(np.array(values)), progress)
    if not used.any():
        raise InputError(f"No row has a number under both {quoted(pair[0].name)} and {quoted(pair[1].name)}.")
    for axis, column in enumerate(pair):
        if (too_large := np.flatnonzero(used & (np.abs(values[axis]) > LARGEST_VALUE))).size:
            raise InputError(f"{column.describe(int(too_large[0]))} is past the size limit of 1e15.")
        values[axis] = values[axis][used]
        if column.kind == "date":
            notes.append(f"{quoted(column.name)} is in days since {format_date(values[axis].min())}.")
            values[axis] -= values[axis].min()
        values[axis].flags.writeable = False
    if not block.is_pointed_at and all(map(_ends_with_sum, values)):
        top, last = block.area.first, pair[0].lines[used][-1]
        doubt = f"Line {last} holds the sums of the rows above, so it may be a total and not a point."
        raise AmbiguityError(doubt, "rows", [f"{top}:{last - 1}", f"{top}:{last}"])
    return Table(values[0], values[1], pair[0].header or "x", pair[1].header or "y", skips, tuple(notes))


def _ends_with_sum(values: NDArray[np.float64]) -> bool:
    """False under fewer than four rows, where it happens by chance: 0, 1, 2, 3."""
    return len(values) > 4 and bool(abs(values[:-1].sum() - values[-1]) < 1e-9 * abs(values[-1]))
