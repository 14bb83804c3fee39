"""A table's columns: their names, which are row numbers, and which one the user means."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from thetalab.refusal import InputError
from thetalab.tables.blocks import Block
from thetalab.tables.cells import Kind, cell_at, column_kind, is_value
from thetalab.tables.dates import with_dashes
from thetalab.tables.header import counts_up
from thetalab.tables.options import quoted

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
    other_header: str = field(repr=False)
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


def make_columns(block: Block, cells: list[list[str]]) -> tuple[Column, ...]:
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
        is_counter, other = is_counter and at == block.columns.start, cell_at(block.other_header, at)
        columns.append(Column(len(columns) + 1, at, name, kind, is_counter, other, batches))
    return tuple(columns)


def find_column(columns: Sequence[Column], wanted: str | int) -> Column:
    if isinstance(wanted, str):
        for matches in (
            [column for column in columns if column.name == wanted],
            [column for column in columns if folded(column.name) == folded(wanted)],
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
    raise InputError(f"There is no column {quoted(str(wanted))}. The columns are {listed(columns)}.")


def listed(columns: Sequence[Column]) -> str:
    """Each column's number, with its name or else its first cell."""
    names = [f"{c.number} {quoted(c.header) if c.header else f'({quoted(c.sample[0])}, …)'}" for c in columns]
    return ", ".join(names if len(names) <= 12 else [*names[:11], "…", names[-1]])


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
