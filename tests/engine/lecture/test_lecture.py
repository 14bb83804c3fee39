"""The built-in lecture: it is its script, and its numbers are the right ones."""

import re
from dataclasses import replace

import numpy as np
import pytest

import textbook
from textbook import NINE, THREE, H
from thetalab import saving
from thetalab.examples import houses
from thetalab.lecture import notes
from thetalab.model.frame import Frame
from thetalab.model.scene import Option, Views
from thetalab_resources.script import written

HOUSES = houses().points.xy.tolist()
HUNT = [0, 1, 2, 3, 4, 5], [4.5, 3.5, 3.5, 2, 2, 0.5]


def best(xs, ys):
    return tuple(np.polyfit(xs, ys, 1)[::-1])


def locked_cost(slope):
    return textbook.cost(*THREE, 0, slope)


def locked_derivative(slope):
    return textbook.gradient(*THREE, 0, slope)[1]


def locked_steps(alpha, count=3, slope=0):
    return [slope := slope - alpha * locked_derivative(slope) for _ in range(count)]


def limit(xs):
    return 2 / np.linalg.eigvalsh([[1, np.mean(xs)], [np.mean(xs), np.mean(np.square(xs))]]).max()


# For each page, numbers that it must say in this order. None of them comes from the engine.
NUMBERS = {
    "The training set": [12, 980, 228],
    "A line makes a prediction": [100 + 0.13 * 1200, 0.18 * 1200],
    "Check: the model": [1 + 0.5 * 5],
    "Can we just add the errors?": [1, 0, 1, 6 * textbook.cost(*THREE, 2, 0)],
    "The cost function": [1 / 3],
    "Why squares?": [0.5, 36, 9, 9.25],
    "Why divide by m?": [2, 4, 1 / 3],
    "Check: the cost": [textbook.cost(*THREE, 3, 0.5)],
    "Two plots, two functions": [1, locked_cost(1)],
    "A cost worked by hand": [0.25, 1, 2.25, 3.5, 6, locked_cost(0.5)],
    "What shape is J?": [14, 6, locked_cost(0), locked_cost(-0.5), 1],
    "Check: one parameter": [locked_cost(1.2)],
    "One ring, many lines": [textbook.cost(*NINE, 2, 0.3)],
    "Hunt for the minimum": [
        textbook.cost(*HUNT, *line) for line in ((3, 0.2), (3, -0.4), (5, -0.6), best(*HUNT))
    ],
    "How steep is the ground?": [
        *((locked_cost(nudge) - locked_cost(0)) / nudge for nudge in (1, 0.5, 0.1, 0.01)),
        -14 / 3,
    ],
    "The derivative shows the way": [locked_derivative(2), locked_derivative(0), *locked_steps(0.1, 1)],
    "How long is a step?": locked_steps(0.1),
    "A small α": locked_steps(0.005, 5)[-1:],
    "A large α": locked_steps(0.3),
    "Too large an α": [*locked_steps(3 / 7), *locked_steps(0.5)],
    "At the minimum": locked_steps(3 / 14),
    "Check: one step": [locked_derivative(1.6), *locked_steps(0.25, 1, 1.6)],
    "Two slices, two derivatives": textbook.gradient(*NINE, 0, 0.3)[::-1],
    "The gradient by hand": [-21.5, 9, -21.5 / 9, -82, 9, -82 / 9],
    "The algorithm": [textbook.cost(*NINE, *textbook.descend(*NINE, 0.05, steps)) for steps in (0, 1)],
    "Update both at once": [*textbook.descend(*THREE, 0.1, 1), *textbook.descend_in_turn(*THREE, 0.1, 1)],
    "Check: the gradient": [*textbook.gradient(*THREE, 1, 2.5), *textbook.descend(*THREE, 0.1, 1, 1, 2.5)],
    "Watch the line settle": best(*NINE),
    "Back to the houses": [
        best(*HOUSES)[0],
        1000 * best(*HOUSES)[1],
        np.polyval(best(*HOUSES)[::-1], 1200),
    ],
    "Check: all together": [46, 160, 46 + 160 * 2],
    "Real units": [limit(H[0])],
    "When is it finished?": [textbook.cost(*H, *textbook.descend(*H, 1e-7, 10_000)), 2.5],
    "Changing the units": [*best(*H), 31 + 0.168 * 1800],
}
TERMS = [
    *("training set", "feature", "target", "supervised learning", "regression", "hypothesis", "slope"),
    *("intercept", "error", "cost function", "mean squared error", "contour plot", "gradient descent"),
    *("converged", "derivative", "learning rate", "partial derivative", "gradient", "batch"),
    *("local minimum", "global minimum", "convex"),
]


@pytest.fixture(scope="module")
def pages():
    return saving.built_in().pages


def said(page):
    filled = (notes.filled(notes.written(stage), Frame(stage.scene)) for stage in page.stages)
    return " ".join(map(notes.plain_text, filled))


def rounded(lines):
    return np.round(np.array(lines, float), 9).tolist()


def without_last_digits(stage):
    """Fitted views and worked-out lines can differ in their last digit between machines."""
    scene = stage.scene
    chosen = [view for view in vars(scene.views).values() if getattr(view, "by_hand", False)]
    rest = replace(scene, views=Views(camera=scene.views.camera), ghosts=())
    return replace(stage, scene=rest), chosen, rounded(scene.ghosts)


def test_the_file_is_what_the_script_writes(pages):
    for saved, scripted in zip(pages, written().pages, strict=True):
        assert replace(saved, stages=scripted.stages) == scripted
        assert list(map(without_last_digits, saved.stages)) == list(map(without_last_digits, scripted.stages))


@pytest.mark.parametrize("title", NUMBERS)
def test_a_page_says_the_right_numbers(pages, title):
    (page,) = (page for page in pages if page.title == title)
    text = said(page).replace("\u202f", "").replace("− ", "−").replace("−", "-")
    numbers = map(float, re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", text))
    for expected in NUMBERS[title]:
        assert pytest.approx(expected, rel=5e-4) in numbers, f"{expected} is not next in: {text}"


def test_the_sequential_update_converges_where_the_lecture_says_that_the_other_diverges():
    assert textbook.descend_in_turn(*THREE, 0.4, 2000) == pytest.approx((0, 1), abs=1e-9)
    assert textbook.cost(*THREE, *textbook.descend(*THREE, 0.4, 100)) > 1e9


def test_the_lines_of_one_ring_have_one_cost(pages):
    (scene,) = (stage.scene for page in pages for stage in page.stages if stage.walks_ring)
    costs = [textbook.cost(*NINE, *line) for line in set(scene.ghosts)]
    assert costs == pytest.approx([textbook.cost(*NINE, *scene.run.start)] * 10)


@pytest.mark.parametrize("term", TERMS)
def test_each_of_the_courses_terms_is_set_in_bold(pages, term):
    assert any(f"**{term}**" in stage.note for page in pages for stage in page.stages)


def test_instructions_for_the_teacher_stay_off_the_wall(pages):
    for page in pages:
        assert not re.search(r"\b(drag|click|press|point at)\b", said(page), re.IGNORECASE), page.title


def test_a_page_that_opens_with_a_question_takes_an_answer_unless_the_class_can_only_guess(pages):
    unmarked = [page.title for page in pages if notes.question(page.stages[0]) and not page.question]
    assert unmarked == [
        "Linear regression: what is this house worth?",
        "Lost in the fog",
        "Back to the houses",
    ]


def test_no_prompt_asks_the_question_of_its_note_again(pages):
    for page in (page for page in pages if page.question and not page.goal):
        assert all(part.prompt and not part.prompt.endswith("?") for part in page.question.parts), page.title


def test_convergence_is_defined_before_any_step_is_taken(pages):
    stages = [stage for page in pages for stage in page.stages]
    first = next(n for n, stage in enumerate(stages) if stage.scene.step)
    assert any("**converged**" in stage.note for stage in stages[:first])


def test_every_chapter_has_a_check(pages):
    checked = {page.chapter for page in pages if page.title.startswith("Check") and page.question}
    assert {page.chapter for page in pages} == checked


def test_no_earlier_page_gives_a_goal_away(pages):
    titles = [page.title for page in pages]
    hunt, large = titles.index("Hunt for the minimum"), titles.index("Too large an α")
    assert all(page.stages[0].scene.points != pages[hunt].stages[0].scene.points for page in pages[:hunt])
    descents = [s.scene for page in pages[:large] for s in page.stages if s.scene.run.alpha]
    assert descents and not any(scene.has(Option.LIMIT) for scene in descents)
