"""Drawing in pixels: segments, markers and arrows, quickly and at any coordinates."""

import math
from functools import cache

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen, QPolygonF

from thetalab.base.arrays import Floats
from thetalab.geometry.thinning import clipped, first_in_each_cell
from thetalab_gui.drawing import array_drawing, markers
from thetalab_gui.drawing.mark_names import MarkNames, Name
from thetalab_gui.drawing.text_painter import TextPainter
from thetalab_gui.style.theme import HAIR, LINE, MARKER, NO_PEN, Dashes, RunStyle, Shape, Theme, tint

_SMOOTH = QPainter.RenderHint.Antialiasing
# A path longer than this, in pixels, is a solid zigzag, and hairlines fill it just as well.
_LONGEST_BOLD = 9000
FARTHEST = 1e4  # pixels; Qt loses lines whose ends are much further away
_BEYOND = 80.0  # pixels past the edge at which no marker shows


class PixelPainter(TextPainter):
    """Places are two rows of pixel coordinates; segments are four. For `name`, see `mark_names`."""

    def __init__(self, painter: QPainter, area: QRectF, theme: Theme, names: MarkNames | None = None) -> None:
        super().__init__(painter, area, theme)
        self.names = names or MarkNames()
        self._far = max(self.spacing.area[2:])
        self._ratio = painter.deviceTransform().m11()  # the screen's pixels to each of Qt's
        self.smooth(True)

    def smooth(self, on: bool) -> None:
        self.painter.setRenderHint(_SMOOTH, on)

    def segments(self, segments: Floats, pen: QPen, smooth: bool = True, name: Name = "") -> None:
        """Separate segments are some fifty times quicker than one thick polyline."""
        self.names.lines(segments, name)
        if segments.size:  # Qt loses lines whose ends are very far away, so they are cut short
            self._draw_lines(clipped(segments, -FARTHEST, FARTHEST), pen, smooth)

    def bars(self, uprights: Floats, pen: QPen, name: Name = "") -> None:
        """Upright segments on whole pixels. Qt fills thick ones twice as quickly as it strokes them."""
        painter, ratio = self.painter, self._ratio
        width = round(pen.widthF() * ratio)
        if width < 2 or self.theme.exporting:
            self.segments(uprights, pen, smooth=False, name=name)
            return
        self.names.lines(uprights, name)
        x, start, _, end = np.floor(uprights * ratio + (1 - width) / 2)
        boxes = np.array([x, np.minimum(start, end), x, np.maximum(start, end)])
        boxes[2:] += width - 1
        painter.save()
        painter.scale(1 / ratio, 1 / ratio)
        painter.setPen(NO_PEN)
        painter.setBrush(pen.brush())
        self.smooth(False)
        array_drawing.draw_boxes(painter, boxes)
        painter.restore()

    def segment(self, start: QPointF, end: QPointF, pen: QPen, name: Name = "") -> None:
        if name:
            self.names.lines(np.array([[start.x()], [start.y()], [end.x()], [end.y()]]), name)
        if max(start.manhattanLength(), end.manhattanLength()) > FARTHEST:
            self.segments(np.array([[start.x()], [start.y()], [end.x()], [end.y()]]), pen)
        else:
            self.painter.setPen(pen)
            self.painter.drawLine(start, end)

    def trail(self, segments: Floats, style: RunStyle, width: float = LINE) -> None:
        """A run's path, however long and however often it doubles back."""
        segments = clipped(segments, -10.0, self._far + 10)
        lengths = np.hypot(*(segments[2:] - segments[:2]))
        if lengths.sum() > _LONGEST_BOLD * self.theme.scale:
            long = lengths > 12
            self._draw_lines(segments[:, long], QPen(tint(style.colour), HAIR), smooth=False)
            segments, lengths = segments[:, ~long], lengths[~long]
        if style.dashes:
            # Qt starts the pattern afresh on each segment, so short ones are left out to make the gaps.
            edges = _dash_edges(style.dashes, width * self.theme.scale)
            in_gap = edges.searchsorted(lengths.cumsum() % edges[-1]) & 1
            segments = segments.compress((in_gap == 0) | (lengths > edges[0]), axis=1)
        self._draw_lines(
            segments, self.theme.pen(style.colour, width, style.dashes), segments.shape[1] < 1500
        )

    def steps(self, places: Floats, style: RunStyle, size: float = 0) -> None:
        """A marker for each step, as long as they can be told apart."""
        size = size or self.theme.dot_size
        places = self._near(places)
        apart = first_in_each_cell(places, -_BEYOND, self._far + _BEYOND, self.theme.px(size / 2))
        self._stamp(places.compress(apart, axis=1), style.shape, style.colour, size, "", 0.8)

    def specks(self, places: Floats, colour: str, size: float) -> None:
        """Small dots, leaving out enough that a crowd of them does not become solid."""
        places = self._near(places)
        apart = first_in_each_cell(places, -_BEYOND, self._far + _BEYOND, self.theme.px(1.5 * size))
        self._stamp(places.compress(apart, axis=1), Shape.CIRCLE, colour, size, "", 0)

    def heads(self, segments: Floats, colour: str, size: float) -> None:
        """An arrowhead on each segment, past its middle so that those of a zigzag do not meet."""
        for x0, y0, x1, y1 in segments.T.tolist():
            angle = math.atan2(y1 - y0, x1 - x0)
            ahead = size * self.theme.scale / 2
            tip = QPointF(
                x0 + 0.68 * (x1 - x0) + ahead * math.cos(angle),
                y0 + 0.68 * (y1 - y0) + ahead * math.sin(angle),
            )
            self.arrow_head(tip, angle, colour, size)

    def band(self, lower: Floats, upper: Floats, colour: str) -> None:
        """A pale fill between two lines of places."""
        outline = self._near(np.concatenate([lower, upper[:, ::-1]], axis=1))
        self.painter.setPen(NO_PEN)
        self.painter.setBrush(tint(colour, 0.25))
        self.smooth(self.theme.vector)
        self.painter.drawPolygon(arrayToQPolygonF(*outline))
        self.smooth(True)

    def boxes(self, corners: Floats, colour: str, opacity: float, name: Name = "") -> None:
        """Tinted, with an outline. The four rows are two opposite corners."""
        self.names.boxes(corners, name)
        self.painter.setPen(self.theme.pen(colour, HAIR))
        self.painter.setBrush(tint(colour, opacity))
        self.smooth(self.theme.vector)
        self.painter.drawRects(
            [
                QRectF(x0, y0, x1 - x0, y1 - y0).normalized()
                for x0, y0, x1, y1 in np.rint(self._near(corners)).T.tolist()
            ]
        )
        self.smooth(True)

    def markers(
        self,
        places: Floats,
        shape: Shape,
        fill: str,
        size: float = MARKER,
        edge: str = "",
        edge_width: float = 1.0,
        name: Name = "",
    ) -> None:
        if places.size:
            self.names.markers(places, size * self.theme.scale / 2, name)
            self._stamp(self._near(places), shape, fill, size, edge, edge_width)

    def marker(
        self,
        at: QPointF,
        shape: Shape,
        fill: str,
        size: float = MARKER,
        edge: str = "",
        edge_width: float = 1.5,
        name: Name = "",
    ) -> None:
        """One marker, which later labels keep clear of. An empty `fill` leaves it hollow."""
        size, edge_width, edge = (
            size * self.theme.scale,
            edge_width * self.theme.scale,
            edge or self.colours.paper,
        )
        x, y, radius, (left, top, right, bottom) = at.x(), at.y(), size / 2, self.spacing.area
        if not (left - size <= x <= right + size and top - size <= y <= bottom + size):
            return
        self.spacing.take((x - radius, y - radius, x + radius, y + radius))
        self.names.markers(at, radius, name)
        if self.theme.exporting:
            markers.draw_shape(self.painter, at, shape, size, fill, edge, edge_width)
        else:
            picture = markers.stamp(shape, size, fill, edge, edge_width, self._ratio)
            half = picture.width() / self._ratio / 2
            self.painter.drawPixmap(round(x - half), round(y - half), picture)

    def landmark(self, at: QPointF, shape: Shape, fill: str, size: float, name: Name = "") -> bool:
        """A marker, or an arrow at the edge when it is out of view. Returns whether it is in view."""
        if self.area.contains(at):
            self.marker(at, shape, fill, size, name=name)
            return True
        self.edge_arrow(at, fill, name)
        return False

    def edge_arrow(self, towards: QPointF, colour: str, name: Name = "") -> None:
        half, (left, top, right, bottom) = self.theme.px(8), self.spacing.area
        if not (left <= towards.x() <= right or top <= towards.y() <= bottom):
            # Past a corner, it goes on the line from the middle, or every far place would get a corner.
            away = towards - self.area.center()
            share = min((right - left) / abs(away.x()), (bottom - top) / abs(away.y()))
            towards = self.area.center() + away * share * 0.51
        x = min(max(towards.x(), left + half + 3), right - half - 3)
        y = min(max(towards.y(), top + half + 3), bottom - half - 3)
        angle = math.atan2(towards.y() - y, towards.x() - x)
        self.arrow_head(QPointF(x + half * math.cos(angle), y + half * math.sin(angle)), angle, colour, 17)
        self.spacing.take((x - half, y - half, x + half, y + half))
        self.names.markers(QPointF(x, y), half, name)

    def arrow(self, start: QPointF, end: QPointF, colour: str, width: float = LINE, name: Name = "") -> None:
        angle = math.atan2(end.y() - start.y(), end.x() - start.x())
        head = 5 + 3 * width
        neck = end - QPointF(math.cos(angle), math.sin(angle)) * (0.8 * head * self.theme.scale)
        self.segment(start, neck, self.theme.pen(colour, width), name)
        self.names.markers(neck, head / 2, name)
        self.arrow_head(end, angle, colour, head)

    def arrow_head(self, tip: QPointF, angle: float, colour: str, size: float) -> None:
        if not self.area.contains(tip):
            return
        size *= self.theme.scale
        barbs = [
            tip - QPointF(math.cos(angle + side), math.sin(angle + side)) * size for side in (-0.45, 0.45)
        ]
        self.painter.setPen(NO_PEN)
        self.painter.setBrush(tint(colour))
        self.painter.drawPolygon(QPolygonF([tip, *barbs]))

    def _near(self, places: Floats) -> Floats:
        """What is far out of sight, moved to just out of sight."""
        near: Floats = np.minimum(np.maximum(places, -_BEYOND), self._far + _BEYOND)
        return near

    def _draw_lines(self, segments: Floats, pen: QPen, smooth: bool) -> None:
        painter, rough = self.painter, not (smooth or self.theme.exporting)
        painter.setPen(pen)
        if rough:
            self.smooth(False)
        array_drawing.draw_lines(painter, segments)
        if rough:
            self.smooth(True)

    def _stamp(
        self, places: Floats, shape: Shape, fill: str, size: float, edge: str, edge_width: float
    ) -> None:
        if self.theme.vector:
            for x, y in places.T.tolist():
                self.marker(QPointF(x, y), shape, fill, size, edge, edge_width)
            return
        ratio, scale = self._ratio, self.theme.scale
        picture = markers.stamp(
            shape, size * scale, fill, edge or self.colours.paper, edge_width * scale, ratio
        )
        array_drawing.draw_stamps(self.painter, places, picture, ratio)


@cache
def _dash_edges(dashes: Dashes, width: float) -> Floats:
    return np.cumsum(np.array(dashes) * width)
