import pytest
from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QListView, QPushButton

from hand import Hand, dispose_of
from thetalab_gui.files import autosave
from thetalab_gui.state.worker import Worker
from thetalab_gui.window.main_window import Window


class Clerk(Hand):
    """A hand that also answers dialogs, and waits for files to be read."""

    def __init__(self, window, qtbot):
        super().__init__(window)
        self.until = lambda condition: qtbot.waitUntil(condition, timeout=30_000)

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def title(self):
        return self.window.windowHandle().title()

    @property
    def question(self):
        return self.dialog.text() if self.dialog else ""

    @property
    def status(self):
        return self.dialog.findChild(QLabel, "status").text()

    def rest(self):
        self.until(lambda: not any(worker.busy for worker in self.window.findChildren(Worker)))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not self.dialog and self.window.isVisible():
            self.window.activateWindow()  # with no window manager, nothing else gives it back
            self.until(self.window.isActiveWindow)

    def keys(self, *sequences):
        super().keys(*sequences)
        self.rest()

    def button(self, text):
        (button,) = (b for b in self.dialog.findChildren(QPushButton) if b.text().replace("&", "") == text)
        return button

    def answer(self, text):
        QTest.mouseClick(self.button(text), Qt.MouseButton.LeftButton)
        self.rest()

    def fill(self, name, text):
        field = self.dialog.findChild(QLineEdit, name)
        field.selectAll()
        QTest.keyClicks(field, text)
        return field

    def name_file(self, path):
        field = self.dialog.findChild(QLineEdit, "fileNameEdit")
        self.dialog.findChild(QListView, "listView").clearSelection()  # as typing would
        field.setText(str(path))  # typing would open the completer's popup
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.rest()

    def pick(self, option, text):
        """Type the start of an item's name into its box."""
        box = self.dialog.findChild(QComboBox, option)
        assert box.isVisible(), option
        QTest.keyClicks(box, text)
        self.rest()

    def open(self, path, key="Ctrl+O"):
        self.keys(key)
        self.name_file(path)

    def save_as(self, path):
        self.keys("Ctrl+Shift+S")
        self.name_file(path)

    def place_point(self):
        before = len(self.scene.points)
        self.click(self.within("data-panel", 0.3 + before % 5 / 20, 0.25))
        assert len(self.scene.points) == before + 1


@pytest.fixture
def recovery_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "thetalab_gui.files.recovery_folder._root", lambda: tmp_path / "recovery"
    )  # XDG variables work on Linux alone
    monkeypatch.setattr(autosave, "DELAY_MILLISECONDS", 10)
    return tmp_path / "recovery"


@pytest.fixture
def launch(app, qtbot, private_settings, recovery_folder):
    """Starts a window as the application does."""
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    QSettings().clear()
    windows = []

    def launch():
        windows.append(Window())
        windows[-1].files.start()
        windows[-1].show()
        clerk = Clerk(windows[-1], qtbot)
        clerk.settle()
        clerk.rest()
        return clerk

    yield launch
    for window in windows:
        window.files._saver.close()
        dispose_of(window)


@pytest.fixture
def clerk(launch):
    return launch()


@pytest.fixture
def table(tmp_path):
    def table(text="size,price\n1,2\n2,NA\n3,7\n", name="prices.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return table
