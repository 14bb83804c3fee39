"""The working's table. It paints only the rows that show, so a million cost the same as nine."""

from functools import lru_cache
from itertools import accumulate, repeat

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QScrollBar, QWidget

from thetalab.base.formula import Role
from thetalab.base.number_text import MOST_DIGITS
from thetalab.explain import cost_working
from thetalab.explain.cost_working import Digits, WorkingColumn
from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.points import Points
from thetalab_gui.drawing.text_painter import LEFT, RIGHT, TextPainter
from thetalab_gui.style.theme import BODY, Theme, tint

_ROLES = (Role.QUIET, Role.DATA, Role.DATA, Role.HYPOTHESIS, Role.ERROR, Role.ERROR)
_ROW_HEIGHT = 22
_SMALLEST = 13
_ADD_ROW = "+ add a row"


class WorkingTable:
    def __init__(self, panel: QWidget) -> None:
        self.scroll = QScrollBar(Qt.Orientation.Vertical, panel)
        self.scroll.setAccessibleName("Rows of the table")
        self.scroll.hide()
        self.area = QRectF()
        self._row_height, self._growth = 1, 1.0
        self._count, self._fits = 0, False
        self._given: list[WorkingColumn] = []
        self._worked: list[WorkingColumn] = []
        self._size: float = BODY
        self._edges: list[float] = []
        self._widths: list[float] = []
        self._widths_for: object = None
        self._arranged_for: object = None

    @property
    def rows(self) -> range:
        """The points that have a row on screen. One past the last point is the row that adds one."""
        first = self.scroll.value()
        return range(first, min(first + self.scroll.pageStep(), self._count) if self._fits else first)

    def arrange(self, area: QRectF, m: int, theme: Theme) -> None:
        if (area, m, theme) == self._arranged_for:
            return
        self._arranged_for = area, m, theme
        self._count = m + (not theme.exporting and not theme.presenting)
        # A short table in a large panel grows, to be read from further back.
        roomy = min(area.height() / (self._count + 2) / theme.px(_ROW_HEIGHT), area.width() / theme.px(400))
        self._growth = min(max(roomy, 1.0), 1.5)
        self._row_height = int(theme.px(_ROW_HEIGHT) * self._growth)
        room = int(area.height() // self._row_height) - 2
        self._fits = room > 0
        self.scroll.setPageStep(max(room, 1))
        self.scroll.setMaximum(max(self._count - max(room, 1), 0))
        bar = theme.px(13) if self._fits and self.scroll.maximum() and not theme.exporting else 0
        self.area = area.adjusted(0, 0, -bar, 0)
        self.scroll.setVisible(bool(bar))
        self.scroll.setGeometry(
            QRectF(self.area.right(), area.top(), bar, (room + 2) * self._row_height).toRect()
        )

    def reveal(self, index: int) -> None:
        if index not in self.rows:
            self.scroll.setValue(index - (0 if index < self.rows.start else self.scroll.pageStep() - 1))

    def cell_at(self, at: QPointF) -> tuple[int, int] | None:
        """The point's index and the column."""
        index = self.rows.start + int((at.y() - self.area.top()) // self._row_height) - 1
        if not self.area.contains(at) or index not in self.rows:
            return None
        return index, sum(at.x() > edge for edge in self._edges[1:-1])

    def cell(self, index: int, column: int) -> QRectF:
        row = self._row(index - self.rows.start + 1)
        return QRectF(
            self._edges[column], row.top(), self._edges[column + 1] - self._edges[column], row.height()
        )

    def fill(self, frame: Frame, digits: Digits, theme: Theme, moving: bool) -> None:
        """Take the rows that show, and share out the width between their columns."""
        if not self._fits:
            return
        rows, points = self.rows, frame.scene.points
        first, stop = rows.start, min(rows.stop, len(points))
        # With no line there is nothing to work out or add up yet.
        has_line = frame.scene.has(Option.LINE)
        self._worked = cost_working.worked_columns(frame, first, stop, digits) if has_line else []
        least_y = cost_working.y_digits_needed(frame, digits) if has_line and points else 0
        least = theme.width_of("−0.00000", BODY) + theme.px(8)
        room = self.area.width() * BODY / _SMALLEST - least * len(self._worked)
        self._given, widths = _given_columns(points, first, stop, least_y, theme, room)
        self._fit_columns(
            [*widths, *(max(_width(each, theme), least) for each in self._worked)], theme, moving
        )

    @property
    def given_key(self) -> object:
        """All that `paint_given` depends on."""
        return self._fits and (self._given, self.rows, self._edges, self.area, self._row_height, self._size)

    def paint_given(self, ink: TextPainter, marked: set[int | None]) -> None:
        """All that stays the same when the line moves."""
        if not self._fits:
            return
        colours, rows = ink.colours, self.rows
        for index in marked:
            if index is not None and index in rows:
                ink.painter.fillRect(self._row(index - rows.start + 1), tint(colours.highlight))
        for place in (0, len(rows) + 1) if self._worked else (0,):
            ink.painter.fillRect(self._row(place), tint(colours.window))
        if len(rows) > len(self._given[0].cells):
            box = self._row(len(rows)).adjusted(ink.theme.px(6), 0, 0, 0)
            ink.text(box, _ADD_ROW, colours.quiet, BODY - 1, LEFT)
        self._paint_columns(ink, self._given, 0)

    def paint_worked(self, ink: TextPainter) -> None:
        if self._fits:
            self._paint_columns(ink, self._worked, len(self._given))

    def _paint_columns(self, ink: TextPainter, columns: list[WorkingColumn], first: int) -> None:
        top, pad, count = self.area.top(), ink.theme.px(5), len(self._given[0].cells)
        places = [*range(count + 1), *([len(self.rows) + 1] if self._worked else [])]
        middles = [top + (place + 0.5) * self._row_height for place in places]
        for place, (heading, cells, total) in enumerate(columns, first):
            lines = zip(repeat(self._edges[place + 1] - pad), middles, (heading, *cells, total))
            ink.texts(lines, ink.theme.role(_ROLES[place]), self._size, RIGHT)

    def _row(self, place: int) -> QRectF:
        return QRectF(
            self.area.left(), self.area.top() + place * self._row_height, self.area.width(), self._row_height
        )

    def _fit_columns(self, needed: list[float], theme: Theme, moving: bool) -> None:
        """Share out the width, and choose a text size that fits. Columns only grow, so they do not shiver."""
        width = self.area.width()
        key = len(needed), self._count, theme, width
        grown = list(map(max, needed, self._widths))
        if key == self._widths_for and (moving or sum(grown) <= width):
            needed = grown
        self._widths, self._widths_for = needed, key
        growth = min(width / sum(needed), self._growth)
        spare = (width - growth * sum(needed)) / len(needed)
        self._edges = list(accumulate([growth * each + spare for each in needed], initial=self.area.left()))
        self._size = BODY * growth


@lru_cache(maxsize=1)
def _given_columns(
    points: Points, first: int, stop: int, least_y: int, theme: Theme, room: float
) -> tuple[list[WorkingColumn], list[float]]:
    """With their widths. Long decimals are rounded sooner than made too small to read."""
    for digits in (MOST_DIGITS, 6):
        x_digits, y_digits = cost_working.given_digits(points, digits)
        columns = cost_working.given_columns(points, first, stop, x_digits, max(y_digits, least_y))
        widths = [_width(column, theme) for column in columns]
        if sum(widths) <= room:
            break
    return columns, widths


def _width(column: WorkingColumn, theme: Theme) -> float:
    return theme.width_of(max(column.heading, *column.cells, column.sum, key=len), BODY) + theme.px(12)
