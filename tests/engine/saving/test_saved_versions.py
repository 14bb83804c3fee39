"""The format is tied to its version number, and files of every earlier version open as they were saved."""

import base64
import json
import re

import numpy as np
import pytest

import saved_format
import version_1
from saved_format import FIXTURES, RELEASED, described, pinned
from thetalab import saving
from thetalab.lecture.document import Keeps
from thetalab.refusal import InputError
from thetalab.saving.upgrades import UPGRADES

EVERY_VALUE = FIXTURES / "version-1-every-value.thetalab"


def lines_of(version):
    return pinned(version).read_text("utf-8").splitlines()


def test_every_field_and_enum_value_belongs_to_this_version():
    assert described() == lines_of(saving.VERSION), "The format has changed: run python tests/saved_format.py"


def test_the_list_of_a_released_version_cannot_be_written_again(monkeypatch, tmp_path):
    monkeypatch.setattr(saved_format, "FIXTURES", tmp_path)
    with pytest.raises(SystemExit, match="is released"):
        saved_format.write(RELEASED)
    assert not list(tmp_path.iterdir())


def test_each_earlier_version_has_an_upgrade_step():
    assert list(UPGRADES) == list(range(1, saving.VERSION))


def test_the_version_1_fixture_uses_every_field_and_enum_value():
    text = EVERY_VALUE.read_text("utf-8")
    assert json.loads(text)["version"] == 1
    for line in lines_of(1):
        if field := re.match(r"\w+\.(\w+):", line):
            assert f'"{field[1]}":' in text, line
        elif value := re.match(r"\w+ = (.+)", line):
            assert re.search(f'"{value[1]}"[^:]', text), line


def test_every_version_1_value_opens():
    assert saving.load(EVERY_VALUE) == version_1.every_value()


def check_holds(new, old):
    """Everything in `old` is in `new`, which may have more fields."""
    if isinstance(old, dict):
        for name, each in old.items():
            check_holds(new[name], each)
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            check_holds(*pair)
    else:
        assert new == old


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("version-1*.thetalab")), ids=lambda path: path.stem)
def test_a_version_1_file_saved_again_has_lost_nothing(path):
    document = saving.load(path)
    again = saving.dumps(document)
    old = json.loads(path.read_bytes())["document"]
    for page in old.get("pages", ()):
        goal = page.pop("challenge")
        page["question"] = goal and {"parts": [{"ask": goal["check"], "target": goal["target"]}]}
    check_holds(json.loads(again)["document"], old)
    assert saving.loads(again) == document


def test_version_1_reveals_keep_what_they_kept():
    pages = saving.load(FIXTURES / "version-1-lecture.thetalab").pages
    keeps = {page.title: [stage.keeps for stage in page.stages[1:]] for page in pages}
    assert keeps["Which line fits best?"] == keeps["Hunt for the minimum"] == [Keeps.LINE]
    assert keeps["A cost worked by hand"] == keeps["A far point"] == [Keeps.NOTHING]
    assert keeps["What shape is J?"] == [Keeps.LINE] * 3 + [Keeps.EVERYTHING]


def test_edited_copies_in_a_version_1_file_share_their_blocks():
    first = np.arange(40_000.0)
    second = np.append(first[:-1], 0.5)
    scenes = [{"note": "", "scene": {"points": {"data": n}}} for n in (0, 1)]
    file = {
        "format": "thetalab",
        "version": 1,
        "document": {"scene": {}, "pages": [{"title": "", "stages": scenes}]},
        "data": [{"packed": [base64.b64encode(each.tobytes()).decode()]} for each in (first, second)],
    }
    one, two = (stage.scene.points for stage in saving.loads(json.dumps(file).encode()).pages[0].stages)
    assert (one.xy.T.tobytes(), two.xy.T.tobytes()) == (first.tobytes(), second.tobytes())
    assert [a is b for a, b in zip(one.blocks, two.blocks, strict=True)] == [True, True, False]


@pytest.mark.parametrize(
    "rest", [{}, {"document": 7, "pictures": []}, {"data": [0] * (saving.MOST_VALUES + 1)}]
)
def test_a_newer_file_is_called_newer_whatever_it_holds(rest):
    with pytest.raises(InputError, match=r"^The file was saved by a newer Theta Lab"):
        saving.loads(json.dumps({**rest, "format": "thetalab", "version": saving.VERSION + 1}).encode())
