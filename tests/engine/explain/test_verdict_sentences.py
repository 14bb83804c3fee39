"""Every sentence of the verdict, pinned to a scene that shows it."""

import ast
import inspect
import re

import pytest

from thetalab.explain import remedies, verdict
from thetalab.explain.sentences import Headline, Label, Reason
from thetalab.model.frame import Frame
from verdict_table import NINE, TABLE, scene


def shown(shown_scene):
    """The verdict, then each button in square brackets."""
    found = verdict.verdict(Frame(shown_scene))
    buttons = [f"[{each.label}]" for each in (found.remedy, found.second_remedy) if each]
    return " ".join([found.text, *buttons]).replace("\u202f", " ")


@pytest.mark.parametrize(("scene", "text"), TABLE, ids=range(len(TABLE)))
def test_each_scene_has_its_verdict(scene, text):
    assert shown(scene) == text


@pytest.mark.parametrize("sentence", [*Headline, *Reason, *Label], ids=lambda each: each.name)
def test_each_sentence_is_in_the_table(sentence):
    pattern = ".+".join(map(re.escape, re.split(r"\{\w+\}", sentence)))
    texts = [text for _, text in TABLE] + [verdict.caveat(Frame(scene)) for scene, _ in TABLE]
    assert any(re.search(pattern, text) for text in texts)


@pytest.mark.parametrize("module", [verdict, remedies])
def test_no_sentence_is_written_outside_the_list(module):
    nodes = list(ast.walk(ast.parse(inspect.getsource(module))))
    docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
    literals = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    assert {each for each in literals if isinstance(each, str)} <= {"", " ", ".", "step"}


def test_a_line_that_reads_like_the_best_is_not_given_twice():
    frame = Frame(scene(NINE, step=1350))
    assert frame.equation == "h(x) = 0.1383 + 0.7234x"
    assert verdict.caveat(frame) == "Not converged, but these digits are the best line’s."
