"""The rows under the header, stored by column, less those that are plainly not data."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice

import numpy as np
from numpy.typing import NDArray

from thetalab.tables.cells import Row, is_comment, is_value
from thetalab.tables.layout import Layout
from thetalab.tables.limits import check_cells, check_rows
from thetalab.tables.text import SPACED, Part, PlainRows
from thetalab.tables.totals import closing_rows, labelled_rows

_BLOCK_CELLS = 5_000  # a few milliseconds' work, so that other threads get their turn


@dataclass(frozen=True)
class Body:
    blocks: list[list[str]]
    """For each column, blocks of cells, one a line."""
    lines: NDArray[np.int64]
    """Where each stored row is in the file."""
    totals: NDArray[np.bool_]
    """Which stored rows are labelled as a total or an average."""
    set_aside: dict[str, list[int]]
    """The lines of the rows that were not stored, by reason."""


def read_body(parts: Iterable[Part], layout: Layout, width: int, separator: str | None) -> Body:
    """`separator` is None for a workbook."""
    lines = array("q")
    set_aside: dict[str, list[int]] = defaultdict(list)
    has_comments = not all(map(is_comment, layout.full_rows))  # else "#1" is a label

    def kept_rows(rows: Iterator[Row]) -> Iterator[list[str]]:
        first_line = layout.rows[0][0]
        for line, cells in dropwhile(lambda row: row[0] < first_line, rows):
            if cells[0].startswith(("#", "/", "%")) and has_comments and is_comment(cells):
                if any(is_value(cell.strip()) for cell in cells[1:]):
                    set_aside["commented out"].append(line)
            elif fitted := cells if len(cells) == width else _fit(cells, layout, width, separator):
                lines.append(line)
                yield fitted
            elif any(is_value(cell.strip()) for cell in cells):
                set_aside[f"too {'many' if len(cells) > width else 'few'} cells"].append(line)
            else:
                set_aside["a note"].append(line)

    blocks: list[list[str]] = [[] for _ in range(width)]
    totals: list[int] = []

    def store(columns: Iterable[str], count: int) -> None:
        check_rows(len(lines))
        check_cells(len(lines) * width)
        for column, block in zip(blocks, columns, strict=True):
            column.append(block)
            totals.extend(len(lines) - count + row for row in labelled_rows(block))

    for part in parts:
        if isinstance(part, PlainRows):
            lines.extend(part.lines)
            store(part.columns, len(part.lines))
            continue
        kept = kept_rows(part)
        while batch := list(islice(kept, max(_BLOCK_CELLS // width, 50))):
            by_column = zip(*batch, strict=True)
            store(
                ("\n".join(map(str.strip, cells) if separator else cells) for cells in by_column), len(batch)
            )
    is_total = np.zeros(len(lines), dtype=bool)
    if 2 * len(set(totals)) <= len(lines):  # else "Total" is a category
        is_total[totals] = True
    is_total[len(lines) - max(map(closing_rows, blocks)) :] = True
    return Body(blocks, np.array(lines, dtype=np.int64), is_total, dict(set_aside))


def _fit(cells: list[str], layout: Layout, width: int, separator: str | None) -> list[str] | None:
    """The row at the table's width, or None when its cells may have slipped into the wrong columns."""
    last_numeric = max(layout.numeric)
    if len(cells) < width:
        is_note = len(cells) == 1 and not is_value(cells[0].strip())
        in_place = _has_values_in_place(cells, layout) if separator in SPACED else not is_note
        return cells + [""] * (width - len(cells)) if in_place else None
    extra = [cell.strip() for cell in cells[width:]]
    is_side_note = last_numeric == width - 1 and not any(map(is_value, extra))
    if not any(extra) and (layout.width <= last_numeric + 1 or not cells[width - 1].strip()):
        return cells[:width]
    if is_side_note or extra[0].startswith("#"):
        return cells[:width]
    if separator in SPACED and min(layout.numeric) > 0:  # a name of several words, such as New York
        words = len(cells) - width + 1
        joined = [" ".join(cells[:words]), *cells[words:]]
        if not any(map(is_value, cells[:words])) and _has_values_in_place(joined, layout):
            return joined
    is_trailing_text = last_numeric < width - 1 and not any(map(is_value, [cells[width - 1].strip(), *extra]))
    return cells[:width] if is_trailing_text and _has_values_in_place(cells, layout) else None


def _has_values_in_place(cells: list[str], layout: Layout) -> bool:
    return all(index < len(cells) and is_value(cells[index].strip()) for index in layout.numeric)
