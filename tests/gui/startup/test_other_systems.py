"""What Windows and macOS do to the app, imitated on any system."""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from hand import Hand, dispose_of
from thetalab import saving
from thetalab.base.atomic_write import WriteError, replacing
from thetalab.lecture.document import Document
from thetalab.model.scene import PanelName, Scene
from thetalab_gui.startup.application import ask_before_shutdown
from thetalab_gui.state import mac_keys
from thetalab_gui.window.main_window import Window

ROOT = Path(__file__).resolve().parents[3]
# In Qt's spelling, where Ctrl is ⌘ and Meta is Control.
KEPT_BY_MACOS = {
    *("Ctrl+M", "Ctrl+H", "Ctrl+Alt+H", "Ctrl+Alt+D", "Ctrl+Tab", "Ctrl+Space", "Ctrl+`", "Ctrl+?"),
    *("Ctrl+Shift+Q", "Ctrl+Shift+3", "Ctrl+Shift+4", "Ctrl+Shift+5", "Meta+Ctrl+F", "Meta+Ctrl+Q"),
}
NEEDS_FN = re.compile(r"(.*\+)?(F\d+|PgUp|PgDown|Home|End|Del|Ins)")


@pytest.fixture
def mac(app, qtbot, hints_done, monkeypatch):
    monkeypatch.setattr(mac_keys, "ON_A_MAC", True)
    window = Window()
    with qtbot.waitActive(window):
        window.show()
    yield Hand(window)
    dispose_of(window)


def test_a_macbook_has_every_key_and_none_is_taken_twice(mac):
    keys = {name: [key.toString() for key in each.shortcuts()] for name, each in mac.window.commands.items()}
    uses = Counter(key for each in keys.values() for key in each)
    assert [key for key, count in uses.items() if count > 1 or key in KEPT_BY_MACOS] == []
    assert {name: each for name, each in keys.items() if each and NEEDS_FN.fullmatch(each[0])} == {}


def test_a_lecture_turns_with_a_macbooks_keys_and_with_a_clicker(mac):
    def place():
        return mac.window.store.document.page_index, mac.window.store.document.stage_index

    mac.keys("Ctrl+Shift+L")
    mac.wait()
    mac.keys("Ctrl+Right")
    assert place() > (0, 0)
    mac.keys("PgUp")
    assert place() == (0, 0)


def test_on_a_mac_a_page_is_not_added_by_the_key_that_minimises(mac):
    mac.keys("Ctrl+M")
    assert not mac.window.store.document.pages
    mac.keys("Ctrl+Shift+N")
    assert len(mac.window.store.document.pages) == 1


def test_macos_moves_only_quit_and_about_to_the_application_menu(window):
    """Qt chooses them by their words, and one with the same role would take the other's place."""
    moved = re.compile(r"about|config|preference|options|setting|setup|quit|exit|.*about$", re.IGNORECASE)
    names = {name for name, each in window.commands.items() if moved.match(each.text().replace("&", ""))}
    assert names == {"quit", "about"}


FINDER = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QFileOpenEvent
from thetalab_gui.files import recovery_folder
from thetalab_gui.startup import application

home = Path(sys.argv[1]).parent
recovery_folder._root = lambda: home / "recovery"
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))

def look(app):
    if any(each.windowTitle().startswith("week 3") for each in app.topLevelWidgets()):
        os._exit(0)

class Watched(application.Application):
    def exec(self):
        self.sendEvent(self, QFileOpenEvent(sys.argv[1]))
        QTimer(self, interval=20, timeout=lambda: look(self)).start()
        return super().exec()

application.Application = Watched
application.run(None, False)
"""


def test_a_file_from_finder_is_opened(tmp_path):
    saving.save(Document(Scene()), tmp_path / "week 3.thetalab")
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", FINDER, tmp_path / "week 3.thetalab"]
    assert subprocess.run(command, env=variables, capture_output=True, timeout=120).returncode == 0


class Session:
    """Stands for QSessionManager, which only Qt can make."""

    cancelled = False

    def allowsInteraction(self):
        return True

    def cancel(self):
        self.cancelled = True


def test_a_shutdown_is_stopped_only_for_unsaved_work_and_asks_once(hand, window):
    ask_before_shutdown(window, session := Session())
    assert not session.cancelled
    assert window.isVisible()

    hand.click(hand.spot(PanelName.DATA, 2, 4))
    for _ in range(2):
        ask_before_shutdown(window, session := Session())
        assert session.cancelled
    (question,) = window.findChildren(QMessageBox)
    assert question is QApplication.activeModalWidget()
    assert question.text() == "Save your work?"
    question.reject()


def test_a_file_that_another_program_holds_is_kept_and_the_cause_named(tmp_path, monkeypatch):
    def refuse(*_):
        error = PermissionError(13, "Access is denied")
        error.winerror = 5
        raise error

    if os.name != "nt":
        monkeypatch.setattr(Path, "replace", refuse)
    path = tmp_path / "held" / "run.csv"
    path.parent.mkdir()
    path.write_text("old")
    with path.open(), pytest.raises(WriteError, match="such as Excel"), replacing(path) as scratch:
        scratch.write_text("new")
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


def test_a_file_that_is_held_for_a_moment_is_still_written(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(13, "In use"), PermissionError(13, "In use")]

    def refuse_at_first(*paths):
        if refusals:
            refusals[-1].winerror = 32
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(Path, "replace", refuse_at_first)
    with replacing(tmp_path / "run.csv") as scratch:
        scratch.write_text("new")
    assert (tmp_path / "run.csv").read_text() == "new"


def test_piped_output_and_errors_are_utf_8_whatever_the_code_page(tmp_path):
    (tmp_path / "line.csv").write_text("θ,α\n1,3\n2,5\n", encoding="utf-8")

    def fit(*options):
        command = [sys.executable, ROOT / "main.py", "fit", tmp_path / "line.csv", *options]
        return subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)

    assert "α against θ" in fit().stdout.decode()
    assert "β" in fit("--x", "β").stderr.decode()
