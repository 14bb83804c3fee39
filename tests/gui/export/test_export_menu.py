"""Exporting from the window."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QLineEdit, QProgressDialog

from thetalab.lecture.document import Page, Stage
from thetalab.model.scene import PanelName
from thetalab_gui.export.gui_thread_iterator import GuiThreadIterator


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def start(hand, out):
    """Choose a command, and answer its file dialog if it has one."""
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)

    def choose(command, name, kind="", title=""):
        hand.choose(command)
        if isinstance(dialog := QApplication.activeModalWidget(), QInputDialog):
            QTest.keyClicks(dialog.findChild(QLineEdit), title)
            QTest.keyClick(dialog, Qt.Key.Key_Return)
        if dialog := QApplication.activeModalWidget():
            dialog.selectNameFilter(kind)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(out / name))
            dialog.accept()
        if not QApplication.activeModalWidget():
            hand.window.activateWindow()  # with no window manager, nothing else gives it back
        return out / name

    return choose


def answer(text):
    (button,) = (b for b in QApplication.activeModalWidget().buttons() if b.text().replace("&", "") == text)
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


@pytest.fixture
def export(start, window, qtbot):
    def finish(*answers):
        path = start(*answers)
        qtbot.waitUntil(lambda: bool(QApplication.activeWindow()))
        qtbot.waitUntil(
            lambda: not (window.worker.busy or window.findChildren(GuiThreadIterator)), timeout=60_000
        )
        return path

    return finish


def studios():
    return [each for each in QApplication.topLevelWidgets() if each.size() == QSize(960, 720)]


def test_the_view_and_a_panel_go_to_the_clipboard(hand):
    hand.keys("Ctrl+Shift+C")
    assert QApplication.clipboard().image().size() == QSize(2560, 1440)
    assert (
        hand.window.commands["copy-picture data"]
        in hand.window.panel_grid.panels[PanelName.DATA].menu.actions()
    )
    hand.choose("copy-picture data")
    assert QApplication.clipboard().image().size() == QSize(1920, 1440)
    QApplication.clipboard().clear()


def test_exporting_leaves_the_window_as_it_was(hand, export, monkeypatch):
    # On a slow machine the progress dialog would open, and off screen nothing reactivates the window.
    monkeypatch.setattr("thetalab_gui.state.worker._QUIET_MILLISECONDS", 600_000)

    def state():
        store, picture = hand.store, hand.window.panel_grid.panels[PanelName.CONTOUR].grab().toImage()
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


def test_a_completed_name_asks_before_it_replaces(window, export, out, qtbot):
    (out / "taken.csv").write_text("old")
    for choice in ("Cancel", "Replace"):
        export("export-points", "taken")
        assert QApplication.activeModalWidget().text() == "“taken.csv” already exists."
        assert (out / "taken.csv").read_text() == "old"
        answer(choice)
        qtbot.waitUntil(lambda: not window.worker.busy)
    assert (out / "taken.csv").read_text("utf-8") != "old"


@pytest.mark.parametrize(
    ("command", "name"),
    [("export-points", "a.csv"), ("export-picture", "a.png"), ("export-animation", "a.gif")],
)
def test_a_read_only_file_is_not_replaced(hand, export, out, qtbot, command, name):
    (out / name).write_text("old")
    (out / name).chmod(0o444)
    export(command, name.partition(".")[0])
    answer("Replace")
    qtbot.waitUntil(lambda: not hand.window.worker.busy)
    assert hand.message == f"Cannot write “{name}”: it is read-only."
    assert (out / name).read_text() == "old"


def test_the_dialog_opens_where_the_last_export_went(hand, export, out):
    export("export-points", "points.csv")
    hand.choose("export-picture")
    dialog = QApplication.activeModalWidget()
    assert [Path(each) for each in dialog.selectedFiles()] == [out / "view.png"]
    dialog.reject()
    assert len(list(out.iterdir())) == 1


def test_the_dialog_opens_beside_a_saved_lecture_and_under_its_name(hand, export, out):
    def offered():
        hand.choose("export-picture")
        dialog = QApplication.activeModalWidget()
        (path,) = dialog.selectedFiles()
        dialog.reject()
        return Path(path)

    hand.keys("Ctrl+M")
    export("save-as", "week 2.thetalab")
    assert offered() == out / "week 2 view.png"
    hand.choose("new")
    assert offered().name == "view.png"


def test_quitting_during_an_export_asks_and_enter_lets_it_finish(hand, start, qtbot):
    hand.keys("Right", "Right")
    path = start("export-animation data", "run.gif")
    assert not hand.window.close()
    question = QApplication.activeModalWidget()
    assert question.text() == "“run.gif” is still being exported."
    QTest.keyClick(question, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: not hand.window.worker.busy, timeout=60_000)
    assert path.exists() and hand.window.isVisible()
    assert hand.window.close()


def test_giving_up_an_export_still_asks_about_unsaved_work(hand, start, out):
    hand.click(hand.spot("data", 5, 1))
    start("export-animation data", "run.gif")
    hand.window.close()
    answer("Quit anyway")
    answer("Don’t save")
    assert not hand.window.isVisible() and not list(out.iterdir())


def test_steps_go_as_far_as_the_run_has_or_else_to_its_end(hand, export):
    def last_step():
        return np.loadtxt(
            export("export-steps", f"{hand.scene.step}.csv"), delimiter=",", skiprows=1, encoding="utf-8"
        )[-1, 0]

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
    qtbot.waitUntil(
        lambda: not (window.worker.busy or window.findChildren(GuiThreadIterator)), timeout=60_000
    )
    assert not list(out.iterdir()) and not studios()


def test_closing_the_window_does_not_wait_for_frames_that_will_never_come(hand, start, out):
    start("export-animation data", "run.gif")
    hand.window.worker.close()
    hand.settle()
    assert not list(out.iterdir()) and not studios()


def test_a_refusal_is_told(hand, export):
    export("export-animation", "x" * 253)  # too long a name, with its suffix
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


def test_a_lecture_is_printed_in_the_chosen_style_under_the_title_given(hand, export, pdf_pages):
    pages = (Page("A title", (Stage("Why?", hand.scene), Stage("Because.", hand.scene))),)
    hand.store.edit_document(lambda document: replace(document, pages=pages))
    (sheet,) = pdf_pages(export("export-worksheet", "w.pdf").read_bytes())
    assert sheet.startswith("Worksheet A title") and "Why?" in sheet and "Because." not in sheet
    cover, _, answer = pdf_pages(export("export-slides", "s.pdf", "", "Week 3").read_bytes())
    assert cover == "Week 3" and "Because." in answer and hand.message == "Exported “s.pdf”."
    hand.choose("pen")
    hand.drag(hand.within("data-panel", 0.3, 0.3), hand.within("data-panel", 0.6, 0.6))
    assert pdf_pages(export("export-handout", "h.pdf").read_bytes())[0].startswith("Handout Week 3")
    assert "pen strokes were left out" in hand.message
