"""Points set out as textbooks print them: x along one row and y along the next, or as (x, y) pairs."""

import re
from collections.abc import Iterable

from thetalab.tables.cells import Row, is_value, take_head
from thetalab.tables.layout import Layout

_MOST_ROWS = 4  # of figures; a table with more is taken to run downwards
_MOST_LINES = 12  # with its rules and notes
_NUMBER = r"[-+−]?[\d.]{1,40}(?:[eE][-+]?\d{1,3})?"
_PAIR = re.compile(rf"\( *({_NUMBER}) *, *({_NUMBER}) *\) *(?:[,\n]\s*|\Z)")


def pairs_as_lines(text: str) -> str:
    """The text of a table, if this is nothing but pairs such as (1, 2), parted by commas or lines."""
    if not re.match(r"[\s\[{]*\(", text):
        return text
    inside = text.strip().lstrip("[{").rstrip("]}").strip()
    return text if _PAIR.sub("", inside) else _PAIR.sub("\\1\t\\2\n", inside)


def turned(layout: Layout, rows: Iterable[Row]) -> list[Row] | None:
    """The table's columns as rows, if it is only a few long rows that each begin with a name."""
    if len(layout.rows) > _MOST_LINES:
        return None
    series = [cells for _, cells in take_head(rows) if sum(map(is_value, cells)) >= 2]
    if not 2 <= len(series) <= _MOST_ROWS:
        return None
    count = max(len(cells) - [*map(is_value, cells)].index(True) for cells in series)
    names = [" ".join(cells[:-count]).strip() for cells in series]
    # A name that ends in a number may have swallowed the first value, as in "x: 1, 2, 3".
    are_names = all(name and not is_value(re.split(r"[\s:=\[]", name)[-1]) for name in names)
    has_header = bool(layout.header) and sum(map(is_value, layout.header)) < 2
    most_values = max(sum(map(is_value, cells)) for cells in series)
    if has_header or not are_names or len(set(names)) < len(names) or most_values < 2 * len(series) - 1:
        return None
    columns = zip(*(cells[-count:] for cells in series), strict=True)
    return [(line, list(cells)) for line, cells in enumerate([names, *columns], 1) if any(cells)]


def doubt_about_direction(layout: Layout) -> str | None:
    """Why the columns must not be chosen unasked, if each row may be a variable and not a point."""
    rows, count = len(layout.full_rows), len(layout.numeric)
    is_wide = len(layout.rows) <= _MOST_LINES and 2 <= rows <= _MOST_ROWS and count >= 2 * rows
    if not is_wide or (layout.header and 0 in layout.numeric):
        return None
    return (
        f"The table has {rows} rows of {count} numbers, so it may run across. If so, keep only the rows for "
        "x and y, and begin each with a name. If not, choose the columns (--x and --y)."
    )
