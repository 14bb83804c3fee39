"""Cells as values, with the decimal mark or date order decided from the whole column."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from thetalab.base.limits import quoted
from thetalab.refusal import InputError
from thetalab.tables import numbers
from thetalab.tables.columns import Column
from thetalab.tables.dates import parse_date
from thetalab.tables.options import CHOICES, AmbiguityError, DateOrder, DecimalMark, Progress, part_of


def read_pair(
    columns: tuple[Column, ...],
    pair: tuple[Column, Column],
    separator: str | None,
    decimal: DecimalMark | None,
    dates: DateOrder | None,
    notes: list[str],
    progress: Progress,
) -> list[NDArray[np.float64]]:
    """The values of two of the columns, with NaN where a cell has none. Adds to `notes`."""
    for name, value in (("decimal", decimal), ("dates", dates)):
        if value and value not in CHOICES[name]:
            raise InputError(f"The {name} option is {' or '.join(CHOICES[name])}, not {quoted(value)}.")
    proof = numbers.proven_marks(numbers.count_shapes(c.batches[0] for c in columns if c.is_numeric))
    commas_nearby = separator != "," and ("comma" in proof or (separator == ";" and not proof))
    return [
        _days(c, dates, part) if c.kind == "date" else _numbers(c, decimal, commas_nearby, notes, part)
        for c, part in zip(pair, [part_of(progress, 0, 0.5), part_of(progress, 0.5, 1)], strict=True)
    ]


def _numbers(
    column: Column, decimal: DecimalMark | None, commas_nearby: bool, notes: list[str], progress: Progress
) -> NDArray[np.float64]:
    shapes = numbers.count_shapes(_batches(column, part_of(progress, 0, 0.4)))

    def first_of(wanted: list[str]) -> int:
        return next(row for row, cell in enumerate(column.cells()) if numbers.shape_of(cell) in wanted)

    fractions = [shape for shape in shapes if "%" not in shape and re.search("0[.,]9", shape)]
    if fractions and any("%" in shape for shape in shapes):  # beside 50%, 0.6 may be 0.6% or 60%
        where = column.describe(first_of(fractions))
        raise InputError(f"{where} has no % sign where others do. Write them all one way.")
    if (mark := numbers.settle_mark(shapes, commas_nearby, decimal)) is None:
        row = first_of([shape for shape in shapes if len(numbers.readings(shape)) == 2])
        point, comma = (numbers.parse_numbers(column.cell(row), each)[0] for each in ("point", "comma"))
        either = f"{point:g} (decimal point) or {comma:g} (decimal comma)"
        raise AmbiguityError(f"{column.describe(row)} could be {either}.", "decimal")
    if marked := [shape for shape in shapes if numbers.MARKED.search(shape)]:
        where = column.describe(first_of(marked))
        notes.append(f"Numbers with a mark, such as {where} were used without it.")
    batches = _batches(column, part_of(progress, 0.4, 1))
    return np.concatenate([numbers.parse_numbers(batch, mark) for batch in batches])


def _days(column: Column, dates: DateOrder | None, progress: Progress) -> NDArray[np.float64]:
    batches = _batches(column, progress)
    day_first, month_first = np.concatenate([[*map(parse_date, each.split("\n"))] for each in batches]).T
    doubtful = np.flatnonzero(np.abs(day_first - month_first) > 0)
    if not doubtful.size:
        return np.asarray(np.fmax(day_first, month_first))
    by_day, by_month = ~np.isnan(day_first), ~np.isnan(month_first)
    only_day, only_month = (by_day & ~by_month).any(), (by_month & ~by_day).any()
    order = dates if only_day == only_month else "day-first" if only_day else "month-first"
    if order is None:
        raise AmbiguityError(
            f"{column.describe(int(doubtful[0]))} could be day first or month first.", "dates"
        )
    return np.asarray(day_first if order == "day-first" else month_first)


def _batches(column: Column, progress: Progress) -> Iterator[str]:
    for done, batch in enumerate(column.batches):
        progress(done / len(column.batches))
        yield batch
