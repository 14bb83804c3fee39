"""A table's columns: their names, which are row numbers, and which one the user means."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from thetalab.refusal import InputError
from thetalab.tables.cells import Kind, cell_at, column_kind, is_value
from thetalab.tables.dates import with_dashes
from thetalab.tables.layout import Layout
from thetalab.tables.options import quoted
from thetalab.tables.text import SPACED

_COUNTER_NAME = re.compile(
    r"#|(?:s\.? ?|sr\.? ?|serial |row ?)?(?:no|nr|num|number)\.?|n°|idx?|index|obs\.?|observation"
    r"|row(?:.?names?|.?id)?|unnamed: 0|\.\.\.1|.+[ _]id",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Column:
    number: int
    """From 1."""
    header: str
    """Empty when the file gives none."""
    kind: Kind
    is_row_numbers: bool
    other_header: str = field(repr=False)
    blocks: Sequence[str] = field(repr=False)
    """The cells, one a line, in blocks: far smaller than a string for each."""

    @property
    def name(self) -> str:
        return self.header or f"Column {self.number}"

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "date")


def align_header(layout: Layout, separator: str | None) -> list[str]:
    """The header, padded so that each name stands over its column."""
    header, width, rows = layout.header, layout.width, layout.full_rows
    if not header:
        return [""] * width
    if len(header) == width or (len(header) > width and separator not in SPACED):
        return header
    if len(header) == width - 1 and _has_row_names(rows, separator):
        return ["", *header]
    if separator in SPACED:
        return [""] * width  # a title, or names with spaces in them
    if max(layout.numeric) < len(header):
        return header + [""] * (width - len(header))
    advice = " Numbers that hold commas need quotation marks, or another separator." * (separator == ",")
    raise InputError(f"The header names {len(header)} columns, but the rows have {width} cells.{advice}")


def _has_row_names(rows: list[list[str]], separator: str | None) -> bool:
    """R writes no name over its row names."""
    names = [cells[0] for cells in rows]
    if len(set(names)) < len(names) or not any(cells[-1] for cells in rows):
        return False
    if not any(map(is_value, names)):
        return is_value(rows[0][-1]) or not is_value(rows[0][-2])
    if separator == ",":  # the extra cell may be half of 1,234 or 1,5
        is_split = any(all(re.fullmatch(r"\d{3}(\.\d+)?", c) for c in col) for col in zip(*rows, strict=True))
        return counts_up(names) and not is_split
    return all(map(str.isdecimal, names))


def counts_up(cells: Sequence[str]) -> bool:
    return any(list(cells) == [str(n) for n in range(start, start + len(cells))] for start in (0, 1))


def make_columns(header: list[str], other_header: list[str], blocks: list[list[str]]) -> tuple[Column, ...]:
    """Columns with neither a name nor a cell are margins, and are left out."""
    columns: list[Column] = []
    for index, (name, cells) in enumerate(zip(header, blocks, strict=True)):
        if not name and not any(block.strip() for block in cells):
            continue
        name = " ".join(name.split())
        name = name if name.endswith("'") else name.removeprefix("'")  # how a spreadsheet marks =1+1 as text
        first = cells[0].split("\n", 200)[:200]
        sample = first + [cell for block in cells[1:] for cell in block.split("\n", 5)[:5]]
        if re.search(r"(?i)\b(date|datum|fecha|day)\b", name.replace("_", " ")) and _are_packed_dates(sample):
            cells, sample = [with_dashes(block) for block in cells], [with_dashes(cell) for cell in sample]
        is_counter = not columns and _is_row_numbers(name, any(header), [c for c in first if is_value(c)])
        other = cell_at(other_header, index)
        columns.append(Column(len(columns) + 1, name, column_kind(sample), is_counter, other, cells))
    return tuple(columns)


def _are_packed_dates(sample: list[str]) -> bool:
    return column_kind(map(with_dashes, sample)) == "date"


def _is_row_numbers(name: str, has_header: bool, values: list[str]) -> bool:
    if not has_header:
        return len(values) > 1 and counts_up(values)
    are_labels = all(map(str.isdecimal, values)) and len(set(values)) == len(values) > 0
    return are_labels and (not name or bool(_COUNTER_NAME.fullmatch(name)))


def default_columns(columns: Sequence[Column]) -> list[Column]:
    """The numeric columns, best first: plain numbers, then dates, then row numbers."""
    numeric = [column for column in columns if column.is_numeric]
    return sorted(numeric, key=lambda column: (column.is_row_numbers, column.kind == "date"))


def choose_pair(columns: Sequence[Column], x: str | int | None, y: str | int | None) -> tuple[Column, Column]:
    named = [None if wanted is None else _find(columns, wanted) for wanted in (x, y)]
    spare = [column for column in default_columns(columns) if not any(column is each for each in named)]
    if len(spare) < named.count(None):
        raise InputError("The table has fewer than two columns of numbers.")
    if not any(named) and has_x_and_y([column.header for column in spare]):
        spare = [column for column in spare if column.header.lower() in ("x", "y")]
    spare = sorted(spare[: named.count(None)], key=_axis_order)
    return named[0] or spare.pop(0), named[1] or spare.pop(0)


def has_x_and_y(names: Sequence[str]) -> bool:
    return {"x", "y"} <= {name.lower() for name in names}


def _axis_order(column: Column) -> tuple[bool, bool, int]:
    """A date is x, and a column called y is y, wherever it stands."""
    return column.kind != "date", column.header.lower() == "y", column.number


def _find(columns: Sequence[Column], wanted: str | int) -> Column:
    if isinstance(wanted, str):
        for matches in (
            [column for column in columns if column.name == wanted],
            [column for column in columns if _folded(column.name) == _folded(wanted)],
            [column for column in columns if wanted and column.other_header == wanted],
        ):
            if len(matches) == 1:
                return matches[0]
            if matches:
                numbers = " and ".join(str(column.number) for column in matches[:5])
                raise InputError(f"Columns {numbers} are each called {quoted(wanted)}. Choose by number.")
    for column in columns:
        if str(column.number) == str(wanted).strip():
            return column
    listed = ", ".join(f"{column.number} {quoted(column.name)}" for column in columns[:12])
    more = f" and {len(columns) - 12} more" if len(columns) > 12 else ""
    raise InputError(f"There is no column {quoted(str(wanted))}. The columns are {listed}{more}.")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
