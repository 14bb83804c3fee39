"""One column's cells as values, with its decimal mark or date order decided from the whole column."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from thetalab.refusal import InputError
from thetalab.tables.columns import Column
from thetalab.tables.dates import parse_date
from thetalab.tables.numbers import (
    MARKED,
    count_shapes,
    is_number,
    parse_numbers,
    parse_plain_numbers,
    proven_marks,
    readings,
    settle_mark,
    shape_of,
)
from thetalab.tables.options import AmbiguityError, DateOrder, DecimalMark, Progress, quoted


@dataclass(frozen=True)
class ColumnReader:
    column: Column
    lines: NDArray[np.int64]
    progress: Progress
    notes: list[str] = field(default_factory=list)

    def numbers(self, decimal: DecimalMark | None, commas_nearby: bool) -> NDArray[np.float64]:
        """NaN where a cell holds no number."""
        plain = parse_plain_numbers(self._batches(0, 0.3))
        if plain is not None and "point" in proven_marks(count_shapes(self.column.batches[:1])):
            return plain
        shapes = count_shapes(self._batches(0.3, 0.5))
        if any("%" in shape for shape in shapes):
            self._check_percentages(shapes)
        mark = settle_mark(shapes, commas_nearby, decimal)
        if mark is None:
            row = next(row for row, cell in enumerate(self._cells()) if len(readings(shape_of(cell))) == 2)
            point, comma = (
                parse_numbers(MARKED.sub("", self.cell(row)), each)[0] for each in ("point", "comma")
            )
            either = f"{point:g} (decimal point) or {comma:g} (decimal comma)"
            raise AmbiguityError(f"{self.describe(row)} could be {either}.", "decimal")
        if plain is not None and mark == "point":
            return plain
        batches = self._batches(0.5, 1)
        if any(map(MARKED.search, shapes)):
            row = next(
                row for row, cell in enumerate(self._cells()) if MARKED.search(cell) and is_number(cell)
            )
            self.notes.append(f"Numbers with a mark, such as {self.describe(row)} were used without it.")
            batches = (MARKED.sub("", batch) for batch in batches)
        return np.concatenate([parse_numbers(batch, mark) for batch in batches])

    def _check_percentages(self, shapes: Iterable[str]) -> None:
        """Beside 50%, a bare 0.6 may be 0.6% or 60%."""
        fractions = {shape for shape in shapes if "%" not in shape and re.search("0[.,]9", shape)}
        if fractions:
            row = next(row for row, cell in enumerate(self._cells()) if shape_of(cell) in fractions)
            raise InputError(f"{self.describe(row)} has no % sign where others do. Write them all one way.")

    def days(self, dates: DateOrder | None) -> NDArray[np.float64]:
        """Days since 1970; NaN where a cell holds no date."""
        day_first, month_first = np.concatenate([_parse_dates(batch) for batch in self._batches(0, 1)]).T
        doubtful = np.flatnonzero(np.abs(day_first - month_first) > 0)
        if not doubtful.size:
            return np.asarray(np.fmax(day_first, month_first))
        by_day, by_month = ~np.isnan(day_first), ~np.isnan(month_first)
        only_day, only_month = (by_day & ~by_month).any(), (by_month & ~by_day).any()
        order = dates if only_day == only_month else "day-first" if only_day else "month-first"
        if order is None:
            raise AmbiguityError(f"{self.describe(doubtful[0])} could be day first or month first.", "dates")
        return np.asarray(day_first if order == "day-first" else month_first)

    def cells_at(self, rows: NDArray[np.intp]) -> Iterator[str]:
        """The cells of the given rows, which are in order."""
        start = 0
        for batch in self.column.batches:
            self.progress(1)
            end = start + batch.count("\n") + 1
            wanted = rows[np.searchsorted(rows, start) : np.searchsorted(rows, end)] - start
            if wanted.size:
                cells = batch.split("\n")
                yield from (cells[row] for row in wanted.tolist())
            start = end

    def cell(self, row: int) -> str:
        return next(self.cells_at(np.array([row])))

    def describe(self, row: int) -> str:
        return f"{quoted(self.cell(row))} on line {self.lines[row]}, under {quoted(self.column.name)},"

    def _cells(self) -> Iterator[str]:
        return (cell for batch in self.column.batches for cell in batch.split("\n"))

    def _batches(self, start: float, end: float) -> Iterator[str]:
        for done, batch in enumerate(self.column.batches):
            self.progress(start + (end - start) * done / len(self.column.batches))
            yield batch


def _parse_dates(batch: str) -> NDArray[np.float64]:
    cells = batch.split("\n")
    parsed = {cell: parse_date(cell) for cell in set(cells)}
    return np.array([parsed[cell] for cell in cells], dtype=np.float64)
