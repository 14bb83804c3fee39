"""The card beside the panels, and the wrapped text and buttons that go on it."""

import re
from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from thetalab_gui.controls.button import Button, Look
from thetalab_gui.controls.paper import paint_paper
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.speech.announcer import Announcer
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY, tint

_CLASS_WIDTH, _CLASS_TEXT = 380, 1.35  # the least width, and how much larger the text is, for a class
_INSIDE_FORMULA = re.compile(r" (?=[=+−] )|(?<=[=+−]) |(?<=\d,) (?=[−\d.]+\))")


def unbroken(text: str) -> str:
    """With no place for a line to end inside a short formula or a pair of numbers."""
    return _INSIDE_FORMULA.sub("\N{NO-BREAK SPACE}", text)


class WrappedLabel(QLabel):
    """Plain text that wraps, in the chosen notation. It takes no room while it is empty."""

    def __init__(
        self, store: Store, name: str, size: int = BODY, colour: str = "text", bold: bool = False
    ) -> None:
        """`colour` names one of the theme's."""
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._store, self._size, self._colour, self._bold = store, size, colour, bold
        self.scale = 1.0
        self.setObjectName(name)
        self.setMinimumWidth(1)  # a long word must not widen the card
        self.hide()

    def say(self, text: str, colour: str = "") -> None:
        self._colour = colour or self._colour
        self.setText(self._store.frame.in_notation(text))
        self.setVisible(bool(text))
        self.restyle()

    def restyle(self) -> None:
        theme, palette = self._store.theme, self.palette()
        palette.setColor(QPalette.ColorRole.WindowText, tint(getattr(theme.colours, self._colour)))
        self.setPalette(palette)
        self.setFont(theme.font(self._size * self.scale, self._bold))


class TextBox(QLineEdit):
    """A box to type in, with an edge that shows on a card in either theme."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder, maxLength=80, frame=False)
        self.setObjectName(name)
        self.setTextMargins(6, 0, 2, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        role = QPalette.ColorRole.Highlight if self.hasFocus() else QPalette.ColorRole.PlaceholderText
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().color(role), width := 1 + self.hasFocus()))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(*[width / 2] * 2, *[-width / 2] * 2), 3, 3)


def add_button(
    row: ControlRow, name: str, text: str, run: Callable[[], object], look: Look = Look.FLAT
) -> Button:
    button = Button(row.store, f"{name}-button", look)
    button.setText(text)
    button.setAccessibleName(text)
    button.clicked.connect(lambda: run())
    row.box.addWidget(button)
    return button


class Card(QWidget):
    """A column that scrolls when it must, above a row of buttons that stays in view."""

    def __init__(self, store: Store, name: str, width: int) -> None:
        super().__init__()
        self._store = store
        self.plain_width, self.text_scale = width, 1.0  # before the theme's scale
        self.setObjectName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        body, self.column, self.footer = QWidget(), QVBoxLayout(), ControlRow(store)
        outer = QVBoxLayout(body)
        outer.setContentsMargins(0, 0, 2, 0)
        outer.addLayout(self.column)
        outer.addStretch(1)
        body.setMinimumSize(1, 1)  # or wrapped text asks for the height that it would need in no width
        self.scroller.setWidget(body)
        for each in (body, self.scroller.viewport()):
            each.setAutoFillBackground(False)
        self._whole = QVBoxLayout(self)
        self._whole.addWidget(self.scroller, 1)
        self._whole.addWidget(self.footer)
        self.announce = Announcer(self).announce
        store.restyled.connect(self.restyle)

    def add_text(self, name: str, size: int = BODY, colour: str = "text", bold: bool = False) -> WrappedLabel:
        text = WrappedLabel(self._store, name, size, colour, bold)
        self.column.addWidget(text)
        return text

    def restyle(self) -> None:
        theme, px = self._store.theme, self._store.theme.px
        least_width, larger = (_CLASS_WIDTH, _CLASS_TEXT) if theme.presenting else (0, 1.0)
        self.setFixedWidth(px(max(self.plain_width, least_width)))
        self._whole.setContentsMargins(px(14), px(12), px(12), px(10))
        self.column.setSpacing(px(8))
        for text in self.findChildren(WrappedLabel):
            text.scale = self.text_scale * larger
            text.restyle()
        for row in self.findChildren(ControlRow):
            row.restyle()
        for box in self.findChildren(TextBox):
            box.setFont(theme.font(BODY * larger))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_paper(self, self.rect(), self._store.theme)
