"""Tables that run across, as textbooks print them: x along one row and y along the next."""

from collections.abc import Iterable
from itertools import zip_longest

from thetalab.numbers import grouped
from thetalab.refusal import InputError
from thetalab.tables.cells import Row, is_value, kind_of, take_head
from thetalab.tables.columns import has_x_and_y
from thetalab.tables.layout import Layout, is_data
from thetalab.tables.options import quoted

MOST_ACROSS = 4  # rows of figures; a table with more runs downwards, unless they are named x and y
_MOST_LINES = 12  # with its rules and notes

_Series = tuple[str, list[str]]  # a row's name and its other cells


def turned(layout: Layout, rows: Iterable[Row], spaced: bool) -> list[Row] | None:
    """The table's columns as rows, if its rows are named x and y, or are few, long and named."""
    if len(layout.rows) > _MOST_LINES or has_x_and_y(layout.header):
        return None
    every = _named([cells for _, cells in take_head(rows)], spaced)
    figures = [(name, cells) for name, cells in every if is_data(cells)]
    names = [name for name, _ in figures]
    longest = max((sum(map(is_value, cells)) for _, cells in figures), default=0)
    is_plain = (
        2 <= len(set(names)) == len(names) <= MOST_ACROSS
        and all(names)
        and longest >= 2 * len(names) - 1
        and (not layout.header or (len(names) == 2 and is_data(layout.header)))  # years
    )
    if not (is_plain or (has_x_and_y(names) and longest >= 3)):
        return None
    joined: dict[str, list[str]] = {}
    for name, cells in every:
        # Where its cells line up, a row of labels is kept too: it may say which column is a total.
        if (name in names or not spaced) and any(kind_of(cell) != "missing" for cell in cells):
            joined.setdefault(name, []).extend(cells)  # a long table wraps, and repeats its names
    if spaced:
        check_lengths([*joined.items()])
    columns = enumerate([[*joined], *zip_longest(*joined.values(), fillvalue="")], 1)
    return [(line, list(cells)) for line, cells in columns if any(cells)]


def doubt_about_direction(layout: Layout) -> str | None:
    """Why the columns must not be chosen unasked, if each row may be a variable and not a point."""
    if len(layout.rows) > _MOST_LINES:
        return None
    rows, count = len(layout.full_rows), len(layout.numeric)
    if not 2 <= rows <= MOST_ACROSS or count <= rows:
        return None
    if layout.header and (0 in layout.numeric or has_x_and_y(layout.header) or count < 3 * (rows - 1)):
        return None
    return (
        f"The table has only {rows} rows of numbers, so it may run across. "
        "If so, begin one row with x and another with y. If not, choose the columns (--x and --y)."
    )


def check_lengths(series: list[_Series]) -> None:
    """With no cell left empty for a missing value, nothing tells which one it is."""
    if len({len(cells) for _, cells in series}) > 1:
        counts = ", ".join(f"{quoted(name)} has {grouped(len(cells))}" for name, cells in series)
        raise InputError(f"The values do not pair up: {counts}.")


def _named(rows: list[list[str]], spaced: bool) -> list[_Series]:
    """Where only spaces part the cells, each name may have its own number of words."""
    firsts = [next((at for at, cell in enumerate(cells) if is_value(cell)), len(cells)) for cells in rows]
    if not spaced:
        of_figures = (at for at, cells in zip(firsts, rows, strict=True) if is_data(cells))
        firsts = [min(of_figures, default=0)] * len(rows)
    return [(" ".join(cells[:at]).strip(), cells[at:]) for at, cells in zip(firsts, rows, strict=True)]
