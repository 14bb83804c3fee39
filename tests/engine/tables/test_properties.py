"""Generated tables read back the same, and generated junk gives a table or a refusal."""

import csv
import io
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from thetalab.refusal import InputError
from thetalab.tables import Area, Table, load_text, read_table

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

SPELLINGS: list[Callable[[float], str]] = [
    repr,
    "{:.12e}".format,
    "{:,.2f}".format,
    "${:,.2f}".format,
    lambda value: f"{value:.2f}%".replace("-", "−"),
    lambda value: f"{value:.2f}".replace(".", ","),
    lambda value: f"{value:,.2f}€".translate(str.maketrans(",.", ".,")),
]
amounts = st.integers(-(10**10), 10**10).map(lambda cents: cents / 100)


@pytest.fixture(scope="module")
def path(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("tables") / "table"


@seeded
@given(
    points=st.lists(st.tuples(amounts, amounts), min_size=2, max_size=5),
    spellings=st.tuples(st.sampled_from(SPELLINGS), st.sampled_from(SPELLINGS)),
    separator=st.sampled_from(",;\t| "),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    above=st.sampled_from([[], [["Results of the survey"], []], [["# a comment"]], [["mass", "5"], []]]),
    header=st.sampled_from([[], [["size", "price"]], [["size", "price"], ["(m)", "(kg)"]]]),
    below=st.sampled_from([[], [["Total", "12"]], [["NA", "1"]], [[], ["Source: nobody"]]]),
)
def test_a_table_in_any_form_reads_back(
    path, points, spellings, separator, ending, encoding, above, header, below
) -> None:
    rows = [[spell(value) for spell, value in zip(spellings, point, strict=True)] for point in points]
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator, lineterminator=ending).writerows(above + header + rows + below)
    table = read_table(path)
    assert list(zip(table.x, table.y, strict=True)) == points
    assert [table.x_name, table.y_name] == (header[0] if header else ["x", "y"])


def check_table_or_refusal(read: Callable[[], Table]) -> None:
    try:
        table = read()
    except InputError as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        assert len(table.x) == len(table.y) > 0
        assert np.abs([table.x, table.y]).max() <= 1e15
        assert len(table.summary.splitlines()) == 1


PIECES = [*'0123,,;\t|  \n\n\r".-−e%$(#)/\f\x01\ud800３', "1,234", "2015", "1e999", "NA", "x", "Total", "kr."]
PIECES += ["1/2/2024", "9999-12-31 24:59", "\n1,2\n", "\n3 4\n", "\n5;6;7\n", "---", "\nx,y\n"]


@seeded
@given(st.lists(st.sampled_from(PIECES), min_size=5, max_size=40).map("".join))
def test_any_text_gives_a_table_or_a_refusal(text: str) -> None:
    check_table_or_refusal(lambda: load_text(text).table())


@seeded
@given(
    rows=st.lists(
        st.lists(st.sampled_from(["", "1", "2.5", "2019", "x", "y", "Total", "#"]), max_size=5), max_size=9
    ),
    separator=st.sampled_from([",", " ", "  "]),
    area=st.builds(Area, st.integers(1, 4), st.sampled_from([None, 5]), st.just(range(1, 4)), st.booleans()),
)
def test_any_cells_can_be_pointed_at_or_turned(rows, separator, area) -> None:
    text = "\n".join(map(separator.join, rows))
    check_table_or_refusal(lambda: load_text(text).at(area).table())
    check_table_or_refusal(lambda: load_text(text).turned().table(1, 2))


def small_workbook() -> bytes:
    book, saved = Workbook(), io.BytesIO()
    book.active.append([1.5, 2])
    book.save(saved)
    return saved.getvalue()


@seeded
@given(
    whole=st.sampled_from([small_workbook(), *("x;é\n1,5;2\n3;4".encode(e) for e in ("utf-8", "utf-16"))]),
    where=st.floats(0, 1),
    patch=st.binary(max_size=8),
)
def test_a_damaged_file_gives_a_table_or_a_refusal(
    path: Path, whole: bytes, where: float, patch: bytes
) -> None:
    at = int(where * len(whole))
    path.write_bytes(whole[:at] + patch + whole[at + len(patch) :])
    check_table_or_refusal(lambda: read_table(path))
