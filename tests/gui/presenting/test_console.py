"""The console and the class's window, and screens that come and go."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest
import shiboken6
from PySide6.QtCore import QPoint, QSettings
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QLabel

from desk import Desk
from thetalab.lecture.document import Document, Page, Stage
from thetalab_gui.style.theme import DARK, LIGHT


@pytest.fixture
def desk(hand, monkeypatch):
    """A lecture that shows no controls, presented on two screens."""
    scene = replace(hand.scene, controls=frozenset())
    first = Page("One", (Stage("Why?", scene, private_note="<b>Wait</b>"), Stage("Because.", scene)))
    hand.store.edit_document(lambda _: Document(scene, (first, Page("Two", (Stage("Later.", scene),)))))
    desk = Desk(hand, monkeypatch)
    desk.plug(True)
    hand.keys("F5")
    yield desk
    hand.window.presenter.leave()


def test_the_class_sees_each_frame_of_a_drag_on_the_console_and_can_drag_too(hand, desk):
    assert desk.shown_on == {"presenter-console": "laptop", "class-view": "projector"}
    for mover, watcher in ((hand, desk.class_hand), (desk.class_hand, hand)):
        before, start = hand.scene.points, mover.spot("data", *hand.scene.points[4])
        mover.press(start)
        mover.move(start + QPoint(0, 20))
        assert watcher.find("data-panel").frame.scene.points == hand.scene.points != before
        assert watcher.text("line-readout") == mover.text("line-readout")
        mover.release(start + QPoint(0, 20))
        watcher.check_sane()


def test_only_the_console_has_every_control_and_the_private_note(hand, desk):
    hand.type("theta1-field", "0.25")
    assert hand.frame.line[1] == 0.25 and not hand.scene.controls
    assert hand.find("scrubber").isVisible()
    assert not any(desk.class_hand.find(name).isVisible() for name in ("theta1-field", "scrubber"))
    assert hand.find("console-note").toPlainText() == "<b>Wait</b>"
    assert not any("Wait" in each.text() for each in desk.class_hand.window.findChildren(QLabel))
    hand.choose("all-controls")
    assert desk.class_hand.find("theta1-field").isVisible()


@pytest.mark.parametrize("sentences", [1, 5, 10, 200])
def test_a_private_note_shows_whole_or_else_scrolls_by_whole_lines(hand, desk, sentences):
    size, note = hand.window.size(), "Ask the back row first. " * sentences
    page = Page("One", (Stage("", hand.scene, private_note=note),))
    hand.store.edit_document(lambda document: replace(document, pages=(page,)))
    hand.settle()
    box, pages = hand.find("console-note"), hand.find("page-list")
    line = box.document().firstBlock().layout().lineAt(0).height()
    assert (box.viewport().height() - 2 * box.document().documentMargin()) % line <= 2
    assert box.verticalScrollBar().isVisible() == (sentences == 200)
    assert box.geometry().bottom() < pages.y() and pages.geometry().bottom() < hand.find("console-keys").y()
    assert hand.window.size() == size


def test_the_console_shows_what_comes_next(hand, desk, qtbot):
    picture = hand.find("console-next")
    qtbot.waitUntil(lambda: not picture.picture.isNull())
    first = picture.picture.toImage()
    assert hand.text("console-next-title") == "Next: reveal 1 of 1"
    desk.class_hand.window.activateWindow()
    hand.settle()
    desk.class_hand.keys("Right")
    assert hand.text("console-next-title") == "Next: page 2, Two"
    qtbot.waitUntil(lambda: picture.picture.toImage() != first)
    pages = hand.find("page-list")
    row = pages.visualRect(pages.model().index(1, 0))
    hand.click(pages.viewport().mapTo(hand.window, row.topLeft() + QPoint(5, 5)))
    assert desk.class_hand.text("page-title") == "Two"
    qtbot.waitUntil(lambda: picture.picture.isNull())


def test_each_window_has_its_own_theme_and_size_of_text(hand, desk):
    seen, console = desk.class_hand, hand.store.theme
    size = seen.store.theme.scale
    hand.choose("class-dark")
    hand.choose("class-smaller")
    assert hand.store.theme == console and seen.store.theme.scale < size
    grounds = [each.window.palette().color(QPalette.ColorRole.Window).name() for each in (hand, seen)]
    assert grounds == [LIGHT.window, DARK.window]


def test_the_laser_is_mirrored_from_the_console(hand, desk):
    before, scene = desk.class_hand.window.grab().toImage(), hand.scene
    hand.click("console-laser-button")
    hand.move(hand.within("data-panel", 0.3, 0.3))
    assert desk.class_hand.window.grab().toImage() != before and hand.scene == scene
    hand.click("console-laser-button")


def test_a_swap_is_remembered(hand, desk):
    hand.keys("F7", "Esc")
    desk.shown_on.clear()
    hand.keys("F5")
    assert desk.shown_on == {"presenter-console": "projector", "class-view": "laptop"}


def test_pulling_the_projector_out_and_back_loses_nothing(hand, desk):
    hand.type("theta1-field", "0.25")
    hand.keys("B")
    document = hand.store.document
    desk.plug(False)
    assert hand.window.presenter.class_window is None and hand.store.theme.presenting
    assert hand.find("blank").isVisible()
    desk.plug(True)
    assert desk.class_hand.find("blank").isVisible() and not hand.find("blank").isVisible()
    assert hand.store.document == document and hand.store.undo_stack.can_undo


def test_the_teacher_works_on_behind_a_blank_screen(hand, desk):
    hand.keys("B", "Right")
    assert hand.store.document.stage_index == 1 and desk.class_hand.find("blank").isVisible()
    hand.keys("B")
    assert not desk.class_hand.find("blank").isVisible()


def test_a_free_scene_can_be_shared_in_an_ordinary_window(hand, monkeypatch):
    desk = Desk(hand, monkeypatch)
    hand.keys("Ctrl+F5")
    seen = desk.class_hand
    assert seen.window.isVisible() and not seen.window.isFullScreen() and not hand.window.isFullScreen()
    assert hand.window.toolbar.isVisible() and not hand.find("console-column").isVisible()
    hand.keys("Right", "F3")
    assert seen.find("data-panel").frame.step == 1 and seen.find("formulas").isVisible()
    seen.window.close()
    assert not hand.window.presenter.presenting and hand.window.isVisible()


def test_quitting_while_presenting_saves_the_usual_size(hand, monkeypatch):
    Desk(hand, monkeypatch)
    hand.window.setGeometry(0, 30, 800, 500)
    hand.keys("F5")
    hand.window.close()
    hand.window.resize(900, 600)
    hand.window.restoreGeometry(QSettings().value("geometry"))
    assert hand.window.height() == 500


_ON_QTS_OWN_SCREENS = """
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from thetalab_gui.startup import application
from thetalab_gui.window.main_window import Window
import os, sys
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, ".")
app = QApplication([])
application.prepare(app)
window = Window()
window.show()
for command in ("present", "swap-screens"):
    window.commands[command].trigger()
    app.processEvents()
    for each in (window, window.presenter.class_window):
        print(each.screen().name(), each.width(), flush=True)
window.worker.close()
os._exit(0)
"""


def test_each_window_fills_its_own_screen_and_a_mirror_is_not_one(tmp_path):
    layout = [("laptop", 0, 1366), ("projector", 1366, 1280), ("mirror", 0, 1366)]
    screens = [{"name": name, "x": x, "y": 0, "width": width, "height": 720} for name, x, width in layout]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "DBUS_SESSION_BUS_ADDRESS": "",
    }
    command = [sys.executable, "-c", _ON_QTS_OWN_SCREENS]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["laptop 1366", "projector 1280", "projector 1280", "laptop 1366"]


def test_a_deleted_window_is_not_taken_for_a_change_of_screens(hand, qtbot):
    """PySide drops its QScreen along with the widget that last asked for it."""
    presenter, switches = hand.window.presenter, []
    hand.keys("F5")
    presenter.switched.connect(lambda: switches.append(presenter.presenting))
    shiboken6.invalidate(QApplication.primaryScreen())
    QApplication.instance().screenAdded.emit(QApplication.primaryScreen())
    qtbot.wait(450)
    presenter.leave()
    assert switches == [False]
