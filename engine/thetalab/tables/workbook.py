"""XLSX, XLS and ODS files."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO, Any
from xml.parsers import expat

lazy import python_calamine as calamine
lazy import xlrd

from thetalab.refusal import InputError
from thetalab.tables import limits
from thetalab.tables.grid import Grid, value_grid
from thetalab.tables.options import Progress

_ZIP = b"PK\x03\x04"
_XLS = rb"\xd0\xcf\x11\xe0|\x09[\0\2\4\x08][\4\6\x08\x10]\0"  # Excel 2 to 4 have no container
WORKBOOK = re.compile(_ZIP + b"|" + _XLS)
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>/]{0,80}>')
_PIECE_BYTES = 262_144
_Sheet = tuple[str, int, int, Callable[[], Iterable[Iterable[object]]]]  # name, height, width and rows


def open_sheets(data: bytes, progress: Progress) -> dict[str, Grid]:
    """Each sheet that holds anything, by name, with hidden sheets last."""
    sheets, cells, is_zipped = {}, 0, data.startswith(_ZIP)
    for _ in _guarded(_check_archive, data) if is_zipped else ():
        progress(0)
    for name, height, width, rows in _guarded(_zipped if is_zipped else _old_excel, data):
        limits.WORKBOOK_CELLS.check(cells := cells + height * width)
        if height:
            sheets[name] = value_grid(partial(_guarded, rows), height, name)
    if not sheets:
        raise InputError("The workbook is empty.")
    return sheets


def _guarded(produce: Callable[..., Iterable[Any]], *given: object) -> Iterator[Any]:
    """What a library yields, with its failures as a refusal. The caller's own errors pass by."""
    try:
        yield from produce(*given)
    except InputError, KeyboardInterrupt, SystemExit, GeneratorExit:
        raise
    except BaseException as error:  # a panic in the Rust reader is not an Exception
        raise InputError("The file is damaged, locked with a password, or not a workbook.") from error


def _old_excel(data: bytes) -> Iterator[_Sheet]:
    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_958_466:  # up to the year 9999
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment
        return {xlrd.XL_CELL_ERROR: "", xlrd.XL_CELL_BOOLEAN: bool(cell.value)}.get(cell.ctype, cell.value)

    def rows(sheet: Any) -> Iterator[list[object]]:
        return ([*map(value, row), *[""] * (sheet.ncols - len(row))] for row in sheet.get_rows())

    # Ragged rows take no room for the empty cells between the table and a stray far one.
    book = xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=io.StringIO())
    for sheet in sorted(book.sheets(), key=lambda sheet: sheet.visibility):
        yield sheet.name, sheet.nrows, sheet.ncols, partial(rows, sheet)


def _zipped(data: bytes) -> Iterator[_Sheet]:
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in sorted(book.sheets_metadata, key=lambda it: it.visible != calamine.SheetVisibleEnum.Visible):
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            yield about.name, sheet.height, sheet.width, sheet.iter_rows


def _check_archive(data: bytes) -> Iterator[None]:
    """Refuses a workbook before the library builds a dense grid out to its furthest cell. Pauses often."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".bin"))]
        limits.BYTES.check(sum(part.file_size for part in parts))
        for part in parts:
            if "worksheets/" in part.filename or part.filename == "content.xml":
                with archive.open(part) as stream:
                    yield from (_check_ods if part.filename == "content.xml" else _check_xlsx)(stream)


def _check_xlsx(stream: IO[bytes]) -> Iterator[None]:
    columns, rows, tail = set[int](), set[int](), b""
    while piece := stream.read(_PIECE_BYTES):
        if found := _FILLED_CELL.findall(tail + piece):
            for letters in {letters for letters, _ in found}:
                columns.add(sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1])))
            rows.update((int(found[0][1]), int(found[-1][1])))
            limits.WORKBOOK_CELLS.check((max(columns) - min(columns) + 1) * (max(rows) - min(rows) + 1))
        tail = piece[-128:]
        yield


def _check_ods(stream: IO[bytes]) -> Iterator[None]:
    row = column = width = span = earlier = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, width, span, earlier
        if tag == "table:table":
            row, width, span, earlier = 0, 0, 0, earlier + span
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag.endswith("table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") for name in attributes):
                width = max(width, column)
                limits.WORKBOOK_CELLS.check(earlier + (span := row * width))

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    while piece := stream.read(_PIECE_BYTES):
        parser.Parse(piece)
        yield
