"""Unsaved work is offered back after a kill, and never while its window is alive."""

import os
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QTimer

from thetalab import saving
from thetalab.lecture import pages
from thetalab.model import edits
from thetalab_gui.files import autosave

ANOTHER_WINDOW = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from thetalab.model import edits
from thetalab_gui.files import autosave, recovery_folder
from thetalab_gui.window.main_window import Window
recovery_folder._root, autosave.DELAY_MILLISECONDS = lambda: Path(sys.argv[1]), 10
application = QApplication([])
window = Window()
window.files.start()
window.store.edit(lambda scene: edits.add_point(scene, float(sys.argv[2]), 1))
application.exec()
"""


@pytest.fixture
def copies(recovery_folder):
    return lambda: list(recovery_folder.glob("*/*.thetalab"))


@pytest.fixture
def other_window(recovery_folder, copies, qtbot):
    @contextmanager
    def other_window(x):
        """A process with a point placed at that x. It is killed at the end of the block."""
        count = len(copies())
        command = [sys.executable, "-c", ANOTHER_WINDOW, recovery_folder, str(x)]
        with subprocess.Popen(
            command, env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        ) as process:
            try:
                qtbot.waitUntil(lambda: len(copies()) > count, timeout=60_000)
                yield
            finally:
                process.kill()

    return other_window


def test_two_killed_windows_are_each_offered_back_but_not_while_alive(launch, other_window, copies, tmp_path):
    with other_window(11), other_window(12):
        assert launch().dialog is None
    clerk, found = launch(), set()
    assert clerk.question == "Recover “Untitled”?"
    clerk.answer("Later")
    for more in (True, False):
        clerk.choose("recover")
        clerk.answer("Recover")
        assert ("More is waiting" in clerk.message) == more
        clerk.keys("Ctrl+Z")  # must not undo the recovery, which would drop the only copy
        assert clerk.window.isWindowModified()
        found.add(clerk.scene.points[9])
        clerk.save_as(tmp_path / f"{more}.thetalab")
        clerk.until(lambda more=more: len(copies()) == more)
    assert found == {(11, 1), (12, 1)}
    clerk.choose("recover")
    assert clerk.message == "There is nothing to recover."


def test_a_damaged_copy_is_refused_and_can_be_discarded(launch, recovery_folder):
    (recovery_folder / "old").mkdir(parents=True)
    (recovery_folder / "old" / "Week 3.thetalab").write_text("{")
    clerk = launch()
    assert clerk.question == "Recover “Week 3”?"
    clerk.answer("Recover")
    assert "damaged" in clerk.message
    clerk.choose("recover")
    clerk.answer("Discard")
    assert not list(recovery_folder.iterdir())


def test_the_copy_follows_the_work_and_no_timer_is_left_running(clerk, copies):
    for _ in range(2):
        clerk.place_point()
        clerk.until(lambda: [saving.load(each) for each in copies()] == [clerk.store.document])
    clerk.until(lambda: not any(timer.isActive() for timer in clerk.window.findChildren(QTimer)))
    clerk.keys("Ctrl+Z", "Ctrl+Z")
    clerk.until(lambda: not copies())


def test_work_that_was_given_up_is_not_offered_again(clerk, copies, recovery_folder):
    clerk.place_point()
    clerk.until(lambda: bool(copies()))
    clerk.keys("Ctrl+Q")
    clerk.answer("Don’t save")
    assert not clerk.window.isVisible()
    assert not list(recovery_folder.iterdir())


def test_the_user_learns_when_no_copy_can_be_kept(clerk, recovery_folder):
    recovery_folder.write_text("in the way")
    clerk.place_point()
    clerk.until(lambda: "No recovery copy" in clerk.message)


@pytest.mark.parametrize(
    "then", [None, "next", "restore", "example Three points", "leave-lecture", "lecture", "new"]
)
def test_points_placed_on_a_page_raise_no_question_and_are_offered_at_the_next_start(launch, then):
    teacher = launch()
    teacher.keys("F2")
    teacher.choose("clear")
    for _ in range(3):
        teacher.place_point()
    placed = teacher.scene.points
    if then:
        teacher.choose(then)
    assert teacher.dialog is None and teacher.window.close()
    later = launch()
    assert later.dialog is None and "File ▸ Recover" in later.message
    later.choose("recover")
    assert later.question == "Recover “Made during a lecture”?"
    later.answer("Recover")
    assert (later.scene.points, len(later.store.document.pages)) == (placed, 1)
    assert not later.window.close()


def test_each_page_keeps_its_own_sketch_and_they_are_mentioned_once(launch, copies):
    teacher = launch()
    teacher.keys("F2")
    teacher.place_point()
    teacher.store.edit_document(lambda document: pages.go_to(document, 1))
    teacher.choose("keep")
    teacher.window.close()
    first, second = (page.stages[0].scene for page in saving.load(*copies()).pages)
    assert (len(first.points), len(second.kept)) == (len(saving.built_in().scene.points) + 1, 1)
    assert [bool(launch().message) for _ in range(2)] == [True, False]
    assert len(copies()) == 1


def test_a_sketch_can_be_recovered_in_the_window_that_made_it(clerk, copies):
    clerk.keys("F2")
    clerk.place_point()
    placed = clerk.scene.points
    clerk.choose("recover")
    clerk.answer("Recover")
    assert (clerk.scene.points, len(clerk.store.document.pages)) == (placed, 1)
    clerk.keys("Ctrl+Q")
    clerk.answer("Don’t save")
    assert not copies()


def test_turning_every_page_moving_theta_and_undoing_a_point_leave_nothing(clerk, copies):
    clerk.keys("F2")
    clerk.place_point()
    clerk.keys("Ctrl+Z")
    while pages.has_next(clerk.store.document):
        if not clerk.scene.leaves_marks:
            clerk.store.edit(lambda scene: edits.set_parameter(scene, 1, 0.25))
        clerk.window.commands["next"].trigger()
        clerk.window.player.finish()
    assert clerk.window.close() and not copies()


def test_the_copy_of_an_edited_lecture_holds_the_live_scene(clerk, copies):
    clerk.keys("F2", "PgDown")
    clerk.choose("duplicate-page")
    clerk.choose("example Three points")
    clerk.until(lambda: [saving.load(each) for each in copies()] == [clerk.store.document])


def test_a_large_copy_puts_off_the_next_in_proportion_to_its_size(clerk, copies, monkeypatch, qtbot):
    clock = SimpleNamespace(monotonic=lambda: 0.0)
    monkeypatch.setattr(autosave, "time", clock)
    clerk.place_point()
    clerk.until(lambda: clerk.window.files._saver._autosave._next_due > 0)
    (copy,) = copies()
    seconds = copy.stat().st_size / autosave.BYTES_A_SECOND
    clock.monotonic = lambda: 0.9 * seconds
    clerk.place_point()
    qtbot.wait(10 * autosave.DELAY_MILLISECONDS)
    assert len(saving.load(copy).scene.points) == 10
    clock.monotonic = lambda: seconds
    clerk.until(lambda: len(saving.load(copy).scene.points) == 11)
