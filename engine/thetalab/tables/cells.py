"""What one cell is, and the rows that the two kinds of file are reduced to."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from thetalab.tables import limits
from thetalab.tables.dates import is_date
from thetalab.tables.numbers import STORED, is_number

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


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind:
    if is_number(cell):
        return "number"
    if _MISSING.fullmatch(cell):
        return "missing"
    return "date" if is_date(cell) else "text"


def is_value(cell: str) -> bool:
    return kind_of(cell) in ("number", "date")


def column_kind(cells: Iterable[str]) -> Kind:
    """What most of the cells that are not missing are."""
    kinds: list[Kind] = [kind for kind in map(kind_of, cells) if kind != "missing"]
    candidates: tuple[Kind, ...] = ("number", "date", "text")
    return max(candidates, key=kinds.count) if kinds else "missing"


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
