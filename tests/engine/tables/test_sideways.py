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
        "(1,2) (2,-4) (3,5) (4.5,4) (5,5)",
        "Fit a line to (x, y) = (1, 2), (2, -4), (3, 5), (4.5, 4) and (5, 5).",
        "x = [1, 2, 3, 4.5, 5]\ny = [2, -4, 5, 4, 5]",
        "import numpy as np\nx = np.array([1, 2, 3,\n  4.5, 5])\ny = np.array([2, -4, 5, 4, 5])\nalpha = 0.1",
        "x <- c(1, 2, 3, 4.5, 5)\ny <- c(2, -4, 5, 4, 5)",
        "x=1,2,3,4.5,5\ny=2,-4,5,4,5",
        "Hours studied: 1; 2; 3; 4,5; 5\nScore: 2; -4; 5; 4; 5",
        "x,1,2,3\ny,2,-4,5\nx,4.5,5\ny,4,5",
        "x 1 2 3\ny 2 -4 5\n\nx 4.5 5\ny 4 5",
        "x 1 2 3 4.5\ny 2 -4 5 4\nx 5\ny 5",
        ",,,,,,Mean\nx,1,2,3,4.5,5,3.1\ny,2,-4,5,4,5,2.4",
        "[(1, 2), (2, -4),\n (3, 5), (4.5, 4), (5, 5)]",
    ],
)
def test_it_reads_as_the_upright_table_does(text):
    source = load_text(text)
    assert source.is_clear
    assert points(source.table()) == (X, Y)


@pytest.mark.parametrize(
    "text",
    [
        "x,1,2,3\ny,2,4,5\nh(x),2,4,6",
        ",7,8,9\nx,1,2,3\ny,2,4,5",
        "pupil,A,B,C\ni,7,8,9\nx,1,2,3\ny,2,4,5",
        "i,x,y\n7,1,2\n8,2,4\n9,3,5",
        "point,h,error,square,x,y,w\nA,1,1,1,1,2,1\nB,2,2,4,2,4,1\nC,3,2,4,3,5,1",
    ],
)
def test_the_names_x_and_y_settle_the_direction_and_the_pair(text):
    assert points(load_text(text).table()) == ([1, 2, 3], [2, 4, 5])


@pytest.mark.parametrize(
    "text", ["Time (s) 0 1 2 3 4\nDistance (m) 0 5 9 16", "x = [0, 1, 2, 3, 4]\ny = [0, 5, 9, 16]"]
)
def test_rows_of_unequal_length_are_refused_when_nothing_marks_the_gap(text):
    with pytest.raises(InputError, match=r"do not pair up: .* has 5, .* has 4"):
        load_text(text)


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
    ("text", "chosen"),
    [
        ("1,2,3,4,5\n2,4,5,4,5", ([2, 4], [3, 5])),
        ("50 120 3\n65 150 4", ([120, 150], [3, 4])),
        ("Month,Jan,Feb,Mar\nads,1,2,3\nsales,2,4,5", ([1, 2], [2, 4])),
        ("pupil,A,B,C,D\nhours,1,2,3,4\nscore,2,4,5,4", ([1, 2], [2, 4])),
    ],
)
def test_a_table_that_may_run_across_is_refused_until_its_columns_are_chosen(text, chosen):
    source = load_text(text)
    assert not source.is_clear
    with pytest.raises(InputError, match="may run across"):
        source.table()
    assert points(source.table(2, 3)) == chosen


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A,1,2\nB,3,5", ([1, 3], [2, 5])),
        ("a;b\n(1,5);(2,5)\n(3,5);(4,5)", ([-1.5, -3.5], [-2.5, -4.5])),
        ("rates: 1, 2, 3\nsizes: 4, 5, 6\n\na\tb\n1\t2\n3\t4\n5\t7", ([1, 3, 5], [2, 4, 7])),
        ("(1,234.5)\t(2)\n(7)\t(3)", ([-1234.5, -7], [-2, -3])),
    ],
)
def test_a_short_upright_table_stays_upright(text, expected):
    assert points(load_text(text).table()) == expected
