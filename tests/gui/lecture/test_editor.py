"""The editor's one rule: what you see is the page."""

from dataclasses import replace
from pathlib import Path

import pytest

from hand import RIGHT
from thetalab import examples, saving
from thetalab.lecture import pages
from thetalab.lecture.document import Keeps
from thetalab.model.scene import Option

VERSION_1 = Path(__file__).parents[2] / "engine" / "fixtures" / "version-1-every-value.thetalab"


def scenes(hand):
    return [stage.scene for page in hand.store.document.pages for stage in page.stages]


def slopes(hand):
    return [scene.run.start.theta1 for scene in scenes(hand)]


def pick(hand, box, *keys):
    hand.find(f"editor-{box}").setFocus()
    hand.keys(*keys)


def test_adding_a_page_leaves_the_reveal_before_it_as_it_was_seen(hand):
    hand.keys("Ctrl+M")
    hand.click("add-reveal-button")
    hand.write("The answer")
    hand.choose("best-line")
    hand.click("add-page-button")
    assert [scene.has(Option.BEST_LINE) for scene in scenes(hand)] == [False, True, True]
    assert hand.store.document.page_index == 1


def test_each_example_lands_on_the_page_that_was_on_screen(hand):
    names = ["Three points", "Houses (made up)", "Stack loss (Brownlee, 1965)"]
    for name in names:
        hand.keys("Ctrl+M")
        hand.write(name)
        hand.choose(f"example {name}")
    assert [scene.points for scene in scenes(hand)] == [examples.EXAMPLES[name]().points for name in names]


@pytest.mark.parametrize("between", [(), ("F5", "Esc"), ("F4", "F4"), ("Shift+F4", "Shift+F4")])
def test_the_answer_goes_on_the_reveal_whatever_happens_in_between(hand, between):
    hand.keys("Ctrl+M")
    hand.keys(*between)
    hand.click("add-reveal-button")
    hand.type("theta1-field", "2")
    hand.keys(*between)
    assert slopes(hand) == [0, 2]


def test_trying_a_challenge_ticks_it_and_changes_no_page(hand):
    hand.keys("Ctrl+M")
    hand.open_answer_tab()
    pick(hand, "question", "Down")
    hand.click("add-reveal-button")
    pages = hand.store.document.pages
    hand.click("try-page-button")
    hand.type("theta1-field", "0.75")
    assert hand.text("feedback-1") == "✓ Done."
    hand.click("try-page-button")
    assert hand.text("prompt-1") and not hand.text("feedback-1")
    assert (hand.store.document.pages, hand.scene) == (pages, pages[0].stages[0].scene)


def test_an_answer_found_while_trying_can_become_the_reveal(hand):
    hand.keys("Ctrl+M", "Shift+F4")
    hand.type("theta1-field", "2")
    hand.click("add-reveal-button")
    hand.type("theta1-field", "3")
    assert slopes(hand) == [0, 3]


@pytest.mark.parametrize(
    ("downs", "keeps", "slope", "m"),
    [(0, Keeps.NOTHING, 0, 9), (1, Keeps.LINE, 2, 9), (2, Keeps.EVERYTHING, 2, 10)],
)
def test_a_reveal_keeps_what_its_author_chose_whatever_its_note_says(hand, downs, keeps, slope, m):
    hand.keys("Ctrl+M")
    hand.click("add-reveal-button")
    hand.write("See chapter 3." if downs else "No numbers here.")
    hand.choose("squares")
    pick(hand, "keeps", *["Down"] * downs)
    assert hand.store.document.stage.keeps is keeps
    hand.click("try-page-button")
    hand.click(hand.spot("data", 2, 5))
    hand.type("theta1-field", "2")
    hand.click("editor-next-button")
    hand.wait()
    assert (hand.frame.line.theta1, len(hand.scene.points), hand.scene.has(Option.SQUARES)) == (
        slope,
        m,
        True,
    )


def test_a_point_corrected_on_the_question_is_corrected_on_its_reveals(hand):
    hand.keys("Ctrl+M")
    hand.click("add-reveal-button")
    hand.click("add-reveal-button")
    hand.click(hand.spot("data", 2, 5))
    pick(hand, "stage", "Home")
    wrong, extra = hand.scene.points[0], scenes(hand)[2].points[9]
    # On its way the point passes over the last reveal's own point, which must stay.
    hand.press(hand.spot("data", *wrong))
    hand.move(hand.spot("data", 3, 5))
    hand.move(hand.spot("data", 2, 5))
    hand.move(hand.spot("data", 1, 4))
    hand.release(hand.spot("data", 1, 4))
    right = hand.scene.points[0]
    assert right != wrong
    assert [scene.points[0] for scene in scenes(hand)] == [right] * 3
    assert scenes(hand)[2].points[9] == extra
    hand.click(hand.spot("data", *right), RIGHT)
    assert [len(scene.points) for scene in scenes(hand)] == [8, 8, 9]
    hand.keys("Ctrl+Z", "Ctrl+Z")
    assert [scene.points[0] for scene in scenes(hand)] == [wrong] * 3


def test_clear_and_then_0_brings_the_points_back(hand):
    hand.keys("Ctrl+M")
    hand.click("add-reveal-button")
    pick(hand, "stage", "Home")
    before = scenes(hand)
    hand.click(hand.spot("data", 2, 5))
    hand.click("clear-button")
    hand.click("editor-title")
    hand.write("!")
    hand.click(hand.spot("data", 3, 3))
    hand.keys("Ctrl+Z", "0")
    assert (scenes(hand), hand.scene) == (before, before[0])
    assert "!" in hand.store.document.page.title


def test_other_data_saved_on_screen_does_not_replace_the_page(hand, qtbot):
    hand.keys("F4")
    hand.window.files.open(VERSION_1)
    qtbot.waitUntil(lambda: bool(hand.store.document.pages))
    hand.settle()
    hand.wheel(hand.within("data-panel"), 1)
    assert hand.store.document.pages == saving.load(VERSION_1).pages


def test_a_what_if_that_undo_brings_back_does_not_replace_the_page(hand):
    hand.keys("Ctrl+M", "F4")
    hand.choose("example Houses (made up)")
    hand.keys("F4", "Ctrl+Z")
    hand.wheel(hand.within("data-panel"), 1)
    assert (len(hand.scene.points), len(scenes(hand)[0].points)) == (12, 9)
    assert hand.find("try-page-button").isChecked() and "not kept" in hand.text("page-place")
    hand.click("try-page-button")
    assert not pages.is_changed(hand.store.document)


def test_restoring_after_undoing_a_load_uses_this_lectures_page(hand):
    hand.keys("Ctrl+M")
    mine = hand.store.document
    other = pages.add_page(replace(mine, scene=replace(mine.scene, x_name="theirs"), pages=()))
    hand.store.edit_document(lambda _: pages.change_page(other, title="Theirs"))
    hand.store.undo()
    hand.choose("restore")
    assert hand.store.document == mine
