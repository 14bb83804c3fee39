"""A speech bubble that floats over the window and points at something."""

from PySide6.QtCore import QMargins, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPainterPath, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QLabel, QWidget

from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import TITLE, tint

_TAIL, _MARGIN, _WIDEST = 7, 6, 560
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter


class Bubble(QLabel):
    """Plain text in a rounded box. It always stays inside its parent, in whose coordinates it is placed."""

    def __init__(self, store: Store, parent: QWidget, name: str) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(name)
        self._store, self._over = store, parent
        self.is_refusal = False
        self.button_room = 0  # pixels kept free at the right
        self.body = QRect()  # the box without its tail
        self._tail = QPolygonF()
        self.hide()

    def point_at(self, target: QRect, beside: bool = False, tail: bool = True) -> None:
        """Go above the target, or below if there is no room. With `beside`, go to its right."""
        theme = self._store.theme
        gap, room = theme.px(_TAIL), self._over.rect().marginsRemoved(QMargins() + theme.px(_MARGIN))
        widest = min(theme.px(_WIDEST), room.right() - target.right() - gap if beside else room.width())
        padding = self._padding
        text = QFontMetrics(theme.font(TITLE)).boundingRect(
            0, 0, widest - padding.left() - padding.right(), 0, _WRAPPED, self.text()
        )
        body = text.adjusted(0, 0, 2, 0).marginsAdded(padding)
        body.moveCenter(target.center())
        if beside:
            body.moveLeft(target.right() + gap + 2)
        elif target.top() - gap - body.height() >= room.top():
            body.moveBottom(target.top() - gap - 2)
        else:
            body.moveTop(target.bottom() + gap + 2)
        body.moveLeft(max(min(body.left(), room.right() - body.width()), room.left()))
        body.moveTop(max(min(body.top(), self._over.height() - body.height() - 2), 0))
        self.setGeometry(body.marginsAdded(QMargins() + gap))
        self.body = body.translated(-self.pos())
        self._tail = self._tail_towards(target.center() - self.pos(), beside) if tail else QPolygonF()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, shape = self._store.theme, QPainterPath()
        shape.setFillRule(Qt.FillRule.WindingFill)
        shape.addRoundedRect(QRectF(self.body), theme.px(7), theme.px(7))
        shape.addPolygon(self._tail)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(shape, tint(theme.colours.error if self.is_refusal else theme.colours.text))
            painter.setFont(theme.font(TITLE))
            painter.setPen(tint(theme.colours.paper))
            painter.drawText(self.body.marginsRemoved(self._padding), _WRAPPED, self.text())

    @property
    def _padding(self) -> QMargins:
        px = self._store.theme.px
        return QMargins(px(12), px(5), px(12) + self.button_room, px(5))

    def _tail_towards(self, point: QPoint, beside: bool) -> QPolygonF:
        size, body = self._store.theme.px(_TAIL), QRectF(self.body)
        if beside:
            base, out = QPointF(body.left(), point.y()), QPointF(-size, 0)
        else:
            x = min(max(point.x(), body.left() + 2 * size), body.right() - 2 * size)
            below = point.y() > body.center().y()
            base, out = (
                QPointF(x, body.bottom() if below else body.top()),
                QPointF(0, size if below else -size),
            )
        along = QPointF(out.y(), out.x())
        return QPolygonF([base - along, base + out, base + along])
