"""What cannot be read, or could be read two ways, gets one line that names the cause."""

from pathlib import Path

import pytest

from thetalab.refusal import InputError
from thetalab.tables import AmbiguityError, limits, load_text, read_table


@pytest.mark.parametrize(
    ("text", "as_point", "as_comma"),
    [
        ('x,y\n1,"1,234"\n2,"5,678"', [1234, 5678], [1.234, 5.678]),
        ("x\ty\n1\t950\n2\t1,234", [950, 1234], [950, 1.234]),
        ("x;y\n1;1.234\n2;5.678", [1.234, 5.678], [1234, 5678]),
        ("x\ty\n1,5\t1.234\n2\t5.678", [1.234, 5.678], [1234, 5678]),
        ("x\ty\n1\t2,5\n" + "2\t1.234\n" * 9, [2.5] + [1.234] * 9, [2.5] + [1234] * 9),
    ],
)
def test_a_doubtful_decimal_mark_is_asked_for(
    text: str, as_point: list[float], as_comma: list[float]
) -> None:
    source = load_text(text)
    with pytest.raises(AmbiguityError, match=r'"1.234" on line .* --decimal point\|comma') as caught:
        source.table()
    assert (caught.value.option, caught.value.choices) == ("decimal", ("point", "comma"))
    assert source.table(decimal="point").y.tolist() == as_point
    assert source.table(decimal="comma").y.tolist() == as_comma


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0,125", "1,234"], [0.125, 1.234]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1.234", "5.678"], [1.234, 5.678]),
        (["1,234", "1 234,567"], [1.234, 1234.567]),
        (["1.5", "1.23,456"], [1.5]),
        (["$1,234", "$5,678"], [1234, 5678]),
        (["1,234", "12,34,567"], [1234, 1234567]),
    ],
)
def test_a_column_can_settle_its_own_mark(cells: list[str], values: list[float]) -> None:
    assert load_text(f"x\ty\n1\t{cells[0]}\n2\t{cells[1]}").table().y.tolist() == values


def test_doubt_in_an_unused_column_asks_nothing() -> None:
    assert load_text("x\ty\tz\n1\t2\t1,234\n3\t4\t5,678").table().y.tolist() == [2, 4]


def test_a_doubtful_date_order_is_asked_for() -> None:
    source = load_text("when,y\n01/02/2023,1\n01/03/2023,2")
    with pytest.raises(AmbiguityError, match=r'"01/02/2023" on line 2.* --dates day-first\|month-first'):
        source.table()
    assert source.table(dates="day-first").x.tolist() == [0, 28]
    assert source.table(dates="month-first").x.tolist() == [0, 1]


@pytest.mark.parametrize("rows", ["1,75\n2,01", "1 234\n2 345", "1,234.5\n2,345.5"])
def test_one_column_is_not_taken_for_two(rows: str) -> None:
    source = load_text(f"height\n{rows}")
    assert not source.is_clear
    with pytest.raises(InputError, match=r"one column.*--x and --y"):
        source.table()
    assert source.table(1, 2).x.tolist() == [1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "1 234,5\n2 345,6",
        "1\u202f234,5\n2\u202f345,6",
        "987,5\n12,5\n1 234,5",
        "Prices\n\n1 234,5 €\n2 345,6 €",
        "Price in euros\n1 234,5\n2 345,6",
    ],
)
def test_one_column_with_spaced_thousands_needs_no_header_to_be_noticed(text: str) -> None:
    source = load_text(text)
    assert not source.is_clear
    with pytest.raises(InputError, match=r'one column, with "1 234,5.*--x and --y'):
        source.table()


@pytest.mark.parametrize(
    "text",
    [
        "area price\n50 120 000\n65 150 500",
        "area price\n50,5 120 500\n65 150 250",
        "50 120 500\n65 150 000",
        "day price\n1 1 234,5\n2 2 345,6",
    ],
)
def test_spaced_thousands_among_spaced_columns_are_not_cut_unasked(text: str) -> None:
    source = load_text(text)
    assert not source.is_clear
    with pytest.raises(AmbiguityError, match=r"do not line up|could be x"):
        source.table()


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("day price\n1 234,5\n2 345,6", [1, 2], [234.5, 345.6]),
        ("1 234,5\n2 45,6", [1, 2], [234.5, 45.6]),
        ("1 234,5\t7\n2 345,6\t8", [1234.5, 2345.6], [7, 8]),
        ("height weight\n1 170 120\n2 182 155", [170, 182], [120, 155]),
    ],
)
def test_a_table_that_shows_its_columns_is_not_doubted(text: str, x: list[float], y: list[float]) -> None:
    table = load_text(text).table()
    assert (table.x.tolist(), table.y.tolist(), table.notes) == (x, y, ())


def test_a_code_fence_is_not_the_name_of_a_single_column() -> None:
    assert load_text("```csv\n1,200\n2,280\n```").table().y.tolist() == [200, 280]


@pytest.mark.parametrize("row", ["1,75", "1 234", "1,234.5"])
def test_the_summary_says_when_a_headerless_row_could_be_one_number(row: str) -> None:
    table = load_text(f"{row}\n2{row}").table()
    assert table.x.tolist() == [1, 21]
    assert f'With no header, "{row}" was read as separate numbers.' in table.summary


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"", {}, "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), {}, "usual encoding|binary"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", {}, "damaged"),
        (b"x\n1\n2\n", {}, "only one column"),
        (b"x,y\n", {}, "no numbers"),
        (b"x,y\n1,5,2,5\n3,5,4,5", {}, "names on line 1 do not line up"),
        (b"x,y\n1,1,234\n2,5,678", {}, "names on line 1 do not line up"),
        (b'x,y,note\n1,2,a\n3,4,"b\n5,6,c\n7,8,d', {}, "Line 3 opens a quotation mark"),
        (b"x,y\n1,2\n3,2e15", {}, '"2e15" on line 3.* 1e15'),
        (b"x,y\n1,2\n-1e999,2", {}, '"-1e999" on line 3.* 1e15'),
        (b"x,y\n1,2", {"x": "z"}, 'no column "z". The columns are 1 "x", 2 "y"'),
        (b"x,y\n1,2", {"x": 0}, 'no column "0"'),
        (b"a,a,b\n1,2,3", {"x": "a"}, "Columns 1 and 2"),
        (b"n,x,y\na,1,2", {"x": "n", "y": "x"}, 'No row has a number under both "n" and "x"'),
        (b"x,y\n1,2", {"sheet": "Data"}, "not a workbook"),
        (b"x,y\n1,2", {"encoding": "klingon"}, '"klingon"'),
        (b"x,y\n1,2", {"decimal": "dot"}, "point or comma"),
    ],
)
def test_bad_input_is_refused_with_its_cause(
    tmp_path: Path, content: bytes, options: dict, cause: str
) -> None:
    path = tmp_path / "table.csv"
    path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_table(path, **options)


def test_a_folder_or_a_missing_file_is_refused(tmp_path: Path) -> None:
    with pytest.raises(InputError, match="is a folder"):
        read_table(tmp_path)
    with pytest.raises(InputError, match=r'Cannot read "gone\.csv"'):
        read_table(tmp_path / "gone.csv")


@pytest.mark.parametrize(("limit", "at"), [("ROWS", 10), ("BYTES", 40), ("COLUMNS", 2), ("CELLS", 20)])
def test_a_limit_is_exact(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, limit: str, at: int) -> None:
    path = tmp_path / "table.csv"
    path.write_bytes(b"1,2\n" * 10)
    monkeypatch.setattr(getattr(limits, limit), "most", at)
    assert len(read_table(path).x) == 10
    monkeypatch.setattr(getattr(limits, limit), "most", at - 1)
    with pytest.raises(InputError, match="limit"):
        read_table(path)


def test_an_endless_line_is_refused() -> None:
    with pytest.raises(InputError, match="line is longer"):
        load_text("1," * 2_000_000)


def test_progress_rises_and_can_cancel() -> None:
    text = "1.5,NA\n" + "1.5,2\n" * 50_000
    loading: list[float] = []
    choosing: list[float] = []
    load_text(text, progress=loading.append).table(progress=choosing.append)
    for fractions in (loading, choosing):
        assert len(set(fractions)) > 3
        assert fractions == sorted(fractions)
        assert 0 <= fractions[0] < fractions[-1] <= 1

    def cancel(fraction: float) -> None:
        if fraction > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        load_text(text, progress=cancel)


def test_percentages_mixed_with_fractions_are_not_guessed():
    with pytest.raises(InputError, match=r'"0\.6" on line 3, under "share", has no % sign'):
        load_text("year,share\n2001,50%\n2002,0.6\n2004,70%\n").table()


@pytest.mark.parametrize(
    "text",
    [
        '{"view": {"size": [640, 480]}, "pen": {"from": [1, 2]}, "line": {"to": [3, 5]}, "on": true}',
        '{"x": [1, 2, 3], "y": [2, 4, 7], "z": [5, 6',
    ],
)
def test_lists_scattered_through_json_are_not_taken_for_rows(text):
    with pytest.raises(InputError, match="JSON"):
        load_text(text).table()
