import pytest
from PySide6.QtCore import QSettings

from hand import Hand, dispose_of
from thetalab_gui.practice import record_keeper
from thetalab_gui.window.main_window import Window


@pytest.fixture(autouse=True)
def seeded(app, private_settings):
    QSettings().setValue(record_keeper.SETTING, '{"seed": 1}')


@pytest.fixture
def side(qtbot):
    """Opens a side window from the menu, and gives a Hand on it."""

    def opened(hand, command):
        hand.choose(command)
        window = hand.window.student.practice if command == "practise" else hand.window.student.compare
        qtbot.waitUntil(window.isActiveWindow)
        return Hand(window)

    return opened


@pytest.fixture
def restart(qtbot):
    """Gives a Hand on a new main window, which shares only the settings with the last."""
    windows = []

    def started():
        windows.append(Window())
        with qtbot.waitActive(windows[-1]):
            windows[-1].show()
        return Hand(windows[-1])

    yield started
    for window in windows:
        dispose_of(window)
