"""Answering on a lecture page, and writing its question."""

from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from hand import Hand
from thetalab import examples, saving
from thetalab.lecture import pages, questions
from thetalab.lecture.document import Document, Page, Stage
from thetalab.maths.cost import Theta
from thetalab.model import edits, view_fitting
from thetalab.model.scene import PanelName, Scene
from thetalab.practice.question import Ask, Choice, Part, Question, Tolerance
from thetalab.practice.record import Result

SCENE = view_fitting.framed(edits.set_line(edits.load(Scene(), *examples.three()), Theta(0.0, 0.5)))


def open_asking(hand, ask, scene=SCENE, **details):
    page = Page("Ask", (Stage("", scene), Stage("So.", scene)))
    lecture = Document(
        scene, (questions.asking(page, Question((Part(ask, **details),))), Page("End", page.stages))
    )
    hand.store.edit_document(lambda _: pages.go_to(lecture, 0))
    hand.settle()


def results(hand):
    return [each.result for each in hand.window.student.keeper.read().works.values()]


def pick(hand, text):
    hand.open_answer_tab()
    box = hand.find("editor-question")
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())
    hand.settle()


def test_a_number_is_marked_on_the_page_as_written_and_kept(hand, restart):
    open_asking(hand, Ask.COST)
    assert hand.text("cost-readout") == ""
    hand.type("theta1-field", "2")
    assert "as it was written" in hand.text("question-remark")
    hand.type("answer-1", "3.5/6")
    assert hand.text("feedback-1").startswith("✓") and results(hand) == [Result.UNAIDED]
    again = restart()
    open_asking(again, Ask.COST)
    assert again.text("feedback-1").startswith("✓")
    again.click("try-again-button")
    again.click("show-answer-button")
    assert results(again) == [Result.UNAIDED]


def test_theta_is_placed_on_the_contours(hand):
    open_asking(hand, Ask.PLACE_LINE, line=Theta(0.2, 1.0), tolerance=Tolerance(0.1))
    hand.click("check-1-button")
    assert hand.text("feedback-1").startswith("✗")
    hand.click(hand.spot("contour", 0.2, 1.0))
    hand.click("check-1-button")
    assert hand.text("feedback-1").startswith("✓")


def test_the_verdict_waits_for_the_reveal(hand):
    open_asking(hand, Ask.HISTORY, edits.go_to_end(SCENE))
    assert hand.text("verdict") == ""
    hand.keys("PgDown")
    hand.wait()
    assert hand.find("choice-1-1").accessibleDescription() == "Right"
    assert "Converged" in hand.text("verdict")


def test_nothing_under_the_plots_says_whether_a_run_that_is_asked_about_has_converged(hand):
    choices = Choice("Yes"), Choice("No", right=True)
    open_asking(hand, Ask.CHOICE, replace(SCENE, step=2), choices=choices)
    assert (hand.text("verdict"), hand.text("best-line-readout")) == ("", "")
    hand.click("choice-1-2")
    assert hand.text("best-line-readout").startswith("Not converged")


def test_a_class_reads_the_card_in_type_a_third_larger_than_its_buttons(hand):
    open_asking(hand, Ask.COST)
    hand.keys("F5")
    prompt, box, button = (
        hand.find(name).font().pixelSize() for name in ("prompt-1", "answer-1", "check-1-button")
    )
    assert min(prompt, box) >= 1.3 * button


def test_presenting_neither_waits_for_an_answer_nor_shows_an_earlier_one(hand):
    open_asking(hand, Ask.COST)
    hand.type("answer-1", "0.583")
    hand.keys("F5")
    assert hand.text("feedback-1") == ""
    hand.type("answer-1", "1")
    hand.keys("PgDown")
    hand.wait()
    assert hand.text("feedback-1") == "The answer is 0.5833."
    hand.keys("PgDown")
    assert hand.store.document.page_index == 1 and not hand.find("answer-card").isVisible()
    assert results(hand) == [Result.UNAIDED]


def test_the_class_has_the_same_card_in_its_own_window(hand):
    open_asking(hand, Ask.COST)
    hand.type("answer-1", "0.583")
    for _ in range(2):
        hand.choose("present-in-window")
        board = Hand(hand.window.presenter.class_window)
        assert board.find("answer-1").isVisible() and board.text("feedback-1") == ""
        hand.find("answer-1").setText("1.167")
        hand.find("check-1-button").click()
        assert "½" in board.text("feedback-1")
        hand.choose("leave")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert hand.text("feedback-1").startswith("✓")


def test_the_lecture_continues_where_it_was_left(hand, restart):
    hand.keys("F2")
    hand.store.edit_document(lambda now: pages.go_to(now, 4))
    again = restart()
    again.choose("continue-lecture")
    assert again.store.document.page_index == 4
    third = restart()
    third.keys("F2")
    assert third.store.document.page_index == 0 and third.text("continue-lecture-button") == "Resume page 5"
    next_button = third.within("next-button")
    third.click("continue-lecture-button")
    assert third.store.document.page_index == 4 and not third.find("continue-lecture-button").isVisible()
    assert third.within("next-button") == next_button


def test_an_author_writes_choices_and_saves_them(hand):
    hand.keys("Ctrl+M")
    pick(hand, "Choice: your own")
    hand.find("editor-choices").setFocus()
    hand.keys("Ctrl+A")
    hand.write("Up | J rises.")
    assert "* on the right one" in hand.text("question-warning")
    hand.keys("Return")
    hand.write("* Down")
    document = hand.store.document
    assert document.page.question.parts[0].choices == (Choice("Up", False, "J rises."), Choice("Down", True))
    assert saving.loads(saving.dumps(document)) == document and not hand.text("question-warning")
    hand.click("choice-1-1")
    assert "J rises." in hand.text("feedback-1") and results(hand) == []


def test_an_author_gets_a_reachable_target_and_is_warned_of_others(hand):
    hand.keys("Ctrl+M")
    pick(hand, "Goal: get J below…")
    assert hand.text("question-warning") == ""
    for target, warning in (("0.001", "cannot be met"), ("1000", "already")):
        hand.type("question-value", target)
        assert warning in hand.text("question-warning")
    pick(hand, "Goal: make it diverge")
    hand.choose("control alpha")
    assert "no control for α" in hand.text("question-warning")


def test_every_kind_can_be_chosen_with_or_without_points(hand):
    hand.keys("Ctrl+M")
    box = hand.find("editor-question")
    for command in ("fit", "clear"):
        hand.choose(command)
        asks = set()
        for index in range(1, box.count()):
            pick(hand, box.itemText(index))
            asks.add(hand.store.document.page.question.parts[0].ask)
        assert asks == set(Ask)


def test_an_answer_after_seeing_the_reveal_counts_as_shown(hand):
    open_asking(hand, Ask.COST)
    hand.keys("PgDown", "PgUp")
    hand.type("answer-1", "0.583")
    assert hand.text("feedback-1").startswith("✓") and results(hand) == [Result.SHOWN]


def test_the_reveal_takes_nothing_from_an_answer_before_it(hand):
    open_asking(hand, Ask.COST)
    hand.type("answer-1", "0.583")
    hand.keys("PgDown")
    assert results(hand) == [Result.UNAIDED]


def test_the_verdict_comes_back_once_the_question_is_finished(hand):
    open_asking(hand, Ask.HISTORY, edits.go_to_end(SCENE))
    hand.click("choice-1-1")
    assert "Converged" in hand.text("verdict")
    hand.click("try-again-button")
    assert hand.text("verdict") == ""


def test_a_number_can_be_typed_as_soon_as_the_page_opens(hand):
    open_asking(hand, Ask.COST)
    hand.keys("PgDown", "PgUp")
    before = hand.scene
    hand.keys(*"0.583", "Return")
    assert hand.text("feedback-1").startswith("✓") and hand.scene == before


def test_an_empty_answer_box_leaves_play_and_the_page_keys_to_the_window(hand):
    open_asking(hand, Ask.COST)
    hand.keys("Space")
    hand.wait(1)
    assert hand.scene.step > 0 and hand.find("answer-1").text() == ""
    hand.keys("Space", "PgDown")
    assert hand.store.document.stage_index == 1
    assert QApplication.focusWidget() is hand.window.centralWidget()


def test_enter_goes_on_after_a_right_answer(hand):
    open_asking(hand, Ask.COST)
    hand.keys(*"0.583", "Return", "Return")
    assert hand.store.document.stage_index == 1 and results(hand) == [Result.UNAIDED]


@pytest.mark.parametrize("clicked", ["hint-1-button", "check-1-button", "question-heading"])
def test_typing_goes_on_in_the_box_after_a_click_on_the_card(hand, clicked):
    open_asking(hand, Ask.COST)
    before = hand.scene
    hand.keys("7")
    hand.click(clicked)
    hand.keys(*"0.583", "Return")
    assert hand.text("feedback-1").startswith("✓") and hand.scene == before


def test_the_card_lists_the_points_and_asks_for_arithmetic_to_be_done(hand):
    open_asking(hand, Ask.COST)
    assert hand.text("question-text").replace("\xa0", " ").endswith("are (1, 1), (2, 2), (3, 3).")
    hand.type("answer-1", "(0.25+1+2.25)/6")
    assert hand.text("feedback-1").startswith("Work that out")
    hand.type("answer-1", "5.83e-1")
    assert results(hand) == [Result.UNAIDED]


def test_a_wrong_step_is_marked_on_the_cost_curve(hand):
    open_asking(hand, Ask.NEXT_THETA1, replace(SCENE, panels=frozenset({PanelName.CURVE})))
    curve = hand.find("cost-curve-panel")
    before = curve.grab().toImage()
    hand.type("answer-1", str(0.5 - hand.store.frame.trace.alpha * 7 / 3))
    assert "sign is reversed" in hand.text("feedback-1") and curve.grab().toImage() != before


def test_a_goal_is_on_the_card_with_hints_and_stays_met(hand, restart):
    open_asking(hand, Ask.COST_BELOW, target=0.1)
    assert hand.text("prompt-1") == "Get J below 0.1 by hand." and hand.find("answer-card").isVisible()
    hand.click("hint-1-button")
    assert hand.text("hints-1").startswith("Hint 1")
    hand.type("theta1-field", "1")
    assert hand.text("feedback-1") == "✓ Done." and results(hand) == [Result.HELPED]
    again = restart()
    open_asking(again, Ask.COST_BELOW, target=0.1)
    assert again.text("feedback-1") == "✓ Done."


def test_every_challenge_of_the_first_release_has_a_card(hand):
    (path,) = Path(__file__).parents[2].rglob("version-1-every-value.thetalab")
    lecture = saving.loads(path.read_bytes())
    for index in [index for index, page in enumerate(lecture.pages) if page.goal]:
        hand.store.edit_document(lambda _, index=index: pages.go_to(lecture, index))
        hand.settle()
        assert hand.find("prompt-1").isVisible() and hand.text("question-heading") == "Challenge"
    assert index >= 4
