"""The algorithm in a box, with the line that is running lit."""

from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer

from thetalab.base.number_text import grouped
from thetalab.explain.algorithm import CLOSING, OPENING, Recipe, listing, loop_test
from thetalab.geometry import pace
from thetalab.model.scene import PanelName
from thetalab_gui.panels.calculus.sheet import FormulaSheet, Measured
from thetalab_gui.panels.calculus.sheet_panel import LINE_MENU, SheetPanel
from thetalab_gui.state.store import Store

# In ems.
_PADDING, _INDENT, _BETWEEN_BOXES, _ROW_GAP, _MOST_ROW_GAP = 0.5, 0.9, 0.5, 0.1, 0.6
_USUAL_NUMBERS = 14.5  # room that is kept for them, so that the type does not change from step to step
_SHORTEST_LIGHT = 0.07  # seconds; a line that is lit for less only flickers


class _Row(NamedTuple):
    code: Measured
    numbers: Measured
    remark: str
    below: bool  # whether the numbers go under the code
    indent: float

    @property
    def height(self) -> float:
        numbers = self.numbers.ascent + self.numbers.descent if self.below else 0
        return self.code.ascent + self.code.descent + numbers


class AlgorithmPanel(SheetPanel):
    """It works out the step that comes next. Lines that are lit by play are not in the Scene."""

    name = PanelName.ALGORITHM
    menu_items = (*LINE_MENU, "", "both-updates")

    def __init__(self, store: Store) -> None:
        self._played: tuple[int, int] | None = None  # in slow play, the step and the line that it has got to
        super().__init__(store)
        self.line_timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self.line_timer.timeout.connect(self._light_next)

    def title(self) -> str:
        if self.frame.problem.blank:
            return "The algorithm"
        if len(self._listing.recipes) > 1:
            return f"Two ways to take step {grouped(self.frame.live.step + 1)}"
        return f"The algorithm: step {grouped(self.frame.live.step + 1)}, {self.frame.scene.run.label}"

    def description(self) -> str:
        lit = f"\nLine {self._lit} is running." if self._lit else ""
        return self._listing.spelled(self._reached) + lit

    def work_out(self) -> str:
        self._listing = listing(self.frame)
        last, line = self._listing.recipes[0].line_count, self.frame.scene.algorithm_line
        self._lit, self._reached = min(line or 0, last), min(line or last, last)
        is_playing = self.frame.scene.step and any(g.sets_step and not g.by_hand for g in self.store.gestures)
        seconds = self._seconds_a_step() / last if is_playing else 0.0
        if seconds < _SHORTEST_LIGHT:
            self._played = None
        elif self._played is None or self._played[0] != self.frame.scene.step:
            self._played = self.frame.scene.step, 1
            self.line_timer.start(round(1000 * seconds))
        if is_playing:
            self._lit, self._reached = min(self._played[1], last) if self._played else 0, last
        return ""

    def _seconds_a_step(self) -> float:
        scene, moment = self.frame.scene, 1e-3
        return moment / (pace.advanced(scene.step, moment * scene.speed, self.frame.end) - scene.step)

    def _light_next(self) -> None:
        if self._played is None or not self.isVisible():
            self.line_timer.stop()
            return
        self._played = self._played[0], self._played[1] + 1
        self.draw(self.frame)

    def lay_out(self, sheet: FormulaSheet) -> float:
        recipes, glossary = self._listing
        room, em = sheet.room, sheet.em
        # Two boxes, or a tall panel, have more room under the code than beside it.
        below = room.width() / len(recipes) < 1.75 * room.height()
        boxes = [_rows(sheet, recipe, below) for recipe in recipes]
        symbols = [sheet.measure(symbol) for symbol, _ in glossary]
        symbols_width = max((each.width for each in symbols), default=0.0) + _PADDING * em
        wanted = max(_width(rows, em) for rows in boxes) * len(boxes) + _BETWEEN_BOXES * em * (len(boxes) - 1)
        wanted = max([wanted, *(symbols_width + sheet.width_of(meaning) for _, meaning in glossary)])
        line_height = 1.15 * sheet.words_height
        lines = (
            len(glossary) + bool(self.hint) + bool(recipes[0].name) + sum(bool(r.remark) for r in boxes[0])
        )
        height = sum(row.height for row in boxes[0]) + lines * line_height + 2 * _PADDING * em
        gap = min(max((room.height() - height) / len(boxes[0]), _ROW_GAP * em), _MOST_ROW_GAP * em)
        whole = min(room.width(), wanted + 4 * em)
        left, width = room.center().x() - whole / 2, (whole + _BETWEEN_BOXES * em) / len(boxes)
        for n, (recipe, rows) in enumerate(zip(recipes, boxes, strict=True)):
            edge = left + n * width
            bottom = self._box(sheet, recipe, rows, edge, edge + width - _BETWEEN_BOXES * em, gap)
        baseline = bottom + 0.2 * em
        for symbol, (_, meaning) in zip(symbols, glossary, strict=True):
            baseline += line_height
            sheet.formula(symbol, left + symbols_width - _PADDING * em - symbol.width, baseline)
            sheet.words(meaning, left + symbols_width, baseline, self.theme.colours.quiet)
        sheet.words(self.hint, left, baseline + line_height, self.theme.colours.quiet)
        return max(wanted / room.width(), (height + _ROW_GAP * em * len(boxes[0])) / room.height())

    def _box(
        self, sheet: FormulaSheet, recipe: Recipe, rows: list[_Row], left: float, right: float, gap: float
    ) -> float:
        """Place one recipe. Returns its bottom edge."""
        em, colours, top = sheet.em, self.theme.colours, sheet.room.top()
        if recipe.name:
            sheet.words(recipe.name, left + _PADDING * em, top + 0.8 * sheet.words_height, colours.text)
            top += 1.15 * sheet.words_height
        y = top + _PADDING * em / 2
        for line, row in enumerate(rows, 1):
            x, baseline = left + _PADDING * em + row.indent, y + gap / 2 + row.code.ascent
            bottom = y + gap + row.height + (1.15 * sheet.words_height if row.remark else 0)
            sheet.formula(row.code, x, baseline)
            if line == 1 and len(self._listing.recipes) == 1:
                sheet.words(loop_test(self.frame), x + row.code.width + em, baseline, colours.quiet)
            if min(line, recipe.line_count) <= self._reached:
                if row.below:
                    x, baseline = x + _INDENT * em, baseline + row.code.descent + row.numbers.ascent
                sheet.formula(row.numbers, x if row.below else x + row.code.width, baseline)
                sheet.words(row.remark, x + 0.3 * em, bottom - gap / 2 - 0.25 * em, colours.path)
            # With no line running, two recipes light the line at which they part.
            if line == self._lit or (row.remark and not self._lit and len(self._listing.recipes) > 1):
                sheet.box((left + 0.2 * em, y, right - 0.2 * em, bottom), colours.highlight, filled=True)
            y = bottom
        y += _PADDING * em / 2
        sheet.box((left, top, right, y), colours.rule, filled=False)
        return y


def _rows(sheet: FormulaSheet, recipe: Recipe, below: bool) -> list[_Row]:
    measure = sheet.measure
    rows = [_Row(measure(OPENING), measure(()), "", False, 0.0)]
    for code, numbers, remark in recipe.instructions:
        is_long = len(numbers) > 2
        rows.append(_Row(measure(code), measure(numbers), remark, below and is_long, _INDENT * sheet.em))
    return [*rows, _Row(measure(CLOSING), measure(recipe.result), "", False, 0.0)]


def _width(rows: list[_Row], em: float) -> float:
    def needed(row: _Row) -> float:
        numbers = max(row.numbers.width, _USUAL_NUMBERS * em if len(row.numbers.line) > 2 else 0)
        return row.indent + (
            max(row.code.width, _INDENT * em + numbers) if row.below else row.code.width + numbers
        )

    return max(map(needed, rows)) + 2 * _PADDING * em
