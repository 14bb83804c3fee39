"""The pen, the eraser, the laser and the spotlight, through the real window."""

from functools import partial

import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtWidgets import QApplication

from fingers import ring, trace
from hand import RIGHT, Hand
from thetalab import saving
from thetalab.geometry.strokes import MOST_STROKES, Stroke
from thetalab.model import ink
from thetalab.model.scene import PanelName
from thetalab_gui.drawing.ink import InkLayer, pen_colour
from thetalab_gui.export.offscreen import OffscreenRenderer, PictureRequest
from thetalab_gui.panels.panel_grid import PanelGrid
from thetalab_gui.pointing.attach import attach_pointing
from thetalab_gui.state.store_view import StoreView


@pytest.fixture(autouse=True)
def four_points(hand):
    hand.load([1, 2, 3, 4], [1, 3, 2, 6])


def colour_at(window, at):
    return window.grab().toImage().pixelColor(at)


def is_inked(hand, at, window=None):
    image = (window or hand.window).grab().toImage()
    near = (at + QPoint(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1))
    return any(image.pixelColor(each).name() == pen_colour(hand.store.theme) for each in near)


def underline(hand, y=4):
    trace(hand, [hand.spot("data", x, y) for x in (2, 2.3, 2.6, 3)])


def test_a_stroke_is_one_undo_entry_and_changes_nothing_else(hand):
    before = hand.scene
    hand.keys("P")
    trace(hand, ring(hand.spot("data", 2, 3), 8))
    first = hand.scene
    underline(hand)
    assert hand.scene.differs_only_in("ink", before)
    assert "2 pen strokes" in hand.described("data")
    hand.check_painted()
    hand.keys("Ctrl+Z")
    assert hand.scene == first
    assert not is_inked(hand, hand.spot("data", 2.5, 4))
    hand.keys("Ctrl+Z")
    assert hand.scene == before


def test_ink_stays_with_the_data_under_zoom_and_at_another_size(hand):
    hand.keys("P")
    underline(hand)
    first = hand.spot("data", 2.9, 4)
    hand.wheel(hand.spot("data", 2, 3), 2)
    hand.window.resize(1000, 600)
    hand.settle()
    assert is_inked(hand, hand.spot("data", 2.9, 4))
    assert not is_inked(hand, first)


def test_ink_on_the_history_stays_with_its_cost_on_a_logarithmic_axis(hand):
    hand.keys("P")
    trace(hand, [hand.spot("history", step, 2) for step in (1, 2, 3)])
    hand.keys("P")
    hand.choose("log-cost")
    assert is_inked(hand, hand.spot("history", 2, 0.30103))


def test_ink_on_the_contours_hides_while_theta_means_something_else(hand):
    hand.keys("P")
    trace(hand, ring(hand.within("contour-panel")))
    hand.choose("scale")
    assert "pen stroke" not in hand.described("contour")
    hand.choose("scale")
    assert "1 pen stroke" in hand.described("contour")


@pytest.mark.parametrize("name", ["bowl", "working"])
def test_ink_on_a_panel_with_no_axes_stays_with_its_box(hand, name):
    def in_body(across, down):
        panel = hand.find(f"{name}-panel")
        offset = QPoint(round(across * panel.body.width()), round(down * panel.body.height()))
        return panel.mapTo(hand.window, panel.body.topLeft().toPoint() + offset)

    hand.choose("layout All")
    hand.keys("P")
    trace(hand, [in_body(0.3, down) for down in (0.3, 0.5, 0.8)])
    hand.choose(f"enlarge {name}")
    assert is_inked(hand, in_body(0.3, 0.6))


def test_a_line_across_two_panels_is_one_entry_and_shows_on_both(hand):
    start = hand.within("data-panel", 0.8, 0.3)
    hand.keys("P")
    trace(hand, [start + QPoint(20 * n, 0) for n in range(15)])
    assert [each.surface for each in hand.scene.ink.strokes] == ["data", "cost-curve"]
    assert is_inked(hand, start + QPoint(10, 0))
    assert is_inked(hand, start + QPoint(270, 0))
    hand.keys("Ctrl+Z")
    assert not hand.scene.ink


def test_the_line_shows_while_it_is_drawn_and_is_finished_by_a_change_of_tool(hand):
    hand.keys("P")
    hand.press(hand.spot("data", 2, 4))
    hand.move(hand.spot("data", 3, 4))
    assert is_inked(hand, hand.spot("data", 2.5, 4))
    hand.check_painted()
    hand.keys("Esc")
    hand.release(hand.spot("data", 3, 4))
    assert len(hand.scene.ink.strokes) == 1
    assert len(hand.scene.points) == 4


def test_the_eraser_removes_what_it_crosses_however_quickly_as_one_entry(hand):
    hand.keys("P")
    for y in (2, 3, 5.5):
        underline(hand, y)
    drawn = hand.scene
    hand.keys("Shift+P")
    trace(hand, [hand.spot("data", 2.5, 1), hand.spot("data", 2.5, 4)])
    assert hand.scene.ink.strokes == drawn.ink.strokes[2:]
    hand.check_painted()
    hand.keys("Ctrl+Z")
    assert hand.scene == drawn


@pytest.mark.parametrize("key", ["Shift+L", "Shift+S"])
def test_pointing_never_edits(hand, key):
    before = hand.store.document
    hand.keys(key)
    hand.click(hand.spot("data", 1.5, 5))
    hand.click(hand.spot("data", 2, 3), RIGHT)
    hand.drag(hand.spot("data", 2, 3), hand.within("contour-panel"))
    hand.click("contour-panel")
    hand.check_painted()
    assert hand.store.document is before


def test_the_spotlight_dims_all_but_its_circle(hand):
    here, there = hand.spot("data", 1.7, 4.6), hand.within("history-panel", 0.8, 0.3)
    hand.keys("Shift+S")
    hand.move(here)
    assert colour_at(hand.window, here).lightness() > 220
    assert colour_at(hand.window, there).lightness() < 110


def test_a_second_view_of_another_size_mirrors_the_laser_and_the_unfinished_line(hand, qtbot):
    other = PanelGrid(view := StoreView(hand.store, hand.window))
    attach_pointing(view, other)
    qtbot.addWidget(other)
    other.resize(900, 700)
    other.move(2000, 0)
    other.show()
    plot = other.panels[PanelName.DATA]

    def mirrored(x, y):
        return plot.mapTo(other, plot.mapping.at(x, y).toPoint())

    hand.choose("laser")
    hand.move(hand.spot("data", 1.5, 5))
    dot = colour_at(other, mirrored(1.5, 5) + QPoint(6, 0))
    assert dot.red() > 240 > 80 > dot.green()
    hand.choose("pen")
    hand.press(hand.spot("data", 2, 4))
    hand.move(hand.spot("data", 3, 4))
    assert is_inked(hand, mirrored(2.5, 4), other)
    hand.release(hand.spot("data", 3, 4))


def test_escape_puts_the_tool_down_before_it_ends_the_presentation(hand):
    hand.keys("F5", "Shift+L")
    hand.move(hand.within("data-panel"))
    hand.keys("Esc")
    assert hand.store.pointing.tool is None
    assert hand.window.presenter.presenting
    hand.keys("Esc")
    assert not hand.window.presenter.presenting
    assert QApplication.overrideCursor() is None


def test_ink_on_a_page_and_its_text_is_kept_by_a_button_and_saved(hand):
    hand.keys("Ctrl+Z", "F2", "PgDown", "P")
    written, start = hand.store.document.stage.scene, hand.within("page-title", 0.1, 0.8)
    trace(hand, [start, start + QPoint(80, 0)])
    hand.keys("Esc")
    assert hand.store.document.stage.scene == written
    hand.click("tool-bar-keep-ink")
    assert not hand.find("tool-bar").isVisible()
    assert not hand.store.editing.is_open
    hand.keys("PgUp")
    assert not is_inked(hand, start + QPoint(40, 0))
    hand.keys("PgDown")
    assert is_inked(hand, start + QPoint(40, 0))
    assert saving.loads(saving.dumps(hand.store.document)).pages == hand.store.document.pages


def test_ink_is_exported_at_its_place_in_the_data(hand):
    hand.keys("P")
    underline(hand)
    with OffscreenRenderer(PictureRequest(hand.scene, PanelName.DATA)) as renderer:
        image, plot = renderer.image(QSize(960, 720)), renderer._grid.panels[PanelName.DATA]
        at = plot.mapTo(plot.window(), plot.mapping.at(2.5, 4).toPoint())
    assert pen_colour(hand.store.theme) in {image.pixelColor(at + QPoint(0, y)).name() for y in (-1, 0, 1)}


def test_at_the_limit_a_stroke_is_refused_and_none_is_lost(hand):
    dots = tuple(Stroke("data", "x, y", (1.0, n / 1000)) for n in range(MOST_STROKES))
    hand.store.edit(partial(ink.draw, strokes=dots))
    hand.keys("P")
    underline(hand)
    assert hand.scene.ink.strokes == dots
    assert "Erase some" in hand.message


def test_no_two_commands_share_a_tool_key(hand):
    keys = [key.toString() for action in hand.window.commands.values() for key in action.shortcuts()]
    assert [keys.count(key) for key in ("P", "Shift+P", "Shift+L", "Shift+S", "Shift+E")] == [1] * 5


def test_a_line_on_the_class_screen_survives_that_screen_going(hand):
    hand.keys("Ctrl+F5")
    hand.choose("pen")
    board = Hand(hand.window.presenter.class_window)
    board.press(board.spot("data", 2, 4))
    board.move(board.spot("data", 3, 4))
    hand.window.presenter.leave()
    hand.release(QPoint(1, 1))
    (stroke,) = hand.scene.ink.strokes
    assert stroke.xy == pytest.approx((2, 4, 3, 4), abs=0.05)
    assert QApplication.overrideCursor() is None


def test_the_bar_does_not_repeat_the_tools_of_the_console(hand):
    hand.keys("P")
    underline(hand)
    assert hand.find("tool-bar-pen").isVisible()
    hand.keys("Ctrl+F5")
    assert not hand.find("tool-bar-pen").isVisible()
    assert hand.find("tool-bar-erase-ink").isVisible()
    hand.window.presenter.leave()


def test_ink_under_the_headers_buttons_follows_a_zoom(hand):
    hand.keys("P")
    trace(hand, [hand.within("data-fit"), hand.within("data-options")])
    hand.wheel(hand.within("data-panel"), -3)
    hand.check_painted()


def test_a_large_drawing_follows_a_zoom_and_is_then_painted_sharply(hand, qtbot):
    line = Stroke("data", "x, y", tuple(value for n in range(1500) for value in (2 + n / 1500, 4.0)))
    hand.store.edit(partial(ink.draw, strokes=(line,)))
    hand.settle()
    panel, before = hand.find("data-panel"), hand.spot("data", 2.9, 4)
    for _ in range(2):
        hand.wheel(hand.spot("data", 2, 3), 1)
    assert is_inked(hand, hand.spot("data", 2.9, 4)) and not is_inked(hand, before)
    qtbot.wait(300)
    rested = panel.grab().toImage()
    panel.ink = InkLayer()
    panel.ink.strokes = (line,)
    assert panel.grab().toImage() == rested
