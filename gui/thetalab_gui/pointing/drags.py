"""What a drag does with the pen, and with the eraser. Each makes one undo entry."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from thetalab.geometry.strokes import MOST_STROKE_POINTS, Stroke, corners, distances
from thetalab.model import ink
from thetalab_gui.drawing.ink import PenSurface
from thetalab_gui.pointing.surfaces import Placed, Surfaces
from thetalab_gui.state.store import Store

ERASER_RADIUS = 14
_LEAST_MOVE = 2.0  # pixels between two points of a stroke
_MOST_SMOOTHING = 0.8  # pixels by which a point may be moved; a sharper bend was meant
_TOLERANCE = 0.2  # pixels by which leaving out points may change a stroke


class PenDrag:
    """The line enters the Scene only when it is finished, so that drawing it repaints little but its tip."""

    def __init__(self, store: Store, surfaces: Surfaces) -> None:
        self._store, self._surfaces = store, surfaces
        self._strokes: list[Stroke] = []
        self._pixels: list[list[tuple[float, float]]] = []  # of each stroke's points
        self._last: tuple[Placed, QPointF] | None = None

    def move(self, at: QPointF) -> None:
        placed, last = self._surfaces.at(at), self._last
        if placed is None or (last and QLineF(last[1], at).length() < _LEAST_MOVE):
            return
        surface, stroke = placed.surface, self._strokes[-1] if self._strokes else None
        crosses = stroke is None or (stroke.surface, stroke.axes) != (surface.name, surface.axes)
        if last and crosses:  # both strokes get the segment that crosses, so that they meet
            self._add(last[0], at)
        if crosses or len(self._pixels[-1]) >= MOST_STROKE_POINTS - 1:
            start = last[1] if last else at
            self._strokes.append(Stroke(surface.name, surface.axes, placed.place_of(start)[1:]))
            self._pixels.append([(start.x(), start.y())])
            self._note_overhang(placed, start)
        if last:
            self._add(placed, at)
        self._last = placed, at
        self._store.pointing.move(placed.place_of(at), tuple(self._strokes))

    def finish(self) -> None:
        strokes = tuple(map(_tidied, self._strokes, self._pixels, strict=True))
        self._store.edit(partial(ink.draw, strokes=strokes))
        self.cancel()

    def cancel(self) -> None:
        self._store.pointing.move(self._store.pointing.place)

    def _add(self, placed: Placed, at: QPointF) -> None:
        self._strokes[-1] = replace(self._strokes[-1], xy=self._strokes[-1].xy + placed.place_of(at)[1:])
        self._pixels[-1].append((at.x(), at.y()))
        self._note_overhang(placed, at)

    def _note_overhang(self, placed: Placed, at: QPointF) -> None:
        if not placed.surface.mapping.area.contains(at - placed.corner):
            self._strokes[-1] = replace(self._strokes[-1], overhangs=True)


def _tidied(stroke: Stroke, path: list[tuple[float, float]]) -> Stroke:
    """Without the wobble of whole pixels, and without the points that its shape does not need."""
    pixels, points = np.array(path).T, stroke.points.copy()
    is_wobble = np.hypot(*np.diff(pixels, 2)) / 4 <= _MOST_SMOOTHING
    for rows in (pixels, points):
        rows[:, 1:-1] += np.diff(rows, 2) / 4 * is_wobble
    return replace(stroke, xy=tuple(points.T[corners(pixels, _TOLERANCE)].ravel().tolist()))


class EraserDrag:
    """Removes each whole stroke that it passes over."""

    def __init__(self, store: Store, surfaces: Surfaces) -> None:
        self._store, self._surfaces = store, surfaces
        self._gesture = store.begin()
        self._last: QPointF | None = None
        self._on: PenSurface | None = None
        self._segments: _Segments | None = None

    def move(self, at: QPointF) -> None:
        radius = self._store.theme.px(ERASER_RADIUS)
        path = QLineF(at if self._last is None else self._last, at)
        self._last, stops = at, math.ceil(path.length() / radius) or 1  # a quick hand must skip nothing
        touched = {each for n in range(stops) for each in self._near(path.pointAt((n + 1) / stops), radius)}
        if touched:
            self._store.drag(self._gesture, partial(ink.erase, strokes=touched))
        placed = self._surfaces.at(at)
        self._store.pointing.move(placed.place_of(at) if placed else None)

    def finish(self) -> None:
        self._store.end(self._gesture)

    cancel = finish

    def _near(self, at: QPointF, radius: float) -> list[Stroke]:
        placed = self._surfaces.at(at)
        if placed is None:
            return []
        surface, at = placed.surface, at - placed.corner
        if surface != self._on:  # strokes only go during the drag, so the rest need not be placed again
            strokes = self._store.scene.ink.on(surface.name, surface.axes)
            self._on, self._segments = surface, _Segments(surface, strokes) if strokes else None
        in_frame = surface.mapping.area.adjusted(-radius, -radius, radius, radius).contains(at)
        return self._segments.take(at, radius, in_frame) if self._segments else []


class _Segments:
    """The segments of one surface's strokes, in pixels."""

    def __init__(self, surface: PenSurface, strokes: tuple[Stroke, ...]) -> None:
        self._strokes = dict(enumerate(strokes))
        self._ends = surface.pixels(np.concatenate([each.segments for each in strokes], axis=1))
        self._owners = np.repeat(np.arange(len(strokes)), [each.segments.shape[1] for each in strokes])
        starts, ends = self._ends[:2], self._ends[2:]
        self._least, self._most = np.minimum(starts, ends), np.maximum(starts, ends)

    def take(self, at: QPointF, radius: float, in_frame: bool) -> list[Stroke]:
        """The strokes within `radius` that show there, and that have not been taken before."""
        point = np.array([[at.x()], [at.y()]])
        close = np.flatnonzero(((self._least <= point + radius) & (self._most >= point - radius)).all(axis=0))
        near = self._owners[close[distances(self._ends[:, close], point) <= radius]]
        left = self._strokes.keys() & near.tolist()
        return [self._strokes.pop(each) for each in left if in_frame or self._strokes[each].overhangs]
