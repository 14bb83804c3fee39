"""A table's form is judged from its first rows. An odd row far below them costs only itself."""

import random

import pytest

from thetalab.tables import load_text


@pytest.mark.parametrize("odd", ["NA,1", "1,", "7", "1,2,3", "# 1,2", "x,y", "Total,5", "-,e"])
@pytest.mark.parametrize("separator", ", ")
def test_an_odd_row_far_down_is_skipped_and_told(odd, separator):
    luck = random.Random(odd)
    points = [(luck.randrange(-900, 900) / 100, luck.randrange(999)) for _ in range(6000)]
    lines = ["x,y", *(f"{x},{y}" for x, y in points)]
    lines.insert(5000, odd)
    table = load_text("\n".join(lines).replace(",", separator)).table()
    assert list(zip(table.x, table.y, strict=True)) == points
    assert [skip.lines for skip in table.skips] == [(5001,)]
