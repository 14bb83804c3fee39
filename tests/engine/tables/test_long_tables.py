"""Long stretches of bare numbers take a quicker way through the reader. It must change nothing."""

import random

import pytest

from thetalab.refusal import InputError
from thetalab.tables import load_text, text

ODD_ROWS = [
    "",
    "NA,1",
    ",",
    "1,",
    "7",
    "1,2,3",
    "# 1,2",
    "x,y",
    "Total,5",
    '"3",4',
    "1,2,3\n4",
    "-,e",
    '"1,2',
]


def outcome(content):
    try:
        table = load_text(content).table()
    except InputError as refusal:
        return str(refusal)
    return table.x.tolist(), table.y.tolist(), table.summary


@pytest.mark.parametrize("odd", ODD_ROWS)
@pytest.mark.parametrize("separator", ",; ")
def test_the_quick_way_agrees_with_the_careful_one(odd, separator, monkeypatch):
    monkeypatch.setattr(text, "_CHUNK_LETTERS", 1000)
    luck = random.Random(odd)
    rows = [f"{luck.uniform(-9, 9):.2f},{luck.randrange(999)}" for _ in range(2500)]
    rows[1800] = odd
    content = "\n".join(["x,y", *rows]).replace(",", separator)
    plain_rows, taken = text._plain_rows, []
    monkeypatch.setattr(text, "_plain_rows", lambda *given: taken.append(plain_rows(*given)) or taken[-1])
    quick = outcome(content)
    assert any(taken) or isinstance(quick, str)
    monkeypatch.setattr(text, "_plain_rows", lambda *given: None)
    assert outcome(content) == quick
