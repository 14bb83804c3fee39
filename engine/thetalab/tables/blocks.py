"""Finding tables: each is one rectangle of cells, with its header directly above."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median_low

from thetalab.tables.cells import (
    SPACED,
    TOTAL,
    WRAP,
    Row,
    cell_at,
    column_kind,
    is_comment,
    is_value,
    kind_of,
)
from thetalab.tables.header import find_header, is_heading, line_up, year_columns
from thetalab.tables.numbers import parse_numbers

_MOST_BLOCKS = 8


@dataclass(frozen=True)
class Area:
    """Cells that the user points at. Lines count from 1, columns from 0, and None is no bound."""

    first: int = 1
    last: int | None = None
    columns: range | None = None
    has_header: bool | None = None  # whether the first row holds names; None leaves it to the reader


@dataclass(frozen=True)
class Block:
    area: Area  # with its header
    columns: range
    numeric: list[int]  # which columns hold numbers or dates
    header: list[str]  # a name, perhaps empty, for each position up to the table's right edge
    is_misnamed: bool
    start: int  # the first line under the header
    rows: list[Row]  # the first rows that hold two values
    width: int  # how many cells most of those have
    is_pointed_at: bool  # whether the user chose these rows

    @property
    def span(self) -> str:
        return f"{self.area.first}:{self.area.last or ''}"

    @property
    def numbers(self) -> dict[int, int]:
        """The number from 1 of each numeric column, by position. Empty columns are passed over."""
        rows = [self.header, *(cells for _, cells in self.rows)]
        filled = (at for group in _groups(rows) for at in group)
        return {at: number for number, at in enumerate(filled, 1) if at in self.numeric}

    def may_continue(self, upper: Block) -> bool:
        """Whether these may be more rows of a table above, since they have no other names."""
        is_under = self.start > upper.start and len({*self.numeric} & {*upper.numeric}) > 1
        return is_under and self.size > 0 and {*self.header} <= {*upper.header, ""}

    @property
    def size(self) -> int:
        labels = slice(self.columns.start, self.columns.stop)
        return sum(not any(map(TOTAL.fullmatch, cells[labels])) for _, cells in self.rows)


def find_blocks(head: list[Row], separator: str | None, area: Area | None = None) -> list[Block]:
    """The tables among the first rows, longest first. The rows of an `area` are never cut apart."""
    free = [
        {at for at, cell in enumerate(cells) if is_value(cell) and (not area or _holds(area, line, at))}
        for line, cells in head
    ]
    plain = [set() if is_comment(cells) else values for (_, cells), values in zip(head, free, strict=True)]
    free = plain if any(len(values) > 1 for values in plain) else free  # else "#1" is a label
    found = free.copy()
    blocks: list[Block] = []
    while len(blocks) < _MOST_BLOCKS and (pairs := Counter(p for v in free for p in pairwise(sorted(v)))):
        pair = max(pairs, key=lambda pair: (pairs[pair], pair[0] - pair[1]))
        run = [at for at, values in enumerate(free) if values.issuperset(pair)]
        # Among equals the later width wins, since parameters come before data.
        [(width, _)] = Counter(len(head[at][1]) for at in reversed(run)).most_common(1)
        usable = [at for at, (_, cells) in enumerate(head) if len(cells) == width or separator not in SPACED]
        columns, numeric = range(pair[0], pair[1] + 1), list(pair)
        for _ in range(2):  # the two columns find the rows, which find the other columns, and so more rows
            data = [at for at in usable if len(free[at].intersection(numeric)) > 1]
            runs = [data] if area else _cut(head, data, columns, numeric)
            run = max(runs, key=lambda each: len(set(run).intersection(each)))
            home = [group for group in _groups([head[at][1] for at in run]) if set(pair).intersection(group)]
            columns = (area and area.columns) or range(home[0].start, home[-1].stop)
            numeric = [i for i in columns if i in pair or 2 * sum(i in free[at] for at in run) > len(run)]
        is_used = [found[at] & {*pair} and not free[at] & {*pair} for at in range(run[0])]
        floor = max((at + 1 for at in range(run[0]) if is_used[at] or at in data), default=0)
        rows = [head[at] for at in run]
        taken = {at for b in blocks if b.start <= rows[0][0] <= b.rows[-1][0] for at in b.columns}
        block = _block(head[floor : run[0]], rows, columns, numeric, taken, separator, area)
        top, end = block.area.first, len(head) if area else run[-1] + 1
        while end < len(head) and head[end][0] == head[end - 1][0] + 1 and free[end] & {*block.numeric}:
            end += 1  # its last rows may lack the two values that it was found by
        for at in range(floor, end):
            if head[at][0] >= top:
                free[at] = set() if separator in SPACED else free[at].difference(block.columns, pair)
        if not area and any(len(values.intersection(block.columns)) > 1 for values in found[end:]):
            block = replace(block, area=replace(block.area, last=head[end - 1][0]))
        blocks.append(block)
    return sorted(blocks, key=lambda block: (-block.size, block.start))


def _holds(area: Area, line: int, column: int) -> bool:
    return line >= area.first + bool(area.has_header) and (area.columns is None or column in area.columns)


def _groups(rows: list[list[str]]) -> list[range]:
    """The stretches of columns between empty ones."""
    filled = sorted({at for cells in rows for at, cell in enumerate(cells) if cell})
    runs = ([at for _, at in run] for _, run in groupby(enumerate(filled), lambda each: each[1] - each[0]))
    return [range(run[0], run[-1] + 1) for run in runs]


def _cut(head: list[Row], data: list[int], columns: range, numeric: list[int]) -> list[list[int]]:
    """Parts the rows of data at a title or a new header, and at a change after a blank line."""
    own = [[cell_at(cells, at) for at in columns] for _, cells in head]
    spacing = median_low([head[b][0] - head[a][0] - (b - a) for a, b in pairwise(data)] or [0])
    firsts = parse_numbers("\n".join(cell_at(head[at][1], numeric[0]) for at in data), "point")
    is_rising = all(firsts[1:] > firsts[:-1])  # so that a wide gap is only a pause in one series
    runs = [data[:1]]
    for before, at in pairwise(data):
        between = [row for row in range(before + 1, at) if any(own[row])]
        blanks = head[at][0] - head[before][0] - 1 - len(between) - spacing * (len(between) + 1)
        blanks -= sum(cell.count(WRAP) for _, cells in head[before:at] for cell in cells)
        words = [row for row in between if not any(is_value(cell_at(head[row][1], i)) for i in numeric)]
        words = [row for row in words if "text" in map(kind_of, own[row])]
        names = [row for row in words if not is_comment(head[row][1]) and len({*own[row]} - {""}) > 1]
        names = [row for row in names if is_heading(head[row][1], columns, numeric, set())]
        is_new = any(len(words) > 1 or own[row] not in own[: runs[-1][0]] for row in names)
        kinds = [{*map(kind_of, two)} for two in zip(own[before], own[at], strict=True)]
        has_moved = {"text", "number"} in kinds
        alone = [head[row][1] for row in words if sum(map(bool, own[row])) == 1]
        has_title = any(not is_comment(c) and (len(c) == 1 or cell_at(c, numeric[0])) for c in alone)
        if is_new or has_title or (blanks > 1 and not is_rising) or (blanks > 0 and (words or has_moved)):
            runs.append([])
        runs[-1].append(at)
    return runs


def _block(
    above: list[Row],
    rows: list[Row],
    home: range,
    numeric: list[int],
    taken: set[int],
    mark: str | None,
    area: Area | None,
) -> Block:
    [(width, _)] = Counter(len(cells) for _, cells in reversed(rows)).most_common(1)
    years, has_header = year_columns(rows, numeric), area.has_header if area else None
    may_name = len(rows) > 1 and has_header is None and not (above and all(map(is_value, rows[0][1])))
    if may_name and is_heading(rows[0][1], home, numeric, years):
        above, rows = [*above, rows[0]], rows[1:]
    top, start, names = find_header(above, rows[0], home, numeric, years, has_header)
    if area and has_header:
        top, names = next(((line, cells) for line, cells in above if line >= area.first), (top, []))
        start = top + 1
    data = [cells for _, cells in rows]
    header = line_up(names, [cells for cells in data if len(cells) == width] or data, numeric, mark)

    def filled(at: int) -> float:
        return sum(bool(cell_at(cells, at)) for cells in data) / len(data)

    def is_part(group: range) -> bool:
        """Whether columns beyond an empty one share the table's header and its rows."""
        over = [cell_at(header, at) for at in group]
        are_names = not any(is_value(name) and not re.fullmatch(r"\d{4}", name) for name in over)
        return (
            are_names
            and taken.isdisjoint(group)
            and all(filled(at) > (0.5 if cell_at(header, at) else 0.9) for at in group)
        )

    columns = home
    if not (area and area.columns):
        groups = [home, *filter(is_part, _groups(data))]
        left, right = min(group.start for group in groups), max(group.stop for group in groups)
        while cell_at(header, right):  # a column may be empty in the first rows
            right += 1
        while left and cell_at(header, left - 1):
            left -= 1
        columns = range(left, right)
    header = [cell_at(header, at) if at in columns else "" for at in range(max(width, columns.stop))]
    kinds = {at: column_kind(cell_at(cells, at) for cells in data) for at in columns}
    numeric = [
        at
        for at in columns
        if kinds[at] in ("number", "date") and (header[at] or filled(at) > (0.75 if any(header) else 0.5))
    ]
    is_misnamed = 1 < len(names) < width and not any(header) and not is_comment(names)
    if area:
        top, start = max(top, area.first), max(start, area.first)
    spanned = Area(top, area.last if area else None, columns, start > top)
    return Block(spanned, columns, numeric, header, is_misnamed, start, rows, width, bool(area))
