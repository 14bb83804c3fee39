"""Handing words to the system's screen reader."""

import sys

from PySide6.QtCore import Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleEvent
from PySide6.QtWidgets import QApplication, QWidget

from thetalab_gui.speech.interfaces import Worded, worded
from thetalab_gui.state import screen_reader
lazy from thetalab.base.spoken_text import spoken


def report_focus() -> None:
    """Tell the screen reader which widget has the focus."""
    if widget := QApplication.focusWidget():
        QAccessible.updateAccessibility(QAccessibleEvent(widget, QAccessible.Event.Focus))


class Announcer(QWidget):
    """A widget that is never seen, and has words spoken without moving the focus.

    Older versions of Orca, such as 43, ignore Qt's announcements. They do read a change in the description
    of what has focus, and a notification, though that is spoken with the word "notification" before it.
    """

    announced = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("announcer")
        self.hide()
        self._last = ""

    def announce(self, text: str) -> None:
        """Have the text spoken now, with its symbols turned into words."""
        words = spoken(text)
        if screen_reader.is_listening():
            self._send(words)
        self.announced.emit(words)

    def _send(self, words: str) -> None:
        # Orca drops a text that is the same as the last.
        self._last = f"{words} " if words == self._last else words
        if sys.platform != "linux":
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.window(), words))
        elif focused := worded(QApplication.focusWidget()):
            focused.send_as_description(self._last)
        else:
            notification = worded(self) or Worded(self, QAccessible.Role.Notification)
            self.setAccessibleName(words)
            notification.send(QAccessible.Event.ObjectShow)
