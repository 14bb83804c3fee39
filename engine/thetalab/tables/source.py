"""A loaded table, from which any two columns can be taken."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from thetalab.refusal import InputError
from thetalab.tables.body import Body
from thetalab.tables.cells import kind_of
from thetalab.tables.columns import Column, choose_pair
from thetalab.tables.dates import format_date
from thetalab.tables.layout import Layout
from thetalab.tables.limits import MAX_VALUE
from thetalab.tables.numbers import count_shapes, proven_marks
from thetalab.tables.options import (
    DateOrder,
    DecimalMark,
    Progress,
    check_choice,
    no_progress,
    part_of,
    quoted,
)
from thetalab.tables.sideways import doubt_about_direction
from thetalab.tables.splits import doubt_about_cuts, note_on_cuts
from thetalab.tables.table import EXAMPLE_LINES, Skip, Table
from thetalab.tables.totals import ends_with_sum
from thetalab.tables.values import ColumnReader

PREVIEW_ROWS = 20


@dataclass(frozen=True, eq=False)
class Source:
    columns: tuple[Column, ...]
    sheets: tuple[str, ...]
    """A workbook's sheets that are not empty. Load the file again to read another."""
    sheet: str | None
    encoding: str | None
    """None for a workbook or pasted text."""
    _separator: str | None
    _layout: Layout = field(repr=False)
    _body: Body = field(repr=False)
    _is_turned: bool = False

    @property
    def preview(self) -> list[tuple[str, ...]]:
        """The first rows under the header, with a cell for each column."""
        cells = (column.blocks[0].split("\n")[:PREVIEW_ROWS] for column in self.columns)
        return [tuple(map(str.strip, row)) for row in zip(*cells, strict=True)]

    @property
    def is_clear(self) -> bool:
        """Whether there is no sheet or column to choose. `table` may still raise AmbiguityError."""
        numeric = [column for column in self.columns if column.is_numeric]
        data = [column for column in numeric if not column.is_row_numbers or self._is_headerless]
        has_one_pair = len(self.sheets) <= 1 and len(data) == 2
        return has_one_pair and not self._doubt

    def table(
        self,
        x: str | int | None = None,
        y: str | int | None = None,
        *,
        decimal: DecimalMark | None = None,
        dates: DateOrder | None = None,
        progress: Progress = no_progress,
    ) -> Table:
        """The rows in which both columns hold a value. The options settle only what a column leaves open."""
        check_choice("decimal", decimal)
        check_choice("dates", dates)
        if x is None and y is None and (doubt := self._doubt):
            raise InputError(doubt)
        readers = [
            ColumnReader(column, self._place, part_of(progress, half / 2, (half + 1) / 2))
            for half, column in enumerate(choose_pair(self.columns, x, y))
        ]
        commas_nearby = self._suggests_decimal_commas()
        values = [
            each.days(dates)
            if each.column.kind == "date"
            else each.numbers(decimal, commas_nearby=commas_nearby)
            for each in readers
        ]
        readers = [ColumnReader(each.column, self._place, part_of(progress, 1, 1)) for each in readers]
        used, skips = self._sort_rows(readers, values)
        if not used.any():
            names = " and ".join(quoted(each.column.name) for each in readers)
            raise InputError(f"No row has a number under both {names}.")

        notes = self._notes()
        for axis, reader in enumerate(readers):
            too_large = np.flatnonzero(used & (np.abs(values[axis]) > MAX_VALUE))
            if too_large.size:
                raise InputError(f"{reader.describe(too_large[0])} is past the size limit of 1e15.")
            values[axis] = values[axis][used]
            if reader.column.kind == "date":
                earliest = values[axis].min()
                values[axis] -= earliest
                notes.append(f"{quoted(reader.column.name)} is in days since {format_date(earliest)}.")
            values[axis].flags.writeable = False
        x_name, y_name = (each.column.header or axis for each, axis in zip(readers, "xy", strict=True))
        return Table(values[0], values[1], x_name, y_name, skips, tuple(notes))

    @property
    def _doubt(self) -> str | None:
        return doubt_about_cuts(self._layout, self._separator) or doubt_about_direction(self._layout)

    @property
    def _is_headerless(self) -> bool:
        return not any(column.header for column in self.columns)

    def _place(self, row: int) -> str:
        return f"line {self._body.lines[row]}"

    def _notes(self) -> list[str]:
        notes = [f"Read the sheet {quoted(self.sheet)}."] if self.sheet and len(self.sheets) > 1 else []
        if self.encoding == "cp1252":  # other one-byte encodings are taken for it
            notes.append("Read as Windows-1252; if signs or names look wrong, choose the encoding.")
        if self._is_turned:
            notes.append("The table runs across, so each of its columns was read as a row.")
        if self._layout.preamble:
            passed_over = "; the figures above it were not used" * self._layout.has_figures_above
            notes.append(f"The data starts on line {self._layout.rows[0][0]}{passed_over}.")
        if cuts := note_on_cuts(self._layout, self._separator):
            notes.append(cuts)
        return notes

    def _suggests_decimal_commas(self) -> bool:
        """Whether the rest of the table gives reason to doubt the point in 1.234."""
        if self._separator == ",":
            return False
        proof = proven_marks(count_shapes(column.blocks[0] for column in self.columns if column.is_numeric))
        return "comma" in proof or (self._separator == ";" and not proof)

    def _sort_rows(
        self, readers: list[ColumnReader], values: list[NDArray[np.float64]]
    ) -> tuple[NDArray[np.bool_], tuple[Skip, ...]]:
        """Which rows are used, and why each of the others is not."""
        lines, totals = self._body.lines, self._body.totals
        used = ~(np.isnan(values[0]) | np.isnan(values[1]) | totals)
        reasons: dict[str, list[int]] = defaultdict(list)
        reasons["a total or average"] = lines[totals].tolist()
        headers = tuple(reader.column.header for reader in readers)
        complaints = [_complaints(reader.column, axis) for reader, axis in zip(readers, "xy", strict=True)]
        gaps = np.flatnonzero(~used & ~totals)
        first_used = used.argmax()
        for row, *cells in zip(map(int, gaps), *(each.cells_at(gaps) for each in readers), strict=True):
            axis = 0 if np.isnan(values[0][row]) else 1
            are_words = all(kind_of(cell) == "text" for cell in cells)
            if are_words and tuple(cells) == headers:
                reason = "the header again"
            elif are_words and cells[0] != cells[1] and row > first_used and _starts_table(row, lines, used):
                reasons["in another table"] = lines[row:][~totals[row:]].tolist()
                used[row:] = False
                break
            else:
                reason = complaints[axis][kind_of(cells[axis]) == "missing"]
            reasons[reason].append(int(lines[row]))
        rows = np.flatnonzero(used)
        if all(ends_with_sum(each[rows]) for each in values):
            used[rows[-1]] = False
            reasons["the sum of the rows above"] = [int(lines[rows[-1]])]
        found = {reason: at for reason, at in (reasons | self._body.set_aside).items() if at}
        skips = (Skip(reason, len(at), tuple(at[:EXAMPLE_LINES])) for reason, at in found.items())
        return used, tuple(sorted(skips, key=lambda skip: skip.lines))


def _complaints(column: Column, axis: str) -> tuple[str, str]:
    """What to say of a cell that cannot be read, and of one that is missing."""
    name = quoted(column.header) if column.header else axis
    return f"{name} is not a {'date' if column.kind == 'date' else 'number'}", f"{name} is missing"


def _starts_table(row: int, lines: NDArray[np.int64], used: NDArray[np.bool_]) -> bool:
    """Whether a row of words has data soon below it, and a blank line at most a title away above it."""
    above = row - 1 if used[row - 1] else row - 2
    return bool(lines[row] - lines[above] > row - above and used[row + 1 : row + 3].any())
