"""A lecture as a PDF, read back with Poppler."""

from dataclasses import replace

import pytest

from thetalab import InputError
from thetalab.lecture.document import Document, Page, Stage
from thetalab.model.notation import Notation
from thetalab.model.scene import Scene
from thetalab.practice.question import Ask, Part, Question
from thetalab_gui.export.handout import handout


def printed(*pages, notation=Notation.THETA):
    return b"".join(handout(Document(Scene(notation=notation), pages)))


def test_a_page_has_each_note_under_its_own_picture(scene, pdf_pages):
    stages = Stage("Where will it go?", replace(scene, x_name="asked")), Stage("Downhill.", scene)
    first, second = pdf_pages(
        printed(
            Page("One step", stages, "Descent", Question((Part(Ask.COST_BELOW, target=0.4),))),
            Page("The end", stages[:1]),
        )
    )
    parts = [
        "Descent",
        "One step",
        "asked",
        "Where will it go?",
        "Challenge: Get J below 0.4",
        "<b>x</b>",
        "Downhill.",
    ]
    places = [first.index(part) for part in parts]
    assert places == sorted(places)
    assert "The end" in second and "asked" in second and "Challenge" not in second


def test_a_reveal_that_changes_nothing_repeats_no_picture(scene, pdf_pages):
    once, twice = (pdf_pages(printed(Page("Still", (Stage("Said.", scene),) * count)))[0] for count in (1, 2))
    assert (twice.count("Said."), twice.count("<b>x</b>")) == (2, once.count("<b>x</b>"))


def test_notes_are_plain_text_in_the_chosen_notation(scene, pdf_pages):
    stage = Stage('Move θ₁. <img src="a.png"> &amp;', scene)
    (page,) = pdf_pages(printed(Page("<i>θ₀</i>", (stage,)), notation=Notation.WEIGHT))
    assert 'Move w. <img src="a.png"> &amp;' in page and "<i>b</i>" in page and "θ" not in page


def test_a_long_note_runs_on_and_loses_nothing(scene, pdf_pages):
    words = [f"word{n}" for n in range(1500)]
    pages = pdf_pages(printed(Page("Long", (Stage(f"{' '.join(words)}\n\n{'Z' * 400}", scene),))))
    assert len(pages) > 2 and [page.count("continued") for page in pages[:3]] == [0, 1, 1]
    assert [word for word in " ".join(pages).split() if word.startswith("word")] == words
    assert "".join(pages).count("Z") == 400


def test_no_pages_make_no_handout():
    with pytest.raises(InputError, match="no pages"):
        printed()
