"""The parts of a panel that seldom change, kept as bitmaps."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from thetalab_gui.store import Store
from thetalab_gui.theme import tint


class Layers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._pictures: dict[str, tuple[Hashable, QPixmap | None]] = {}

    def clear(self) -> None:
        self._pictures.clear()

    def paint(
        self,
        name: str,
        key: Hashable,
        painter: QPainter,
        area: QRectF,
        paint: Callable[[QPainter], None],
        opaque: bool = True,
    ) -> None:
        """Paint something that changes only with `key`, from a bitmap when it has not."""
        theme = self._store.theme
        if theme.vector:
            paint(painter)
            return
        ratio = painter.deviceTransform().m11()
        key = key, theme, area.getRect(), ratio
        seen, picture = self._pictures.get(name, (None, None))
        if seen != key and self._store.gestures:
            # It may well change again on the next frame, so a bitmap is not yet worth making.
            self._pictures[name] = key, None
            painter.save()
            if opaque:
                painter.fillRect(area.toRect(), tint(theme.colours.paper))
            paint(painter)
            painter.restore()
            return
        if seen != key or picture is None:
            picture = QPixmap((area.size() * ratio).toSize())
            picture.setDevicePixelRatio(ratio)
            picture.fill(tint(theme.colours.paper, 1.0 if opaque else 0.0))
            with QPainter(picture) as layer_painter:
                layer_painter.translate(-area.topLeft())
                paint(layer_painter)
            self._pictures[name] = key, picture
        painter.drawPixmap(area.topLeft(), picture)
