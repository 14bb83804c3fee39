"""Files as other people saved them. They are not ours to ship, so these tests skip without them."""

import json
from pathlib import Path

import numpy as np
import pytest

from thetalab.tables import read_table


def test_wild_files_give_their_expected_lines(outside_data: Path) -> None:
    cases = json.loads((outside_data / "wild" / "expected.json").read_text(encoding="utf-8"))
    assert cases
    for case in cases:
        table = read_table(outside_data / "wild" / case["file"], case["x"], case["y"])
        found = [len(table.x), *np.polyfit(table.x, table.y, 1)]
        assert found == pytest.approx([case["m"], case["theta1"], case["theta0"]], rel=1e-8), case["file"]


def test_a_nist_file_gives_its_certified_line(published: Path) -> None:
    table = read_table(published / "Norris.dat")
    assert (len(table.x), table.skipped) == (36, 0)
    assert np.polyfit(table.x, table.y, 1) == pytest.approx([1.00211681802045, -0.262323073774029], rel=1e-10)
