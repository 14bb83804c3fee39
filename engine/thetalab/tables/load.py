"""The ways in: a file or pasted text."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path

from thetalab.base.limits import quoted
from thetalab.refusal import InputError
from thetalab.tables import limits
from thetalab.tables.blocks import Area
from thetalab.tables.cells import is_value, take_head
from thetalab.tables.grid import Grid
from thetalab.tables.options import DateOrder, DecimalMark, Progress, no_progress, part_of
from thetalab.tables.source import Source, gather
from thetalab.tables.table import Table
from thetalab.tables.text import SEPARATORS, choose_separator, decode, prepare, split_rows
from thetalab.tables.typed import as_table
from thetalab.tables.unreadable import check_format, check_markup, why_unreadable
from thetalab.tables.workbook import is_workbook, open_sheets

Rows = str | Sequence[int | None] | None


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
    check_format(data)
    if not is_workbook(data):
        if sheet is not None:
            raise InputError(f"There is no sheet {quoted(sheet)}: the file is text, not a workbook.")
        text, encoding = decode(data, encoding)
        del data  # it may be 200 MB
        return _load_text(text, _area(rows), progress, encoding)
    sheets = open_sheets(data, part_of(progress, 0, 0.4))
    if not sheets:
        raise InputError("The workbook is empty.")
    names = [name for name in sheets if sheet is None or name.strip().casefold() == sheet.strip().casefold()]
    if not names:
        listed = ", ".join(map(quoted, sheets))
        raise InputError(f"There is no sheet {quoted(str(sheet))} with data. The sheets are {listed}.")
    grids = [Grid(sheets[name], sheet=name) for name in names]
    return gather(grids, _area(rows), part_of(progress, 0.4, 1), tuple(sheets)) or _refuse(grids)


def load_text(text: str, *, rows: Rows = None, progress: Progress = no_progress) -> Source:
    return _load_text(text, _area(rows), progress, None)


def _load_text(text: str, area: Area | None, progress: Progress, encoding: str | None) -> Source:
    limits.BYTES.check(len(text))
    text = prepare(text)
    check_markup(text)
    text = as_table(text)
    lines = slice(area.first - 1, area.last) if area else None
    separator = choose_separator("\n".join(text.split("\n")[lines]) if lines else text)
    grids = [
        Grid(partial(split_rows, text, each), each, text) for each in SEPARATORS if separator in (each, None)
    ]
    return (gather(grids, area, progress, encoding=encoding) if separator else None) or _refuse(grids)


def _area(rows: Rows) -> Area | None:
    if rows is None:
        return None
    text = ":".join(str(n) for n in rows).replace("None", "") if isinstance(rows, tuple | list) else str(rows)
    if match := re.fullmatch(r"([1-9]\d{0,8})?:([1-9]\d{0,8})?", text.strip()):
        first, last = int(match[1] or 1), int(match[2]) if match[2] else None
        if first <= (last or first):
            return Area(first, last)
    raise InputError(f"Give the rows as FIRST:LAST, counting from 1, such as 5:20, not {quoted(text)}.")


def _refuse(grids: list[Grid]) -> Source:
    """Raises the likeliest reason why there is no table."""
    heads = []
    for grid in sorted(grids, key=lambda grid: grid.separator == " "):
        with suppress(InputError):
            heads.append([cells for _, cells in take_head(grid.rows(no_progress))])
    for head in heads:
        rows = [cells for cells in head if sum(map(bool, cells)) > 1]
        for number, cells in enumerate(zip_longest(*rows, fillvalue=""), 1):
            first = next((at for at, cell in enumerate(cells) if why_unreadable("", [cell])), 0)
            name = cells[first - 1] if first and not is_value(cells[first - 1]) else str(number)
            if reason := why_unreadable(name, cells[first:]):
                raise InputError(reason)
    counts = [sum(map(is_value, cells)) for head in heads for cells in head]
    if not any(counts):
        raise InputError("There are words but no numbers. A line needs two columns of numbers.")
    if max(counts) == 1:
        raise InputError("There is only one column of numbers. A line needs two columns: x and y.")
    raise InputError("No table with two columns of numbers was found.")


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
