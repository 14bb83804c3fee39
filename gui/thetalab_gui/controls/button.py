"""The app's button. A click does not give it focus, so Space still plays afterwards."""

from enum import Enum, auto

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from thetalab_gui.controls.key_routing import ENTER, KeyConsumer
from thetalab_gui.drawing.text_painter import LEFT, write
from thetalab_gui.state.store import Store
from thetalab_gui.style.icons import Icon, paint_icon
from thetalab_gui.style.theme import BODY, HAIR, NO_PEN, tint

HEIGHT = 30
RADIUS = 6
_ICON, _ICON_GAP, _PADDING = 16, 5, 9


class Look(Enum):
    """How much attention a button asks for."""

    FILLED = auto()  # Play alone
    OUTLINED = auto()  # the likely next step
    FLAT = auto()
    TAB = auto()  # one of a segmented set
    ICON = auto()  # flat, and without its text


class Button(KeyConsumer, QToolButton):
    """A button that paints itself from the theme. One with a menu ends in a drop-down arrow."""

    keys = frozenset({Qt.Key.Key_Space})

    def __init__(
        self,
        store: Store,
        name: str,
        look: Look = Look.FLAT,
        icon: Icon | None = None,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self._store, self.look, self.glyph = store, look, icon
        self.widest = ""  # the longest text that it may change to, so that its neighbours stay put
        self.setObjectName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        px = self._store.theme.px
        if self.look is Look.ICON:
            return QSize(px(HEIGHT), px(HEIGHT))
        padding = _PADDING if self.look is Look.FLAT else _PADDING + 3
        return QSize(round(max(map(self._width, (self._label, self.widest)))) + 2 * px(padding), px(HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (fill, edge, colour) = self._store.theme, self._colours()
        inset = 0.5 + theme.px(2) * (self.look is Look.TAB) + self.hasFocus()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.pen(edge, HAIR) if edge else NO_PEN)
            if self.hasFocus():
                painter.setPen(theme.pen(theme.colours.text, 2))
            painter.setBrush(fill)
            radius = theme.px(RADIUS - (self.look is Look.TAB))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), radius, radius
            )
            self._paint_content(painter, colour)

    @property
    def _label(self) -> str:
        return "" if self.look is Look.ICON else self.text().replace("&&", "&")

    @property
    def _drops_down(self) -> bool:
        return self.look is not Look.ICON and self.menu() is not None

    def _width(self, text: str) -> float:
        theme = self._store.theme
        icon = theme.px(_ICON + _ICON_GAP * bool(text)) if self.glyph else 0
        return (
            icon + theme.width_of(text, BODY, self.look is Look.FILLED) + theme.px(_ICON) * self._drops_down
        )

    def _colours(self) -> tuple[QColor, str, str]:
        """The fill, the edge (empty for none) and the colour of the text."""
        colours, look = self._store.theme.colours, self.look
        pressure = 0.14 if self.isDown() else 0.07 if self.underMouse() else 0.0
        if not self.isEnabled():
            edge = colours.border if look in (Look.FILLED, Look.OUTLINED) else ""
            return tint(colours.text, 0), edge, _halfway(colours.rule, colours.window)
        if look is Look.FILLED:
            return tint(colours.path, 1 - 1.5 * pressure), "", colours.paper
        if self.isChecked():
            raised = colours.border if self._store.theme.dark else colours.paper
            return tint(raised), colours.border if look is Look.TAB else colours.rule, colours.text
        if look is Look.OUTLINED:
            return tint(colours.text, pressure), colours.rule, colours.text
        return tint(colours.text, pressure), "", colours.text if pressure else colours.quiet

    def _paint_content(self, painter: QPainter, colour: str) -> None:
        theme, label = self._store.theme, self._label
        width, side = self._width(label), theme.px(_ICON)
        left, top = round((self.width() - width) / 2), round((self.height() - side) / 2)
        if self._drops_down:
            arrow = QRectF(round(left + width - side) + theme.px(3), top, side, side)
            paint_icon(painter, Icon.DROP_DOWN, arrow, tint(colour))
        if self.glyph:
            paint_icon(painter, self.glyph, QRectF(left, top, side, side), tint(colour))
            left += theme.px(_ICON + _ICON_GAP)
        face = theme.face(BODY, bold=self.look is Look.FILLED)
        write(painter, face, colour, [(left, self.height() / 2, label)], LEFT)


def _halfway(first: str, second: str) -> str:
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes((a + b) // 2 for a, b in pairs).hex()
