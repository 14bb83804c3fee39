"""Numbers such as 1,5 and 1 234, which a comma or a space for a separator may have cut in two."""

import re

from thetalab.tables.cells import is_comment
from thetalab.tables.columns import counts_up
from thetalab.tables.layout import Layout
from thetalab.tables.numbers import is_number
from thetalab.tables.options import quoted

_SPACED_WITH_COMMA = re.compile(r"\d[\s'’]\d{3},\d")
_PADDED_GROUP = re.compile(r"\d 0\d\d")
_CODE_FENCE = "```"


def doubt_about_cuts(layout: Layout, separator: str | None) -> str | None:
    """Why the columns must not be chosen unasked, if the rows may be cut in the wrong places."""
    lines = _rows_as_numbers(layout, separator)
    names = _names(layout)
    # With no header, 1,5 and 1 234 are also what an ordinary table of whole numbers looks like.
    telling = [each for each in lines if len(names) == 1 or _SPACED_WITH_COMMA.search(each[1])]
    if telling and len(names) != layout.width:
        return (
            f"The table seems to have one column, with {_cite(*telling[0])} as one number. "
            "If it has two, choose them (--x 1 --y 2)."
        )
    if separator == " " and (cut := _cut_thousands(layout)):
        return (
            f"Spaces part the columns, but {_cite(*cut)} may be one number. "
            "If so, part them with tabs or semicolons. If not, choose the columns (--x 1 --y 2)."
        )
    return None


def note_on_cuts(layout: Layout, separator: str | None) -> str | None:
    """What the summary says when only a header could have told one column from two."""
    lines = [] if 0 < len(layout.header) <= layout.width else _rows_as_numbers(layout, separator)
    return f"With no header, {_cite(*lines[0])} was read as separate numbers." if lines else None


def _cite(line: int, text: str) -> str:
    return f"{quoted(text)} on line {line}"


def _names(layout: Layout) -> list[str]:
    """A single name is not taken for a header, so it is the line just above the data."""
    line = layout.rows[0][0]
    names = layout.header or [cell for at, cells in layout.preamble if at == line - 1 for cell in cells]
    return [] if names and (is_comment(names) or names[0].startswith(_CODE_FENCE)) else names


def _rows_as_numbers(layout: Layout, separator: str | None) -> list[tuple[int, str]]:
    """Each row's line and text, if every row is also one number."""
    if separator is None or separator not in (",", " "):
        return []
    lines = [(line, separator.join(cells)) for line, cells in layout.numbered_full_rows]
    return lines if all(is_number(text) for _, text in lines) else []


def _cut_thousands(layout: Layout) -> tuple[int, str] | None:
    """A line and two neighbouring cells, from columns that make one number such as 120 000 in every row."""
    if layout.width == 2 or len(layout.header) == layout.width:
        return None
    rows = layout.numbered_full_rows
    has_row_numbers = counts_up([cells[0] for _, cells in rows])
    joined: list[tuple[int, str]] = []
    for left in range(has_row_numbers, layout.width - 1):
        pairs = [(line, " ".join(cells[left : left + 2])) for line, cells in rows]
        if all(is_number(text) for _, text in pairs):
            joined += pairs
    for line, text in joined:
        if _PADDED_GROUP.search(text) or _SPACED_WITH_COMMA.search(text):
            return line, text
    # A header with a name too few is reason enough, unless it is R's over row numbers.
    lacks_name = 0 < len(layout.header) < layout.width and not has_row_numbers
    return joined[0] if joined and lacks_name else None
