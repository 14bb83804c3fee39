"""A made-up projector to plug in and pull out, and a hand for the class's window."""

from types import SimpleNamespace

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hand import Hand
from thetalab_gui.presenting import screens


class Desk:
    """Qt cannot gain a screen in a test, so both names stand for its one real screen."""

    def __init__(self, hand, monkeypatch):
        self.hand, self.shown_on = hand, {}
        self.laptop, self.projector = (
            SimpleNamespace(name=lambda name=name: name) for name in ("laptop", "projector")
        )
        self.screens = [self.laptop]
        monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
        monkeypatch.setattr(screens, "connected", lambda: self.screens)
        monkeypatch.setattr(screens, "fill", self._fill)

    @property
    def class_hand(self):
        return Hand(self.hand.window.presenter.class_window)

    def plug(self, plugged):
        app = QApplication.instance()
        self.screens = [self.laptop, self.projector][: 1 + plugged]
        (app.screenAdded if plugged else app.screenRemoved).emit(app.primaryScreen())
        if self.hand.window.presenter.presenting:
            QTest.qWait(450)  # the app waits for the desktop to settle
        self.hand.settle()

    def _fill(self, window, screen):
        self.shown_on[window.objectName()] = screen.name()
        window.showFullScreen()
