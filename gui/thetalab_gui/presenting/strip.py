"""The strip of large buttons that a touch or a move brings up on the class's screen."""

from PySide6.QtCore import QEvent, QObject, QPropertyAnimation, QRectF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QHBoxLayout, QWidget

from thetalab_gui.controls.button import RADIUS, Button, Look
from thetalab_gui.state.actions import Actions
from thetalab_gui.state.pointing import Tool
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import HAIR, tint

_PAGES = ("previous", "next", "overview")
_WIDEST = {"next": "Reveal ▸", "play": "Pause"}
_FINGER = 48  # pixels: the least side of a target
_STAY, _FADE = 2500, 400  # milliseconds


class Strip(QWidget):
    """Lies over the foot of `page`, clear of the sliders, and holds still for as long as it shows."""

    def __init__(self, store: Store, commands: Actions, page: QWidget) -> None:
        super().__init__(page.window())
        self._store, self._page = store, page
        self.setObjectName("presenter-strip")
        self.setAccessibleName("Presenter’s buttons")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(3, 3, 3, 3)
        self._row.setSpacing(0)
        self._buttons: dict[str, Button] = {}
        for name in (*_PAGES, "play", "all-controls", *Tool, "leave"):
            look = Look.OUTLINED if name == "next" else Look.FLAT
            button = self._buttons[name] = Button(store, f"strip-{name}", look)
            button.setDefaultAction(commands[name])
            button.setAccessibleName(commands[name].text())
            button.widest = _WIDEST.get(name, "")
            self._row.addWidget(button)
        self._opacity = QGraphicsOpacityEffect(self)
        self.setGraphicsEffect(self._opacity)
        self._fade = QPropertyAnimation(self._opacity, b"opacity", self)
        self._fade.setDuration(_FADE)
        self._fade.setEndValue(0.0)
        self._fade.finished.connect(self.hide)
        self._stay = QTimer(self, singleShot=True, interval=_STAY)
        self._stay.timeout.connect(self._fade.start)
        self.hide()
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

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._store.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.pen(theme.colours.rule, HAIR))
            painter.setBrush(tint(theme.colours.window))
            radius = theme.px(RADIUS + 2)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), radius, radius)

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
        side = max(_FINGER, self._store.theme.px(40))
        for name, button in self._buttons.items():
            button.setFixedSize(max(button.sizeHint().width(), side), side)
            button.setVisible(name not in _PAGES or bool(self._store.document.pages))
        self._row.activate()
        self.adjustSize()
        foot = self._page.mapTo(self.window(), self._page.rect().bottomLeft()).y()
        self.move((self.window().width() - self.width()) // 2, foot - self.height())
