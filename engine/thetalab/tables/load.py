"""The ways in: a file or pasted text."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from thetalab.refusal import InputError
from thetalab.tables.body import read_body
from thetalab.tables.cells import Row, take_head
from thetalab.tables.columns import align_header, make_columns
from thetalab.tables.layout import Layout, find_layout
from thetalab.tables.limits import check_size
from thetalab.tables.options import DateOrder, DecimalMark, Progress, no_progress, part_of, quoted
from thetalab.tables.sideways import turned
from thetalab.tables.source import Source
from thetalab.tables.table import Table
from thetalab.tables.text import SPACED, Part, choose_separator, decode, prepare, split_parts, split_rows
from thetalab.tables.typed import as_table
from thetalab.tables.workbook import is_workbook, open_sheets, sheet_rows

_NO_TABLE = "No table with two columns of numbers was found"


def read_table(
    path: str | os.PathLike[str],
    x: str | int | None = None,
    y: str | int | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: DecimalMark | None = None,
    dates: DateOrder | None = None,
) -> Table:
    """Two columns of a text file or workbook.

    `x` and `y` are header names, else numbers from 1. By default they are the first two numeric columns,
    row numbers aside. Raises InputError, or its subclass AmbiguityError when `decimal` or `dates` is needed.
    """
    return load_file(path, sheet=sheet, encoding=encoding).table(x, y, decimal=decimal, dates=dates)


def load_file(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> Source:
    """The file's table, told apart by content and not by extension."""
    data = _read_bytes(Path(path))
    if is_workbook(data):
        return _load_workbook(data, sheet, progress)
    if sheet is not None:
        raise InputError(f"There is no sheet {quoted(sheet)}: the file is text, not a workbook.")
    text, encoding = decode(data, encoding)
    del data  # it may be 200 MB
    return replace(load_text(text, progress=progress), encoding=encoding)


def load_text(text: str, *, progress: Progress = no_progress) -> Source:
    check_size(len(text))
    text = as_table(prepare(text))
    found = choose_separator(text)
    if found is None:
        raise InputError(f"{_NO_TABLE}.")
    separator, layout = found
    if source := _gather_turned(layout, split_rows(text, separator, no_progress), separator):
        return source
    header = align_header(layout, separator)
    return _gather(split_parts(text, separator, layout, len(header), progress), layout, header, separator)


def _read_bytes(path: Path) -> bytes:
    name = quoted(path.name or str(path))
    try:
        if path.is_dir():
            raise InputError(f"{name} is a folder, not a file.")
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = bytearray()
            while block := file.read(1 << 22):  # a pipe does not tell its size
                data += block
                check_size(len(data))
        return bytes(data)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from error


def _load_workbook(data: bytes, wanted: str | None, progress: Progress) -> Source:
    sheets = open_sheets(data, part_of(progress, 0, 0.4))
    names = list(sheets)
    if not names:
        raise InputError("The workbook is empty.")
    if wanted is not None:
        names = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
        if not names:
            listed = ", ".join(map(quoted, sheets))
            raise InputError(f"There is no sheet {quoted(wanted)} with data. The sheets are {listed}.")
    heads = {name: take_head(sheet_rows(sheets[name], no_progress)) for name in names}
    layouts = {name: layout for name, head in heads.items() if (layout := find_layout(head))}
    if not layouts:
        raise InputError(f"{_NO_TABLE} in {'the workbook' if wanted is None else quoted(wanted)}.")
    # A cover sheet may have a line or two of figures.
    name = max(layouts, key=lambda name: min(len(layouts[name].full_rows), 3))
    rows = sheet_rows(sheets[name], part_of(progress, 0.4, 1))
    source = _gather_turned(layouts[name], heads[name], None)
    source = source or _gather([rows], layouts[name], align_header(layouts[name], None), None)
    return replace(source, sheets=tuple(sheets), sheet=name)


def _gather_turned(layout: Layout, rows: Iterable[Row], separator: str | None) -> Source | None:
    columns = turned(layout, rows, separator in SPACED)
    upright = columns and find_layout(columns)
    if not (columns and upright):
        return None
    separator = separator and "\t"  # the cells are already parted, so no number can have been cut
    source = _gather([iter(columns)], upright, align_header(upright, separator), separator)
    return replace(source, _is_turned=True)


def _gather(parts: Iterable[Part], layout: Layout, header: list[str], separator: str | None) -> Source:
    body = read_body(parts, layout, len(header), separator)
    columns = make_columns(header, layout.other_header, body.blocks) if body.lines.size else ()
    if sum(column.is_numeric for column in columns) < 2:
        raise InputError(f"{_NO_TABLE}.")
    return Source(columns, (), None, None, separator, layout, body)
