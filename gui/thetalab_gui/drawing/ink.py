"""Placing pen strokes on a surface, and painting them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from thetalab.base.arrays import Floats
from thetalab.geometry.strokes import BOX, LARGEST_COORDINATE, Stroke
from thetalab.geometry.thinning import clipped
from thetalab.geometry.view import View
from thetalab.model.view_fitting import plotted_cost
from thetalab_gui.drawing import array_drawing
from thetalab_gui.drawing.pixel_painter import FARTHEST
from thetalab_gui.drawing.plot_painter import ViewTransform
from thetalab_gui.style.theme import Theme, tint

PEN_WIDTH = 3.5
_MOST_LIVE_POINTS = 1000  # more take too long to paint on every frame of a zoom or a pan
_MOST_STRETCH = 3  # by which a bitmap may be enlarged or shrunk
_REST = 150  # milliseconds for which a view must hold still before a stretched bitmap is painted afresh


def pen_colour(theme: Theme) -> str:
    """A hue that no mark of a plot has."""
    return "#ff5470" if theme.dark else "#e8003d"


@dataclass(frozen=True)
class PenSurface:
    """Something to draw on, as it is now: it turns a stroke's coordinates into its widget's pixels."""

    name: str
    axes: str
    mapping: ViewTransform
    bounds: QRectF  # of the whole widget
    # A stroke holds steps and costs, so it stays with them when the history's axes become logarithmic.
    log_steps: bool = False
    log_cost: bool = False

    @staticmethod
    def of_box(name: str, box: QRectF, bounds: QRectF) -> PenSurface:
        """One with no data coordinates. The box's corners are (0, 0) and (1, 1)."""
        size = max(box.width(), 1.0), max(box.height(), 1.0)
        area = QRectF(0, 0, max(bounds.width(), 1.0), max(bounds.height(), 1.0))
        return PenSurface(name, BOX, ViewTransform(View(0, 1, 0, 1), area, size, (box.x(), box.y())), bounds)

    def values(self, at: QPointF) -> tuple[float, float]:
        x, y = self.mapping.values(at)
        x = math.expm1(min(x, 200.0)) if self.log_steps else x
        y = 10.0 ** min(y, 200.0) if self.log_cost else y
        x, y = (min(max(each, -LARGEST_COORDINATE), LARGEST_COORDINATE) for each in (x, y))
        return x, y

    def pixels(self, rows: Floats) -> Floats:
        """Rows of x and y in turn: two for places, or four for segments."""
        if self.log_steps or self.log_cost:
            rows = rows.copy()
            if self.log_steps:
                rows[::2] = np.log1p(np.maximum(rows[::2], -1 + 1e-15))
            rows[1::2] = plotted_cost(rows[1::2], self.log_cost)
        return self.mapping.places(rows)

    def at(self, x: float, y: float) -> QPointF:
        return QPointF(*self.pixels(np.array([[x], [y]])).clip(-FARTHEST, FARTHEST).ravel().tolist())

    def box_round(self, points: Floats, theme: Theme) -> QRect:
        """The pixels that a stroke through those points can touch."""
        x, y = self.pixels(points).clip(-FARTHEST, FARTHEST)
        margin = theme.px(PEN_WIDTH + 1)
        box = QRectF(x.min(), y.min(), np.ptp(x), np.ptp(y))
        return box.adjusted(-margin, -margin, margin, margin).toAlignedRect()

    def clip(self, overhangs: bool) -> QRectF:
        return self.bounds if overhangs else self.mapping.area


def paint_strokes(
    painter: QPainter,
    surface: PenSurface,
    strokes: Sequence[Stroke],
    theme: Theme,
    within: QRectF | None = None,
) -> None:
    """Paint those parts that are `within` a box, or else all that show."""
    pen = QPen(tint(pen_colour(theme)), PEN_WIDTH * theme.scale)
    round_pen = QPen(pen)
    round_pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    round_pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    for overhangs in {each.overhangs for each in strokes}:
        group, clip = [each for each in strokes if each.overhangs == overhangs], surface.clip(overhangs)
        reach = (clip if within is None else within).adjusted(*np.array([-1, -1, 1, 1]) * pen.widthF())
        segments = _touching(surface.pixels(np.concatenate([each.segments for each in group], axis=1)), reach)
        is_dot = (segments[:2] == segments[2:]).all(axis=0)
        painter.save()
        painter.setClipRect(clip, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if theme.vector:
            painter.strokePath(_path(segments[:, ~is_dot]), round_pen)
        else:  # separate segments with square caps are many times quicker
            painter.setPen(pen)
            array_drawing.draw_lines(painter, segments[:, ~is_dot])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(pen.color())
        for x, y in segments[:2, is_dot].T.tolist():
            painter.drawEllipse(QPointF(x, y), 0.8 * pen.widthF(), 0.8 * pen.widthF())
        painter.restore()


def _touching(segments: Floats, box: QRectF) -> Floats:
    (left, top), (right, bottom) = (
        np.minimum(segments[:2], segments[2:]),
        np.maximum(segments[:2], segments[2:]),
    )
    near = (right >= box.left()) & (left <= box.right()) & (bottom >= box.top()) & (top <= box.bottom())
    return clipped(segments[:, near], -FARTHEST, FARTHEST)


def _path(segments: Floats) -> QPainterPath:
    path, end = QPainterPath(), None
    for x0, y0, x1, y1 in segments.T.tolist():
        if (x0, y0) != end:
            path.moveTo(x0, y0)
        path.lineTo(x1, y1)
        end = x1, y1
    return path


class InkLayer:
    """The finished strokes of one surface, kept as a bitmap in which only what changes is painted again."""

    def __init__(self) -> None:
        self.strokes: tuple[Stroke, ...] = ()
        self._bitmap: QPixmap | None = None
        self._in_bitmap: tuple[Stroke, ...] = ()
        self._made_for: tuple[PenSurface, Theme, float] | None = None
        self._stretched_to: PenSurface | None = None
        self._rest: QTimer | None = None
        self._widget: QWidget | None = None

    def stretch_while_moving(self, widget: QWidget) -> None:
        """Let a large drawing follow a zoom or a pan as a stretched bitmap, and repaint `widget` after it."""
        self._widget, self._rest = widget, QTimer(widget, singleShot=True, interval=_REST)
        self._rest.timeout.connect(self._drop_bitmap)
        self._rest.timeout.connect(widget.update)

    def paint(self, painter: QPainter, surface: PenSurface, theme: Theme) -> None:
        if not self.strokes:
            self._bitmap = None
            return
        if theme.exporting:
            paint_strokes(painter, surface, self.strokes, theme)
            return
        ratio = painter.device().devicePixelRatioF()
        if self._bitmap is None or (surface, theme, ratio) != self._made_for:
            if self._paint_stretched(painter, surface, theme, ratio):
                return
            self._bitmap = QPixmap((surface.bounds.size() * ratio).toSize())
            self._bitmap.setDevicePixelRatio(ratio)
            self._bitmap.fill(Qt.GlobalColor.transparent)
            self._made_for, self._in_bitmap = (surface, theme, ratio), ()
        if self._rest:
            self._rest.stop()
        if self._in_bitmap != self.strokes:
            with QPainter(self._bitmap) as bitmap_painter:
                self._bring_up_to_date(bitmap_painter, surface, theme)
        painter.drawPixmap(0, 0, self._bitmap)

    def _drop_bitmap(self) -> None:
        self._bitmap = None

    def _paint_stretched(self, painter: QPainter, surface: PenSurface, theme: Theme, ratio: float) -> bool:
        """Returns whether the bitmap of an earlier view would do."""
        if not (self._bitmap and self._made_for and self._rest and self._widget):
            return False
        before = self._made_for[0]
        if (
            (replace(surface, mapping=before.mapping), theme, ratio) != self._made_for
            or self._in_bitmap != self.strokes
            or sum(len(each.xy) for each in self.strokes) <= 2 * _MOST_LIVE_POINTS
            or self._widget.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)  # a still picture
        ):
            return False
        old, new = before.mapping, surface.mapping
        target = QRectF(*(new.at(*old.values(each)) for each in (old.area.topLeft(), old.area.bottomRight())))
        stretches = target.width() / old.area.width(), target.height() / old.area.height()
        if not (
            target.contains(new.area.center())
            and all(1 / _MOST_STRETCH < each < _MOST_STRETCH for each in stretches)
        ):
            return False
        painter.save()
        painter.setClipRect(new.area, Qt.ClipOperation.IntersectClip)
        painter.drawPixmap(target, self._bitmap, QRectF(old.area.topLeft() * ratio, old.area.size() * ratio))
        painter.restore()
        if surface != self._stretched_to or not self._rest.isActive():
            self._stretched_to = surface
            self._rest.start()
        return True

    def _bring_up_to_date(self, painter: QPainter, surface: PenSurface, theme: Theme) -> None:
        # By identity, which edits keep and which is far quicker than hashing.
        before, now = ({id(each): each for each in group} for group in (self._in_bitmap, self.strokes))
        self._in_bitmap = self.strokes
        paint_strokes(painter, surface, [each for key, each in now.items() if key not in before], theme)
        if erased := [each for key, each in before.items() if key not in now]:
            hole = surface.box_round(np.concatenate([each.points for each in erased], axis=1), theme)
            painter.setClipRect(hole)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            painter.fillRect(hole, Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            paint_strokes(painter, surface, self.strokes, theme, QRectF(hole))
