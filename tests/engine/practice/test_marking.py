"""Marking, on the points (1, 1), (2, 2), (3, 3) at θ = (0, 0.5)."""

import json
from dataclasses import replace

import msgspec
import pytest

from thetalab.maths.cost import Theta
from thetalab.methods import Method
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene, Try
from thetalab.practice.authoring import warnings_for
from thetalab.practice.giveaways import concealed
from thetalab.practice.marking import Attempt, Outcome, solve
from thetalab.practice.question import Ask, Choice, Form, Part, Question, Tolerance
from thetalab.refusal import InputError
from thetalab.regression.points import Points
from thetalab.runs.run import Run
from thetalab.saving.fields import as_plain

SCENE = Scene(Points.of([1, 2, 3], [1, 2, 3]), run=Run(Theta(0.0, 0.5), 0.1))
CHOICES = (Choice("Up", feedback="J would rise."), Choice("Down", right=True))
ENTERED = [ask for ask in Ask if ask.form is not Form.GOAL]


def attempt(*parts):
    return Attempt(Question(tuple(each if isinstance(each, Part) else Part(each) for each in parts)), SCENE)


@pytest.mark.parametrize("entry", ["0.5833", "7/12", "0,58", " 5.85e-1 "])
def test_a_right_number(entry):
    after, mark = attempt(Ask.COST).answered(0, entry)
    assert (mark.outcome, mark.message, after.done) == (Outcome.RIGHT, "Right: 0.5833.", True)


def test_the_stated_tolerance_is_the_one_used():
    asked = attempt(Part(Ask.DERIVATIVE0, tolerance=Tolerance(0.1, relative=False)))
    assert asked.solutions[0].tolerance_text == "An answer within 0.1 counts as right."
    marks = [asked.answered(0, entry)[1].earns_credit for entry in ("-1.1", "−0.9", "-1.11")]
    assert marks == [True, True, False]


def test_a_known_mistake_is_named_without_the_answer():
    _, mark = attempt(Ask.COST).answered(0, "1.17")
    assert (mark.outcome, mark.mistake.id) == (Outcome.WRONG, "no-half")
    assert mark.mistake.terms.tolist() == [0.25, 1, 2.25]
    assert "0.58" not in mark.message
    assert attempt(Ask.COST).answered(0, "42")[1].mistake is None


@pytest.mark.parametrize("entry", ["", "abc", "1/0", "nan", "1,200", 2, Theta(0, 0)])
def test_an_unreadable_entry_costs_nothing(entry):
    before = attempt(Ask.COST)
    after, mark = before.answered(0, entry)
    assert (mark.outcome, after) == (Outcome.UNREADABLE, before)


def test_hints_come_one_at_a_time():
    asked = attempt(Part(Ask.COST, hints=("a", "b")))
    seen = [asked.hints(0)]
    for _ in range(3):
        asked = asked.with_hint(0)
        seen.append(asked.hints(0))
    assert seen == [(), ("a",), ("a", "b"), ("a", "b")]


@pytest.mark.parametrize(
    ("first", "own", "second", "follows"),
    [
        (Ask.DERIVATIVE1, "-7", Ask.NEXT_THETA1, "1.2"),
        (Ask.HEIGHT, "4", Ask.ERROR, "3"),
        (Ask.SUM_OF_SQUARES, "12", Ask.COST, "2"),
        (Ask.ERROR, "2", Ask.COST, "7.25/6"),
        (Ask.BEST_THETA1, "2", Ask.BEST_THETA0, "-2"),
        (Ask.DERIVATIVE1, "7", Ask.SIGN, 2),
    ],
)
def test_a_later_part_is_marked_from_the_students_own(first, own, second, follows):
    asked = attempt(first, second)
    assert asked.answered(1, follows)[1].outcome is Outcome.WRONG
    asked, mark = asked.answered(0, own)
    assert mark.outcome is Outcome.WRONG
    assert asked.answered(1, follows)[1].outcome is Outcome.FOLLOWS


def test_a_mistakes_terms_wait_until_they_answer_no_other_part():
    asked = attempt(Ask.ERROR, Ask.COST)
    doubled = str(2 * asked.solutions[1].right)
    assert asked.answered(1, doubled)[1].mistake.terms is None
    asked, _ = asked.answered(0, str(asked.solutions[0].right))
    assert len(asked.answered(1, doubled)[1].mistake.terms) == len(SCENE.points)


def test_a_choice_and_a_placed_theta():
    asked = attempt(Part(Ask.CHOICE, choices=CHOICES), Ask.PLACE_NEXT)
    assert [asked.answered(0, index)[1].message for index in (0, 1)] == ["J would rise.", "Right."]
    assert asked.answered(1, Theta(0.1, 0.735))[1].earns_credit
    wrong = asked.answered(1, Theta(-0.1, 0.267))[1].mistake
    assert (wrong.id, wrong.theta) == ("wrong-sign", pytest.approx((-0.1, 0.5 - 0.7 / 3)))


def test_an_author_is_warned():
    def warned(part, scene=SCENE):
        return " ".join(warnings_for(Question((part,)), scene))

    assert "shows the answer" in warned(Part(Ask.COST))
    assert warned(Part(Ask.COST), concealed(SCENE, Question((Part(Ask.COST),)))) == ""
    assert "point 4" in warned(Part(Ask.ERROR, point=3))
    assert "already" in warned(Part(Ask.PLACE_BEST), replace(SCENE, run=Run(Theta(0.0, 1.0))))
    assert "marked right" in warned(Part(Ask.PREDICTION, x=2))


@pytest.mark.parametrize("ask", ENTERED)
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"scaled": True, "step": 3},
        {"through_origin": True},
        {"hilly": True},
        {"points": Points()},
        {"points": Points.of([0, 0], [1, 2]), "through_origin": True},
        {"points": Points.of(range(500), range(500)), "step": 2000},
        {"run": Run(method=Method.ADAM), "step": 2},
    ],
)
def test_any_part_on_any_scene_is_solved_or_refused(ask, changes):
    scene = replace(SCENE, tries=(Try(Theta(0.0, 0.0), 0), Try(Theta(0.0, 2.5), 1)), **changes)
    part = Part(ask, choices=CHOICES)
    try:
        solution = solve(part, Frame(scene))
    except InputError as error:
        assert str(error).startswith("This question")
        return
    entry = repr(float(solution.right)) if ask.form == "number" else solution.right
    assert Attempt(Question((part,)), scene).answered(0, entry)[1].outcome is Outcome.RIGHT


def test_a_question_can_be_saved():
    question = Question(
        tuple(Part(ask, hints=("a",), line=Theta(1, 2), choices=CHOICES) for ask in ENTERED), "Why?"
    )
    assert msgspec.convert(json.loads(json.dumps(as_plain(question, {}))), Question) == question
