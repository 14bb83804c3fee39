"""Points set out across the page, or as pairs."""

import pytest
from openpyxl import Workbook

from thetalab import InputError
from thetalab.tables import load_text, read_table

X, Y = [1, 2, 3, 4.5, 5], [2, -4, 5, 4, 5]


def points(table):
    return table.x.tolist(), table.y.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "x,1,2,3,4.5,5\ny,2,-4,5,4,5",
        "x\t1\t2\t3\t4.5\t5\t\ny\t2\t-4\t5\t4\t5\t\n",
        "Exercise 3\n\nx;1;2;3;4,5;5\ny;2;-4;5;4;5\n\nFind the best line.",
        "| x | 1 | 2 | 3 | 4.5 | 5 |\n|---|---|---|---|---|---|\n| y | 2 | -4 | 5 | 4 | 5 |",
        "hours studied 1 2 3 4.5 5\nscore 2 -4 5 4 5",
        "y,2,-4,5,4,5\nx,1,2,3,4.5,5",
        "id,1,2,3,4,5\nhours,1,2,3,4.5,5\nscore,2,-4,5,4,5",
        "(1, 2)\n(2, -4)\n(3, 5)\n(4.5, 4)\n(5, 5)\n",
        "(1,2), (2,−4), (3,5), (4.5,4), (5,5)",
        "[(1, 2), (2, -4),\n (3, 5), (4.5, 4), (5, 5)]",
    ],
)
def test_it_reads_as_the_upright_table_does(text):
    source = load_text(text)
    assert source.is_clear
    assert points(source.table()) == (X, Y)


def test_years_along_the_top_are_x():
    table = load_text("Year,2019,2020,2021\nSales,3,4,6").table()
    assert (table.x_name, table.y_name) == ("Year", "Sales")
    assert points(table) == ([2019, 2020, 2021], [3, 4, 6])


def test_a_gap_is_skipped_and_told_by_its_column():
    table = load_text("x,1,2,3,4\ny,,4,5,7").table()
    assert points(table) == ([2, 3, 4], [4, 5, 7])
    assert "(line 2). The table runs across" in table.summary


def test_a_workbook_may_run_across_from_any_cell(tmp_path):
    book = Workbook()
    for row in ([], [None, "x", *X], [None, "y", *Y]):
        book.active.append(row)
    book.save(tmp_path / "across.xlsx")
    assert points(read_table(tmp_path / "across.xlsx")) == (X, Y)


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3,4,5\n2,4,5,4,5",
        "x: 1, 2, 3, 4, 5\ny: 2, 4, 5, 4, 5",
        "pupil,A,B,C,D\nhours,1,2,3,4\nscore,2,4,5,4",
    ],
)
def test_a_table_that_may_run_across_is_refused_until_its_columns_are_chosen(text):
    source = load_text(text)
    assert not source.is_clear
    with pytest.raises(InputError, match="may run across"):
        source.table()
    assert points(source.table(2, 3)) in (([2, 4], [3, 5]), ([1, 2], [2, 4]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A,1,2\nB,3,5", ([1, 3], [2, 5])),
        ("a,b,c,d\n7,2,3,4\n5,6,7,9", ([7, 5], [2, 6])),
        ("(1,234.5)\t(2)\n(7)\t(3)", ([-1234.5, -7], [-2, -3])),
    ],
)
def test_a_short_upright_table_stays_upright(text, expected):
    assert points(load_text(text).table()) == expected
