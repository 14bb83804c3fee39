"""A block's cells, read to its end and stored by column."""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

from thetalab.base.limits import quoted
from thetalab.refusal import InputError
from thetalab.tables import limits
from thetalab.tables.blocks import Block
from thetalab.tables.cells import SPACED, Kind, cell_at, column_kind, is_comment, is_value, kinds
from thetalab.tables.dates import with_dashes
from thetalab.tables.grid import Grid
from thetalab.tables.header import counts_up
from thetalab.tables.options import Progress

_BATCH_CELLS = 1_200  # so few that other threads get their turn, and the garbage collector is not woken
_COUNTER_NAME = re.compile(
    r"(?i)#|(?:s\.? ?|sr\.? ?|serial |row ?)?(?:no|nr|num|number)\.?|n°|idx?|index|obs\.?|observation"
    r"|row(?:.?names?|.?id)?|unnamed: 0|\.\.\.1|.+[ _]id|"
)
_DATE_NAME = re.compile(r"(?i)(\b|_)(date|datum|fecha|day)(\b|_)")
_CONTROLS = re.compile(r"\x1b\[[0-?]*[@-~]|[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True, eq=False)
class Column:
    number: int  # from 1, passing over empty columns
    position: int  # in the grid, from 0
    header: str  # empty when the file gives none
    kind: Kind
    is_row_numbers: bool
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


class Body:
    """A block's rows, less those that are plainly not data."""

    def __init__(self, grid: Grid, block: Block, progress: Progress) -> None:
        self.block, self.separator = block, grid.separator
        self.lines = array("q")  # where each stored row is in the file
        self.set_aside: dict[str, list[int]] = defaultdict(list)  # the lines of the others, by reason
        stored: list[list[str]] = [[] for _ in block.header]
        kept = self._kept_rows(grid, progress)
        while rows := list(islice(kept, max(_BATCH_CELLS // len(stored), 50))):
            limits.ROWS.check(len(self.lines))
            limits.CELLS.check(len(self.lines) * len(stored))
            for batches, cells in zip(stored, zip(*rows, strict=True), strict=True):
                batches.append("\n".join(map(str.strip, cells) if grid.separator else cells))
        filled = [at for at, name in enumerate(block.header) if name or any(map(str.strip, stored[at]))]
        self.columns = tuple(self._column(n, at, stored[at]) for n, at in enumerate(filled, 1))

    def _kept_rows(self, grid: Grid, progress: Progress) -> Iterator[list[str]]:
        block, last = self.block, self.block.area.last
        own = slice(None) if self.separator in SPACED else slice(block.columns.start, block.columns.stop)
        comment_starts = () if is_comment(block.rows[0][1]) else ("#", "/", "%", "`")
        width = block.width if block.width == len(block.header) else None  # of a row that needs no fitting
        for line, cells in grid.rows(progress):
            if last and line > last:
                return
            if line < block.start or not any(cells[own]):
                continue
            if cells[0].startswith(comment_starts) and is_comment(cells):
                if any(is_value(cell.strip()) for cell in cells[1:]):
                    self.set_aside["commented out"].append(line)
            elif fitted := cells if len(cells) == width else self._fitted(cells):
                self.lines.append(line)
                yield fitted
            elif any(is_value(cell.strip()) for cell in cells):
                self.set_aside["too many cells" if len(cells) > block.width else "too few cells"].append(line)
            else:
                self.set_aside["a note"].append(line)

    def _fitted(self, cells: list[str]) -> list[str] | None:
        """The row at the table's width, or None when its cells may have slipped into the wrong columns."""
        block, is_spaced, extra = self.block, self.separator in SPACED, len(cells) - self.block.width
        cells = [cell.strip() for cell in cells] if self.separator else cells
        if is_spaced and extra > 0 and not any(map(is_value, cells[: extra + 1])):
            cells, extra = [" ".join(cells[: extra + 1]), *cells[extra + 1 :]], 0  # a name such as New York
        found, after = kinds(cells, block.numeric), cell_at(cells, max(block.numeric) + 1)
        has_slipped = extra > 0 and is_value(after) and not cell_at(block.header, block.width)
        if is_spaced:
            has_slipped = has_slipped or (extra != 0 and not found <= {"number", "date"})
        elif has_slipped:  # only at a comma that may have been part of a number or a name
            is_cut = any(is_value(f"{left},{right}") for left, right in pairwise(cells))
            has_slipped = self.separator == "," and (is_cut or "text" in found)
        if has_slipped or (len(cells) == 1 and not is_value(cells[0])):
            return None
        return cells[: len(block.header)] + [""] * (len(block.header) - len(cells))

    def _column(self, number: int, at: int, batches: list[str]) -> Column:
        name = _CONTROLS.sub("", " ".join(self.block.header[at].split()))
        name = name if name.endswith("'") else name.removeprefix("'")  # how a spreadsheet marks =1+1 as text
        first = batches[0].split("\n", 200)[:200]
        sample = first + [cell for batch in batches[1:] for cell in batch.split("\n", 5)[:5]]
        kind, values = column_kind(sample), [cell for cell in first if is_value(cell)]
        if _DATE_NAME.search(name) and column_kind(map(with_dashes, sample)) == "date":
            batches, kind = [with_dashes(batch) for batch in batches], "date"
        if any(self.block.header):
            are_labels = all(map(str.isdecimal, values)) and len(set(values)) == len(values) > 0
            is_counter = are_labels and bool(_COUNTER_NAME.fullmatch(name))
        else:
            is_counter = len(values) > 1 and counts_up(values)
        return Column(number, at, name, kind, is_counter and at == self.block.columns.start, batches)

    def describe(self, column: Column, row: int) -> str:
        cell = next(islice(column.cells(), row, None))
        return f"{quoted(cell)} on line {self.lines[row]}, under {quoted(column.name)},"


def find_column(columns: Sequence[Column], wanted: str | int) -> Column:
    """By its exact name, else by that name in any case, else by number."""
    matches = [column for column in columns if column.name == wanted]
    matches = matches or [c for c in columns if isinstance(wanted, str) and folded(c.name) == folded(wanted)]
    matches = matches or [column for column in columns if str(column.number) == str(wanted).strip()]
    if not matches:
        raise InputError(f"There is no column {quoted(str(wanted))}. The columns are {listed(columns)}.")
    if len(matches) > 1:
        numbers = " and ".join(str(column.number) for column in matches[:5])
        raise InputError(f"Columns {numbers} are each called {quoted(str(wanted))}. Choose by number.")
    return matches[0]


def listed(columns: Sequence[Column]) -> str:
    """Each column's number, with its name or else its first cell."""
    names = [f"{c.number} {quoted(c.header) if c.header else f'({quoted(c.sample[0])}, …)'}" for c in columns]
    return ", ".join(names if len(names) <= 12 else [*names[:11], "…", names[-1]])


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
