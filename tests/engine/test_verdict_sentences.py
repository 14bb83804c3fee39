"""Every sentence of the verdict, pinned to a scene that shows it."""

import ast
import inspect
import re

import pytest

from thetalab import remedies, verdict
from thetalab.frame import Frame
from thetalab.sentences import Headline, Label, Reason
from verdict_table import TABLE


def shown(scene):
    """The verdict, then each button in square brackets."""
    found = verdict.verdict(Frame(scene))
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
