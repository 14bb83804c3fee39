"""A student's run, drawn over the right one."""

from dataclasses import replace

import numpy as np

from thetalab.base.number_text import grouped
from thetalab.checking import RunComparison
from thetalab.geometry.view import View
from thetalab.maths.cost import Theta
from thetalab.model.scene import Option, PanelName, Scene, Views
from thetalab.runs.trace import MOST_STEPS
from thetalab_gui.drawing.plot_painter import PlotPainter
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.panels.panel_grid import PanelGrid
from thetalab_gui.practice.mistake_marks import paint_other_line
from thetalab_gui.style.theme import DASHED, LINE, RunStyle, Shape

_MOST_DRAWN = 2000  # rows
_ROWS_IN_VIEW = 3  # after the first that differs


def scene_of(found: RunComparison, data: Scene) -> Scene:
    """The right run on that data, with a view that holds the place where the two runs part."""
    count = (found.first_difference or 0) // found.steps.step + _ROWS_IN_VIEW
    places = np.vstack([found.path[:count], found.right[:count], *data.problem.minima])
    places = places[(np.abs(places) < 1e30).all(axis=1)]
    low, high = places.min(axis=0), places.max(axis=0)
    room = 0.25 * np.where(high > low, high - low, 1.0)
    (left, bottom), (right, top) = (low - room).tolist(), (high + room).tolist()
    return replace(
        data,
        run=found.run,
        step=min(found.steps[-1], MOST_STEPS),
        options=data.options | {Option.LINE},
        views=Views(contour=replace(View.spanning(left, right, bottom, top), by_hand=True)),
    )


class RunMarks:
    """The marks that show a student's run on the plots."""

    def __init__(self, grid: PanelGrid) -> None:
        self.comparison: RunComparison | None = None
        for name, paint in ((PanelName.DATA, self._paint_line), (PanelName.CONTOUR, self._paint_path)):
            if isinstance(plot := grid.panels[name], Plot):
                plot.overlays.append(paint)

    def _paint_line(self, canvas: PlotPainter) -> None:
        if found := self.comparison:
            paint_other_line(canvas, Theta(*found.path[-1].tolist()), "your last line", canvas.colours.text)

    def _paint_path(self, canvas: PlotPainter) -> None:
        found, colours = self.comparison, canvas.colours
        if found is None:
            return
        # The early rows are the ones that can be told apart, so later ones are thinned.
        later = found.path[_MOST_DRAWN :: len(found.path) // _MOST_DRAWN + 1]
        places = canvas.places(np.vstack([found.path[:_MOST_DRAWN], later]).T)
        style = RunStyle(colours.text, Shape.SQUARE, DASHED)
        if places.shape[1] > 1:
            canvas.trail(np.vstack([places[:, :-1], places[:, 1:]]), style)
        canvas.steps(places, style, 7)
        canvas.note("● the right run", colours.path, bold=True)
        canvas.note("■ your run", colours.text, bold=True)
        if found.first_difference is None:
            return
        row, step = found.first_difference // found.steps.step, grouped(found.first_difference)
        is_finite = row < len(found.path)
        marks = [(found.path[-1], f"your step {step} is not a number", colours.text)]
        if is_finite:
            marks = [(found.path[row], f"your step {step}", colours.text)]
            marks.append((found.right[row], f"the right step {step}", colours.path))
        for theta, text, colour in marks:
            at = canvas.at(*theta)
            canvas.marker(at, Shape.CIRCLE, "", 22, colour, LINE, text)
            if canvas.area.contains(at):
                canvas.label(at, text, colour, bold=True, gap=14)
