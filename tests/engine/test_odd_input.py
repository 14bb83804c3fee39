"""Made-up odd input is read, or refused in a sentence. THETALAB_FUZZ_ROUNDS sets how much."""

import random
import re

import pytest

import odd_input
from saved_format import FIXTURES
from thetalab import saving
from thetalab.base.number_text import parse_number
from thetalab.checking import check_run, compare_run
from thetalab.checking.run_table import load_printed, read_run
from thetalab.lecture import notes
from thetalab.lecture.document import Stage
from thetalab.methods import Method
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene
from thetalab.practice.marking import Attempt, solve
from thetalab.practice.question import Ask, Form, Part, Question
from thetalab.refusal import InputError
from thetalab.regression.bowl import Theta
from thetalab.runs.run import Run

BROKEN_NUMBER = re.compile(r"\b(nan|inf)\b")
VERSION_1 = (FIXTURES / "version-1-every-value.thetalab").read_bytes()


def read_note(luck):
    stage = Stage(odd_input.note(luck), odd_input.made(Scene, luck))
    notes.problems(stage)
    return notes.plain_text(notes.filled(notes.written(stage), Frame(stage.scene)))


def mark_answers(luck):
    parts = (odd_input.made(Part, luck) for _ in range(luck.randint(1, 2)))
    question = Question(tuple(each for each in parts if each.ask.form is not Form.GOAL))
    attempt, said = Attempt(question, odd_input.made(Scene, luck)), []
    for solution in attempt.solutions:
        said += [solution.prompt, solution.answer, solution.tolerance_text, *solution.hints]
    for _ in range(8):
        placed = Theta(odd_input.number(luck), odd_input.number(luck))
        entry = luck.choice([odd_input.answer(luck), odd_input.answer(luck), luck.randint(-1, 9), placed])
        attempt, mark = attempt.answered(luck.randrange(len(question.parts)), entry)
        assert mark.value is not None or len(mark.message) < 400
        said += [] if mark.value is None else [mark.message]
    return " ".join(said)


def compare_a_run(luck):
    table, (x, y) = read_run(load_printed(odd_input.printed_run(luck))), odd_input.points(luck).xy
    alpha = table.alpha or luck.choice([1e-40, 1e-9, 0.01, 0.1, 3, 1e40])
    found = compare_run(x, y, table.rows, alpha, table.stride)
    assert len(found.path) == len(found.right) == len(found.steps)
    return f"{found.diagnosis} {check_run(x, y, table.rows.tolist(), alpha)}"


def open_file(data):
    document = saving.loads(data)
    assert saving.loads(saving.dumps(document)) == document
    return ""


def open_version_2(luck):
    return open_file(odd_input.damaged(odd_input.saved(luck), luck))


def open_version_1(luck):
    return open_file(odd_input.damaged(odd_input.damaged(VERSION_1, luck), luck))


@pytest.mark.parametrize("read", [read_note, mark_answers, compare_a_run, open_version_2, open_version_1])
def test_odd_input_is_read_or_refused_in_a_short_sentence(read):
    accepted = 0
    for seed in odd_input.seeds(60):
        try:
            said = read(random.Random(seed))
        except InputError as refusal:
            assert read is not read_note
            assert re.fullmatch(r".{10,400}[.?]", str(refusal)), seed
        else:
            accepted += 1
            assert not BROKEN_NUMBER.search(said), seed
    assert accepted >= 5


@pytest.mark.parametrize(
    ("read", "text"), [(parse_number, "1" * 10**6 + "x"), (load_printed, "a[" * 10**5)], ids=["number", "run"]
)
def test_a_long_line_is_not_searched_over_and_over(read, text):
    """Time that grew with the square of the length would run to many minutes."""
    with pytest.raises(InputError):
        read(text)


def test_steps_that_overflow_end_the_run():
    table = read_run(load_printed("step,theta0,theta1\n0,0,0\n1,1,2\n1e999,2,3\n1e999,3,4"))
    assert table.rows.tolist() == [[0, 0], [1, 2]]


def test_a_question_too_long_to_lay_out_is_refused():
    with pytest.raises(InputError, match="characters"):
        Question((Part(Ask.COST, hints=("word " * 1000,) * 4),), "?")


def test_a_question_about_the_next_step_needs_points():
    scene = Scene(run=Run(method=Method.MINIBATCH))
    with pytest.raises(InputError, match="needs points"):
        solve(Part(Ask.NEXT_THETA1), Frame(scene))
