"""A passing message over the panels, which never needs an answer."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QWidget

from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import TITLE


class Toast(QLabel):
    def __init__(self, store: Store, over: QWidget) -> None:
        super().__init__(over, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("message")
        self._store, self._over = store, over
        self._about = store.scene
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()
        store.notified.connect(self._notify)
        store.changed.connect(self._forget)

    def _notify(self, sentence: str, refusal: bool) -> None:
        theme, self._about = self._store.theme, self._store.scene
        ground = theme.colours.error if refusal else theme.colours.text
        self.setFont(theme.font(TITLE))
        self.setStyleSheet(
            f"background: {ground}; color: {theme.colours.paper};"
            f"padding: {theme.px(9)}px; border-radius: {theme.px(6)}px"
        )
        self.setText(sentence)
        self._place()
        self.show()
        self.raise_()
        self._timer.start(4000 + 50 * len(sentence))

    def _place(self) -> None:
        theme = self._store.theme
        width = round(min(theme.width_of(self.text(), TITLE) + theme.px(40), 0.8 * self._over.width()))
        height = self.heightForWidth(width)
        self.setGeometry((self._over.width() - width) // 2, theme.px(34), width, height)

    def showEvent(self, event: QEvent) -> None:
        self._over.installEventFilter(self)

    def hideEvent(self, event: QEvent) -> None:
        self._over.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _forget(self) -> None:
        """Once the scene has moved on, the message is out of date."""
        if not self.isHidden() and self._store.scene != self._about and not self._store.gestures:
            self._dismiss()

    def _dismiss(self) -> None:
        self._timer.stop()
        self.hide()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dismiss()
