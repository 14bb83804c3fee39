"""The result: two columns of numbers, and an account of every row that was left out."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from thetalab.numbers import counted, grouped
from thetalab.refusal import InputError
from thetalab.tables.cells import kind_of
from thetalab.tables.columns import Column
from thetalab.tables.dates import format_date
from thetalab.tables.limits import HEAD_ROWS, MAX_VALUE
from thetalab.tables.numbers import count_shapes, proven_marks
from thetalab.tables.options import (
    AmbiguityError,
    DateOrder,
    DecimalMark,
    Progress,
    check_choice,
    part_of,
    quoted,
)
from thetalab.tables.totals import ends_with_sum, labelled_rows
from thetalab.tables.values import ColumnReader

if TYPE_CHECKING:
    from thetalab.tables.source import Source

_NOT_DATA = ("a total or average", "the header again", "a note", "commented out")


@dataclass(frozen=True)
class Skip:
    reason: str
    count: int
    lines: tuple[int, ...]  # the first few, from 1; in a workbook, row numbers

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
    remarks: tuple[str, ...]  # what else the reader decided, such as the date that counts as day 0

    @property
    def skipped(self) -> int:
        return sum(skip.count for skip in self.skips)

    @property
    def notes(self) -> tuple[str, ...]:
        """All of the reader's sentences. There are none for a clean file."""
        used, reasons = counted(len(self.x), "row"), "; ".join(map(str, self.skips))
        return (
            *[f"Used {used} and skipped {grouped(self.skipped)}: {reasons}."] * bool(reasons),
            *self.remarks,
        )

    @property
    def summary(self) -> str:
        clean = [] if self.skips else [f"Used {counted(len(self.x), 'row')} and skipped none."]
        return " ".join([*clean, *self.notes])


def take_pair(
    source: "Source",
    pair: tuple[Column, Column],
    notes: list[str],
    decimal: DecimalMark | None,
    dates: DateOrder | None,
    progress: Progress,
    is_chosen: bool,
) -> Table:
    check_choice("decimal", decimal)
    check_choice("dates", dates)
    lines, separator = source.body.lines, source.grid.separator
    readers = [
        ColumnReader(each, lines, part_of(progress, n / 2, n / 2 + 0.5)) for n, each in enumerate(pair)
    ]
    proof = proven_marks(count_shapes(each.batches[0] for each in source.columns if each.is_numeric))
    commas_nearby = separator != "," and ("comma" in proof or (separator == ";" and not proof))
    values = [
        r.days(dates) if r.column.kind == "date" else r.numbers(decimal, commas_nearby) for r in readers
    ]
    used, skips = _sort_rows(source, [ColumnReader(c, lines, part_of(progress, 1, 1)) for c in pair], values)
    if not used.any():
        raise InputError(f"No row has a number under both {quoted(pair[0].name)} and {quoted(pair[1].name)}.")
    for axis, reader in enumerate(readers):
        if (too_large := np.flatnonzero(used & (np.abs(values[axis]) > MAX_VALUE))).size:
            raise InputError(f"{reader.describe(too_large[0])} is past the size limit of 1e15.")
        values[axis] = values[axis][used]
        if reader.column.kind == "date":
            notes.append(f"{quoted(reader.column.name)} is in days since {format_date(values[axis].min())}.")
            values[axis] -= values[axis].min()
        notes += reader.notes
        values[axis].flags.writeable = False
    table = Table(values[0], values[1], pair[0].header or "x", pair[1].header or "y", skips, tuple(notes))
    if not source.is_pointed_at:
        top, last = source.block.area.first, int(lines[used][-1])
        left_over = sum(skip.count for skip in skips if skip.reason not in _NOT_DATA)
        if not is_chosen and left_over > max(2, len(table.x) / 2):
            question = f"Many rows are left over. {table.notes[0]}"
            raise AmbiguityError(question, "rows", [f"{top}:{source.block.area.last or ''}"])
        if all(map(ends_with_sum, values)):
            question = f"Line {last} holds the sums of the rows above, so it may be a total and not a point."
            raise AmbiguityError(question, "rows", [f"{top}:{last - 1}", f"{top}:{last}"])
    return table


def _sort_rows(
    source: "Source", readers: list[ColumnReader], values: list[NDArray[np.float64]]
) -> tuple[NDArray[np.bool_], tuple[Skip, ...]]:
    """Which rows are used, and why each of the others is not."""
    lines, pair = source.body.lines, [reader.column for reader in readers]
    totals = np.zeros(len(lines), dtype=bool)
    for column in _label_columns(source, sorted(column.position for column in pair)):
        totals[labelled_rows(column.batches)] = True
    used = ~(np.isnan(values[0]) | np.isnan(values[1]) | totals)
    reasons: dict[str, list[int]] = defaultdict(list, {_NOT_DATA[0]: lines[totals].tolist()})
    gaps = np.flatnonzero(~used & ~totals)
    names = [
        quoted(column.header) if column.header else axis for column, axis in zip(pair, "xy", strict=True)
    ]
    for row, *cells in zip(map(int, gaps), *(each.cells_at(gaps) for each in readers), strict=True):
        axis, line = 0 if np.isnan(values[0][row]) else 1, int(lines[row])
        are_names = cells[0] != cells[1] and kind_of(cells[0]) == kind_of(cells[1]) == "text"
        is_repeat = are_names and cells == [column.header for column in pair]
        # Blocks are found among the first rows. This finds one that starts later.
        is_late = (
            are_names and row >= HEAD_ROWS / 2 and not source.is_pointed_at and used[row : row + 3].any()
        )
        if is_late and not (is_repeat and used[row - 1] and lines[row - 1] == line - 1):
            spans = [f"{source.block.area.first}:{line - 1}", f"{line}:"]
            raise AmbiguityError(f"Another table seems to start on line {line}.", "rows", spans)
        if is_repeat:
            reasons[_NOT_DATA[1]].append(line)
        elif kind_of(cells[axis]) == "missing":
            reasons[f"{names[axis]} is missing"].append(line)
        else:
            reasons[f"{names[axis]} is not a {'date' if pair[axis].kind == 'date' else 'number'}"].append(
                line
            )
    skips = (Skip(why, len(at), tuple(at[:3])) for why, at in (reasons | source.body.set_aside).items() if at)
    return used, tuple(sorted(skips, key=lambda skip: skip.lines))


def _label_columns(source: "Source", pair: list[int]) -> list[Column]:
    """The columns that label these rows, as opposed to those of a table that stands beside them."""
    block, filled = source.block, {column.position for column in source.columns}
    gaps = [at for at in range(block.numeric[0], pair[0]) if at not in filled]
    left = max(gaps, default=block.columns.start)
    is_last_own = filled.issuperset(range(pair[1], max(filled))) and max(filled) in block.columns
    right = max(filled) if is_last_own and not source.columns[-1].is_numeric else pair[1]
    return [column for column in source.columns if left <= column.position <= right]
