"""The data panel's lines: the hypothesis, and those that it is compared with."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF

from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.bowl import Theta, hypothesis
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.style.theme import BOLD_LINE, DASHED, DOTTED, LINE, SOLID, Dashes, Shape, Theme

Name = tuple[list[QPointF], str, str]  # a line's label: places on the line, best first; text; colour


class _Line(NamedTuple):
    theta: Theta
    colour: str
    width: float = LINE
    dashes: Dashes = SOLID
    name: str = ""
    along: float = 0.8  # where its name or its marker goes
    shape: Shape | None = None
    opacity: float = 1.0


def _lines(frame: Frame, theme: Theme) -> Iterator[_Line]:
    """From the bottom up."""
    colours, scene = theme.colours, frame.scene
    for ghost in scene.ghosts:
        yield _Line(ghost, colours.hypothesis, opacity=0.35)
    for each in scene.tries:
        yield _Line(each.line, theme.try_colour(each.number), name=each.label)
    if frame.absolute_line:
        yield _Line(frame.absolute_line, colours.quiet, LINE + 0.5, DOTTED, "least absolute error", 0.45)
    if frame.best_line:
        name = "least squares" if frame.absolute_line else "best fit"
        yield _Line(frame.best_line, colours.minimum, LINE + 0.5, DASHED, name, 0.7)
    if scene.has(Option.NEXT_STEP) and frame.bowl:
        yield _Line(frame.problem.as_line(frame.move.after), colours.path, LINE, DOTTED, "next", 0.6)
    if scene.has(Option.LINE):
        tried = (theme.try_colour(each.number) for each in scene.tries if each.line == frame.line)
        yield _Line(frame.line, next(tried, colours.hypothesis), BOLD_LINE + 0.5)
    for index, run in enumerate(frame.kept):
        style = theme.run_style(index)
        yield _Line(run.line, style.colour, LINE, style.dashes, along=0.84 - 0.07 * index, shape=style.shape)


def paint_lines(canvas: PlotPainter, frame: Frame, edged: bool) -> list[Name]:
    """Returns their names, which go on top of everything else. An edge sets them off from a thick cloud."""
    theme, colours, names = canvas.theme, canvas.colours, []
    shown = []
    for line in _lines(frame, theme):
        if span := canvas.view.span_of(*line.theta):
            start, end = (canvas.at(x, hypothesis(line.theta, x)) for x in span)
            shown.append((line, start, end))
    for line, start, end in shown if edged else ():  # all first, so that no edge covers a line
        canvas.segment(start, end, theme.pen(colours.paper, line.width + 3))
    for line, start, end in shown:
        canvas.segment(start, end, theme.pen(line.colour, line.width, line.dashes, line.opacity))
        if line.name or not line.dashes:
            canvas.spacing.keep_line_clear(start.x(), start.y(), end.x(), end.y())
        if line.name:
            places = [start + (end - start) * share for share in (line.along, 0.92, 0.25, 0.08)]
            names.append((places, line.name, line.colour))
    for line, start, end in shown:
        if line.shape:
            canvas.marker(start + (end - start) * line.along, line.shape, line.colour)
    if frame.scene.has(Option.LINE) and not canvas.view.span_of(*frame.line):
        x = canvas.view.centre[0]
        canvas.edge_arrow(canvas.at(x, hypothesis(frame.line, x)), colours.hypothesis)
    return names
