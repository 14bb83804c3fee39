"""Workbooks go through the same reader as text."""

import zipfile
from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook

from thetalab.refusal import InputError
from thetalab.tables import Skip, load_file, read_table


def write_workbook(folder: Path, **sheets: list[list[object]]) -> Path:
    book = Workbook()  # its first sheet stays empty
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


def test_data_is_found_on_a_later_sheet(tmp_path: Path) -> None:
    path = write_workbook(
        tmp_path,
        Cover=[["About"], ["Version", 2, date(2024, 1, 1)]],
        Data=[["x", "y"], [1, 2], [3, 4], [5, 7]],
        More=[["a", "b"], [8, 9]],
    )
    source = load_file(path)
    assert (source.sheets, source.sheet, source.is_clear) == (("Cover", "Data", "More"), "Data", True)
    assert 'Read the sheet "Data"' in source.table().summary
    assert read_table(path, sheet="more").x.tolist() == [8]
    with pytest.raises(InputError, match='The sheets are "Cover", "Data", "More"'):
        read_table(path, sheet="Other")


def test_margins_titles_errors_and_totals(tmp_path: Path) -> None:
    rows = [["Sales"], [], ["day", "sold\nout"], [date(2024, 1, 2), 5], [date(2024, 1, 3), "#DIV/0!"]]
    rows += [[date(2024, 1, 6), "7 %"], ["Total", 12]]
    table = read_table(write_workbook(tmp_path, Data=[[], *([None, *row] for row in rows)]), 1, 2)
    assert (table.x.tolist(), table.y.tolist(), table.y_name) == ([0, 4], [5, 7], "sold out")
    assert table.skips == (Skip('"sold out" is missing', 1, (6,)), Skip("a total or average", 1, (8,)))


def test_a_stored_number_is_never_reread_as_thousands(tmp_path: Path) -> None:
    source = load_file(write_workbook(tmp_path, Data=[["x", "y"], [1, 1.234], [2, "2,5"], [3, 1e-7]]))
    assert source.table().y.tolist() == [1.234, 2.5, 1e-7]
    assert source.preview[0] == ("1", "1.234")


def test_a_stray_far_cell_is_refused(tmp_path: Path) -> None:
    book = Workbook()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(InputError, match="limit of 5\u202f000\u202f000 cells"):
        read_table(tmp_path / "far.xlsx")


def test_cancelling_is_not_mistaken_for_damage(tmp_path: Path) -> None:
    def cancel(fraction: float) -> None:
        if fraction > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        load_file(write_workbook(tmp_path, Data=[[n, 1] for n in range(600)]), progress=cancel)


def test_an_excel_97_workbook() -> None:
    """The file was written with xlwt: a sheet of notes, then a title, a header, four days and a total."""
    path = Path(__file__).parent / "fixtures" / "sales.xls"
    source = load_file(path)
    table = source.table()
    assert (source.sheets, source.sheet) == (("Notes", "Sales"), "Sales")
    assert (table.x_name, table.y_name) == ("day", "coût (€)")
    assert (table.x.tolist(), table.y.tolist()) == ([0, 2, 30], [1.234, -20, 0.12])
    assert table.skips == (Skip('"coût (€)" is missing', 1, (5,)), Skip("a total or average", 1, (8,)))


def test_an_opendocument_sheet(tmp_path: Path) -> None:
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    rows = "".join(f"<table:table-row>{cell(x)}{cell(y)}</table:table-row>" for x, y in [(1.5, 2), (3, 4)])
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Data">{rows}</table:table>')
    assert read_table(tmp_path / "book.ods").x.tolist() == [1.5, 3]
