"""The strip of large buttons that a touch or a move brings up on the class's screen."""

from PySide6.QtCore import QEvent, QObject, QPropertyAnimation, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from thetalab_gui.controls.button import Button, Look
from thetalab_gui.pointing.floating_bar import FloatingBar
from thetalab_gui.state.actions import Actions
from thetalab_gui.state.pointing import Tool
from thetalab_gui.state.store import Store

_PAGES = ("previous", "next", "overview")
_WIDEST = {"next": "Reveal ▸", "play": "Pause"}
_FINGER = 48  # pixels: the least side of a target
_STAY, _FADE = 2500, 400  # milliseconds


class Strip(FloatingBar):
    """The bar over the foot of `page`, clear of the sliders. It holds still for as long as it shows."""

    def __init__(self, store: Store, commands: Actions, page: QWidget) -> None:
        super().__init__(store, page.window(), "presenter-strip")
        self._page = page
        self.setAccessibleName("Presenter’s buttons")
        self.box.setContentsMargins(3, 3, 3, 3)
        self.box.setSpacing(0)
        self._buttons: dict[str, Button] = {}
        for name in (*_PAGES, "play", "all-controls", *Tool, "leave"):
            look = Look.OUTLINED if name == "next" else Look.FLAT
            self._buttons[name] = self.add_button(commands[name], look, widest=_WIDEST.get(name, ""))
            self._buttons[name].setObjectName(f"strip-{name}")
        self._opacity = QGraphicsOpacityEffect(self)
        self.setGraphicsEffect(self._opacity)
        self._fade = QPropertyAnimation(self._opacity, b"opacity", self)
        self._fade.setDuration(_FADE)
        self._fade.setEndValue(0.0)
        self._fade.finished.connect(self.hide)
        self._stay = QTimer(self, singleShot=True, interval=_STAY)
        self._stay.timeout.connect(self._fade.start)
        store.restyled.connect(self.hide)
        commands["all-controls"].triggered.connect(self._place_soon)
        self.window().windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A drag neither brings the strip up nor keeps it."""
        kind = event.type()
        if kind in (QEvent.Type.TouchEnd, QEvent.Type.MouseButtonRelease):
            self._appear()
        elif kind == QEvent.Type.MouseMove and isinstance(event, QMouseEvent) and not event.buttons():
            self._appear()
            if self.geometry().contains(event.position().toPoint()):
                self._stay.stop()
        elif kind == QEvent.Type.Leave and self.isVisible():
            self._stay.start()
        elif kind == QEvent.Type.Resize:
            self.hide()
        return False

    def _appear(self) -> None:
        overview = self.window().findChild(QWidget, "overview", Qt.FindChildOption.FindDirectChildrenOnly)
        if overview or not self._page.updatesEnabled():  # which they are not on a blank screen
            return
        self._fade.stop()
        self._opacity.setOpacity(1)
        self._stay.start()
        if self.isHidden():
            self._place()
            self.show()
            self.raise_()

    def _place_soon(self) -> None:
        QTimer.singleShot(0, self, self._place)

    def _place(self) -> None:
        side = max(_FINGER, self.store.theme.px(40))
        for name, button in self._buttons.items():
            button.setFixedSize(max(button.sizeHint().width(), side), side)
            button.setVisible(name not in _PAGES or bool(self.store.document.pages))
        self.box.activate()
        self.adjustSize()
        foot = self._page.mapTo(self.window(), self._page.rect().bottomLeft()).y()
        self.move((self.window().width() - self.width()) // 2, foot - self.height())
