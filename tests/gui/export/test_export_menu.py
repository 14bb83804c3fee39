"""Exporting from the window."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QProgressDialog

from thetalab.document import Page, Stage
from thetalab.scene import Panel
from thetalab_gui.export.relay import Relay


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def start(hand, out, monkeypatch):
    """Choose a command, and answer its file dialog."""

    def choose(command, name, kind=""):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (name and str(out / name), kind))
        hand.choose(command)
        return out / name

    return choose


@pytest.fixture
def export(start, window, qtbot):
    def finish(*answers):
        path = start(*answers)
        qtbot.waitUntil(lambda: not (window.worker.busy or window.findChildren(Relay)), timeout=60_000)
        return path

    return finish


def studios():
    return [each for each in QApplication.topLevelWidgets() if each.size() == QSize(960, 720)]


def test_the_view_and_a_panel_go_to_the_clipboard(hand):
    hand.keys("Ctrl+Shift+C")
    assert QApplication.clipboard().image().size() == QSize(2560, 1440)
    assert hand.window.commands["copy-picture data"] in hand.window.stage.panels[Panel.DATA].menu.actions()
    hand.choose("copy-picture data")
    assert QApplication.clipboard().image().size() == QSize(1920, 1440)
    QApplication.clipboard().clear()


def test_exporting_leaves_the_window_as_it_was(hand, export):
    def state():
        store, picture = hand.store, hand.window.stage.panels[Panel.CONTOUR].grab().toImage()
        return store.document, store.theme, QApplication.font(), QApplication.activeWindow(), picture

    hand.keys("Right", "Right")
    before = state()
    assert ">Bowl<" in export("export-picture bowl", "bowl.svg").read_text("utf-8")
    assert "bowl.svg" in hand.message
    export("export-animation data", "data.gif")
    assert state() == before and not studios()
    hand.keys("Ctrl+Z")
    assert hand.scene.step < 2


def test_the_kind_chosen_in_the_dialog_completes_the_name(export, out):
    export("export-picture", "alpha 0.5", "PDF document (*.pdf)")
    assert (out / "alpha 0.5.pdf").read_bytes().startswith(b"%PDF")


def test_a_completed_name_asks_before_it_replaces(export, out, monkeypatch):
    (out / "taken.csv").write_text("old")
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.No)
    export("export-points", "taken")
    assert (out / "taken.csv").read_text() == "old"


def test_the_dialog_opens_where_the_last_export_went(hand, export, out, monkeypatch):
    export("export-points", "points.csv")
    offered = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *asked: offered.append(asked[2]) or ("", ""))
    hand.keys("Ctrl+E")
    assert [Path(each) for each in offered] == [out / "view.png"]
    assert len(list(out.iterdir())) == 1


def test_steps_go_as_far_as_the_run_has_or_else_to_its_end(hand, export):
    def last_step():
        return np.loadtxt(export("export-steps", "s.csv"), delimiter=",", skiprows=1, encoding="utf-8")[-1, 0]

    assert last_step() == hand.frame.end > 100
    hand.keys("Right", "Right", "Right")
    assert last_step() == 3


def test_an_animation_is_of_the_scene_as_it_was_asked_for(hand, start, qtbot):
    hand.keys(*["Right"] * 5)
    path = start("export-animation", "run.gif")
    hand.choose("clear")
    assert not hand.scene.points and not path.exists()
    qtbot.waitUntil(lambda: not hand.window.worker.busy, timeout=60_000)
    with Image.open(path) as image:
        assert (image.n_frames, image.size) == (6, (1280, 720))


def test_cancel_stops_an_animation_and_leaves_nothing(window, start, out, qtbot):
    start("export-animation data", "run.gif")
    dialog = window.findChild(QProgressDialog)
    watcher = QTimer(interval=0)
    watcher.timeout.connect(lambda: dialog.value() > 50 and (watcher.stop(), dialog.canceled.emit()))
    watcher.start()
    qtbot.waitUntil(lambda: not (window.worker.busy or window.findChildren(Relay)), timeout=60_000)
    assert not list(out.iterdir()) and not studios()


def test_closing_the_window_does_not_wait_for_frames_that_will_never_come(hand, start, out):
    start("export-animation data", "run.gif")
    hand.window.worker.close()
    hand.settle()
    assert not list(out.iterdir()) and not studios()


def test_a_refusal_is_told(hand, export):
    export("export-animation", "nowhere/run.gif")
    assert "Cannot write" in hand.message
    hand.choose("clear")
    assert not export("export-working", "working.csv").exists()
    assert "no points" in hand.message


def test_a_handout_needs_a_lecture_and_is_always_light(hand, export, tool):
    assert not hand.window.commands["export-handout"].isEnabled()
    pages = (Page("A title", (Stage("A note.", hand.scene),)),)
    hand.store.edit_document(lambda document: replace(document, pages=pages))
    hand.choose("dark")
    grey = tool(export("export-handout", "h.pdf").read_bytes(), "pdftoppm", "-r", "30", "-gray", "-")
    assert 240 < np.frombuffer(grey, np.uint8).mean() < 254.5
