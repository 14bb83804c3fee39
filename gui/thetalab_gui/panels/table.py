"""The working's table. It paints only the rows that show, so a million cost the same as nine."""

from itertools import repeat

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QScrollBar, QWidget

from thetalab import working
from thetalab.formula import Role
from thetalab.frame import Frame
from thetalab_gui.panels.lettering import LEFT, RIGHT, Lettering
from thetalab_gui.theme import BODY, Theme, tint

_ROLES = (Role.QUIET, Role.DATA, Role.DATA, Role.HYPOTHESIS, Role.ERROR, Role.ERROR)
_ROW_HEIGHT = 22
_ADD_ROW = "+ add a row"


class Table:
    def __init__(self, panel: QWidget) -> None:
        self.scroll = QScrollBar(Qt.Orientation.Vertical, panel)
        self.scroll.setAccessibleName("Rows of the table")
        self.scroll.hide()
        self.area = QRectF()
        self._row_height, self._growth = 1, 1.0
        self._count, self._fits = 0, False
        self._edges: list[float] = []
        self._widths: list[float] = []
        self._widths_for: object = None

    @property
    def rows(self) -> range:
        """The points that have a row on screen. One past the last point is the row that adds one."""
        first = self.scroll.value()
        return range(first, min(first + self.scroll.pageStep(), self._count) if self._fits else first)

    def arrange(self, area: QRectF, m: int, theme: Theme) -> None:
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

    def paint(
        self, ink: Lettering, frame: Frame, lit: int | None, selected: int | None, with_line: bool
    ) -> None:
        if not self._fits:
            return
        theme, colours, m = ink.theme, ink.colours, len(frame.scene.points)
        rows, columns = self.rows, 6 if with_line else 3
        body = working.row_texts(frame, rows.start, min(rows.stop, m))
        sums = [working.sum_texts(frame)] if with_line else []  # with no line there is nothing to add up yet
        lines = [line[:columns] for line in (working.headings(frame), *body, *sums)]
        size = self._fit_columns(lines, theme, m)
        places = [*range(len(body) + 1), len(rows) + 1][: len(lines)]
        for index in {lit, selected}:
            if index is not None and index in rows:
                ink.painter.fillRect(self._row(index - rows.start + 1), tint(colours.highlight))
        for place in (0, places[-1]) if sums else (0,):
            ink.painter.fillRect(self._row(place), tint(colours.window))
        top, pad = self.area.top(), theme.px(5)
        middles = [top + (place + 0.5) * self._row_height for place in places]
        for role, right, texts in zip(_ROLES, self._edges[1:], zip(*lines, strict=True), strict=False):
            ink.texts(zip(repeat(right - pad), middles, texts), theme.role(role), size, RIGHT)
        if m in rows:
            ink.text(
                self._row(len(rows)).adjusted(theme.px(6), 0, 0, 0), _ADD_ROW, colours.quiet, BODY - 1, LEFT
            )

    def _row(self, place: int) -> QRectF:
        return QRectF(
            self.area.left(), self.area.top() + place * self._row_height, self.area.width(), self._row_height
        )

    def _fit_columns(self, lines: list[list[str]], theme: Theme, m: int) -> float:
        """Share out the width, and return a text size that fits. Columns only grow, so they do not shiver."""
        longest = [max(column, key=len) for column in zip(*lines, strict=True)]
        needed = [theme.width_of(text, BODY) + theme.px(12) for text in longest]
        needed[3:] = [max(width, theme.width_of("−0.00000", BODY) + theme.px(8)) for width in needed[3:]]
        key = len(needed), m, theme, self.area.width()
        if key == self._widths_for and sum(map(max, needed, self._widths)) <= self.area.width():
            needed = list(map(max, needed, self._widths))
        self._widths, self._widths_for = needed, key
        growth = min(self.area.width() / sum(needed), self._growth)
        spare = (self.area.width() - growth * sum(needed)) / len(needed)
        self._edges = [
            self.area.left() + growth * sum(needed[:column]) + spare * column
            for column in range(len(needed) + 1)
        ]
        return BODY * growth
