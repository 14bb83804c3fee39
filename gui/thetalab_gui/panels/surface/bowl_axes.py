"""The bowl's three axes. Places on screen are complex numbers here."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF

from thetalab.base.number_text import number
from thetalab.geometry.surface_mesh import FLOOR_CORNERS, SurfaceMesh
from thetalab.geometry.view import ticks
from thetalab_gui.drawing.label_placement import Box, inside
from thetalab_gui.drawing.maths import live
from thetalab_gui.drawing.pixel_painter import PixelPainter
from thetalab_gui.drawing.text_painter import LEFT, Placed
from thetalab_gui.panels.surface.projection import Projection
from thetalab_gui.style.theme import FORMULA, HAIR, TICK, Theme


class _Marks(NamedTuple):
    strokes: list[QLineF]
    numbers: list[Placed]
    names: list[Placed]


def paint_axes(
    canvas: PixelPainter, mesh: SurfaceMesh, projection: Projection, names: tuple[str, str]
) -> None:
    """θ0 and θ1 along the two near edges of the floor, and J up its leftmost corner."""
    view, room, axes = mesh.view, (canvas.theme, canvas.spacing.area), []
    for axis, (low, span) in enumerate(((view.left, view.width), (view.bottom, view.height))):
        side = 0.5 if projection.away[1 - axis] < -1e-9 else -0.5
        start, end, middle = (
            projection.spot(out, along, 0.0) if axis else projection.spot(along, out, 0.0)
            for along, out in ((-0.5, side), (0.5, side), (0.0, 0.0))
        )
        axes.append(_axis(*room, start, end, (start + end) / 2 - middle, low, span, names[axis]))
    if projection.flatness < 0.8:
        x, y = min(FLOOR_CORNERS, key=lambda corner: projection.spot(corner[0], corner[1], 0.0).real)
        foot, head, (low, high) = (
            projection.spot(x, y, 0.0),
            projection.spot(x, y, 1.0),
            mesh.cost_range,
        )
        axes.append(_axis(*room, foot, head, -1, low, high - low, ""))
        axes.append(_Marks([_stroke(foot, head)], [], [_beside(*room, head, -1j, "J", FORMULA, 3)[0]]))
    canvas.painter.setPen(canvas.theme.pen(canvas.colours.rule, HAIR))
    canvas.painter.drawLines([stroke for marks in axes for stroke in marks.strokes])
    canvas.texts([line for marks in axes for line in marks.numbers], canvas.colours.quiet, TICK, LEFT)
    for left, middle, name in (line for marks in axes for line in marks.names):
        live(name, FORMULA, canvas.theme).paint(canvas.painter, left, middle + canvas.theme.px(5))


@lru_cache(maxsize=4)
def _axis(
    theme: Theme, area: Box, start: complex, end: complex, out: complex, low: float, span: float, name: str
) -> _Marks:
    """An axis's ticks, numbers and name. J has no name here, and may have a number at its top."""
    marks, along = _Marks([], [], []), end - start
    if abs(along) < theme.px(30) or span <= 1e-12 * abs(low):
        return marks
    normal = -1j * along / abs(along)
    normal *= 1 if (normal * out.conjugate()).real >= 0 else -1
    label_width = theme.width_of(number(low + span, 2), TICK) + theme.px(22)
    room = abs(normal.imag) * label_width + abs(normal.real) * theme.px(30)
    depth = 0.0
    for value, text in ticks(low, low + span, min(abs(along) / room, 5)):
        share = (value - low) / span
        at = start + along * share
        if share > 0.04 and (share < 0.96 or not name) and _shows(area, at):
            line, reach = _beside(theme, area, at, normal, text, TICK, 5)
            marks.strokes.append(_stroke(at, at + normal * theme.px(4)))
            marks.numbers.append(line)
            depth = max(depth, reach)
    if name and _shows(area, start + along / 2):
        marks.names.append(
            _beside(theme, area, start + along / 2 + normal * depth, normal, name, FORMULA, 1)[0]
        )
    return marks


def _shows(area: Box, at: complex) -> bool:
    return area[0] <= at.real <= area[2] and area[1] <= at.imag <= area[3]


def _stroke(start: complex, end: complex) -> QLineF:
    return QLineF(start.real, start.imag, end.real, end.imag)


def _beside(
    theme: Theme, area: Box, at: complex, out: complex, text: str, size: float, gap: float
) -> tuple[Placed, float]:
    """Also returns how far out the text reaches."""
    width, height, gap = theme.width_of(text, size), theme.px(size), theme.px(gap)
    half = (abs(out.real) * width + abs(out.imag) * height) / 2
    centre = at + out * (half + gap)
    left, top = inside(area, centre.real - width / 2, centre.imag - height / 2, width, height)
    return (left, top + height / 2, text), 2 * half + gap
