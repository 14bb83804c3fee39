"""The keys of a lecture that is being presented: arrows turn pages, and digits name one."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from thetalab.lecture import pages
from thetalab.model.scene import LAYOUTS
from thetalab_gui.controls.bubble import Bubble
from thetalab_gui.controls.key_routing import ENTER
from thetalab_gui.state.actions import Actions
from thetalab_gui.state.store import Store

_LECTURE_KEYS = {
    "next": ("PgDown", "Right", "Down"),
    "previous": ("PgUp", "Left", "Up"),
    "step": ("Shift+Right",),
    "back": ("Shift+Left",),
    **{f"layout {name}": (f"Ctrl+{number}",) for number, name in enumerate(LAYOUTS, 1)},
}
KEY_ROWS = (
    ("Arrows, in a presented lecture", "Turn the page"),
    ("Shift+Right, Shift+Left there", "Take a step, or go back one"),
    ("A number and Enter there", "Go to that page"),
    (f"Ctrl+1 to Ctrl+{len(LAYOUTS)} there", "The layouts"),
)
_PATIENCE = 5000  # milliseconds that a number waits for Enter
_LONGEST_NUMBER = 4


class LectureKeys(QObject):
    """Rebinds the commands whose keys are needed, and collects a page's number.

    No number starts with 0, which therefore still restores the page.
    """

    def __init__(self, window: QWidget, store: Store, commands: Actions) -> None:
        super().__init__(window)
        self._window, self._store, self._commands = window, store, commands
        self._usual: dict[str, list[QKeySequence]] = {}
        self._typed = ""
        self._bubble = Bubble(store, window, "page-number")
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._patience.timeout.connect(partial(self._show, ""))
        self.digits = [QAction(self, shortcut=QKeySequence(digit), enabled=False) for digit in "123456789"]
        for digit, action in enumerate(self.digits, 1):
            action.triggered.connect(lambda _=False, digit=digit: self._show(str(digit)))
        window.addActions(self.digits)

    def switch(self, on: bool) -> None:
        if on == bool(self._usual):
            return
        self._show("")
        for action in self.digits:
            action.setEnabled(on)
        for name, keys in _LECTURE_KEYS.items():
            action, before = self._commands[name], self._key_of(name)
            if on:
                self._usual[name] = action.shortcuts()
            action.setShortcuts([QKeySequence(key) for key in keys] if on else self._usual.pop(name))
            action.setToolTip(action.toolTip().replace(f"({before})", f"({self._key_of(name)})"))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While a number is being typed. Any key that has no part in it drops it, and does its own job."""
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        assert isinstance(event, QKeyEvent)
        key, typed = event.key(), self._typed
        if Qt.Key.Key_0 <= key <= Qt.Key.Key_9:
            typed = (typed + chr(key))[:_LONGEST_NUMBER]
        elif key == Qt.Key.Key_Backspace:
            typed = typed[:-1]
        elif key in ENTER or key == Qt.Key.Key_Escape:
            typed = ""
        else:
            if key != Qt.Key.Key_Shift:  # which a French keyboard needs for its digits
                self._show("")
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            number = int(self._typed)
            self._show(typed)
            if key in ENTER:
                self._go_to(number)
        return True

    def _key_of(self, name: str) -> str:
        return self._commands[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def _go_to(self, number: int) -> None:
        if number <= len(self._store.document.pages):
            self._store.edit_document(partial(pages.go_to, page_index=number - 1))
        else:
            self._store.notify(self._sentence(number))

    def _sentence(self, number: int) -> str:
        all_pages = self._store.document.pages
        if number > len(all_pages):
            return f"There is no page {number}. The last is page {len(all_pages)}."
        return f"Enter goes to page {number}: {self._store.frame.in_notation(all_pages[number - 1].title)}"

    def _show(self, typed: str) -> None:
        self._typed = typed
        self._bubble.setVisible(bool(typed))
        if application := QApplication.instance():
            (application.installEventFilter if typed else application.removeEventFilter)(self)
        self._patience.stop()
        if typed:
            self._patience.start()
            self._bubble.setText(self._sentence(int(typed)))
            self._bubble.point_at(
                self._window.rect().adjusted(0, self._window.height() // 2, 0, 0), tail=False
            )
            self._bubble.raise_()
