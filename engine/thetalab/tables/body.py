"""A block's rows, stored by column, less those that are plainly not data."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from thetalab.tables import limits
from thetalab.tables.blocks import Block
from thetalab.tables.cells import SPACED, Row, cell_at, is_comment, is_value, kind_of
from thetalab.tables.columns import Column, make_columns
from thetalab.tables.grid import Grid
from thetalab.tables.options import Progress
from thetalab.tables.text import PlainRows, split_parts

_BATCH_CELLS = 5_000  # a few milliseconds' work, so that other threads get their turn


@dataclass(frozen=True)
class Body:
    columns: tuple[Column, ...]
    set_aside: dict[str, list[int]]  # the lines of the other rows, by reason


def read_body(grid: Grid, block: Block, progress: Progress) -> Body:
    lines, width, separator = array("q"), len(block.header), grid.separator
    set_aside: dict[str, list[int]] = defaultdict(list)
    has_comments = not is_comment(block.rows[0][1])
    own = slice(block.columns.start, block.columns.stop)

    def kept_rows(rows: Iterator[Row]) -> Iterator[list[str]]:
        for line, cells in rows:
            if block.area.last and line > block.area.last:
                return
            if line < block.start or not (any(cells[own]) or separator in SPACED):
                continue
            if cells[0].startswith(("#", "/", "%", "`")) and has_comments and is_comment(cells):
                if any(is_value(cell.strip()) for cell in cells[1:]):
                    set_aside["commented out"].append(line)
            elif fitted := cells if len(cells) == block.width == width else _fit(cells, block, separator):
                lines.append(line)
                yield fitted
            elif any(is_value(cell.strip()) for cell in cells):
                set_aside["too many cells" if len(cells) > block.width else "too few cells"].append(line)
            else:
                set_aside["a note"].append(line)

    columns: list[list[str]] = [[] for _ in range(width)]

    def store(batches: Iterable[str]) -> None:
        limits.ROWS.check(len(lines))
        limits.CELLS.check(len(lines) * width)
        for column, batch in zip(columns, batches, strict=True):
            column.append(batch)

    for part in split_parts(grid.text, separator, block, progress) if separator else [grid.rows(progress)]:
        if isinstance(part, PlainRows):
            lines.extend(part.lines)
            store(part.columns)
            continue
        kept = kept_rows(part)
        while rows := list(islice(kept, max(_BATCH_CELLS // width, 50))):
            store("\n".join(map(str.strip, each) if separator else each) for each in zip(*rows, strict=True))
    return Body(make_columns(block, columns, np.array(lines, dtype=np.int64)), dict(set_aside))


def _fit(cells: list[str], block: Block, separator: str | None) -> list[str] | None:
    """The row at the table's width, or None when its cells may have slipped into the wrong columns."""
    width, extra = len(block.header), len(cells) - block.width
    if separator in SPACED and extra > 0 and not any(map(is_value, cells[: extra + 1])):
        cells, extra = [" ".join(cells[: extra + 1]), *cells[extra + 1 :]], 0  # a name such as New York
    kinds = {kind_of(cell_at(cells, at).strip()) for at in block.numeric}
    if len(cells) == 1 and not is_value(cells[0].strip()):
        return None
    if separator in SPACED and extra and not kinds <= {"number", "date"}:
        return None
    after, is_long = max(block.numeric) + 1, extra > 0 and not cell_at(block.header, block.width)
    if separator in (",", *SPACED) and is_long and is_value(cell_at(cells, after).strip()):
        may_be_cut = any(is_value(f"{left},{right}") for left, right in pairwise(cells))
        if separator != "," or may_be_cut or "text" in kinds:
            return None
    return cells[:width] + [""] * (width - len(cells))
