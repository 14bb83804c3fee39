"""Each way of writing a table gives the same points as the clean file."""

from pathlib import Path

import pytest

from thetalab.tables import AmbiguityError, load_file, load_text, read_table

X, Y = [1.5, -2.0, 3.25], [1200.5, 30.0, 45000.0]
ROWS = "1.5,1200.5\n-2,30\n3.25,45000\n"
CLEAN = "time,cost\n" + ROWS

NAMED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "spaces": CLEAN.replace(",", " "),
    "comma and space": CLEAN.replace(",", ", "),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "tabs as padding": "time\t\tcost\n1.5\t\t1200.5\n-2\t\t30\n3.2500000\t45000\n",
    "semicolons and decimal commas": "time;cost\n1,5;1200,5\n-2;30\n3,25;45000\n",
    "spaces and decimal commas": "time cost\n1,5 1200,5\n-2,0 30,0\n3,25 45000,0\n",
    "a mark for each column": 'time,cost\n"1,5",1200.5\n-2,30\n"3,25",45000\n',
    "both marks typed in one column": "time;cost\n1,5;1200.5\n-2;30\n3.25;45000\n",
    "thousands commas": 'time,cost\n1.5,"1,200.5"\n-2,30\n3.25,"45,000"\n',
    "thousands points": "time;cost\n1,5;1.200,5\n-2;30\n3,25;45.000\n",
    "thousands spaces": "time\tcost\n1,5\t1 200,5\n-2\t30\n3,25\t45\u202f000\n",
    "thousands apostrophes": "time;cost\n1.5;1'200.5\n-2;30\n3.25;45’000\n",
    "currency and percent": "time;cost\n1.5%;$1200.5\n-2 %;30 €\n3.25%;EUR 45000\n",
    "true minus": CLEAN.replace("-", "−"),
    "accountant's minus": CLEAN.replace("-2", "($2.00)"),
    "trailing minus": CLEAN.replace("-2", "2-"),
    "full-width digits": CLEAN.replace("30", "３０"),
    "exponents": "time,cost\n15e-1,1.2005E+03\n-2.,3.0D1\n+3.25,.45e5\n",
    "a code fence": f"```csv\n{CLEAN}```\n",
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,\n"),
    "titles": "Lab 3, group B\nMeasured in 2024\n\n" + CLEAN,
    "comments": "# made 1,2,3\ntime,cost\n# first, roughly\n" + ROWS + "# the end\n",
    "commented header": "# notes\n# time cost\n" + ROWS.replace(",", " "),
    "parameters": "mass,5\ng,9.8\n" + CLEAN,
    "a table of parameters": "mass,g\n5,9.8\n\n" + CLEAN,
    "units": "time,cost\ns,$\n" + ROWS,
    "bracketed units under a title": "Lab 3,\ntime,cost\n(fortnights),[groats]\n" + ROWS,
    "one unit": "time,cost\n,kg\n" + ROWS,
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "a side note": CLEAN.replace("30", "30,check this"),
    "markdown": "| time | cost |\n|---|---:|\n| 1.5 | 1200.5 |\n| -2 | 30 |\n| 3.25 | 45000 |\n",
    "row numbers": ",time,cost\n0,1.5,1200.5\n1,-2,30\n2,3.25,45000\n",
    "named row numbers": "ID,time,cost\n1,1.5,1200.5\n2,-2,30\n4,3.25,45000\n",
    "R's short header": '"time" "cost"\n"7" 1.5 1200.5\n"2" -2 30\n"9" 3.25 45000\n',
    "R's named rows": "time,cost\nFiat,1.5,1200.5\nFord,-2,30\nVW,3.25,45000\n",
    "aligned names with spaces": "US state  time  cost\nLa Paz  1.5  1200.5\nOhio  -2  30\nUtah  3.25  45000",
    "unaligned names with spaces": "state time cost\nNew York 1.5 1200.5\nOhio -2 30\nUtah 3.25 45000",
    "labels that look like comments": "rank,time,cost\n#1,1.5,1200.5\n#2,-2,30\n#3,3.25,45000\n",
    "a note of two lines": 'time,cost,note\n1.5,1200.5,"wet,\ncold"\n-2,30\n3.25,45000,\n',
    "prose with figures": "Fit on 2 days\nB0  0.2  0.3\nB1  1.0  0.4\n\nData:  time  cost\n"
    + ROWS.replace(",", "  "),
}
HEADERLESS = {
    "plain": ROWS,
    "under a title": "My measurements\n" + ROWS,
    "semicolons under a title with commas": "Ann, Bob, Cy\n1,5;1200,5\n-2,0;30,0\n3,25;45000,0\n",
    "labels": "a,1.5,1200.5\nb,-2,30\nc,3.25,45000\n",
}


@pytest.mark.parametrize("form", NAMED)
def test_a_form_reads_as_the_clean_file(form: str) -> None:
    source = load_text(NAMED[form])
    table = source.table()
    assert (table.x.tolist(), table.y.tolist()) == (X, Y)
    assert (table.x_name, table.y_name, table.skipped, source.is_clear) == ("time", "cost", 0, True)


@pytest.mark.parametrize("form", HEADERLESS)
def test_without_a_header_no_row_is_lost(form: str) -> None:
    table = load_text(HEADERLESS[form]).table()
    assert (table.x.tolist(), table.y.tolist(), table.x_name, table.y_name) == (X, Y, "x", "y")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_usual_encodings_are_detected(tmp_path: Path, encoding: str) -> None:
    path = tmp_path / "table.csv"
    path.write_text("Température (°C),Coût (€)\n" + ROWS, encoding=encoding)
    table = read_table(path)
    assert (table.x_name, table.y_name, table.y.tolist()) == ("Température (°C)", "Coût (€)", Y)


def test_utf_16_with_no_byte_order_mark_is_asked_about(tmp_path: Path) -> None:
    path = tmp_path / "table.csv"
    path.write_text(CLEAN, encoding="utf-16-le")
    with pytest.raises(AmbiguityError, match="--encoding"):
        read_table(path)
    assert read_table(path, encoding="utf-16-le").y.tolist() == Y


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("rows", [2, 300_000])
def test_one_sign_anywhere_in_the_file_is_read_rightly(tmp_path: Path, encoding: str, rows: int) -> None:
    path = tmp_path / "table.csv"
    path.write_text("x\ty\n" + "1\t2\n" * rows + "3\t£4", encoding=encoding)
    assert read_table(path).y[-1] == 4


def test_a_file_full_of_currency_signs_is_still_text(tmp_path: Path) -> None:
    path = tmp_path / "table.csv"
    path.write_text("1€|2€\n3€|4€\n" * 20, encoding="cp1252")
    table = read_table(path)
    assert table.y.tolist() == [2, 4] * 20
    assert "Windows-1252" in table.summary


def test_another_encoding_can_be_named(tmp_path: Path) -> None:
    path = tmp_path / "table.csv"
    path.write_text("время,цена\n" + ROWS, encoding="cp1251")
    source = load_file(path, encoding="windows-1251")
    assert (source.encoding, source.table().x_name) == ("cp1251", "время")


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["2024-03-01", "2024-02-28"], [2, 0]),
        (["01/02/2024", "13/02/2024"], [0, 12]),
        (["02/01/24", "02/13/24"], [0, 12]),
        (["31.12.1999", "1.1.2000"], [0, 1]),
        (["5-Jan-24", "February 5, 2024"], [0, 31]),
        (["30 Sept 2024", "1 October 2024"], [0, 1]),
        (["1969-12-31 23:00-01:00", "1969-12-31 24:00"], [0, 0]),
        (["2024-01", "2024-03"], [0, 60]),
        (["20240131", "20240201"], [0, 1]),
        (["2024-01-01 12:00 AM", "2024-01-01 6:00 PM"], [0, 0.75]),
        (["2024-01-01T00:00:00Z", "2024-01-01T08:00:00+02:00"], [0, 0.25]),
    ],
)
def test_dates_become_days_since_the_earliest(cells: list[str], days: list[float]) -> None:
    table = load_text(f"sales;date\n5;{cells[0]}\n7;{cells[1]}").table()
    assert (table.x_name, table.x.tolist(), table.x.dtype) == ("date", days, "float64")
    assert '"date" is in days since ' in table.summary


@pytest.mark.parametrize("header", ["country,2015,2016", "country,2015,later", ",0,1"])
def test_numbers_can_be_column_names(header: str) -> None:
    table = load_text(f"{header}\nA,1.5,1200.5\nB,-2,30\nC,3.25,45000").table()
    assert ([table.x_name, table.y_name], table.x.tolist()) == (header.split(",")[1:], X)


def test_a_first_row_of_years_is_data_among_other_years() -> None:
    assert load_text("a,2000,2001\nb,1990,1995\nc,1980,2003").table().x.tolist() == [2000, 1990, 1980]


def test_columns_are_chosen_by_name_before_number() -> None:
    source = load_text("name,Height,weight,age\na,1,2,3\nb,4,5,6")
    assert not source.is_clear
    assert [column.is_numeric for column in source.columns] == [False, True, True, True]
    assert source.preview == [("a", "1", "2", "3"), ("b", "4", "5", "6")]
    assert source.table(4, "height").x.tolist() == [3, 6]
    assert source.pair(y="2")[0].name == "weight"
    assert load_text(",0,1\n0,5,6\n1,7,8").table("1", "0").x.tolist() == [6, 8]


def test_a_column_called_y_is_y_by_default() -> None:
    assert load_text("y x\n1 2\n3 4").table().x.tolist() == [2, 4]


def test_a_counter_is_data_when_it_has_a_real_name_or_nothing_else_can_be_x() -> None:
    assert load_text("week,a,b\n1,5,6\n2,7,8").pair()[0].name == "week"
    assert load_text("1,5\n2,7\n3,8").table().x.tolist() == [1, 2, 3]
