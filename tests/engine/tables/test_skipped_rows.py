"""Every row that is left out is counted, with its reason and its line."""

import pytest

from thetalab.tables import AmbiguityError, Skip, load_text


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        *[(f"b,3,{mark}", '"y" is missing') for mark in ["", "NA", "n/a", "*", "-", "NaN", "#DIV/0!"]],
        *[(f"b,{cell},4", '"x" is not a number') for cell in ["about 3", "inf", "1_0", "10²", "<5", "1.2.3"]],
        ("b,3", '"y" is missing'),
        ("b,3,4,500", "too many cells"),
        ("Subtotal:,3,4", "a total or average"),
        ("St. dev,3,4", "a total or average"),
        ("#b,3,4", "commented out"),
        ("name,x,y", "the header again"),
    ],
)
@pytest.mark.parametrize("line", [2, 3, 5])
def test_an_unusable_row_is_reported(row: str, reason: str, line: int) -> None:
    lines = ["name,x,y", "a,1,2", "c,5,6", "d,7,9"]
    lines.insert(line - 1, row)
    table = load_text("\n".join(lines)).table()
    assert (table.x.tolist(), table.y.tolist(), table.x_name) == ([1, 5, 7], [2, 6, 9], "x")
    if (line, reason) != (2, "the header again"):
        assert table.skips == (Skip(reason, 1, (line,)),)


@pytest.mark.parametrize("first", ["1,NA", "NA,1", "1,oops", "oops,1", "NA,NA", ",1"])
def test_a_bad_first_row_is_not_taken_for_a_header(first: str) -> None:
    table = load_text(f"{first}\n2.5,3\n4,5\n6,7").table()
    assert (table.x_name, len(table.x), table.skipped) == ("x", 3, 1)


def test_a_first_row_of_dashes_is_missing_values_and_not_a_rule() -> None:
    assert load_text("-,-,-\n1,2,a\n3,4,b").table().skipped == 1


def test_the_summary_gives_counts_reasons_and_lines() -> None:
    table = load_text("Title\nt,v\n1,2\n" + "3,NA\n" * 5 + "\n4,5\nSource: a survey").table("t", "v")
    assert table.summary == (
        'Used 2 rows and skipped 6: "v" is missing (lines 4, 5, 6 and 2 more); a note (line 11). '
        "The data starts on line 3."
    )


def test_a_gap_in_spaced_columns_does_not_shift_its_row() -> None:
    table = load_text("a  b  c\n1  2  3\n4     6\n7  8  9").table("a", "b")
    assert (table.y.tolist(), table.skips) == ([2, 8], (Skip('"b" is missing', 1, (3,)),))


def test_an_unlabelled_row_of_sums_is_asked_about() -> None:
    with pytest.raises(AmbiguityError, match=r"Line 6 holds the sums.*--rows 1:5 or 1:6"):
        load_text("x,y\n1,2\n2,3\n3,5\n4,7\n10,17").table()


def test_a_row_of_sums_that_stands_apart_is_asked_about() -> None:
    text = "x,y\n1,2\n2,3\n3,5\n4,7\n5,9\n\n15,26"
    with pytest.raises(AmbiguityError, match=r"Line 8 holds the sums.*--rows 1:7 or 1:8"):
        load_text(text).table()
    assert [len(load_text(text, rows=rows).table().x) for rows in ("1:7", "1:8")] == [5, 6]


@pytest.mark.parametrize("text", ["0,0\n1,2\n2,4\n3,6", "Total,1,2\nTotal,2,3\nTotal,4,4\nMen,5,1"])
def test_rows_that_only_resemble_totals_are_used(text: str) -> None:
    assert len(load_text(text).table().x) == 4


@pytest.mark.parametrize(("labels", "skipped"), [(["Min", "Max"], 2), (["Total sales"], 1), (["Max"], 0)])
def test_closing_statistics_are_told_from_names(labels: list[str], skipped: int) -> None:
    text = "name,x,y\nAnn,1,2\nBob,3,4\n" + "".join(f"{label},5,6\n" for label in labels)
    assert load_text(text).table().skipped == skipped


def test_figures_above_the_header_are_mentioned() -> None:
    summary = load_text("mass,g\n5,9.8\n\nx,y\n1,2\n3,4").table().summary
    assert summary.endswith("line 5. Figures outside the table, from line 2, were not used.")


def test_lines_stay_right_far_into_a_file() -> None:
    rows = [f"r,{n},{n % 7}" for n in range(30_000)]
    rows[20_000], rows[25_000] = "r,1,NA", "Total,1,1"
    table = load_text("\n".join(["name,x,y", *rows])).table()
    assert [skip.lines for skip in table.skips] == [(20_002,), (25_002,)]
