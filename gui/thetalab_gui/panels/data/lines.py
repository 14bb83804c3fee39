"""The data panel's lines: the hypothesis, and those that it is compared with."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF

from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.bowl import Theta, hypothesis
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.style.theme import BOLD_LINE, DASHED, DOTTED, LINE, SOLID, Dashes, Shape, Theme

_HYPOTHESIS = "Hypothesis: the line h(x), which predicts y from x"


class LineLabel(NamedTuple):
    """What is written beside a line. `places` are on the line, the best first."""

    places: list[QPointF]
    text: str
    colour: str


class _Line(NamedTuple):
    theta: Theta
    colour: str
    width: float = LINE
    dashes: Dashes = SOLID
    name: str = ""
    along: float = 0.8  # where its name or its marker goes
    shape: Shape | None = None
    opacity: float = 1.0
    meaning: str = ""  # what pointing at it says


def _lines(frame: Frame, theme: Theme) -> Iterator[_Line]:
    """From the bottom up."""
    colours, scene = theme.colours, frame.scene
    for ghost in scene.ghosts:
        yield _Line(ghost, colours.hypothesis, opacity=0.35, meaning="An earlier line")
    for each in scene.tries:
        meaning = f"Try {each.label}: a line that was tried"
        name = f"{each.label}: {frame.equation_of(each.line)}" if scene.spells_out_tries else each.label
        yield _Line(each.line, theme.try_colour(each.number), name=name, meaning=meaning)
    if frame.absolute_line:
        name, meaning = "least absolute error", "Best line by absolute error: an outlier moves it less"
        yield _Line(frame.absolute_line, colours.quiet, LINE + 0.5, DOTTED, name, 0.75, meaning=meaning)
    if frame.best_line:
        name = "least squares" if frame.absolute_line else "best fit"
        name += ": " + frame.equation_of(frame.best_line)
        meaning = "Best-fit line: no line has a lower cost"
        yield _Line(frame.best_line, colours.minimum, LINE + 0.5, DASHED, name, 0.7, meaning=meaning)
    if scene.has(Option.NEXT_STEP) and frame.bowl:
        after, meaning = frame.problem.as_line(frame.move.after), "The line after the next step"
        yield _Line(after, colours.path, LINE, DOTTED, "next", 0.6, meaning=meaning)
    if scene.has(Option.LINE):
        tried = (theme.try_colour(each.number) for each in scene.tries if each.line == frame.line)
        yield _Line(frame.line, next(tried, colours.hypothesis), BOLD_LINE + 0.5, meaning=_HYPOTHESIS)
    for index, run in enumerate(frame.kept):
        style, along = theme.run_style(index), 0.84 - 0.07 * index
        meaning = f"Kept run: the line of {frame.name_of(run)}"
        yield _Line(run.line, style.colour, LINE, style.dashes, "", along, style.shape, meaning=meaning)


def paint_lines(canvas: PlotPainter, frame: Frame, edged: bool) -> list[LineLabel]:
    """Returns their labels. With `edged`, a border of paper sets them off from dense points."""
    theme, colours, names = canvas.theme, canvas.colours, []
    shown = []
    for line in _lines(frame, theme):
        if span := canvas.view.span_of(*line.theta):
            start, end = (canvas.at(x, hypothesis(line.theta, x)) for x in span)
            shown.append((line, start, end))
    for line, start, end in shown if edged else ():  # all first, so that no edge covers a line
        canvas.segment(start, end, theme.pen(colours.paper, line.width + 3))
    for line, start, end in shown:
        canvas.segment(
            start, end, theme.pen(line.colour, line.width, line.dashes, line.opacity), line.meaning
        )
        if line.name or not line.dashes:
            canvas.spacing.keep_line_clear(start.x(), start.y(), end.x(), end.y())
        if line.name:
            places = [start + (end - start) * share for share in (line.along, 0.92, 0.25, 0.08)]
            names.append(LineLabel(places, line.name, line.colour))
    for line, start, end in shown:
        if line.shape:
            canvas.marker(start + (end - start) * line.along, line.shape, line.colour)
    if frame.scene.has(Option.LINE) and not canvas.view.span_of(*frame.line):
        x = canvas.view.centre[0]
        canvas.edge_arrow(
            canvas.at(x, hypothesis(frame.line, x)), colours.hypothesis, "The line lies this way"
        )
    return names
