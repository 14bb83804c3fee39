"""XLSX, XLS and ODS files, reduced to the same rows of text as any other table."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from thetalab.refusal import InputError
from thetalab.tables.cells import Row
from thetalab.tables.limits import check_size, check_workbook_cells
from thetalab.tables.numbers import STORED
from thetalab.tables.options import Progress

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>/]{0,80}>')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def open_sheets(data: bytes, progress: Progress) -> dict[str, "CalamineSheet"]:
    """The sheets that hold anything, by name, with hidden ones last."""
    import python_calamine
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    # Version 0.12 warns without this option, and earlier ones do not know it.
    options = {"load_merged_cells": False} if hasattr(python_calamine, "MergedCellsNotLoaded") else {}
    if data.startswith(_ZIP):
        for fraction in _check_archive(data):
            progress(fraction)
    with _refusing_damage():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {}
    cells = 0
    for about in sorted(book.sheets_metadata, key=lambda about: about.visible != SheetVisibleEnum.Visible):
        progress(1)
        if about.typ == SheetTypeEnum.WorkSheet:
            with _refusing_damage():
                sheet = book.get_sheet_by_name(about.name, **options)
            cells += sheet.height * sheet.width
            check_workbook_cells(cells)
            if sheet.height:
                sheets[about.name] = sheet
    return sheets


def sheet_rows(sheet: "CalamineSheet", progress: Progress) -> Iterator[Row]:
    for line, values in _numbered(sheet):
        if line % 256 == 0:
            progress(line / (sheet.total_height + 1))
        cells = [_spell(value) for value in values]
        if any(cells):
            yield line, cells


def _numbered(sheet: "CalamineSheet") -> Iterator[tuple[int, list[object]]]:
    with _refusing_damage():
        for line, values in enumerate(sheet.iter_rows(), 1):
            yield line, list(values)


def _spell(value: object) -> str:
    if isinstance(value, float) and abs(value) < float("inf"):
        return f"{value:.0f}" if value.is_integer() else f"{value!r}{STORED}"
    return " ".join(str(value).split())


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # a panic in the Rust reader is not an Exception
        raise InputError("The file is damaged, locked with a password, or not a workbook.") from error


def _check_archive(data: bytes) -> Iterator[float]:
    """Refuses a workbook before the reader builds a dense grid out to its furthest cell. Yields progress."""
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".bin"))]
        size = sum(part.file_size for part in parts)
        check_size(size)
        done = 0
        for part in parts:
            if "worksheets/" in part.filename:
                with archive.open(part) as stream:
                    for read in _check_span(stream):
                        done += read
                        yield done / size


def _check_span(stream: IO[bytes]) -> Iterator[int]:
    columns: set[int] = set()
    rows: set[int] = set()
    tail = b""
    while block := stream.read(262_144):
        if found := _FILLED_CELL.findall(tail + block):
            columns.update(map(_column_number, {letters for letters, _ in found}))
            rows.update((int(found[0][1]), int(found[-1][1])))
            check_workbook_cells((max(columns) - min(columns) + 1) * (max(rows) - min(rows) + 1))
        tail = block[-128:]
        yield len(block)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
