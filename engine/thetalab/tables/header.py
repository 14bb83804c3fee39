"""The row of names above a table."""

import re
from collections.abc import Sequence
from itertools import pairwise

from thetalab.tables.cells import SPACED, Row, cell_at, is_comment, is_value, kind_of
from thetalab.tables.numbers import MARK

_YEAR = re.compile(rf"(?:18|19|20)\d\d(?:{MARK})?")
_RULE = re.compile(r":?[-=_+|]{3,}:?")
_UNIT = re.compile(
    r"[(\[].*[)\]]|in .+|.{0,8}[/%°²³^$€£µμΩ].{0,8}|[kcmnMG]?(?:m|g|s|l|L|V|A|W|J|N|T|Pa|Hz|Wh|mol)|[hCFK]"
    r"|(?i:units?|min|sec|hrs?|yrs?|ft|in|lbs?|oz|mph|rpm|ppm|psi|bar|deg ?[cf]?|usd|eur|gbp|sq ?ft|m2|m3"
    r"|(?:second|minute|hour|day|week|month|year|point|dollar|euro|meter|metre|mile|degree)s|percent|count"
    r"|celsius|fahrenheit|kelvin)"
)


def year_columns(rows: list[Row], numeric: list[int]) -> set[int]:
    years = {at: sum(bool(_YEAR.fullmatch(cell_at(cells, at))) for _, cells in rows) for at in numeric}
    return {at for at, count in years.items() if 2 * count > len(rows) + 1}


def is_heading(cells: list[str], columns: range, numeric: list[int], years: set[int]) -> bool:
    """Whether the row could name the numeric columns. Years are names too, unless the column holds years."""
    if len(cells) > 2 and cells == ["", *map(str, range(len(cells) - 1))]:  # pandas' default names
        return True
    values = {at: cell for at in numeric if is_value(cell := cell_at(cells, at))}
    if any(at in years or not _YEAR.fullmatch(cell) for at, cell in values.items()):
        return False
    own = cells[columns.start : columns.stop]
    if any(kind_of(cell_at(cells, at)) == "text" for at in numeric):
        return not _is_rule(cells) and (sum(map(bool, own)) > 1 or (len(own) == 2 and not own[0]))
    steps = {int(later[:4]) - int(earlier[:4]) for earlier, later in pairwise(values.values())}
    are_in_order = len(values) > 2 and (min(steps) > 0 or max(steps) < 0)
    return steps == {1} or ((are_in_order or steps in ({-1}, {5}, {10})) and len(values) < len(cells))


def find_header(
    above: list[Row], first: Row, columns: range, numeric: list[int], years: set[int], wanted: bool | None
) -> tuple[int, int, list[str]]:
    """The header's line, the line on which the data starts, and the names."""
    own = slice(columns.start, columns.stop)
    above = [row for row in above if any(row[1][own]) and not _is_rule(row[1])]
    for at, ((line, cells), below) in reversed([*enumerate(pairwise([*above, first]))]):
        if below[0] > line + 1 and {kind_of(cell_at(cells, i)) for i in numeric} == {"text", "number"}:
            above = above if is_heading(cells, columns, numeric, years) else above[at + 1 :]  # parameters
            break
    headings = [at for at, (_, cells) in enumerate(above) if is_heading(cells, columns, numeric, years)]
    # A comment holds names only directly above the data, or above commented units.
    nearest = len(above) - 1 - bool(above and is_comment(above[-1][1]) and _is_units(above[-1][1]))
    headings = [at for at in headings if at >= nearest or not is_comment(above[at][1])]
    plain = [at for at in headings if not is_comment(above[at][1]) and len(above[at][1]) == len(first[1])]
    if not headings or wanted is False:
        line = first[0]
        for at, cells in reversed(above):  # rows with a gap or a typo, as opposed to a title or a parameter
            kinds = {kind_of(cell_at(cells, index)) for index in numeric}
            is_faulty = kinds & {"number", "date"} or (kinds == {"missing"} and all(cells))
            if at == line - 1 and len(cells) == len(first[1]) and is_faulty and not is_comment(cells):
                line = at
        return line, line, []
    at = plain[-1] if plain and is_comment(above[headings[-1]][1]) else headings[-1]
    if at - 1 in headings and len(above[at - 1][1]) >= len(first[1]) - 1 and _is_units(above[at][1][own]):
        at -= above[at - 1][0] + 1 == above[at][0]  # after a blank line, "hours" is a name and not a unit
    start = next((line for line, cells in above[at + 1 :] if not _is_units(cells[own])), first[0])
    return above[at][0], start, above[at][1]


def line_up(names: list[str], rows: list[list[str]], numeric: list[int], separator: str | None) -> list[str]:
    """The names, each over its column, or none if they do not line up with the columns."""
    width, is_remark = len(rows[0]), bool(names) and is_comment([" ".join(names)])
    if separator == " " and len(names) > width:  # a unit in brackets belongs to the name before it
        names = re.findall(r"\S+(?: [(\[].*?[)\]])?", " ".join(names))
    if names and separator in SPACED and (names[0] in ("#", "%", "//") or names[0].endswith(":")):
        is_name = len(names) == width and (names[0].endswith(":") or counts_up([row[0] for row in rows]))
        names = names if is_name else names[1:]
    elif names and is_comment(names):
        names = [names[0].lstrip("#%/ "), *names[1:]]
    if len(names) == width - 1 and not is_remark and _has_row_names(rows, separator):
        return ["", *names]
    return names if len(names) == width or (separator not in SPACED and max(numeric) < len(names)) else []


def counts_up(cells: Sequence[str]) -> bool:
    return any(list(cells) == [str(n) for n in range(start, start + len(cells))] for start in (0, 1))


def _has_row_names(rows: list[list[str]], separator: str | None) -> bool:
    """R writes no name over its row names."""
    names = [cells[0] for cells in rows]
    if len(set(names)) < len(names) or not any(cells[-1] for cells in rows):
        return False
    if not any(map(is_value, names)):
        return is_value(rows[0][-1]) or not is_value(rows[0][-2])
    # The extra cell may be half of 1,234 or of 1 234,5.
    half = r"\d{3}(\.\d+)?" if separator == "," else r"0\d\d|\d{3},\d+" if separator == " " else "(?!)"
    is_split = any(
        (all if separator == "," else any)(re.fullmatch(half, c) for c in col)
        for col in zip(*rows, strict=False)
    )
    return not is_split and (counts_up(names) if separator == "," else all(map(str.isdecimal, names)))


def _is_rule(cells: list[str]) -> bool:
    return all(_RULE.fullmatch(cell) for cell in cells if cell)


def _is_units(cells: list[str]) -> bool:
    words = [cell.lstrip("# ") for cell in cells if kind_of(cell) != "missing"]
    units = sum(bool(_UNIT.fullmatch(word)) for word in words)
    return units > 0 and 2 * units >= len(words) and not any(map(is_value, words))
