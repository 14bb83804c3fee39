"""A table is one rectangle. What stands round it is never part of it, and a doubt is a question."""

import json
import random
import struct
import zipfile

import pytest
from openpyxl import Workbook

from thetalab import InputError
from thetalab.tables import AmbiguityError, Area, load_file, load_text, read_table

X, Y = [1, 2, 3, 4, 5, 6, 7, 8], [12.5, 14.1, 17.2, 18.4, 21.9, 23, 26.3, 27.7]
PAIRS = [[x, y] for x, y in zip(X, Y, strict=True)]
TABLE = [["load", "stretch"], *PAIRS]
BESIDE = {
    "analysis": [["ANOVA"], ["", "df", "SS"], ["Model", 1, 215.3], ["Error", 6, 1.7], ["Total", 7, 217]],
    "constants": [["n =", 120], ["R =", 0.15], ["d =", 0.2], ["k =", 0.003]],
    "statistics": [["Mean", 4.5], ["Sum", 36], ["Total", 9]],
    "remarks": [["Total"], ["see page 4"], ["Mean"]],
}


def lay(*placed):
    """Rows of cells, with each block at its row and column."""
    rows = [[""] * 12 for _ in range(30)]
    for block, top, left in placed:
        for down, cells in enumerate(block):
            rows[top + down][left : left + len(cells)] = cells
    return rows


def text_of(rows, separator=","):
    return "\n".join(separator.join(map(str, cells)) for cells in rows)


def points(table):
    return table.x.tolist(), table.y.tolist()


@pytest.mark.parametrize("name", BESIDE)
@pytest.mark.parametrize("top", [0, 1, 2, 4, 8, 12])
@pytest.mark.parametrize(("table_left", "other_left"), [(0, 3), (4, 0), (1, 6)])
def test_a_block_beside_the_table_changes_nothing(name, top, table_left, other_left, tmp_path):
    rows = lay((TABLE, 1, table_left), (BESIDE[name], top, other_left))
    book = Workbook()
    for cells in rows:
        book.active.append([cell or None for cell in cells])
    book.save(tmp_path / "book.xlsx")
    ragged = "\n".join(line.rstrip(",") for line in text_of(rows).split("\n"))
    for source in (load_file(tmp_path / "book.xlsx"), load_text(text_of(rows, "\t")), load_text(ragged)):
        table = source.table()
        assert (points(table), table.x_name, table.y_name, table.skipped) == ((X, Y), "load", "stretch", 0)


@pytest.mark.parametrize("between", ["\n", "\nSecond run\n", "Second run\n", "\n\n# run 2\n"])
@pytest.mark.parametrize("header", ["load,stretch\n", "mass,force\n"])
@pytest.mark.parametrize("separator", ",\t ")
@pytest.mark.parametrize("repeats", [1, 200])
def test_a_second_table_is_asked_about_and_each_choice_reads_one(between, header, separator, repeats):
    first = text_of([TABLE[0], *PAIRS * repeats])
    text = f"{first}\n{between}{header}10,2.5\n30,1.5\n50,0.5".replace(",", separator)
    with pytest.raises(AmbiguityError, match="--rows") as caught:
        load_text(text).table()
    found = [load_text(text, rows=rows).table().x.tolist() for rows in caught.value.choices]
    assert found == [X * repeats, [10, 30, 50]]


@pytest.mark.parametrize("between", ["\n\n", "Class B\n", "Class B,\n"])
def test_rows_that_start_again_after_a_title_or_a_wide_gap_are_asked_about(between):
    with pytest.raises(AmbiguityError, match="--rows 1:9 or"):
        load_text(f"{text_of(TABLE)}\n{between}1,9\n2,7\n3,4").table()


@pytest.mark.parametrize("above", ["9,3\n", "9,3\n8,4\n"])
def test_a_row_or_two_above_a_remark_are_not_dropped_unasked(above):
    with pytest.raises(AmbiguityError, match="more than one table"):
        load_text(f"{above}sensor reset\n{text_of(PAIRS)}").table()


def test_a_wide_gap_in_one_rising_series_asks_nothing():
    assert points(load_text(text_of([*TABLE[:5], [], [], *TABLE[5:]])).table()) == (X, Y)


@pytest.mark.parametrize(
    ("header", "x_name", "note"),
    [
        ("Time (s) Speed [m/s]", "Time (s)", ""),
        ("Lab Three\n\nhours score", "hours", "starts on line 4"),
        ("study hours exam score", "x", "names on line 1 do not fit"),
    ],
)
def test_spaced_names_are_used_or_mentioned(header, x_name, note):
    table = load_text(f"{header}\n{text_of(PAIRS, ' ')}").table()
    assert (points(table), table.x_name) == ((X, Y), x_name)
    assert note in table.summary


def test_names_pick_one_of_two_tables_and_a_total_stays_with_its_own():
    other = [["who", "mass", "force"], ["a", 1, 5], ["b", 2, 7], ["c", 4, 8], ["Total", 7, 20]]
    for top, left in [(0, 3), (2, 3), (11, 0)]:
        source = load_text(text_of(lay((TABLE, 0, 0), (other, top, left))))
        with pytest.raises(AmbiguityError):
            source.table()
        assert points(source.table("load", "stretch")) == (X, Y)
        assert points(source.table("mass", "force")) == ([1, 2, 4], [5, 7, 8])


def test_two_sheets_with_tables_are_asked_about(tmp_path):
    book = Workbook()
    for sheet in (book.active, book.create_sheet("Later")):
        for cells in TABLE:
            sheet.append(cells)
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(AmbiguityError, match=r'"Sheet", "Later".*--sheet'):
        read_table(tmp_path / "book.xlsx")
    assert read_table(tmp_path / "book.xlsx", sheet="later", rows=(3, 4)).x.tolist() == [2, 3]


def test_rows_keep_the_names_above_them_and_reach_far_down():
    table = load_text(text_of(TABLE), rows="4:6").table()
    assert (table.x.tolist(), table.x_name) == ([3, 4, 5], "load")
    text = "a remark\n" * 3000 + text_of(TABLE, ";")
    assert points(load_text(text, rows=(3001, None)).table("load", "stretch")) == (X, Y)
    long = text_of([["x", "y"], *([n, n % 7] for n in range(60_000))])
    assert load_text(long, rows="20002:50001").table().x.tolist() == list(range(20_000, 50_000))


@pytest.mark.parametrize("rows", ["5", "0:3", "6:2", "a:b", "-1:4", (1, 2, 3), 7])
def test_bad_rows_are_refused(rows):
    with pytest.raises(InputError, match="FIRST:LAST"):
        load_text(text_of(TABLE), rows=rows)


def test_any_rectangle_of_numbers_can_be_pointed_at():
    luck = random.Random(1)
    cells = [[luck.randrange(2, 900) / 4 for _ in range(7)] for _ in range(12)]
    source = load_text(text_of(cells, "\t"))
    for _ in range(40):
        top, left, has_header = luck.randrange(8), luck.randrange(5), luck.random() < 0.5
        bottom, right = luck.randrange(top + 2, 12), luck.randrange(left + 1, 7)
        part = source.at(Area(top + 1, bottom + 1, range(left, right + 1), has_header))
        table = part.table(*(column.number for column in part.pair()))
        rows = cells[top + has_header : bottom + 1]
        assert points(table) == ([row[left] for row in rows], [row[right] for row in rows])
        assert table.x_name == (str(cells[top][left]) if has_header else "x")


def test_naming_two_rows_turns_the_table():
    source = load_text("pupil,A,B,C,D\nhours,1,2,3,4\nscore,2,4,5,4")
    assert points(source.table("hours", "score")) == ([1, 2, 3, 4], [2, 4, 5, 4])


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(PAIRS),
        json.dumps([X, Y]),
        json.dumps([{"a": x, "b": y} for x, y in PAIRS], indent=2),
        json.dumps({"title": "Spring", "data": [{"a": x, "b": y, "ok": True} for x, y in PAIRS]}),
        json.dumps({"y": Y, "x": X}),
        json.dumps({"a": dict(enumerate(X)), "b": dict(enumerate(Y))}),
        "\n".join(json.dumps({"a": x, "b": y}) for x, y in PAIRS),
        "\n".join(map(str, PAIRS)),
        f"import numpy as np\ndata = np.array([{X},\n {Y}])",
        f"data = {[tuple(pair) for pair in PAIRS]}  # made up, 2024",
        f"{X}\n{Y}",
        f"{X},\n{Y}\nprint(1)",
        f"[{X}\n {Y}]".replace(",", ""),
        str(PAIRS).replace("[", "{").replace("]", "}"),
        f"x = {[[x] for x in X]}\ny = {Y}",
        text_of([[2018, 2019], *PAIRS]),
        str({"a": X, "b": Y}),
        f"# x = {Y}\n// z = {X}\nx = {X}\ny = {Y}  # 2 runs",
        "\\begin{tabular}{|r|r|}\n\\hline\n$a$ & \\textbf{b} \\\\ \\hline\n"
        + "".join(f"${x}$ & {y}\\\\\n" for x, y in PAIRS),
        "% made up\n@RELATION r\n@ATTRIBUTE 'a b' REAL\n@ATTRIBUTE c REAL\n@DATA\n" + text_of(PAIRS),
        "#L dt\n#(cm) (ms)\n" + text_of(PAIRS, " "),
        "# A spring\n# L  dt\n# cm  ms\n" + text_of(PAIRS, "  "),
        "\n".join(f"{x:4}  {y:6}" + "   20.5" * (x > 6) for x, y in PAIRS),
        "\n".join(f"{x:4}  {'9.5' * (x > 6):>5}  {y:6}" for x, y in PAIRS),
        "\n".join(f"{x} {y}" + " 20.5" * (x > 6) for x, y in PAIRS),
        "\n".join(f"{x},{y}" + ",20.5" * (x > 6) for x, y in PAIRS),
    ],
)
def test_other_ways_to_write_the_table(text):
    assert points(load_text(text).table()) == (X, Y)


@pytest.mark.parametrize("mark", ["*", " **", " b", " ep", "[1]", " [note 2]", "[a][3]", "†", " (p)", "#"])
def test_a_number_with_a_mark_is_used_and_told(mark):
    table = load_text(f"x\ty\n1\t3,400.5{mark}\n2\t14.8\n3\t-2{mark}").table()
    assert table.y.tolist() == [3400.5, 14.8, -2]
    assert f'"3,400.5{mark}" on line 2' in table.notes[0]


@pytest.mark.parametrize("cells", [("850", "1.200"), ("1.200", "95"), ("990", "12.500")])
def test_a_point_beside_whole_numbers_is_asked_about(cells):
    source = load_text("x\ty\n{}\t120.000\n{}\t250.000".format(*cells))
    with pytest.raises(AmbiguityError, match="--decimal"):
        source.table()
    assert source.table(decimal="comma").y.tolist() == [120_000, 250_000]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"MATLAB 7.3 MAT-file\0\0", "MATLAB.*save it as CSV"),
        (b"$FL2@(#) SPSS DATA FILE\0", "SPSS.*save it as CSV"),
        (b"<stata_dta><header>\0", "Stata.*save it as CSV"),
        (b"\x72\x02\x01\x00\x02\x00", "Stata.*save it as CSV"),
        (b"\x93NUMPY\x01\x00", "NumPy.*save it as CSV"),
        ("Index/Document.iwa", "Numbers.*save it as CSV"),
        ("arr_0.npy", "NumPy.*save it as CSV"),
        ('<?xml version="1.0"?>\n<a>\n1 2\n3 4\n</a>\n'.encode("utf-16"), "XML.*save it as CSV"),
        (b"lap,v\n1:02,3\n1:07.5,4", 'column "lap" holds times, such as "1:02"'),
        (b"id,v,at\n1,3,9:30 AM\n2,5,10:00 AM", 'column "at" holds times'),
        (b"m;len\n5 kg;3 cm\n6 kg;4,5 cm", 'column "m" holds numbers with units, such as "5 kg"'),
        ("t\tT\n1\t20°C\n2\t22°C".encode(), 'column "T" holds numbers with units'),
        (b"t,d\n1,5 m\n2,7 m\n3,9 m", 'column "d" holds numbers with units'),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, content, cause):
    if isinstance(content, str):
        with zipfile.ZipFile(tmp_path / "file", "w") as archive:
            archive.writestr(content, "made up")
    else:
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "file")


def excel_2(cells):
    numbers = (struct.pack("<4H3xd", 3, 15, row, column, value) for row, column, value in cells)
    return struct.pack("<4H", 9, 4, 2, 16) + b"".join(numbers) + struct.pack("<2H", 10, 0)


def test_an_excel_2_sheet_is_read(tmp_path):
    cells = [(row, column, pair[column]) for row, pair in enumerate(PAIRS) for column in (0, 1)]
    (tmp_path / "old.xls").write_bytes(excel_2(cells))
    assert points(read_table(tmp_path / "old.xls")) == (X, Y)


def test_an_ods_sheet_that_spans_too_much_is_refused_unread(tmp_path):
    cell = (
        '<table:table-cell table:number-columns-repeated="900" office:value-type="float" office:value="1"/>'
    )
    row = f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'
    with zipfile.ZipFile(tmp_path / "far.ods", "w") as archive:
        archive.writestr("content.xml", f"<table:table>{row}</table:table>")
    with pytest.raises(InputError, match="stray cells"):
        read_table(tmp_path / "far.ods")


@pytest.mark.parametrize(
    "text",
    [
        "#       date  level  run mean\n7  1.5  50.1  50.3\n9  2.5  50.6  50.7",
        "date,level\nmass,5\n\n1,2\n3,4",
    ],
)
def test_names_that_belong_elsewhere_are_not_used(text):
    with pytest.raises(InputError, match='no column "date"'):
        load_text(text).table("date", "level")


def test_groups_under_one_header_are_asked_about_and_can_be_read_together():
    text = "n,a,b\nA,1,2\nB,2,4\n\nNorth,,\nC,3,5\nD,4,7"
    with pytest.raises(AmbiguityError, match="--rows 1:3 or 6:"):
        load_text(text).table("a", "b")
    assert load_text(text, rows="1:").table().x.tolist() == [1, 2, 3, 4]


def test_gaps_and_a_blank_line_never_lose_a_row():
    luck = random.Random(2)
    for _ in range(150):
        shares = [0.95, 0.95, *luck.choices([0, 0.3, 0.95], k=luck.randrange(4))]
        luck.shuffle(shares)
        x, y, *_ = (at for at, share in enumerate(shares) if share == 0.95)
        rows = [[luck.randrange(99) + 0.5 if luck.random() < s else "NA" for s in shares] for _ in range(12)]
        wanted = [(row[x], row[y]) for row in rows if "NA" not in (row[x], row[y])]
        rows.insert(luck.randrange(12), [])
        if wanted:
            table = load_text(text_of([["a", "b", "c", "d", "e"][: len(shares)], *rows])).table(x + 1, y + 1)
            assert list(zip(table.x, table.y, strict=True)) == wanted


def test_among_many_tables_each_choice_is_one_table():
    text = "\n\n".join([text_of(TABLE)] * 20)
    with pytest.raises(AmbiguityError) as caught:
        load_text(text).table()
    assert {len(load_text(text, rows=rows).table().x) for rows in caught.value.choices} == {8}


def test_no_escape_code_leaves_the_reader():
    source = load_text("\x1b[31mred\x1b[0m,\x1b]0;t\x07b\x9b\n1,2\n3,\x1b[2J\n5,7")
    table = source.table()
    with pytest.raises(InputError) as caught:
        source.table("\x1b[1m")
    assert table.x_name == "red"
    assert f"{table.y_name}{table.summary}{caught.value}".isprintable()


def test_the_notes_say_why_rows_were_skipped():
    assert load_text("x,y\n1,2\n2,NA\n3,5").table().notes == (
        'Used 2 rows and skipped 1: "y" is missing (line 3).',
    )


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
@pytest.mark.parametrize("top", [0, 1])
@pytest.mark.parametrize("early_rows", [1, 2])
def test_a_remark_that_could_be_names_never_drops_the_rows_above_it(separator, top, early_rows):
    text = text_of([*TABLE[top : early_rows + 1], ["sensor", "fault"], *PAIRS[early_rows:]], separator)
    with pytest.raises(AmbiguityError, match="more than one table"):
        load_text(text).table()
    assert points(load_text(text, rows="1:").table()) == (X, Y)
