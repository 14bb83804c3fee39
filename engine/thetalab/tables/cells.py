"""What one cell is, and the rows that every kind of file is reduced to."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import isnan
from typing import Literal

from thetalab.base.limits import quoted
from thetalab.tables import limits
from thetalab.tables.dates import parse_date
from thetalab.tables.numbers import STORED, readings, shape_of

Kind = Literal["number", "date", "text", "missing"]
Row = tuple[int, list[str]]
"""A line number from 1, and the cells of a row that is not blank. No cell holds a line break."""

WIDE_GAP = "  "  # two spaces or more, so that a cell may hold single ones
WRAP = "\v"  # stands for a line break inside a cell
SPACED = (WIDE_GAP, " ")
_MISSING = re.compile(
    r"[-–—*?._#/:…]*|: [a-z]{1,2}|#?n[./ ]?[ad]\.?|<na>|-?nan|nat|null|none|nil|missing|\\N|#[a-z/0]+[!?]",
    re.IGNORECASE,
)
TOTAL = re.compile(
    r"^(?:(?:grand |sub-? ?|column )?(?:totals?|totale|totaal|sums?|summe|somme|suma|soma)|gesamt|mean"
    r"|average|avg\.?|mittelwert|moyenne|median|st(?:d|andard)?\.? ?dev(?:\.|iation)?|[Σσ])(?: \(.*\))?:?$",
    re.IGNORECASE | re.MULTILINE,
)
_COMMENT = re.compile(r"\s*(?:#(?![A-Z/0]+[!?]|N/A|#*$)|//|%[ %]|```)")
_TIME = re.compile(r"(?i)-?(?:\d+ days?,? )?\d+:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[ap]m)?")
_AMOUNT = re.compile(r"[-+−]?[\d.,]*\d ?(?:[^\W\d]|[°'\"])[\w°'\"/^. ]{0,14}")
_UNREADABLE = {
    _TIME: "The column {} holds times, such as {}. To use it, write them as numbers, such as minutes.",
    _AMOUNT: "The column {} holds numbers with units, such as {}. To use it, move the unit to its name.",
}


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind:
    if readings(shape_of(cell)):
        return "number"
    if _MISSING.fullmatch(cell):
        return "missing"
    return "text" if all(map(isnan, parse_date(cell))) else "date"


def is_value(cell: str) -> bool:
    return kind_of(cell) in ("number", "date")


def kinds(cells: list[str], columns: Iterable[int]) -> set[Kind]:
    return {kind_of(cell_at(cells, at)) for at in columns}


def column_kind(cells: Iterable[str]) -> Kind:
    """What most of the cells that are not missing are."""
    found = list(map(kind_of, cells))
    candidates: list[Kind] = [kind for kind in ("number", "date", "text") if kind in found]
    return max(candidates, key=found.count, default="missing")


def why_unreadable(name: str, cells: Iterable[str]) -> str | None:
    """A sentence on a column of times, or of numbers with units."""
    cells = [cell for cell in cells if kind_of(cell) != "missing"]
    for form, sentence in _UNREADABLE.items():
        found = [cell for cell in cells if kind_of(cell) == "text" and form.fullmatch(cell)]
        if 2 * len(found) > len(cells):
            return sentence.format(quoted(name), quoted(found[0]))
    return None


def is_comment(cells: list[str]) -> bool:
    return bool(_COMMENT.match(cells[0])) or (cells[0] == "#" and len(cells) == 1)


def cell_at(cells: list[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def take_head(rows: Iterable[Row]) -> list[Row]:
    """The first rows, trimmed, from which a table's form is judged."""
    head: list[Row] = []
    cell_count = 0
    for line, cells in rows:
        limits.COLUMNS.check(len(cells))
        head.append((line, [cell if cell.endswith(STORED) else cell.strip() for cell in cells]))
        cell_count += len(cells)
        if len(head) == limits.HEAD_ROWS or cell_count > limits.HEAD_CELLS:
            break
    return head
