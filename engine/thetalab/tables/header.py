"""The row of names above a table."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from thetalab.tables.cells import SPACED, Row, cell_at, is_comment, is_value, kind_of, kinds
from thetalab.tables.numbers import MARK

Header = tuple[int, int, list[str]]  # its line, the line on which the data starts, and the names
_YEAR = re.compile(rf"(?:18|19|20)\d\d(?:{MARK})?")
_RULE = re.compile(r"(?: *[-=_+|:]{3,}+)+ *")
_UNIT = re.compile(
    r"[(\[].*[)\]]|in .+|.{0,8}[/%°²³^$€£µμΩ].{0,8}|[kcmnMG]?(?:m|g|s|l|L|V|A|W|J|N|T|Pa|Hz|Wh|mol)|[hCFK]"
    r"|(?i:units?|min|sec|hrs?|yrs?|ft|in|lbs?|oz|mph|rpm|ppm|psi|bar|deg ?[cf]?|usd|eur|gbp|sq ?ft|m2|m3"
    r"|(?:second|minute|hour|day|week|month|year|point|dollar|euro|meter|metre|mile|degree)s|percent|count"
    r"|celsius|fahrenheit|kelvin)"
)


def find_header(above: list[Row], rows: list[Row], own: slice, numeric: list[int]) -> Header:
    counts = Counter(at for _, cells in rows for at in numeric if _YEAR.fullmatch(cell_at(cells, at)))
    years = {at for at, count in counts.items() if 2 * count > len(rows) + 1}
    is_heading = partial(_could_name, own=own, numeric=numeric, years=years)
    first = rows[0]
    if len(rows) > 1 and is_heading(first[1]) and not (above and all(map(is_value, first[1]))):
        above, first = [*above, first], rows[1]  # the names are numbers
    above = [row for row in above if any(row[1][own]) and not _RULE.fullmatch(" ".join(row[1]))]
    for at, ((line, cells), below) in reversed([*enumerate(pairwise([*above, first]))]):
        if below[0] > line + 1 and kinds(cells, numeric) == {"text", "number"}:
            above = above if is_heading(cells) else above[at + 1 :]  # parameters, with names of their own
            break
    lines, texts = [line for line, _ in above], [cells for _, cells in above]
    # A comment holds names only directly above the data, or above commented units.
    nearest = len(texts) - 1 - bool(texts and is_comment(texts[-1]) and _is_units(texts[-1]))
    headings = [at for at, c in enumerate(texts) if is_heading(c) and (at >= nearest or not is_comment(c))]
    full = [at for at, cells in enumerate(texts) if len(cells) == len(first[1]) and not is_comment(cells)]
    if not headings:  # rows with a gap or a typo belong to the table, but a title does not
        faulty = {lines[at] for at in full if all(texts[at]) or any(map(is_value, texts[at][own]))}
        start = next(line for line in range(first[0], 0, -1) if line - 1 not in faulty)
        return start, start, []
    at = headings[-1]
    if is_comment(texts[at]):
        at = max({*headings} & {*full}, default=at)
    if at - 1 in headings and len(texts[at - 1]) >= len(first[1]) - 1 and _is_units(texts[at][own]):
        at -= lines[at - 1] + 1 == lines[at]  # after a blank line, "hours" is a name and not a unit
    start = next((line for line, cells in above[at + 1 :] if not _is_units(cells[own])), first[0])
    return lines[at], start, texts[at]


def _could_name(cells: list[str], own: slice, numeric: list[int], years: set[int]) -> bool:
    """Whether the row could name the numeric columns. Years are names too, unless the column holds years."""
    if len(cells) > 2 and cells == ["", *map(str, range(len(cells) - 1))]:  # pandas' default names
        return True
    values = {at: cell for at in numeric if is_value(cell := cell_at(cells, at))}
    if any(at in years or not _YEAR.fullmatch(cell) for at, cell in values.items()):
        return False
    if "text" in kinds(cells, numeric):
        return sum(map(bool, cells[own])) > 1 or (len(cells[own]) == 2 and not cells[own][0])
    steps = {int(later[:4]) - int(earlier[:4]) for earlier, later in pairwise(values.values())}
    are_in_order = len(values) > 2 and (min(steps) > 0 or max(steps) < 0)
    return steps == {1} or ((are_in_order or steps in ({-1}, {5}, {10})) and len(values) < len(cells))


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
    lines = [(separator or "\t").join(cells) for cells in rows]
    if separator == ",":  # the extra cell may be half of 1,234
        return counts_up(names) and not all(re.search(r"\d,\d{3}(?!\d)", line) for line in lines)
    is_split = separator == " " and any(re.search(r"\d (0\d\d\b|\d{3},\d)", line) for line in lines)
    return all(map(str.isdecimal, names)) and not is_split


def _is_units(cells: list[str]) -> bool:
    words = [cell.lstrip("# ") for cell in cells if kind_of(cell) != "missing"]
    units = sum(bool(_UNIT.fullmatch(word)) for word in words)
    return units > 0 and 2 * units >= len(words) and not any(map(is_value, words))
