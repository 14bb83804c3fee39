"""The lecture in the window: turning pages, challenges, presenter mode, and a teacher's own pages."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit

from thetalab import saving
from thetalab.examples import nine, three
from thetalab.lecture import notes, pages
from thetalab.lecture.document import Document, Keeps
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.notation import pair
from thetalab.model.scene import MOST_TRIES, Option, Try
from thetalab.practice.question import Ask, Part, Question
from thetalab.regression.bowl import Theta
from thetalab_gui.style import theme
from thetalab_gui.window import help_dialogs
from thetalab_resources.script.draft import CONTOUR, DATA, DERIVATION, STEPS, THETA, WORKING, Draft


def turn_to(hand, title):
    if not hand.store.document.pages:
        hand.click("lecture-button")
    index = [page.title for page in hand.store.document.pages].index(title)
    hand.store.edit_document(lambda document: pages.go_to(document, index))
    hand.settle()


def open_page(hand, draft):
    hand.store.edit_document(lambda _: Document(draft.page.stages[0].scene, (draft.page,)))
    hand.settle()


def guess_then_best_line(keeps=Keeps.LINE):
    page = Draft("Guess", nine()).using(DATA, THETA).line(2, 0.2).say("Which line?")
    return page.show(Option.BEST_LINE).say("It is ({{best θ0}}, {{best θ1}}).", keeps=keeps)


def words_of(stage):
    return notes.plain_text(notes.filled(notes.written(stage), Frame(stage.scene)))


def test_the_clicker_alone_carries_the_whole_lecture_with_nothing_clipped(hand):
    hand.keys("F2")
    hand.window.appearance.present(True)  # the projector's size, where F5 would take the test screen's
    note = hand.find("page-note")
    stages = [stage for page in hand.store.document.pages for stage in page.stages]
    for page in hand.store.document.pages:
        for stage in page.stages:
            hand.wait()
            assert (hand.text("page-title"), note.text()) == (page.title, words_of(stage))
            assert (hand.scene.step, hand.scene.views.camera, hand.scene.run) == (
                stage.scene.step,
                stage.scene.views.camera,
                stage.scene.run,
            )
            for label in note, hand.find("page-question"):
                assert label.heightForWidth(label.width()) <= label.height(), page.title
                assert label.font().pixelSize() >= 24, page.title
            for readout in map(hand.find, ("line-readout", "cost-readout")):
                size = hand.store.theme.fitting(readout.text(), theme.READOUT, readout.width())
                assert hand.store.theme.px(size) >= 24, readout.text()
            hand.check_sane()
            hand.keys("PgDown")
    assert "end of the lecture" in hand.message
    hand.keys("PgUp")
    assert note.text() == words_of(stages[-2])


def test_a_reveal_plays_its_run_and_another_click_finishes_it(hand):
    page = Draft("Run", nine()).using(DATA, STEPS).line(4, -1).say("Where?")
    open_page(hand, page.run_to_end().say("Here."))
    hand.click("step-field")
    hand.keys("PgDown")
    hand.wait(1)
    assert 0 < hand.scene.step < 10
    hand.keys("PgDown")
    assert hand.text("verdict").startswith("Converged")
    assert hand.text("page-note") == "Here."


def test_a_reveal_keeps_the_classs_guess_and_one_key_restores_the_page(hand):
    open_page(hand, guess_then_best_line())
    written = hand.scene
    hand.type("theta1-field", "0.9")
    hand.keys("PgDown")
    assert (hand.frame.line.theta1, hand.scene.has(Option.BEST_LINE)) == (0.9, True)
    hand.keys("0")
    assert hand.scene == written


def test_a_reveal_that_names_the_best_line_keeps_the_guess_and_puts_the_points_back(hand):
    open_page(hand, guess_then_best_line())
    points = hand.scene.points
    hand.type("theta1-field", "0.9")
    hand.drag(hand.spot("data", 6, 5), hand.spot("data", 6, 1))
    assert hand.scene.points != points
    hand.keys("PgDown")
    hand.wait()
    assert (hand.frame.line.theta1, hand.scene.points) == (0.9, points)
    assert pair(hand.frame.best_line) in hand.text("page-note")


def test_a_reveal_that_names_the_best_line_keeps_a_guess_that_descent_made(hand):
    open_page(hand, guess_then_best_line())
    hand.store.edit(lambda scene: edits.go_to_step(scene, 3))
    line = hand.frame.line
    hand.keys("PgDown")
    assert (hand.frame.line, hand.scene.step, hand.scene.has(Option.BEST_LINE)) == (line, 3, True)


def test_a_reveal_that_works_a_sum_shows_the_line_that_the_sum_is_for(hand):
    turn_to(hand, "A cost worked by hand")
    hand.store.edit(lambda scene: edits.set_parameter(scene, 1, 2))
    hand.keys("PgDown")
    hand.wait()
    assert hand.frame.live.cost == pytest.approx(3.5 / 6)


def test_a_reveal_that_keeps_everything_leaves_the_classs_points(hand):
    open_page(hand, guess_then_best_line(Keeps.EVERYTHING))
    hand.click(hand.spot("data", 2, 5))
    hand.keys("PgDown")
    assert (len(hand.scene.points), hand.store.document.stage_index) == (10, 1)


SOLUTIONS = {
    "What shape is J?": lambda hand: [
        hand.type("theta1-field", slope) for slope in ("0", "2", "1.5", "-0.5", "2.5")
    ],
    "Hunt for the minimum": lambda hand: hand.click(hand.spot("contour", 4.5, -0.75)),
    "Too large an α": lambda hand: (hand.type("alpha-field", "0.45"), hand.keys("Right")),
    "At the minimum": lambda hand: (hand.type("alpha-field", "0.214"), hand.keys("End")),
}


@pytest.mark.parametrize("title", [page.title for page in saving.built_in().pages if page.goal])
def test_every_challenge_can_be_met_and_is_not_met_by_doing_nothing(hand, title):
    turn_to(hand, title)
    hand.keys("End", "R")
    assert hand.text("prompt-1") and not hand.text("feedback-1")
    SOLUTIONS[title](hand)
    assert hand.text("feedback-1") == "✓ Done."


def test_presenting_blanks_and_leaves_without_quitting(hand):
    hand.keys("F2", "F5")
    assert hand.window.isFullScreen() and not hand.window.menuBar().isVisible()
    hand.keys("B")
    assert hand.window.grab().toImage().pixelColor(hand.window.rect().center()).name() == "#000000"
    hand.keys("PgDown")
    assert not hand.find("blank").isVisible()
    assert hand.store.document.stage_index == 0
    hand.keys("Esc", "Esc")
    assert hand.window.isVisible() and not hand.window.isFullScreen() and hand.window.menuBar().isVisible()


def test_presenting_sizes_and_resizing(hand):
    hand.window.appearance.present(True)
    px = hand.store.theme.px
    assert px(theme.READOUT) >= 24 and px(theme.TICK) >= 16 and px(theme.MARKER) >= 12
    assert hand.store.theme.pen("black", theme.LINE).widthF() >= 3
    before = hand.find("alpha-field").font().pixelSize()
    hand.keys("Ctrl++")
    assert hand.find("alpha-field").font().pixelSize() > before


def test_a_teacher_makes_a_lecture_and_undoes_it(hand):
    first = hand.store.document
    for title in ("<b>One</b>", "Two"):
        hand.keys("Ctrl+M")
        hand.write(title)
    hand.click("editor-note")
    hand.write("<img src=x> Why?")
    hand.click("add-reveal-button")
    hand.click(hand.spot("data", 5, 1))
    hand.click("page-earlier-button")
    hand.click("duplicate-page-button")
    hand.click("delete-page-button")
    two, one = hand.store.document.pages
    assert (one.title, two.title, two.stages[0].note) == ("<b>One</b>", "Two", "<img src=x> Why?")
    assert [len(stage.scene.points) for stage in two.stages] == [9, 10]
    assert hand.text("page-title") == "<b>One</b>"
    assert {hand.find(name).textFormat() for name in ("page-title", "page-note")} == {Qt.TextFormat.PlainText}
    hand.open_answer_tab()
    hand.find("editor-question").setFocus()
    hand.keys("Down")
    hand.type("question-value", "0.4")
    assert hand.store.document.page.question == Question((Part(Ask.COST_BELOW, target=0.4),))
    hand.click("editor-title")
    while hand.store.undo_stack.can_undo:
        hand.keys("Ctrl+Z")
    assert hand.store.document == first


def test_while_editing_the_page_is_what_is_on_screen_and_afterwards_it_is_not(hand):
    hand.keys("Ctrl+M")
    hand.choose("example Three points")
    hand.click("layout Cost-button")
    assert hand.store.document.stage.scene == hand.scene
    hand.click("edit-pages-button")
    hand.click(hand.spot("data", 1, 3))
    assert (len(hand.scene.points), len(hand.store.document.stage.scene.points)) == (4, 3)


def test_the_classs_marks_stay_through_a_reveal_that_adds_its_own(hand):
    turn_to(hand, "What shape is J?")
    hand.type("theta1-field", "1.7")
    hand.keys("PgDown")
    hand.wait()
    assert [(each.label, each.line.theta1) for each in hand.scene.tries] == [
        ("A", 0.5),
        ("B", 1),
        ("C", 1.7),
        ("D", 0),
    ]


def test_a_clickers_arrows_do_not_solve_the_hunt(hand):
    turn_to(hand, "Hunt for the minimum")
    hand.keys("Right", "End", "Space")
    assert hand.scene.step == 0


def test_closing_the_lecture_goes_back_to_the_scene_before(hand):
    hand.keys("Right", "Right")
    before = hand.scene
    hand.keys("F2", "PgDown")
    hand.click("leave-lecture-button")
    assert (hand.scene, hand.store.document.pages) == (before, ())


def slopes(hand):
    return [[stage.scene.run.start.theta1 for stage in page.stages] for page in hand.store.document.pages]


def test_a_what_if_while_presenting_does_not_reach_the_page(hand):
    hand.keys("Ctrl+M", "F5")
    hand.type("theta1-field", "2")
    hand.keys("Esc")
    assert (slopes(hand), hand.frame.theta.theta1) == ([[0]], 0)


def test_a_challenge_that_could_never_be_met_is_warned_of(hand):
    hand.keys("Ctrl+M")
    hand.open_answer_tab()
    hand.find("editor-question").setFocus()
    hand.keys("Down", "Down")
    assert "Hide one first" in hand.text("question-warning")


def test_blanking_in_mid_drag_does_not_freeze_play(hand):
    hand.keys("F5")
    hand.press(hand.within("theta1-slider", 0.8))
    hand.keys("B")
    hand.release(hand.within("theta1-slider", 0.8))
    hand.keys("Space")
    hand.wait(3)
    assert hand.scene.step > 4
    hand.keys("Esc")


def contrast(first, second):
    def luminance(colour):
        channels = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]
        ]
        return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2] + 0.05

    return max(luminance(first) / luminance(second), luminance(second) / luminance(first))


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_contrast(colours):
    inks = (
        colours.text,
        colours.quiet,
        colours.data,
        colours.hypothesis,
        colours.error,
        colours.path,
        colours.minimum,
        *colours.series,
    )
    for ink in inks:
        assert min(contrast(ink, ground) for ground in (colours.paper, colours.window)) >= 4.5, ink
    for ink in inks[:5]:
        assert contrast(ink, colours.highlight) >= 4.5, ink
    for ink in (*inks, colours.rule):
        assert min(contrast(ink, ground) for ground in colours.ramp) >= 3, ink


def test_tab_reaches_every_panel_and_control_and_each_has_a_name(hand):
    hand.keys("5", "Right")
    reached = []
    for _ in range(45):
        hand.keys("Tab")
        reached.append(hand.window.focusWidget().objectName())
    wanted = [
        "data-panel",
        "bowl-panel",
        "working-panel",
        "theta0-slider",
        "theta1-field",
        "alpha-field",
        "play-button",
        "step-field",
    ]
    assert sorted(wanted, key=reached.index) == wanted
    for kind in (QAbstractButton, QAbstractSlider, QLineEdit, QComboBox):
        for control in hand.window.centralWidget().findChildren(kind):
            assert control.accessibleName() or not control.isVisible(), control


def test_no_key_has_two_meanings_and_the_list_has_them_all(hand):
    keys = [key.toString() for action in hand.window.commands.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    assert ("Space", "Play or pause") in help_dialogs.key_rows(hand.window.commands)


@pytest.mark.parametrize("before", ["layout Cost", "layout Line", "predict"])
def test_nothing_shows_through_a_blank_screen(hand, before):
    window = hand.window
    hand.keys("F5")
    window.commands[before].trigger()
    window.update()
    hand.keys("B")
    window.commands["step"].trigger()
    hand.settle()
    screen = window.screen().grabWindow(window.winId()).toImage()
    black = screen.copy()
    black.fill(QColor("black"))
    assert screen == black
    hand.keys("Esc")
    hand.check_painted()
    hand.keys("Esc")


def test_home_and_end_move_through_the_editors_lists_and_change_no_page(hand):
    turn_to(hand, "What shape is J?")
    hand.keys("F4")
    pages = hand.store.document.pages
    hand.find("editor-stage").setFocus()
    hand.keys("End")
    assert hand.store.document.stage == hand.store.document.page.stages[-1]
    hand.find("editor-page-list").setFocus()
    for key, index in (("End", len(pages) - 1), ("Home", 0)):
        hand.keys(key)
        assert (hand.store.document.page_index, hand.store.document.pages) == (index, pages)


def test_a_message_stays_whole_when_the_editor_opens_under_it(hand):
    open_page(hand, guess_then_best_line())
    hand.type("theta1-field", "0.9")
    hand.keys("F4")
    message = hand.find("message")
    assert message.isVisible() and message.parentWidget().rect().contains(message.geometry())


def test_a_derivation_is_larger_on_a_page_that_stops_before_its_last_lines(hand):
    def lit_height(*lines):
        page = Draft("Derived", nine()).using(DERIVATION)
        for count in lines:
            page.set(derivation_lines=count).say("Next.")
        open_page(hand, page)
        image, lit = hand.find("derivation-panel").grab().toImage(), hand.store.theme.colours.highlight
        columns = range(0, image.width(), 7)
        return sum(
            any(image.pixelColor(x, y) == QColor(lit) for x in columns) for y in range(image.height() // 3)
        )

    assert lit_height(1, 6) > 1.15 * lit_height(1, 7) > 0


def test_a_glide_leaves_the_working_as_it_would_be_drawn_afresh(hand):
    page = Draft("Far", three()).using(DATA, WORKING).line(1, 0.5).say("Near.")
    open_page(hand, page.do(edits.move_point, 2, 3, 5.5).say("Far."))
    hand.keys("PgDown")
    hand.wait()
    glided = hand.find("working-panel").grab().toImage()
    hand.keys("PgUp")
    hand.store.edit_document(pages.forward)
    hand.settle()
    assert hand.find("working-panel").grab().toImage() == glided


def test_a_ghost_has_its_place_on_the_contours(hand):
    page = Draft("Ghost", nine()).using(CONTOUR).view(CONTOUR, -3, 3, -1, 2).say("None.")
    open_page(hand, page.ghost((2, 1.5)).say("One."))
    spot, paper = hand.pixel("contour", 2, 1.5), QColor(hand.store.theme.colours.paper)
    assert hand.window.grab().toImage().pixelColor(spot) != paper
    hand.keys("PgDown")
    assert hand.window.grab().toImage().pixelColor(spot) == paper


def test_no_try_is_called_j():
    labels = {Try(Theta(0, 0), number).label for number in range(MOST_TRIES)}
    assert len(labels) == MOST_TRIES and "J" not in labels


@pytest.mark.parametrize("title, is_projected", [("A small α", False), ("Check: one step", True)])
def test_a_question_that_the_class_answers_aloud_has_a_card_only_at_home(hand, title, is_projected):
    turn_to(hand, title)
    assert hand.find("answer-card").isVisible()
    hand.keys("F5")
    assert hand.find("answer-card").isVisible() == is_projected
    hand.keys("Escape")
    assert hand.find("answer-card").isVisible()
