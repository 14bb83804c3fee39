"""The ways in: a file or pasted text."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

lazy from charset_normalizer import from_bytes

from thetalab.base.limits import quoted
from thetalab.refusal import InputError
from thetalab.tables import limits
from thetalab.tables.blocks import Area, Block
from thetalab.tables.cells import is_value, why_unreadable
from thetalab.tables.columns import Body, folded
from thetalab.tables.grid import Grid, value_grid
from thetalab.tables.options import AmbiguityError, DateOrder, DecimalMark, Progress, no_progress
from thetalab.tables.source import Source
from thetalab.tables.table import Table
from thetalab.tables.text import SEPARATORS, choose_separator, text_grid, with_tabs
from thetalab.tables.typed import typed_rows
from thetalab.tables.workbook import WORKBOOK, open_sheets

Rows = str | Sequence[int | None] | None
_OTHER_FORMATS = {
    "MATLAB": rb"MATLAB \d\.\d MAT-file",
    "SPSS": rb"\$FL[23]@",
    "Stata": rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00",
    "NumPy": rb"\x93NUMPY|PK\x03\x04.{26}[^\0]{1,200}\.npy",
    "Numbers": rb"PK\x03\x04.*Index(/Document\.iwa|\.zip)",
}
_SAVE_AS_CSV = "Theta Lab cannot read {} files. Open it where it was made and save it as CSV."


def read_table(
    path: str | os.PathLike[str],
    x: str | int | None = None,
    y: str | int | None = None,
    *,
    rows: Rows = None,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: DecimalMark | None = None,
    dates: DateOrder | None = None,
) -> Table:
    """Two columns of a text file or workbook.

    `x` and `y` are header names, else numbers from 1. `rows` is "5:20" or (5, 20): the first and last line.
    Raises InputError, or its subclass AmbiguityError when the file can be read in more than one way.
    """
    source = load_file(path, rows=rows, sheet=sheet, encoding=encoding)
    return source.table(x, y, decimal=decimal, dates=dates)


def load_file(
    path: str | os.PathLike[str],
    *,
    rows: Rows = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> Source:
    """The file's longest table. Its format is told by content, not by extension."""
    data = _read_bytes(Path(path))
    for name, signature in _OTHER_FORMATS.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(_SAVE_AS_CSV.format(name))
    if WORKBOOK.match(data):
        sheets = open_sheets(data, progress)
        grids = [grid for name, grid in sheets.items() if sheet is None or folded(name) == folded(sheet)]
        if not grids:
            listed = ", ".join(map(quoted, sheets))
            raise InputError(f"There is no sheet {quoted(str(sheet))} with data. The sheets are {listed}.")
        return replace(_longest_table(grids, _area(rows), progress), sheets=tuple(sheets))
    if sheet is not None:
        raise InputError(f"There is no sheet {quoted(sheet)}: the file is text, not a workbook.")
    text, encoding = _decode(data, encoding)
    del data  # it may be 200 MB
    return replace(load_text(text, rows=rows, progress=progress), encoding=encoding)


def load_text(text: str, *, rows: Rows = None, progress: Progress = no_progress) -> Source:
    limits.BYTES.check(len(text))
    # DOS ended files with Ctrl-Z.
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise InputError("There is nothing to read: it is empty.")
    if re.match(r"\s*<(?:\?xml|!|[A-Za-z][^<>]*>)", text) and re.search(r"(</[^<>]+|/|--)>\s*$", text[-200:]):
        raise InputError(_SAVE_AS_CSV.format("XML or HTML"))
    limits.ROWS.check(text.count("\n") - 2 * text.count("\n\n") - limits.HEAD_ROWS)  # a quick lower bound
    area = _area(rows)
    if typed := typed_rows(text):
        return _longest_table([value_grid(lambda: typed, len(typed))], area, progress)
    text = with_tabs(text)
    separator = choose_separator("\n".join(text.split("\n")[area.first - 1 : area.last]) if area else text)
    if not separator:
        raise InputError(_why_no_table([text_grid(text, each) for each in SEPARATORS]))
    return _longest_table([text_grid(text, separator)], area, progress)


def _longest_table(grids: list[Grid], area: Area | None, progress: Progress) -> Source:
    """From the first grid that has one of three rows, since a cover sheet may have a line or two."""
    found: dict[Block, Grid] = {}
    for grid in grids:
        blocks = grid.blocks(area)
        if blocks and (across := grid.turned_if_across(blocks[0], area or Area())) and across.blocks():
            grid, blocks = across, across.blocks()
        found |= dict.fromkeys(blocks, grid)
    if not found:
        raise InputError(_why_no_table(grids))
    block = max(found, key=lambda block: min(block.size, 3))
    return Source(found[block], block, Body(found[block], block, progress), found)


def _why_no_table(grids: list[Grid]) -> str:
    for grid in grids:
        rows = [cells for _, cells in grid.head if sum(map(bool, cells)) > 1]
        for number, cells in enumerate(zip_longest(*rows, fillvalue=""), 1):
            first = next((at for at, cell in enumerate(cells) if why_unreadable("", [cell])), 0)
            name = cells[first - 1] if first and not is_value(cells[first - 1]) else str(number)
            if reason := why_unreadable(name, cells[first:]):
                return reason
    most = max((sum(map(is_value, cells)) for grid in grids for _, cells in grid.head), default=0)
    if most == 0:
        return "There are words but no numbers. A line needs two columns of numbers."
    if most == 1:
        return "There is only one column of numbers. A line needs two columns: x and y."
    return "No table with two columns of numbers was found."


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    # The library judges samples as prose, which a table is not. Given none, it takes the first that fits.
    allowed = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    match = from_bytes(data, cp_isolation=allowed, steps=1, chunk_size=0).best()
    if match is not None and "\0" not in str(match):
        return str(match), match.encoding.replace("_", "-")
    if encoding:
        raise InputError(f"The file cannot be read in the encoding {quoted(encoding)}.")
    raise AmbiguityError("The file holds binary data, or text in an unusual encoding.", "encoding")


def _area(rows: Rows) -> Area | None:
    if rows is None:
        return None
    text = ":".join(str(n) for n in rows).replace("None", "") if isinstance(rows, tuple | list) else str(rows)
    if match := re.fullmatch(r"([1-9]\d{0,8})?:([1-9]\d{0,8})?", text.strip()):
        first, last = int(match[1] or 1), int(match[2]) if match[2] else None
        if first <= (last or first):
            return Area(first, last)
    raise InputError(f"Give the rows as FIRST:LAST, counting from 1, such as 5:20, not {quoted(text)}.")


def _read_bytes(path: Path) -> bytes:
    name = quoted(path.name or str(path))
    try:
        if path.is_dir():
            raise InputError(f"{name} is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(limits.BYTES.most + 1)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from error
    limits.BYTES.check(len(data))
    return data
