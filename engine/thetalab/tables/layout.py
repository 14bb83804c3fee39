"""Finding the table among titles, notes and parameters: its header, its first row and its width."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from thetalab.tables.cells import Row, cell_at, column_kind, is_comment, is_value, kind_of

_MOST_PARAMETER_ROWS = 10
_YEAR = re.compile(r"(?:18|19|20)\d\d")
_RULE = re.compile(r":?[-=_+|]{3,}:?")
_UNIT = re.compile(
    r"[(\[].*[)\]]|in .+|.{0,8}[/%°²³^$€£µμΩ].{0,8}|[kcmnMG]?(?:m|g|s|l|L|V|A|W|J|N|Pa|Hz|Wh|mol)|[hCFK]"
    r"|(?i:units?|min|sec|hrs?|yrs?|ft|in|lbs?|oz|mph|rpm|ppm|psi|bar|deg ?[cf]?|usd|eur|gbp|sq ?ft|m2|m3"
    r"|(?:second|minute|hour|day|week|month|year|point|dollar|euro|meter|metre|mile|degree)s|percent|count"
    r"|celsius|fahrenheit|kelvin)"
)


@dataclass(frozen=True)
class Layout:
    header: list[str]
    """Empty when there is none. It may be shorter or longer than the rows."""
    other_header: list[str]
    """The units row, or a line above the header that may be the real one. Its cells also name columns."""
    preamble: list[Row]
    """What stands above the header, or above the data when there is no header."""
    rows: list[Row]
    """The head of the data."""
    width: int
    numeric: list[int]
    """Which columns hold numbers or dates."""

    @property
    def has_figures_above(self) -> bool:
        return any(is_data(cells) and not is_comment(cells) for _, cells in self.preamble)

    @property
    def numbered_full_rows(self) -> list[Row]:
        return [(line, cells) for line, cells in self.rows if len(cells) == self.width and is_data(cells)]

    @property
    def full_rows(self) -> list[list[str]]:
        return [cells for _, cells in self.numbered_full_rows]


def find_layout(head: list[Row], *, spaced: bool = False) -> Layout | None:
    """None when no row holds two values. `spaced` says that only spaces part the cells."""
    data = [cells for _, cells in head if is_data(cells)]
    data = [cells for cells in data if not is_comment(cells)] or data
    if not data:
        return None
    # Among equals the later form wins, since parameters come before data.
    [(width, _)] = Counter(len(cells) for cells in reversed(data)).most_common(1)
    data = [cells for cells in data if len(cells) == width]
    columns = {
        index: cells
        for index, cells in enumerate(zip(*data, strict=True))
        if column_kind(cells) in ("number", "date")
    }
    years = {index for index, cells in columns.items() if 2 * sum(map(_is_year, cells)) > len(cells) + 1}
    numeric = list(columns)
    headings = [at for at, (_, cells) in enumerate(head) if _is_heading(cells, numeric, years)]
    fitting = [
        at
        for at, (_, cells) in enumerate(head)
        if sum(is_value(cell_at(cells, index)) for index in numeric) >= 2
        and (len(cells) == width or not spaced)
        and (is_comment(data[0]) or not is_comment(cells))
    ]
    fitting = sorted(set(fitting) - set(headings))
    if not fitting:
        return None
    first = _first_data_row(head, fitting, headings)
    above = [at for at in headings if at < first]
    above = [at for at in above if not is_comment(head[at][1]) or at == first - 1]
    if len(above) > 1 and is_comment(head[above[-1]][1]) and len(head[above[-2]][1]) == width:
        above.pop()
    if not above:
        while first and _is_faulty_row(head[first - 1], head[first], numeric):
            first -= 1
        return Layout([], [], head[:first], head[first:], width, numeric)

    at = above[-1]
    start = at + 1
    header, other = head[at][1], []
    if len(above) > 1 and all(_is_rule(cells) for _, cells in head[above[-2] + 1 : at]):
        other = head[above[-2]][1]
        if len(other) >= width - 1 and not is_comment(other) and _is_units(header):
            at, header, other = above[-2], other, header
    while start < first and (_is_rule(head[start][1]) or _is_units(head[start][1])):
        start += 1
    return Layout(_without_lead_in(header, width, spaced), other, head[:at], head[start:], width, numeric)


def is_data(cells: list[str]) -> bool:
    return sum(map(is_value, cells)) >= 2


def _is_faulty_row(row: Row, below: Row, numeric: list[int]) -> bool:
    """A row of data with a gap or a typo, as opposed to a title or a parameter."""
    line, cells = row
    kinds = {kind_of(cell_at(cells, index)) for index in numeric}
    is_attached = line + 1 == below[0] and len(cells) == len(below[1]) and not is_comment(cells)
    return is_attached and (bool(kinds & {"number", "date"}) or (kinds == {"missing"} and all(cells)))


def _is_year(cell: str) -> bool:
    return bool(_YEAR.fullmatch(cell))


def _is_rule(cells: list[str]) -> bool:
    return all(_RULE.fullmatch(cell) for cell in cells if cell)


def _is_units(cells: list[str]) -> bool:
    words = [cell for cell in cells if kind_of(cell) != "missing"]
    units = sum(bool(_UNIT.fullmatch(word)) for word in words)
    return units > 0 and 2 * units >= len(words) and not any(map(is_value, words))


def _is_heading(cells: list[str], numeric: list[int], year_columns: set[int]) -> bool:
    """Whether the row could name the numeric columns. Years are names too, unless the column holds years."""
    if len(cells) > 2 and cells == ["", *map(str, range(len(cells) - 1))]:  # pandas' default names
        return True
    over = {index: cell_at(cells, index) for index in numeric}
    values = {index: cell for index, cell in over.items() if is_value(cell)}
    if any(index in year_columns or not _is_year(cell) for index, cell in values.items()):
        return False
    if any(kind_of(cell) == "text" for cell in over.values()):
        return not _is_rule(cells) and (sum(map(bool, cells)) > 1 or (len(cells) == 2 and not cells[0]))
    steps = {int(later) - int(earlier) for earlier, later in pairwise(values.values())}
    return steps in ({1}, {-1}, {5}, {10}) and len(values) < len(cells)


def _first_data_row(head: list[Row], fitting: list[int], headings: list[int]) -> int:
    """Passes over a few rows of figures when a header with a longer table follows them."""
    first = fitting[0]
    for passed, (before, after) in enumerate(pairwise(fitting[: _MOST_PARAMETER_ROWS + 1]), 1):
        between = [head[at][1] for at in headings if before < at < after and not is_comment(head[at][1])]
        earlier = [head[at][1] for at in headings if at < first]
        is_new = any(cells not in earlier and len(set(cells)) > 1 for cells in between)
        is_apart = head[after][0] - head[before][0] > 2 or not earlier
        if is_new and is_apart and 2 * passed < len(fitting):
            first = after
    return first


def _without_lead_in(header: list[str], width: int, spaced: bool) -> list[str]:
    """Drops the start of "# x y" or "Data: y x", which names no column."""
    if spaced and len(header) == width + 1 and (header[0] in ("#", "%", "//") or header[0].endswith(":")):
        return header[1:]
    return [header[0].lstrip("#%/ "), *header[1:]] if is_comment(header) else header
