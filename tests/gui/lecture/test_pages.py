"""Pages in the window: marked-up notes, layouts, reveals that lead the eye, and the class's own runs."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QLabel

from saved_format import FIXTURES
from thetalab import saving
from thetalab.examples import nine, three
from thetalab.lecture import markup, notes, pages, what_if
from thetalab.lecture.document import Document, PageLayout
from thetalab.model import comparisons, edits
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.bowl import Theta
from thetalab_gui.drawing import latex_outlines
from thetalab_gui.drawing.marked_text import MarkedText, typesetting_problem
from thetalab_gui.style.theme import Theme
from thetalab_resources.script.draft import CONTOUR, COST, DATA, HISTORY, STEPS, THETA, WORKING, Draft


def open_pages(hand, *drafts):
    written = tuple(each.page for each in drafts)
    hand.store.edit_document(lambda _: Document(written[0].stages[0].scene, written))
    hand.settle()


def words(hand):
    return hand.text("page-question"), hand.text("page-note")


def places(hand):
    shown = [each for each in hand.window.panel_grid.panels.values() if each.isVisible()]
    return {each.name: (each.mapTo(hand.window, QPoint()), each.size()) for each in shown}


def pixels_of(widget, colour, box):
    image = widget.grab(box).toImage()
    spots = ((x, y) for x in range(0, image.width(), 2) for y in range(0, image.height(), 2))
    return sum(image.pixelColor(*spot).name() == colour for spot in spots)


def descent():
    page = Draft("Down", nine()).using(DATA, CONTOUR).line(4, -0.5).say("Look. Where will it end?")
    return page.run_to_end().say("At J = {{J}}.", picked=2, private="Wait for the run.")


def test_the_question_stays_and_the_answer_joins_it_when_the_run_has_finished(hand):
    open_pages(hand, descent())
    assert words(hand) == ("", "Look. Where will it end?")
    hand.keys("PgDown")
    hand.wait(1)
    assert hand.scene.step and words(hand) == ("Where will it end?", "")
    hand.wait()
    assert words(hand) == ("Where will it end?", "At J = 0.3865.")
    assert hand.find("page-question").geometry().bottom() < hand.find("page-note").y()
    assert hand.store.selected == 2
    assert not any("Wait for" in each.text() for each in hand.window.findChildren(QLabel))
    hand.check_painted()


def test_a_paused_run_holds_its_answer_back_until_a_click_finishes_it(hand):
    open_pages(hand, descent(), descent())
    hand.keys("PgDown")
    hand.wait(1)
    hand.keys("Space")
    assert not hand.window.player.busy and hand.text("page-note") == ""
    hand.keys("PgDown")
    assert (hand.store.document.page_index, hand.text("page-note")) == (0, "At J = 0.3865.")


def moving():
    page = Draft("Move", three()).using(DATA, THETA).line(0, 1).say("Why?")
    return page.ghost().line(2, 0).do(edits.move_point, 1, 2, 3).say("So.")


@pytest.mark.parametrize("key", ["PgDown", None])
def test_a_line_and_a_point_glide_and_a_click_cuts_that_short(hand, key):
    open_pages(hand, moving())
    before = hand.store.document
    hand.keys("PgDown")
    hand.wait(0.2)
    assert 0 < hand.frame.line.theta0 < 2 and 2 < hand.scene.points[1][1] < 3
    assert hand.text("page-note") == ""
    hand.keys(key) if key else hand.wait()
    assert (hand.scene, hand.text("page-note")) == (hand.store.document.stage.scene, "So.")
    hand.keys("Ctrl+Z")
    assert hand.store.document == before


def test_what_the_class_does_in_mid_glide_is_kept_and_the_rest_arrives(hand):
    open_pages(hand, moving())
    hand.keys("PgDown")
    hand.wait(0.2)
    hand.click(hand.spot("data", 0.5, 3))
    hand.wait()
    assert (len(hand.scene.points), hand.scene.points[1], hand.frame.line) == (4, (2, 3), (2, 0))


def test_a_live_value_follows_a_what_if_in_either_notation(hand):
    open_pages(hand, Draft("Live", three()).line(0, 0.5).say(r"**θ₁** is {{θ1}}, so $J(\theta_1) = {{J}}$."))
    assert hand.text("page-note") == "θ₁ is 0.5, so J(θ₁) = 0.5833."
    hand.type("theta1-field", "0")
    hand.store.edit(edits.toggle_notation)
    assert hand.text("page-note") == "w is 0, so J(w) = 2.333."


def test_a_page_of_text_alone_grows_a_line_at_a_time_and_has_no_panels(hand):
    open_pages(hand, Draft("Words", three()).alone().lines("One.", "$$x = 1$$", "- Three."), descent())
    hand.keys("PgDown")
    top = hand.find("page-note").y()
    hand.keys("PgDown", "Space")
    assert words(hand) == ("One.\nx = 1", "• Three.") and hand.find("page-note").y() > top
    assert not places(hand) and not hand.find("line-readout").isVisible() and not hand.scene.step
    hand.keys("PgDown")
    assert places(hand) and hand.find("line-readout").isVisible()


def test_panels_hold_their_places_as_panels_controls_and_runs_come_and_go(hand):
    page = Draft("Steady", nine()).beside().using(CONTOUR).say("One?")
    page.using(CONTOUR, WORKING, THETA).say("Two, at length. " * 9)
    open_pages(hand, page.do(comparisons.compare_alphas).using(CONTOUR, HISTORY, STEPS, COST).say("Three."))
    seen = []
    for _ in range(3):
        seen.append(places(hand))
        hand.keys("PgDown")
    assert seen[0][CONTOUR] == seen[1][CONTOUR] == seen[2][CONTOUR] and seen[1][WORKING] == seen[2][HISTORY]
    assert hand.find("page-note").geometry().right() < seen[0][CONTOUR][0].x()


def test_on_every_built_in_page_the_panels_hold_still_and_the_formulas_can_be_set(hand):
    hand.keys("F2")
    hand.window.appearance.present(True)
    for index, page in enumerate(hand.store.document.pages):
        first = {}
        for number, stage in enumerate(page.stages):
            hand.store.edit_document(lambda document, at=(index, number): pages.go_to(document, *at))
            hand.settle()
            for name, place in places(hand).items():
                assert stage.scene.enlarged or first.setdefault(name, place) == place, page.title
            for span in notes.spans_of(notes.filled(notes.written(stage), hand.frame)):
                assert not typesetting_problem(span, hand.store.theme)
        if any(stage.scene.step for stage in page.stages) and page.layout is not PageLayout.ALONE:
            assert what_if.may_run(pages.go_to(hand.store.document, index)), page.title


def test_the_class_runs_its_own_start_and_alpha_and_the_kept_paths_stay(hand):
    page = Draft("Starts", nine()).do(comparisons.scatter_starts).using(CONTOUR)
    open_pages(hand, page.run_to_end().say("All alike."))
    ends = [each.step for each in hand.frame.kept]
    hand.click(hand.within("contour-panel", 0.3, 0.3))
    assert hand.frame.step == 0 and [each.step for each in hand.frame.kept] == ends
    hand.click("what-if-button")
    hand.type("alpha-field", "0.05")
    hand.keys("Space")
    hand.wait(1)
    assert hand.frame.trace.alpha == 0.05 and 0 < hand.frame.step < min(ends)
    assert [each.step for each in hand.frame.kept] == ends
    hand.keys("0")
    assert hand.scene == hand.store.document.stage.scene


def test_space_runs_a_descent_page_that_shows_no_controls(hand):
    open_pages(hand, descent())
    hand.keys("Space")
    assert hand.scene.step


def test_a_highlight_lights_the_term_of_the_sum_and_a_ghost_is_drawn(hand):
    open_pages(
        hand, Draft("Lit", three()).using(DATA, WORKING).line(0, 0.5).say("One.").say("Two.", picked=1)
    )
    panel, yellow = hand.find("working-panel"), hand.store.theme.colours.highlight
    assert not pixels_of(panel, yellow, panel.rect())
    hand.keys("PgDown")
    formulas = QRect(0, 0, panel.width(), round(panel.table.area.top()))
    assert pixels_of(panel, yellow, panel.rect()) > pixels_of(panel, yellow, formulas) > 0
    spot = hand.pixel("data", 1.5, 2.6)
    before = hand.window.grab().toImage().pixelColor(spot)
    hand.store.edit(lambda scene: replace(scene, ghosts=(Theta(2.6, 0.0),)))
    assert hand.window.grab().toImage().pixelColor(spot) != before


def test_a_version_1_note_has_no_markup():
    stages = [s for page in saving.load(FIXTURES / "version-1.thetalab").pages for s in page.stages]
    assert stages and all(stage.plain for stage in stages)


def test_formulas_are_set_before_their_page_is_reached(hand, qtbot):
    later = Draft("Later", three()).alone().lines(r"$$q = \frac{71}{m}$$", r"$$= q_7$$", r"Is $q_9 = {{J}}$?")
    working = Draft("Step", nine()).using(WORKING).show(Option.NEXT_STEP).say("Next.")
    open_pages(hand, descent(), later, working)
    qtbot.waitUntil(lambda: not hand.window.findChild(QTimer, "formula-preloader").isActive())
    before = latex_outlines._svg.cache_info().misses
    hand.keys(*["PgDown"] * 5)
    assert hand.text("page-note") == "Is q₉ = 2.333?"
    hand.keys("PgDown")
    assert hand.find("working-panel").isVisible()
    assert latex_outlines._svg.cache_info().misses == before


@pytest.mark.parametrize("width", [60, 300])
def test_marked_text_stays_within_its_width(app, width):
    note = r"- Some **words** and $\frac{1}{2m}\sum_{i=1}^m (h(x) - y)^2$ " + "z" * 50 + "\n\nAnd $\\nope$?"
    text = MarkedText(notes.filled(markup.parse(note).paragraphs, Frame(moving().scene)), width, 16, Theme())
    image = QImage(width + 50, round(text.height) + 50, QImage.Format.Format_RGB32)
    image.fill(0xFFFFFF)
    blank = image.copy()
    with QPainter(image) as painter:
        text.paint(painter, QPointF())
    assert image != blank
    for outside in QRect(width + 1, 0, 49, image.height()), QRect(0, image.height() - 49, width, 49):
        assert image.copy(outside) == blank.copy(outside)
