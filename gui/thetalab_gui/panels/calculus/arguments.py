"""The derivation and the normal equation: aligned equations, with their reasons in a column beside them."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import ClassVar

from thetalab.explain.argument import Argument, Equation
from thetalab.explain.derivation import derivation
from thetalab.explain.normal_equation import normal_equation
from thetalab.model.frame import Frame
from thetalab.model.scene import PanelName
from thetalab_gui.panels.calculus.sheet import FormulaSheet
from thetalab_gui.panels.calculus.sheet_panel import LINE_MENU, SheetPanel

# In ems.
_MARGIN, _GUTTER, _ROW_GAP, _MOST_ROW_GAP = 0.4, 0.9, 0.1, 0.9
_NARROWEST_REASONS, _WIDEST_REASONS = 8, 15
_ROUND_PAIRS = 0.45  # sets a pair of equations apart from the next
_WIDEST_NAME = 3.5  # a wider left side is an expression
_NO_DATA = "The hills have no data and no line. Leave them to see this worked out."


class ArgumentPanel(SheetPanel):
    """Rows that are still to come keep their room, so that nothing moves when they appear."""

    argue: ClassVar[Callable[[Frame], Argument]]
    lines_field: ClassVar[str]  # the Scene's field that says how many stages show
    stages_for_class: ClassVar[int | None] = None  # how many of the latest a class sees, if not all

    def work_out(self) -> str:
        self._argument = type(self).argue(self.frame)
        return _NO_DATA if self.frame.scene.hilly else ""

    def description(self) -> str:
        return _NO_DATA if self.frame.scene.hilly else self._argument.spelled()

    def _equations_with_room(self) -> list[Equation]:
        """All of them, less those that a class is done with or a page never reaches, for larger type."""
        argument, page = self._argument, self.store.document.page
        if self.stages_for_class and argument.wanted and self.theme.presenting:
            first = argument.stage - self.stages_for_class
            return [each for each in argument.equations if first < each.stage <= argument.stage]
        wanted = [getattr(each.scene, self.lines_field) for each in page.stages] if page else [None]
        last = max(argument.stage, *(each or argument.stages for each in wanted))
        return [each for each in argument.equations if each.stage <= last]

    def lay_out(self, sheet: FormulaSheet) -> float:
        equations, room, em, colours = self._equations_with_room(), sheet.room, sheet.em, self.theme.colours
        rows = [(sheet.measure(each.left), sheet.measure(each.right)) for each in equations]
        signs = _sign_places([each.stage for each in equations], [left.width for left, _ in rows], em)
        width = max(signs[each.stage] + right.width for each, (_, right) in zip(equations, rows, strict=True))
        taken = width + (2 * _MARGIN + _GUTTER) * em
        column = em * min(max(int(2 * (room.width() - taken) / em) / 2, _NARROWEST_REASONS), _WIDEST_REASONS)
        ascents = [max(left.ascent, right.ascent) for left, right in rows]
        heights = [ascents[n] + max(left.descent, right.descent) for n, (left, right) in enumerate(rows)]
        # A row with no reason of its own shares that of the row above.
        groups = list(pairwise([*(n for n, each in enumerate(equations) if each.reason), len(rows)]))
        reasons = [sheet.wrapped(equations[first].reason, column) for first, _ in groups]
        lacking = [
            max(
                len(lines) * sheet.words_height - sum(heights[first:stop]),
                _ROUND_PAIRS * em * (stop - first - 1),
            )
            for lines, (first, stop) in zip(reasons, groups, strict=True)
        ]
        spare = room.height() - sum(heights) - sum(lacking)
        gap = min(max(spare / len(groups), _ROW_GAP * em), _MOST_ROW_GAP * em)
        left = room.left() + max(room.width() - taken - column, 0) / 2
        start, top = left + _MARGIN * em, room.top()
        argument, hint = self._argument, self.hint
        previews = self.theme.exporting and self.store.document.page  # as a printed slide does
        for lines, lack, (first, stop) in zip(reasons, lacking, groups, strict=True):
            stage, bottom = equations[first].stage, top + sum(heights[first:stop]) + lack + gap
            sign, middle = start + signs[stage], (top + bottom) / 2
            if stage > argument.stage and not previews:
                sheet.words(hint, start, middle + 0.25 * em, colours.quiet)
                break
            is_latest = stage == argument.stage < argument.stages
            if is_latest:
                sheet.box((left, top, left + taken + column, bottom), colours.highlight, filled=True)
            tops = accumulate(heights[first:stop], initial=top + (lack + gap) / 2)
            for (one, other), ascent, row_top in zip(rows[first:stop], ascents[first:], tops, strict=False):
                sheet.formula(one, sign - one.width, row_top + ascent)
                sheet.formula(other, sign, row_top + ascent)
            for n, text in enumerate(lines):
                baseline = middle + (n + 0.75 - len(lines) / 2) * sheet.words_height
                colour = colours.text if is_latest else colours.quiet
                sheet.words(text, start + width + _GUTTER * em, baseline, colour)
            if stage > argument.stage:
                sheet.veil((room.left(), top, room.right(), bottom))
            top = bottom
        least_height = room.height() - spare + _ROW_GAP * em * len(groups)
        return max((taken + _NARROWEST_REASONS * em) / room.width(), least_height / room.height())


def _sign_places(stages: list[int], left_widths: list[float], em: float) -> dict[int, float]:
    """Where each stage's equals signs go. They share a column, unless long left sides push them past it."""
    shared = max((width for width in left_widths if width <= _WIDEST_NAME * em), default=0.0)
    places = dict.fromkeys(stages, shared)
    for stage, width in zip(stages, left_widths, strict=True):
        places[stage] = max(places[stage], width)
    return places


class DerivationPanel(ArgumentPanel):
    """The derivation of the two derivatives."""

    name = PanelName.DERIVATION
    argue = derivation
    lines_field = "derivation_lines"

    def title(self) -> str:
        return "The derivative of J" if self.frame.problem.through_origin else "The derivatives of J"


class NormalEquationPanel(ArgumentPanel):
    """The normal equation, with this data's numbers."""

    name = PanelName.NORMAL_EQUATION
    menu_items = (*LINE_MENU, "", "minimum")
    argue = normal_equation
    lines_field = "normal_lines"
    stages_for_class = 2

    def title(self) -> str:
        return "The normal equation"

    def caption(self) -> str:
        return ""  # the current θ plays no part
