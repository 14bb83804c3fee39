"""The key to kept runs, under the panels."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from thetalab.model.frame import Frame
from thetalab_gui.drawing.guard import guarded
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY, LINE

_ROW_HEIGHT = 23


class Legend(QWidget):
    """A sample of each run's line and marker, with its name and where it has got to."""

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store, self._grid = store, parent
        self.setObjectName("legend")
        self.setAccessibleName("Kept runs")

    def texts(self) -> list[str]:
        return self._store.frame.legends

    def wanted_height(self, frame: Frame) -> int:
        return (
            math.ceil(len(frame.runs) / self._columns(frame)) * self._store.theme.px(_ROW_HEIGHT)
            if frame.kept
            else 0
        )

    def _columns(self, frame: Frame) -> int:
        narrow = self._grid.width() < self._store.theme.px(1400 if frame.names_methods else 1030)
        return 2 if narrow or len(frame.runs) in (2, 4) else 3

    def draw(self) -> None:
        self.setAccessibleDescription("; ".join(self.texts()))
        self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, texts = self._store.theme, self.texts()
        if not texts:
            return
        columns = self._columns(self._store.frame)
        width, height, sample = self.width() / columns, theme.px(_ROW_HEIGHT), theme.px(46)
        size = theme.fitting(max(texts, key=len), BODY, width - sample - theme.px(20))
        with QPainter(self) as painter:
            marks = PixelPainter(painter, QRectF(self.rect()), theme)
            for place, (run, text) in enumerate(zip(self._store.frame.runs, texts, strict=True)):
                style = theme.run_style(run.kept_index)
                row, column = divmod(place, columns)
                start = QPointF(column * width + theme.px(6), (row + 0.5) * height)
                marks.segment(start, start + QPointF(sample, 0), theme.pen(style.colour, LINE, style.dashes))
                marks.marker(start + QPointF(sample / 2, 0), style.shape, style.colour)
                box = QRectF(start.x() + sample + theme.px(7), row * height, width - sample, height)
                marks.text(box, text, marks.colours.text, size)
