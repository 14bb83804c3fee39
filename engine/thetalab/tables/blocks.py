"""Finding tables: each is one rectangle of cells, with its header directly above."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from statistics import median_low, mode

from thetalab.base.limits import quoted
from thetalab.tables.cells import SPACED, TOTAL, WRAP, Row, cell_at, column_kind, is_comment, is_value, kinds
from thetalab.tables.header import find_header, line_up
from thetalab.tables.numbers import parse_numbers

_MOST_BLOCKS = 8


@dataclass(frozen=True)
class Area:
    """Cells that the user points at. Lines count from 1, columns from 0, and None is no bound."""

    first: int = 1
    last: int | None = None
    columns: range | None = None
    has_header: bool | None = None  # whether the first row holds names; None leaves it to the reader

    def holds(self, line: int, column: int) -> bool:
        return self.first <= line <= (self.last or line) and (self.columns is None or column in self.columns)


@dataclass(frozen=True, eq=False)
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
        filled = (at for group in _groups([(0, self.header), *self.rows]) for at in group)
        return {at: number for number, at in enumerate(filled, 1) if at in self.numeric}

    @property
    def size(self) -> int:
        own = slice(self.columns.start, self.columns.stop)
        return sum(not any(map(TOTAL.fullmatch, cells[own])) for _, cells in self.rows)

    def may_join(self, other: Block) -> bool:
        """Whether the two may be one table: the lower has the same columns, and no gap or no other names."""
        upper, lower = sorted((self, other), key=lambda block: block.start)
        is_close = upper.area.last == lower.area.first - 1 or {*lower.header} <= {*upper.header, ""}
        return is_close and self.size > 0 and len({*lower.numeric} & {*upper.numeric}) > 1

    def __str__(self) -> str:
        names = [f"column {n} {quoted(self.header[at])}" for at, n in self.numbers.items()]
        return f"{self.span} ({', '.join(names[:3])})".replace(' ""', "")


def find_blocks(head: list[Row], separator: str | None, area: Area | None = None) -> list[Block]:
    """The tables among the first rows, longest first. The rows of an `area` are never cut apart."""
    search = _Search(head, separator, area)
    while len(search.blocks) < _MOST_BLOCKS and (pair := search.commonest_pair()):
        search.take_block(pair)
    tables = [block for block in search.blocks if len(block.numeric) > 1]
    return sorted(tables, key=lambda block: (-block.size, block.start))


class _Search:
    """Takes one block after another out of the first rows. A row goes by its index in `head`."""

    def __init__(self, head: list[Row], separator: str | None, area: Area | None) -> None:
        self.head, self.separator, self.is_pointed_at = head, separator, bool(area)
        self.area = area = area or Area()
        holds = replace(area, first=area.first + bool(area.has_header)).holds
        values = [{at for at, c in enumerate(cells) if is_value(c) and holds(n, at)} for n, cells in head]
        plain = [set() if is_comment(cells) else each for (_, cells), each in zip(head, values, strict=True)]
        self.values = plain if any(len(each) > 1 for each in plain) else values  # else "#1" is a label
        self.free = self.values.copy()  # for each row, the columns whose values no block has taken
        self.blocks: list[Block] = []

    def commonest_pair(self) -> tuple[int, int] | None:
        """The two columns whose free values are neighbours in the most rows."""
        pairs = Counter(pair for columns in self.free for pair in pairwise(sorted(columns)))
        return max(pairs, key=lambda pair: (pairs[pair], pair[0] - pair[1]), default=None)

    def take_block(self, pair: tuple[int, int]) -> None:
        head, free = self.head, self.free
        run = [row for row, columns in enumerate(free) if columns.issuperset(pair)]
        width = _usual_width([head[row] for row in run])
        usable = [row for row, (_, c) in enumerate(head) if len(c) == width or self.separator not in SPACED]
        columns, numeric = range(pair[0], pair[1] + 1), list(pair)
        for _ in range(2):  # the two columns find the rows, which find the other columns, and so more rows
            data = [row for row in usable if len(free[row].intersection(numeric)) > 1]
            runs = [data] if self.is_pointed_at else _cut(head, data, columns, numeric)
            run = max(runs, key=lambda each: len(set(run).intersection(each)))
            home = [group for group in _groups([head[row] for row in run]) if set(pair).intersection(group)]
            columns = self.area.columns or range(home[0].start, home[-1].stop)
            numeric = [at for at in columns if at in pair or 2 * sum(at in free[r] for r in run) > len(run)]
        # The header is not looked for beyond another table.
        others = [row for row in range(run[0]) if row in data or (self.values[row] - free[row]) & {*pair}]
        top = max(others, default=-1) + 1
        block = self._describe(head[top : run[0]], [head[row] for row in run], columns, numeric)
        end = len(head) if self.is_pointed_at else run[-1] + 1
        while end < len(head) and head[end][0] == head[end - 1][0] + 1 and free[end] & {*block.numeric}:
            end += 1  # its last rows may lack the two values that it was found by
        for row in range(top, end):
            if head[row][0] >= block.area.first:
                free[row] = set() if self.separator in SPACED else free[row].difference(block.columns, pair)
        # With no table under it, it runs on to the end of the file.
        if any(len(each.intersection(block.columns)) > 1 for each in self.values[end:]):
            block = replace(block, area=replace(block.area, last=head[end - 1][0]))
        self.blocks.append(block)

    def _describe(self, above: list[Row], rows: list[Row], home: range, numeric: list[int]) -> Block:
        """Gives the rows their names, and the other columns that stand under those."""
        area, width = self.area, _usual_width(rows)
        if area.has_header is None:
            top, start, names = find_header(above, rows, slice(home.start, home.stop), numeric)
        else:
            top, names = next((row for row in above if area.has_header and row[0] >= area.first), (0, []))
            start = top + 1
        rows = [row for row in rows if row[0] >= start]
        full = [cells for _, cells in rows if len(cells) == width] or [cells for _, cells in rows]
        header = line_up(names, full, numeric, self.separator)
        columns = area.columns or self._widened(home, header, rows)
        header = [cell_at(header, at) if at in columns else "" for at in range(max(width, columns.stop))]
        least = 0.75 if any(header) else 0.5  # a sparser column with no name holds remarks
        numeric = [
            at
            for at in columns
            if column_kind(cell_at(cells, at) for _, cells in rows) in ("number", "date")
            and (header[at] or _filled(rows, at) > least)
        ]
        is_misnamed = 1 < len(names) < width and not any(header) and not is_comment(names)
        top, start = max(top, area.first), max(start, area.first)
        whole = Area(top, area.last, columns, start > top)
        return Block(whole, columns, numeric, header, is_misnamed, start, rows, width, self.is_pointed_at)

    def _widened(self, home: range, header: list[str], rows: list[Row]) -> range:
        """Takes in the columns beyond an empty one that share the table's header and its rows."""
        taken = {at for b in self.blocks if b.start <= rows[0][0] <= b.rows[-1][0] for at in b.columns}

        def belongs(at: int) -> bool:
            name = cell_at(header, at)
            is_figure = is_value(name) and not re.fullmatch(r"\d{4}", name)
            return at not in taken and not is_figure and _filled(rows, at) > (0.5 if name else 0.9)

        own = [g for g in _groups([(0, header), *rows]) if {*g} & {*home} or all(map(belongs, g))]
        return range(own[0].start, own[-1].stop)


def _cut(head: list[Row], data: list[int], columns: range, numeric: list[int]) -> list[list[int]]:
    """Parts the rows of data at a title or new names, and at a change after a blank line."""
    own = [[cell_at(cells, at) for at in columns] for _, cells in head]
    spacing = median_low([head[b][0] - head[a][0] - (b - a) for a, b in pairwise(data)] or [0])
    firsts = parse_numbers("\n".join(cell_at(head[row][1], numeric[0]) for row in data), "point")
    is_rising = all(firsts[1:] > firsts[:-1])  # so that a wide gap is only a pause in one series
    runs = [data[:1]]

    def is_heading(row: int) -> bool:
        """False for a comment, for the header again, and for a row such as "Ann, absent, absent"."""
        cells = head[row][1]
        is_over_numbers = "text" in kinds(cells, numeric) and len({cell_at(cells, at) for at in numeric}) > 1
        is_new = own[row] not in own[: runs[-1][0]] or "" in own[row][1:]
        return not is_comment(cells) and (len(cells) == 1 or (is_over_numbers and is_new))

    for before, after in pairwise(data):
        between = [row for row in range(before + 1, after) if any(own[row])]
        words = [row for row in between if not kinds(head[row][1], numeric) & {"number", "date"}]
        words = [row for row in words if "text" in kinds(head[row][1], columns)]
        blanks = head[after][0] - head[before][0] - 1 - len(between) - spacing * (len(between) + 1)
        blanks -= sum(cell.count(WRAP) for _, cells in head[before:after] for cell in cells)
        both = (kinds(head[before][1], [at]) | kinds(head[after][1], [at]) for at in columns)
        has_changed = words or any(each == {"text", "number"} for each in both)
        if (blanks > 0 and has_changed) or (blanks > 1 and not is_rising) or any(map(is_heading, words)):
            runs.append([])
        runs[-1].append(after)
    return runs


def _groups(rows: list[Row]) -> list[range]:
    """The stretches of columns between empty ones."""
    outline = "".join("x" if any(column) else " " for column in zip_longest(*(cells for _, cells in rows)))
    return [range(*stretch.span()) for stretch in re.finditer("x+", outline)]


def _usual_width(rows: list[Row]) -> int:
    return mode(len(cells) for _, cells in reversed(rows))  # in a tie the later, as parameters come first


def _filled(rows: list[Row], column: int) -> float:
    return sum(bool(cell_at(cells, column)) for _, cells in rows) / len(rows)
