"""The markers that show where the kept runs are."""

from collections.abc import Callable

from PySide6.QtCore import QPointF

from thetalab.model.frame import Frame
from thetalab.runs.run_state import RunState
from thetalab_gui.drawing.pixel_painter import PixelPainter


def paint_kept_markers(painter: PixelPainter, frame: Frame, place_of: Callable[[RunState], QPointF]) -> None:
    for run in frame.kept:
        style = painter.theme.run_style(run.kept_index)
        painter.landmark(place_of(run), style.shape, style.colour, 13)
