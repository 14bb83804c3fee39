"""The values of J written on a few rings, and the key to the colours."""

from typing import NamedTuple, cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QPainter

from thetalab.base.arrays import Floats, Indices
from thetalab.geometry import contours
from thetalab.geometry.thinning import clipped
from thetalab_gui.drawing.label_placement import Box, LabelPlacer
from thetalab_gui.drawing.plot_painter import ViewTransform
from thetalab_gui.drawing.text_painter import CENTRE, LEFT, write
from thetalab_gui.style.theme import HAIR, TICK, Theme, tint

_MOST_LABELS = 5
_SPOT_GAP, _MOST_SPOTS = 8, 1500  # pixels between the spots that stand for a line, and how many there can be


class RingLabel(NamedTuple):
    """The value of J that is written on one ring."""

    box: Box
    text: str
    ring: int


def ring_labels(
    rings: contours.RoundRings, pixels: Floats, mapping: ViewTransform, theme: Theme, lines: list[Floats]
) -> list[RingLabel]:
    """Every other ring is labelled where it runs most nearly level, low down, and clear of the `lines`."""
    left, top, right, bottom = area = cast("Box", mapping.area.getCoords())
    x0, y0, x1, y1 = pixels
    x, y, half_height = (x0 + x1) / 2, (y0 + y1) / 2, theme.px(TICK) / 2 + 1
    if not x.size:
        return []
    # A straight ring is one long segment, and is labelled in its middle.
    steepness = np.abs(y1 - y0) / (np.abs(x1 - x0) + np.abs(y1 - y0) + 1e-9) - 0.5 * y / bottom
    margin = theme.px(24)
    steepness[(x < left + margin) | (x > right - margin) | (y < top + margin) | (y > bottom - margin / 2)] = 9
    labels: list[RingLabel] = []
    placer = LabelPlacer(area)
    spots = _spots_along(clipped(np.hstack(lines), 0.0, max(right, bottom))) if lines else None
    for ring in range(1, len(rings.texts), 2):
        text = rings.texts[ring] if labels else f"J = {rings.texts[ring]}"
        half, own = theme.width_of(text, TICK) / 2 + 3, rings.owners == ring
        if spots is not None:
            across, down = np.abs(spots[0] - x[own, None]), np.abs(spots[1] - y[own, None])
            own[own] = ~((across < half + theme.px(5)) & (down < half_height + theme.px(5))).any(axis=1)
        best = int(np.where(own, steepness, 9).argmin())
        if not own[best] or steepness[best] == 9 or not rings.texts[ring]:
            continue
        middle = min(max(float(x[best]), left + half), right - half)
        box = middle - half, float(y[best]) - half_height, middle + half, float(y[best]) + half_height
        if not placer.covered_by(box) and len(labels) < _MOST_LABELS:
            placer.take((box[0] - 4, box[1] - 2, box[2] + 4, box[3] + 2))
            labels.append(RingLabel(box, text, ring))
    return labels


def _spots_along(segments: Floats) -> Floats:
    moves = segments[2:] - segments[:2]
    lengths = np.hypot(*moves) + 1e-9
    ends, total = lengths.cumsum(), lengths.sum()
    along = np.arange(0, total, max(_SPOT_GAP, total / _MOST_SPOTS))
    owners = np.minimum(ends.searchsorted(along), len(ends) - 1)
    spots: Floats = segments[2:, owners] - moves[:, owners] * (ends[owners] - along) / lengths[owners]
    return spots


def with_gaps(pixels: Floats, owners: Indices, labels: list[RingLabel]) -> Floats:
    """The rings' segments, without the parts that lie under their own labels."""
    if not labels:
        return pixels
    boxes = np.full((4, owners.max() + 1), np.nan)
    boxes[:, [label.ring for label in labels]] = np.array([label.box for label in labels]).T
    boxes = boxes.take(owners, axis=1)
    start, move = pixels[:2], pixels[2:] - pixels[:2] + 1e-9
    near, far = (boxes[:2] - start) / move, (boxes[2:] - start) / move
    enter, leave = np.minimum(near, far).max(axis=0), np.maximum(near, far).min(axis=0)
    cut = (enter < leave) & (enter < 1) & (leave > 0)
    start, move, enter, leave = start[:, cut], move[:, cut], enter[cut], leave[cut]
    before = np.concatenate([start, start + move * enter])[:, enter > 0]
    after = np.concatenate([start + move * leave, start + move])[:, leave < 1]
    return np.concatenate([pixels.compress(~cut, axis=1), before, after], axis=1)


def paint_ring_labels(painter: QPainter, labels: list[RingLabel], theme: Theme) -> None:
    lines = [((left + right) / 2, (top + bottom) / 2, text) for (left, top, right, bottom), text, _ in labels]
    write(painter, theme.face(TICK), theme.colours.text, lines, CENTRE)


def paint_colour_key(painter: QPainter, room: QRectF, theme: Theme) -> None:
    """A colour bar between "low J" and "high", at the left of `room` if it fits there."""
    face, gap = theme.face(TICK - 1), theme.px(4)
    left, middle = room.left() + face.width("low J") + gap, room.center().y()
    width = min(room.right() - left - gap - face.width("high"), theme.px(70))
    if width < theme.px(16):
        return
    bar, stops = QRectF(round(left), round(middle - gap), round(width), 2 * gap + 1), theme.colours.ramp
    ramp = QLinearGradient(QPointF(bar.left(), 0), QPointF(bar.right(), 0))
    ramp.setStops([(n / (len(stops) - 1), tint(colour)) for n, colour in enumerate(stops)])
    painter.setPen(theme.pen(theme.colours.border, HAIR))
    painter.setBrush(ramp)
    painter.drawRect(bar)
    ends = (room.left(), middle, "low J"), (bar.right() + gap, middle, "high")
    write(painter, face, theme.colours.quiet, ends, LEFT)
