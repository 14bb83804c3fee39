"""The label beside the pointer that names the mark under it."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from thetalab_gui.drawing.label_placement import inside
from thetalab_gui.style.theme import BODY, HAIR, Theme, tint

_WIDEST = 200
_WRAPPED = Qt.TextFlag.TextWordWrap


def paint_pointer_label(painter: QPainter, area: QRectF, theme: Theme, pointer: QPointF, text: str) -> None:
    """What comes before ": " is a bold heading. The label stays inside `area`."""
    heading, _, meaning = text.partition(": ")
    pad, gap = theme.px(6), theme.px(14)
    room = QRectF(0, 0, min(theme.px(_WIDEST), area.width() - 2 * pad - 2), 1e4)
    parts = [
        (words, font, QFontMetricsF(font).boundingRect(room, _WRAPPED, words).height())
        for words, bold in ((heading, True), (meaning, False))
        if words and (font := theme.face(BODY, bold).font_for(words))
    ]
    widest = max(QFontMetricsF(font).boundingRect(room, _WRAPPED, words).width() for words, font, _ in parts)
    width, height = widest + 2 * pad + 1, sum(depth for _, _, depth in parts) + pad
    x, y = pointer.x() + gap, pointer.y() - gap - height
    x = x if x + width < area.right() else pointer.x() - gap - width
    y = y if y > area.top() else pointer.y() + gap
    x, y = inside((area.left() + 1, area.top() + 1, area.right() - 1, area.bottom() - 1), x, y, width, height)
    painter.setClipRect(area.toRect())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.pen(theme.colours.rule, HAIR))
    painter.setBrush(tint(theme.colours.paper))
    painter.drawRoundedRect(QRectF(int(x) + 0.5, int(y) + 0.5, int(width), int(height)), 4, 4)
    painter.setPen(tint(theme.colours.text))
    y += pad / 2
    for words, font, depth in parts:
        painter.setFont(font)
        painter.drawText(QRectF(int(x) + pad, int(y), room.width(), depth), _WRAPPED, words)
        y += depth
