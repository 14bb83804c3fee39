"""A wrong answer, drawn over the plots. Nothing here is worked from the right one."""

import math
from functools import partial

from PySide6.QtCore import QMarginsF, QPointF

from thetalab.base.number_text import number
from thetalab.maths.cost import Theta, hypothesis
from thetalab.model.scene import PanelName
from thetalab.practice.marking import Attempt, Mark, Outcome
from thetalab.practice.question import Ask
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.panels.panel_grid import PanelGrid
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import DASHED, LINE, Shape

_MOST_TERMS = 12


def paint_other_line(canvas: PlotPainter, line: Theta, text: str, colour: str) -> None:
    """A student's own line, dashed across the data plot."""
    view = canvas.view
    start, end = (canvas.at(x, hypothesis(line, x)) for x in (view.left, view.right))
    canvas.segment(start, end, canvas.theme.pen(colour, LINE, DASHED), text)
    along = (start + (end - start) * share for share in (0.8, 0.6, 0.9, 0.4, 0.2, 0.1))
    if places := [each for each in along if canvas.area.contains(each)]:
        canvas.label(places[0], text, colour, bold=True, or_at=places[1:])
    else:
        canvas.edge_arrow((start + end) / 2, colour, text)


class MistakeMarks:
    """The marks that show a mistake on the plots."""

    def __init__(self, store: Store, grid: PanelGrid) -> None:
        self._store = store
        self._wrong: tuple[Attempt, int, Mark] | None = None
        self._plots = {
            name: plot
            for name in (PanelName.DATA, PanelName.CURVE, PanelName.CONTOUR)
            if isinstance(plot := grid.panels[name], Plot)
        }
        for name, plot in self._plots.items():
            plot.overlays.append(partial(self._paint, name))

    def show(self, attempt: Attempt | None) -> None:
        """Draw its latest answer, if that was wrong and the question is still open."""
        wrong = None
        if attempt and not attempt.closed:
            for index in [index for index, entry in attempt.moves if entry is not None][-1:]:
                mark = attempt.progress[index].marks[-1]
                wrong = (attempt, index, mark) if mark.outcome is Outcome.WRONG else None
        if wrong or self._wrong:
            self._wrong = wrong
            for plot in self._plots.values():
                plot.repaint_picture()

    def _paint(self, name: PanelName, canvas: PlotPainter) -> None:
        if self._wrong is None or self._wrong[0].scene.problem != self._store.scene.problem:
            return
        attempt, index, mark = self._wrong
        theta = mark.mistake.theta if mark.mistake else None
        if name is PanelName.DATA:
            if theta:
                paint_other_line(
                    canvas, attempt.frame.problem.as_line(theta), "your answer’s line", canvas.colours.error
                )
            _paint_on_points(canvas, attempt, index, mark)
        elif theta:
            at = canvas.at(*theta)
            if name is PanelName.CURVE:
                cut = self._store.frame.cost_curve
                at = canvas.at(theta[cut.varied], cut.at(theta[cut.varied]))
            _paint_cross(canvas, at, "your answer")


def _paint_cross(canvas: PlotPainter, at: QPointF, text: str) -> None:
    """A labelled cross, or where it would be out of view, a labelled arrow towards it."""
    area, colour = canvas.area, canvas.colours.error
    if area.contains(at):
        canvas.marker(at, Shape.CROSS, colour, 20)
    else:
        area, far = area.marginsRemoved(QMarginsF() + canvas.theme.px(10)), at
        at = QPointF(min(max(at.x(), area.left()), area.right()), min(max(at.y(), area.top()), area.bottom()))
        canvas.arrow_head(at, math.atan2(far.y() - at.y(), far.x() - at.x()), colour, 17)
    canvas.label(at, text, colour, bold=True)


def _paint_on_points(canvas: PlotPainter, attempt: Attempt, index: int, mark: Mark) -> None:
    """The height that the answer claims, or what each point gave to a mistaken sum."""
    part, points, colour = attempt.question.parts[index], attempt.scene.points, canvas.colours.error
    terms = mark.mistake.terms if mark.mistake else None
    if part.ask in (Ask.PREDICTION, Ask.HEIGHT, Ask.ERROR) and isinstance(mark.value, float):
        x, y = (part.x, 0.0) if part.ask is Ask.PREDICTION else points[part.point]
        at = canvas.at(x, mark.value + (y if part.ask is Ask.ERROR else 0.0))
        if part.ask is Ask.ERROR:
            canvas.segment(canvas.at(x, y), at, canvas.theme.pen(colour, LINE, DASHED))
        _paint_cross(canvas, at, "your error puts the line here" if part.ask is Ask.ERROR else "your answer")
    elif terms is not None and len(terms) == len(points) <= _MOST_TERMS:
        for (x, y), term in zip(points.xy.T.tolist(), terms.tolist(), strict=True):
            canvas.label(canvas.at(x, y), f"your term: {number(term)}", colour, bold=True)
