"""The cells of one sheet or text, upright or turned."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile, zip_longest
from typing import Any

from thetalab.base.limits import quoted
from thetalab.base.number_text import grouped
from thetalab.refusal import InputError
from thetalab.tables import limits
from thetalab.tables.blocks import Area, Block, find_blocks
from thetalab.tables.cells import SPACED, Row, is_value, kind_of, take_head
from thetalab.tables.numbers import STORED
from thetalab.tables.options import Progress, no_progress

Series = Sequence[tuple[str, Sequence[Any]]]  # for each, its name and its cells
MOST_ACROSS = 4  # rows of figures; a table with more runs downwards, unless they are named x and y


@dataclass(frozen=True, eq=False)
class Grid:
    rows: Callable[[Progress], Iterator[Row]]
    separator: str | None = None  # None where the cells came already parted
    sheet: str | None = None
    upright: Grid | None = None  # the grid that was turned to make this one

    @cached_property
    def head(self) -> list[Row]:
        return take_head(self.rows(no_progress))

    def blocks(self, area: Area | None = None) -> list[Block]:
        if not area:
            return find_blocks(self.head, self.separator)
        above = deque(takewhile(lambda row: row[0] < area.first, self.rows(no_progress)), limits.HEAD_ROWS)
        rows = takewhile(lambda row: row[0] <= (area.last or row[0]), self.rows(no_progress))
        inside = take_head(row for row in rows if row[0] >= area.first)
        return find_blocks(take_head(above) + inside, self.separator, area)

    def turned(self) -> Grid:
        if self.upright:
            return self.upright
        if any(islice(self.rows(no_progress), len(self.head), None)):
            raise InputError("The table is too long to turn.")
        series = self._named(Area()) if self.separator in SPACED else [(c[0], c[1:]) for _, c in self.head]
        return self._from_series(series, may_pad=True)

    def turned_if_across(self, block: Block, area: Area) -> Grid | None:
        """The turned grid, if the rows are named x and y, or are few, long and named."""
        if len(block.rows) > 3 * MOST_ACROSS or has_x_and_y(block.header):
            return None
        is_spaced, every = self.separator in SPACED, self._named(area)
        counts = [(name, count) for name, cells in every if (count := sum(map(is_value, cells))) > 1]
        names, longest = [name for name, _ in counts], max((count for _, count in counts), default=0)
        is_plain = 2 <= len(set(names)) == len(names) <= MOST_ACROSS and longest >= 2 * len(names) - 1
        is_bare = not any(block.header) or (len(names) == 2 and sum(map(is_value, block.header)) > 1)
        if not ((is_plain and is_bare and all(names)) or (has_x_and_y(names) and longest >= 3)):
            return None
        joined: dict[str, list[str]] = {}
        for name, cells in every:
            # Where its cells line up, a row of labels is kept too: it may say which column is a total.
            if (name in names or not is_spaced) and any(kind_of(cell) != "missing" for cell in cells):
                joined.setdefault(name, []).extend(cells)  # a long table wraps, and repeats its names
        return self._from_series([*joined.items()], may_pad=not is_spaced)

    def _named(self, area: Area) -> Series:
        """Each row's name and its other cells. Between spaces, each name has its own number of words."""
        rows = [cells for line, cells in self.head if area.holds(line, 0)]
        values = [[at for at, cell in enumerate(cells) if is_value(cell)] or [len(cells)] for cells in rows]
        least = min((each[0] for each in values if len(each) > 1), default=0)
        firsts = [each[0] if self.separator in SPACED else least for each in values]
        return [(" ".join(cells[:at]).strip(), cells[at:]) for at, cells in zip(firsts, rows, strict=True)]

    def _from_series(self, series: Series, *, may_pad: bool) -> Grid:
        rows = [(n, cells) for n, cells in enumerate(side_by_side(series, may_pad=may_pad), 1) if any(cells)]
        return Grid(lambda _: iter(rows), sheet=self.sheet, upright=self)


def value_grid(read: Callable[[], Iterable[Iterable[object]]], height: int, sheet: str | None = None) -> Grid:
    """The grid for rows of Python values, as a workbook or JSON gives them."""

    def rows(progress: Progress) -> Iterator[Row]:
        for line, values in enumerate(read(), 1):
            if line % 256 == 0:
                progress(min(line / height, 1))
            if any(cells := [_spell(value) for value in values]):
                yield line, cells

    return Grid(rows, sheet=sheet)


def _spell(value: object) -> str:
    if isinstance(value, float) and abs(value) < float("inf"):
        return f"{value:.0f}" if value.is_integer() else f"{value!r}{STORED}"
    return " ".join(str(value).split())


def has_x_and_y(names: Iterable[str]) -> bool:
    return {"x", "y"} <= {name.lower() for name in names}


def side_by_side(series: Series, *, may_pad: bool = False) -> list[list[Any]]:
    """The rows that the series make as columns. Unequal lengths hide which value is missing."""
    lengths = {len(cells) for _, cells in series}
    if len(lengths) > 1 and not may_pad:
        counts = ", ".join(f"{quoted(str(name))} has {grouped(len(cells))}" for name, cells in series[:12])
        raise InputError(f"The values do not pair up: {counts}.")
    limits.WORKBOOK_CELLS.check(len(series) * max(lengths))
    return [*map(list, zip_longest(*([name, *cells] for name, cells in series), fillvalue=""))]
