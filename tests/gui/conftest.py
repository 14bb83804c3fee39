import sys

import pytest
from PySide6.QtCore import QSettings

from hand import Hand, dispose_of
from thetalab_gui.startup import application
from thetalab_gui.window import hints
from thetalab_gui.window.main_window import Window


@pytest.fixture(scope="session")
def app(qapp):
    application.prepare(qapp)
    return qapp


@pytest.fixture(autouse=True)
def private_settings(tmp_path, monkeypatch):
    """No test reads or writes the settings and recovery files of whoever runs it."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    if sys.platform != "linux":  # where that variable means nothing
        monkeypatch.setattr("thetalab_gui.files.recovery_folder._root", lambda: tmp_path / "data")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))


@pytest.fixture
def hints_done(app, private_settings):
    """The first hints lie over the panels, so tests start as a user who has seen them."""
    QSettings().setValue(hints.SETTING, len(hints.HINTS))


@pytest.fixture
def window(app, qtbot, hints_done):
    window = Window()
    with qtbot.waitActive(window):
        window.show()
    yield window
    dispose_of(window)


@pytest.fixture
def hand(window):
    return Hand(window)
