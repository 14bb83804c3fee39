"""The markers that show where the kept runs are."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF

from thetalab.base.number_text import grouped, number
from thetalab.model.frame import Frame
from thetalab.runs.run_state import RunState
from thetalab_gui.drawing.pixel_painter import PixelPainter


def _name(frame: Frame, run: RunState, _: int) -> str:
    return f"Kept run: {frame.name_of(run)}, at step {grouped(run.step)} with J = {number(run.cost)}"


def paint_kept_markers(painter: PixelPainter, frame: Frame, place_of: Callable[[RunState], QPointF]) -> None:
    for run in frame.kept:
        style = painter.theme.run_style(run.kept_index)
        painter.landmark(place_of(run), style.shape, style.colour, 13, partial(_name, frame, run))
