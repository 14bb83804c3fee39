"""A table's columns: their names, which are row numbers, and which one the user means."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from thetalab.base.limits import quoted
from thetalab.refusal import InputError
from thetalab.tables.blocks import Block
from thetalab.tables.cells import Kind, column_kind, is_value
from thetalab.tables.dates import with_dashes
from thetalab.tables.header import counts_up

_COUNTER_NAME = re.compile(
    r"#|(?:s\.? ?|sr\.? ?|serial |row ?)?(?:no|nr|num|number)\.?|n°|idx?|index|obs\.?|observation"
    r"|row(?:.?names?|.?id)?|unnamed: 0|\.\.\.1|.+[ _]id",
    re.IGNORECASE,
)
_CONTROLS = re.compile(r"\x1b\[[0-?]*[@-~]|[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Column:
    number: int  # from 1, passing over empty columns
    position: int  # in the grid, from 0
    header: str  # empty when the file gives none
    kind: Kind
    is_row_numbers: bool
    lines: NDArray[np.int64] = field(repr=False)  # where each cell is in the file
    batches: list[str] = field(repr=False)  # the cells, one a line: far smaller than a string for each

    @property
    def name(self) -> str:
        return self.header or f"Column {self.number}"

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "date")

    @property
    def sample(self) -> list[str]:
        return self.batches[0].split("\n", 200)[:200]

    def cells(self) -> Iterator[str]:
        return (cell for batch in self.batches for cell in batch.split("\n"))

    def cell(self, row: int) -> str:
        return next(islice(self.cells(), row, None))

    def describe(self, row: int) -> str:
        return f"{quoted(self.cell(row))} on line {self.lines[row]}, under {quoted(self.name)},"


def make_columns(block: Block, cells: list[list[str]], lines: NDArray[np.int64]) -> tuple[Column, ...]:
    columns: list[Column] = []
    for at, (name, batches) in enumerate(zip(block.header, cells, strict=True)):
        if not name and not any(batch.strip() for batch in batches):
            continue
        name = _CONTROLS.sub("", " ".join(name.split()))
        name = name if name.endswith("'") else name.removeprefix("'")  # how a spreadsheet marks =1+1 as text
        first = batches[0].split("\n", 200)[:200]
        sample = first + [cell for batch in batches[1:] for cell in batch.split("\n", 5)[:5]]
        kind, is_dated = column_kind(sample), re.search(r"(?i)(\b|_)(date|datum|fecha|day)(\b|_)", name)
        if is_dated and column_kind(map(with_dashes, sample)) == "date":
            batches, kind = [with_dashes(batch) for batch in batches], "date"
        values = [cell for cell in first if is_value(cell)]
        if any(block.header):
            are_labels = all(map(str.isdecimal, values)) and len(set(values)) == len(values) > 0
            is_counter = are_labels and (not name or bool(_COUNTER_NAME.fullmatch(name)))
        else:
            is_counter = len(values) > 1 and counts_up(values)
        is_counter = is_counter and at == block.columns.start
        columns.append(Column(len(columns) + 1, at, name, kind, is_counter, lines, batches))
    return tuple(columns)


def find_column(columns: Sequence[Column], wanted: str | int) -> Column:
    if isinstance(wanted, str):
        matches = [column for column in columns if column.name == wanted]
        matches = matches or [column for column in columns if folded(column.name) == folded(wanted)]
        if len(matches) > 1:
            numbers = " and ".join(str(column.number) for column in matches[:5])
            raise InputError(f"Columns {numbers} are each called {quoted(wanted)}. Choose by number.")
        if matches:
            return matches[0]
    for column in columns:
        if str(column.number) == str(wanted).strip():
            return column
    raise InputError(f"There is no column {quoted(str(wanted))}. The columns are {listed(columns)}.")


def listed(columns: Sequence[Column]) -> str:
    """Each column's number, with its name or else its first cell."""
    names = [f"{c.number} {quoted(c.header) if c.header else f'({quoted(c.sample[0])}, …)'}" for c in columns]
    return ", ".join(names if len(names) <= 12 else [*names[:11], "…", names[-1]])


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
