"""Two stored columns as numbers, with an account of every row that was left out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress, takewhile

import numpy as np

from thetalab.base.arrays import Floats
from thetalab.base.limits import LARGEST_VALUE, quoted
from thetalab.base.number_text import counted, grouped
from thetalab.refusal import InputError
from thetalab.tables import limits, numbers
from thetalab.tables.cells import TOTAL, kind_of
from thetalab.tables.columns import Body, Column
from thetalab.tables.dates import format_date, parse_date
from thetalab.tables.options import AmbiguityError, DateOrder, DecimalMark, Progress, no_progress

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


@dataclass(frozen=True, eq=False)
class Table:
    x: Floats
    y: Floats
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


@dataclass
class Converter:
    """Turns cells into values. The decimal mark or date order is decided from the whole column."""

    body: Body
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    progress: Progress = no_progress
    asks_about_rows: bool = False
    notes: list[str] = field(default_factory=list)
    _done: float = 0  # passes over a column, of which a table takes up to four

    def table(self, x: Column, y: Column) -> Table:
        """The rows in which both columns have a value."""
        body, values = self.body, np.array([self.values(x), self.values(y)])
        used, skips = self._sort_rows((x, y), np.isnan(values))
        if not used.any():
            raise InputError(f"No row has a number under both {quoted(x.name)} and {quoted(y.name)}.")
        for axis, row in np.argwhere(used & (np.abs(values) > LARGEST_VALUE)).tolist():
            raise InputError(f"{body.describe((x, y)[axis], row)} is past the size limit of 1e15.")
        values = values.compress(used, axis=1)
        for column, days in zip((x, y), values, strict=True):
            if column.kind == "date":
                self.notes.append(f"{quoted(column.name)} is in days since {format_date(days.min())}.")
                days -= days.min()
        values.flags.writeable = False
        # Under fewer than four rows, a sum comes about by chance: 0, 1, 2, 3.
        sums, last = values[:, :-1].sum(axis=1), values[:, -1]
        if self.asks_about_rows and used.sum() > 4 and all(abs(sums - last) < 1e-9 * abs(last)):
            top, line = body.block.area.first, body.lines[np.flatnonzero(used)[-1]]
            doubt = f"Line {line} holds the sums of the rows above, so it may be a total and not a point."
            raise AmbiguityError(doubt, "rows", [f"{top}:{line - 1}", f"{top}:{line}"])
        return Table(values[0], values[1], x.header or "x", y.header or "y", tuple(skips), tuple(self.notes))

    def values(self, column: Column) -> Floats:
        """NaN where a cell has none."""
        if column.kind == "date":
            return self._days(column)
        mark = self._decimal_mark(column)
        return np.concatenate([numbers.parse_numbers(batch, mark) for batch in self._batches(column)])

    def _decimal_mark(self, column: Column) -> DecimalMark:
        body, shapes = self.body, numbers.count_shapes(self._batches(column))

        def first_of(wanted: list[str]) -> str:
            row = next(row for row, cell in enumerate(column.cells()) if numbers.shape_of(cell) in wanted)
            return body.describe(column, row)

        fractions = [shape for shape in shapes if "%" not in shape and re.search("0[.,]9", shape)]
        if fractions and any("%" in shape for shape in shapes):  # beside 50%, 0.6 may be 0.6% or 60%
            raise InputError(f"{first_of(fractions)} has no % sign where others do. Write them all one way.")
        if marked := [shape for shape in shapes if numbers.MARKED.search(shape)]:
            self.notes.append(f"Numbers with a mark, such as {first_of(marked)} were used without it.")
        proof = numbers.proven_marks(numbers.count_shapes(c.batches[0] for c in body.columns if c.is_numeric))
        commas_nearby = body.separator != "," and ("comma" in proof or (body.separator == ";" and not proof))
        if mark := numbers.settle_mark(shapes, commas_nearby, self.decimal):
            return mark
        doubtful = [shape for shape in shapes if len(numbers.readings(shape)) == 2]
        cell = next(cell for cell in column.cells() if numbers.shape_of(cell) in doubtful)
        point, comma = (numbers.parse_numbers(cell, each)[0] for each in ("point", "comma"))
        doubt = f"{first_of(doubtful)} could be {point:g} (decimal point) or {comma:g} (decimal comma)."
        raise AmbiguityError(doubt, "decimal")

    def _days(self, column: Column) -> Floats:
        batches = [np.array([*map(parse_date, batch.split("\n"))]) for batch in self._batches(column)]
        day_first, month_first = np.concatenate(batches).T
        doubtful = np.flatnonzero(np.abs(day_first - month_first) > 0).tolist()
        if not doubtful:
            return np.asarray(np.fmax(day_first, month_first))
        by_day, by_month = ~np.isnan(day_first), ~np.isnan(month_first)
        only_day, only_month = (by_day & ~by_month).any(), (by_month & ~by_day).any()
        if only_day == only_month and not self.dates:
            doubt = f"{self.body.describe(column, doubtful[0])} could be day first or month first."
            raise AmbiguityError(doubt, "dates")
        is_day_first = self.dates == "day-first" if only_day == only_month else only_day
        return np.asarray(day_first if is_day_first else month_first)

    def _batches(self, column: Column) -> Iterator[str]:
        for batch in column.batches:
            self.progress(self._done / 4)
            self._done += 1 / len(column.batches)
            yield batch

    def _sort_rows(self, pair: tuple[Column, Column], gaps: np.ndarray) -> tuple[np.ndarray, list[Skip]]:
        """Which rows are used, and why the others are not. `gaps` marks the cells with no value."""
        body, lines, totals = self.body, self.body.lines, np.zeros(gaps.shape[1], dtype=bool)
        for column in _label_columns(body, *sorted(column.position for column in pair)):
            totals[_totals(column, len(lines))] = True
        used, faulty = ~gaps.any(axis=0) & ~totals, gaps.any(axis=0) & ~totals
        reasons = defaultdict(list, {NOT_DATA[0]: [lines[row] for row in np.flatnonzero(totals)]})
        names = [quoted(c.header) if c.header else axis for c, axis in zip(pair, "xy", strict=True)]
        texts = (compress(column.cells(), faulty.tolist()) for column in pair)
        for row, *cells in zip(np.flatnonzero(faulty).tolist(), *texts, strict=False):
            self.progress(1)
            axis, line = 0 if gaps[0, row] else 1, lines[row]
            are_names = cells[0] != cells[1] and kind_of(cells[0]) == kind_of(cells[1]) == "text"
            is_repeat = are_names and cells == [column.header for column in pair]
            # Blocks are found among the first rows. This finds one that starts later.
            is_late = are_names and row >= limits.HEAD_ROWS / 2 and used[row : row + 3].any()
            is_unbroken = is_repeat and used[row - 1] and lines[row - 1] == line - 1
            if is_late and not is_unbroken and self.asks_about_rows:
                spans = [f"{body.block.area.first}:{line - 1}", f"{line}:"]
                raise AmbiguityError(f"Another table seems to start on line {line}.", "rows", spans)
            why = "is not a date" if pair[axis].kind == "date" else "is not a number"
            why = "is missing" if kind_of(cells[axis]) == "missing" else why
            reasons[NOT_DATA[1] if is_repeat else f"{names[axis]} {why}"].append(line)
        skips = (Skip(why, len(at), tuple(at[:3])) for why, at in (reasons | body.set_aside).items() if at)
        return used, sorted(skips, key=lambda skip: skip.lines)


def _label_columns(body: Body, first: int, last: int) -> list[Column]:
    """The columns that label these rows, as opposed to those of a table that stands beside them."""
    filled = {column.position for column in body.columns}
    left = max({*range(body.block.numeric[0], first)} - filled, default=body.block.columns.start)
    is_last_own = filled.issuperset(range(last, max(filled))) and max(filled) in body.block.columns
    right = max(filled) if is_last_own and not body.columns[-1].is_numeric else last
    return [column for column in body.columns if left <= column.position <= right]


def _totals(column: Column, count: int) -> list[int]:
    """Which of a column's `count` cells say Total, Mean or the like."""
    has_any = any(TOTAL.search(batch) for batch in column.batches if not numbers.is_bare(batch))
    rows = [row for row, cell in enumerate(column.cells()) if TOTAL.match(cell)] if has_any else []
    rows = rows if 2 * len(rows) <= count else []  # else "Total" is a category
    closing = [*takewhile(_CLOSING.fullmatch, reversed("\n".join(column.batches[-2:]).lower().split("\n")))]
    are_statistics = len(set(closing)) == len(closing) > 1 or (len(closing) == 1 and "total" in closing[0])
    return [*rows, *range(count - len(closing), count)] if are_statistics else rows
