"""The cells of one sheet or text file, upright or turned."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, takewhile, zip_longest

from thetalab.base.limits import quoted
from thetalab.base.number_text import grouped
from thetalab.refusal import InputError
from thetalab.tables import limits
from thetalab.tables.blocks import Area, Block, find_blocks
from thetalab.tables.cells import SPACED, Row, is_value, kind_of, take_head
from thetalab.tables.options import Progress, no_progress

MOST_ACROSS = 4  # rows of figures; a table with more runs downwards, unless they are named x and y
Series = tuple[str, list[str]]  # a row's name and its other cells


@dataclass(frozen=True, eq=False)
class Grid:
    rows: Callable[[Progress], Iterator[Row]]
    separator: str | None = None  # None where the cells came already parted
    text: str = ""
    sheet: str | None = None
    upright: Grid | None = None  # the grid that was turned to make this one

    def blocks(self, area: Area | None = None) -> list[Block]:
        rows = self.rows(no_progress)
        above: deque[Row] = deque(maxlen=limits.HEAD_ROWS)
        if area:
            rows = takewhile(lambda row: not area.last or row[0] <= area.last, rows)
            for row in rows:
                if row[0] >= area.first:
                    rows = chain([row], rows)
                    break
                above.append(row)
        blocks = find_blocks(take_head(above) + take_head(rows), self.separator, area)
        return [block for block in blocks if len(block.numeric) > 1]

    def turned(self) -> Grid:
        if self.upright:
            return self.upright
        rows = [cells for _, cells in take_head(self.rows(no_progress))]
        if next((True for at, _ in enumerate(self.rows(no_progress)) if at == len(rows)), False):
            raise InputError("The table is too long to turn.")
        if self.separator in SPACED:
            rows = [[name, *cells] for name, cells in _named(rows, spaced=True)]
        return self._from_columns(rows)

    def turned_if_across(self, block: Block, area: Area) -> Grid | None:
        """The turned grid, if the rows are named x and y, or are few, long and named."""
        if len(block.rows) > 3 * MOST_ACROSS or has_x_and_y(block.header):
            return None
        spaced, head = self.separator in SPACED, take_head(self.rows(no_progress))
        every = _named([cells for line, cells in head if area.first <= line <= (area.last or line)], spaced)
        counts = [(name, count) for name, cells in every if (count := sum(map(is_value, cells))) > 1]
        names, longest = [name for name, _ in counts], max((count for _, count in counts), default=0)
        is_plain = 2 <= len(set(names)) == len(names) <= MOST_ACROSS and longest >= 2 * len(names) - 1
        is_bare = not any(block.header) or (len(names) == 2 and sum(map(is_value, block.header)) > 1)
        if not ((is_plain and is_bare and all(names)) or (has_x_and_y(names) and longest >= 3)):
            return None
        joined: dict[str, list[str]] = {}
        for name, cells in every:
            # Where its cells line up, a row of labels is kept too: it may say which column is a total.
            if (name in names or not spaced) and any(kind_of(cell) != "missing" for cell in cells):
                joined.setdefault(name, []).extend(cells)  # a long table wraps, and repeats its names
        if spaced:
            check_lengths([*joined.items()])
        return self._from_columns([[name, *cells] for name, cells in joined.items()])

    def _from_columns(self, columns: list[list[str]]) -> Grid:
        limits.WORKBOOK_CELLS.check(len(columns) * max(map(len, columns)))
        rows = [(n, list(row)) for n, row in enumerate(zip_longest(*columns, fillvalue=""), 1) if any(row)]
        return Grid(lambda _: iter(rows), sheet=self.sheet, upright=self)


def has_x_and_y(names: Iterable[str]) -> bool:
    return {"x", "y"} <= {name.lower() for name in names}


def check_lengths(series: list[Series]) -> None:
    """With no cell left empty for a missing value, nothing tells which one it is."""
    if len({len(cells) for _, cells in series}) > 1:
        counts = ", ".join(f"{quoted(name)} has {grouped(len(cells))}" for name, cells in series[:12])
        raise InputError(f"The values do not pair up: {counts}.")


def _named(rows: list[list[str]], spaced: bool) -> list[Series]:
    """Where only spaces part the cells, each name may have its own number of words."""
    values = [[at for at, cell in enumerate(cells) if is_value(cell)] or [len(cells)] for cells in rows]
    least = min((each[0] for each in values if len(each) > 1), default=0)
    firsts = [each[0] if spaced else least for each in values]
    return [(" ".join(cells[:at]).strip(), cells[at:]) for at, cells in zip(firsts, rows, strict=True)]
