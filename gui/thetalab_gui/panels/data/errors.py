"""The errors of a few points, as arrows from each point to the line."""

import numpy as np
from PySide6.QtCore import QPointF

from thetalab.base.arrays import Floats
from thetalab.base.number_text import number
from thetalab.geometry.lanes import lanes
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.bowl import Theta, errors
from thetalab.regression.measures import Measure
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.style.theme import LINE, Shape

ERROR_NAME = "Error: the line’s height minus the point’s, h(x) − y"
_LANE, _HEAD = 11, 10  # pixels
_MOST_SIGNED, _MOST_OFF_PLOT = 12, 3  # errors that are given a label each


def shows_errors(frame: Frame) -> bool:
    """Pulls take the place of the errors, whose lengths they have."""
    scene = frame.scene
    return scene.has(Option.LINE) and scene.has(Option.ERRORS) and not scene.has(Option.PULLS)


def signed(error: float) -> str:
    return f"+{number(error)}" if error > 0 else number(error)


class ErrorArrows:
    """Up is a positive error. Errors at one x stand side by side, each tied to its point. `x` is rising."""

    def __init__(self, canvas: PlotPainter, line: Theta, x: Floats, y: Floats) -> None:
        self._canvas, self._line, self._x, self._y = canvas, line, x, y
        across, starts, _, ends = canvas.uprights(x, y, line.theta0 + line.theta1 * x).tolist()
        gap = canvas.theme.px(_LANE)
        found = lanes(across, [end - start for start, end in zip(starts, ends, strict=True)], gap / 3)
        self._bars, self._ties = [], []
        for at, lane, start, end in zip(across, found, starts, ends, strict=True):
            beside = round(at) + lane * gap  # on whole pixels, so that all are as thick
            self._bars.append((beside, start, end))
            if lane:
                self._ties.append((at, start, beside, start))

    def paint(self) -> None:
        canvas, colour, head = self._canvas, self._canvas.colours.error, self._canvas.theme.px(_HEAD)
        _, top, _, bottom = canvas.spacing.area
        segments, ups, downs = [], [], []
        for x, start, end in self._bars:
            tip = min(max(end, top), bottom)
            if start - tip > 2 * head:
                ups.append((x, tip := tip + 0.85 * head))
            elif tip - start > 2 * head:
                downs.append((x, tip := tip - 0.85 * head))
            segments.append((x, start, x, tip))
            if not top <= end <= bottom:  # no note may hide the arrowhead
                canvas.spacing.take((x - head, tip - head, x + head, tip + head))
        rows = np.array(segments + self._ties).T
        canvas.segments(rows, canvas.theme.pen(colour, LINE), smooth=False)
        canvas.names.lines(rows[:, : len(segments)], self._name)
        for places, shape in ((ups, Shape.TRIANGLE), (downs, Shape.WEDGE)):
            if places:
                canvas.markers(np.array(places).T, shape, colour, _HEAD, edge_width=0)
        for outer in segments[:2] + segments[2:][-2:]:  # the handles’ names must not cut those beside them
            canvas.spacing.keep_line_clear(*outer)

    def label(self, measure: Measure) -> int:
        """Label the errors that run off the plot, and count them. When signs are the subject, label all."""
        canvas, colour = self._canvas, self._canvas.colours.error
        left, top, right, bottom = canvas.spacing.area
        seen = [
            (index, x, start, end)
            for index, (x, start, end) in enumerate(self._bars)
            if left < x < right and top < start < bottom
        ]
        leaving = [index for index, _, _, end in seen if not top <= end <= bottom]
        labels_all = measure is Measure.SIGNED and len(seen) <= _MOST_SIGNED
        for index, x, start, end in seen if labels_all or 0 < len(leaving) <= _MOST_OFF_PLOT else ():
            if labels_all or index in leaving:
                at = QPointF(x, (start + min(max(end, top), bottom)) / 2)
                canvas.label(at, self._text(index), colour, bold=True, gap=5, optional=not labels_all)
        return len(leaving)

    def _text(self, index: int) -> str:
        return signed(errors(self._line, float(self._x[index]), float(self._y[index])))

    def _name(self, index: int) -> str:
        return f"Error {self._text(index)}: the line’s height minus the point’s, h(x) − y"
