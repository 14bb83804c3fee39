"""The parts of a panel that seldom change, kept as bitmaps."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap

from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import tint


class BitmapCache:
    """Bitmaps of a widget's layers, each kept until its key changes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._pictures: dict[str, tuple[object, tuple[QPointF, QPixmap] | None]] = {}

    def clear(self) -> None:
        self._pictures.clear()

    def is_unchanged(self, name: str, key: object) -> bool:
        """Whether `key` is as it was last time, so that an item need not be set again."""
        seen, _ = self._pictures.get(name, (None, None))
        self._pictures[name] = key, None
        return seen == key

    def paint(
        self,
        name: str,
        key: object,
        painter: QPainter,
        area: QRectF,
        paint: Callable[[QPainter], None],
        opaque: bool = True,
    ) -> None:
        """Paint something that changes only with `key`, from a bitmap when it has not."""
        if area.isEmpty():  # Qt cannot paint on a bitmap with no pixels
            return
        theme = self._store.theme
        if theme.vector:
            paint(painter)
            return
        to_screen = painter.deviceTransform()
        key = key, theme, area, to_screen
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
            # On whole pixels of the screen, which at a scale of 125% are not Qt's.
            pixels = to_screen.mapRect(area).toAlignedRect()
            corner, pixmap = to_screen.inverted()[0].map(pixels.topLeft().toPointF()), QPixmap(pixels.size())
            pixmap.setDevicePixelRatio(to_screen.m11())
            pixmap.fill(tint(theme.colours.paper, 1.0 if opaque else 0.0))
            with QPainter(pixmap) as layer_painter:
                layer_painter.translate(-corner)
                paint(layer_painter)
            picture = corner, pixmap
            self._pictures[name] = key, picture
        painter.drawPixmap(*picture)
