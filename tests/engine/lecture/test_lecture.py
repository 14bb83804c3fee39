"""The built-in lecture: it is its script, and its numbers are the right ones."""

from dataclasses import replace

import pytest

from thetalab import saving
from thetalab.model.scene import Views
from thetalab_resources.script import written

# Beat by beat: the page, and words that it must say, with numbers that were worked out elsewhere.
BEATS = {
    1: ("Learning from examples", "(x⁽³⁾, y⁽³⁾)"),
    2: ("Two numbers make a line", "predicts 1.5"),
    3: ("Which line fits best?", "(0.1383, 0.7234)"),
    4: ("Making a prediction", "h(1200) ="),
    5: ("How wrong is a line?", "vertical"),
    6: ("Can we just add the errors?", "0.3333"),
    7: ("A far point", "9 out of a total of 9.75"),
    8: ("Why divide by m?", "doubled to 1."),
    9: ("Why the half?", "half the mean squared error"),
    10: ("Squaring is a choice", "absolute error"),
    11: ("One dial is easier than two", "origin"),
    12: ("Two plots, two functions", "function of θ₁"),
    13: ("Two plots, two functions", "J(1) = 0."),
    14: ("A cost worked by hand", "(0.25 + 1 + 2.25)/(2·3) = 3.5/6 = 0.5833"),
    15: ("What shape is J?", "J(0) = 14/6 = 2.333"),
    16: ("What shape is J?", "J(−0.5) = 5.25"),
    17: ("What shape is J?", "same colour"),
    18: ("Where is the best line?", "θ₁ = 1"),
    19: ("Two dials", "A bowl"),
    20: ("The bowl from above", "contour plot"),
    21: ("One ring, many lines", "equally bad"),
    22: ("Hunt for the minimum", "0.3865"),
    23: ("Lost in the fog", "gradient descent"),
    24: ("Which way is downhill?", "right angle"),
    25: ("Reading the slope", "−4.667"),
    26: ("The update rule", "(−2.3889, −9.1111)"),
    27: ("A small α", "steps"),
    28: ("A large α", "2.333, −0.7778, 3.370"),
    29: ("Arriving at the minimum", "1, 1, 1"),
    30: ("How long is a step?", "0.4667, 0.7156, 0.8483"),
    31: ("Update both at once", "(0.2, 0.4667) against (0.2, 0.4267)"),
    32: ("A hilly cost", "not linear regression"),
    33: ("How many valleys has our cost?", "convex"),
    34: ("Watch the line settle", "(0.1383, 0.7234)"),
    35: ("Real units", "5.926e−7"),
    36: ("When is it finished?", "46.98"),
    37: ("Changing the units", "θ = (31, 0.168), and h(1800) = 333.4"),
}


@pytest.fixture(scope="module")
def pages():
    return saving.built_in().pages


def words_and_choices(page):
    """Views and starts that were worked out can differ in their last digit between machines."""
    stages = [
        (
            s.note,
            s.picked,
            s.walks_ring,
            s.keeps,
            replace(s.scene, views=Views(), kept=(), run=replace(s.scene.run, start=(0, 0)), step=0),
        )
        for s in page.stages
    ]
    return page.title, page.chapter, page.question, stages


def test_the_file_is_what_the_script_writes(pages):
    assert list(map(words_and_choices, pages)) == list(map(words_and_choices, written().pages))


@pytest.mark.parametrize("beat", BEATS)
def test_each_beat_is_told(pages, beat):
    title, words = BEATS[beat]
    (page,) = (page for page in pages if page.title == title)
    assert words in " ".join(stage.note for stage in page.stages)


def test_every_page_asks_before_it_tells(pages):
    for page in pages:
        assert len(page.stages) > 1
        assert page.stages[0].note.endswith("?"), page.title
