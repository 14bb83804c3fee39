"""The working's table. It paints only the rows that show, so a million cost the same as nine."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QScrollBar, QWidget

from thetalab.base.formula import Role
from thetalab.base.number_text import MOST_DIGITS, counted
from thetalab.explain import cost_working, gradient_working
from thetalab.explain.cost_working import Digits, WorkingColumn
from thetalab.model.frame import Frame
from thetalab.model.scene import Option, Scene
from thetalab.regression.points import Points
from thetalab_gui.drawing import maths
from thetalab_gui.drawing.maths import Maths
from thetalab_gui.panels.working.size_floor import SizeFloor
from thetalab_gui.style.theme import BODY, Theme, tint

_ROLES = (Role.QUIET, Role.DATA, Role.DATA, Role.HYPOTHESIS, Role.ERROR, Role.ERROR)
_HEADINGS = {"x": "x⁽ⁱ⁾", "y": "y⁽ⁱ⁾", "h(x)": "h_θ(x⁽ⁱ⁾)", "f(x)": "f_{w,b}(x⁽ⁱ⁾)"}
_OWN_ROLES = {"x′": Role.DATA, "error·x": Role.PATH, "error·x′": Role.PATH}
_ADD_ROW = "+ add a row"
# The worked columns have room for these from the start, so that they hold still.
_USUAL_CELLS = "−00.000000", "−00.000000", "000.000000", "−000.00000"  # the last is error·x
_MEASURING, _MEASURED_AT = Theme(), 32  # widths are kept in text sizes, and measured at this one
# In text sizes.
_ROW_HEIGHT, _HEAD_HEIGHT, _NAMES_HEIGHT = 1.45, 1.8, 1.35
_TIGHT_ROW = 1.1  # rows close up this far, if then none is hidden
_PADDING, _LONGEST_NAME, _ROOMY_WIDTH, _USUAL_WIDTH = 0.45, 5.0, 28, 6.0


class _Widths(NamedTuple):
    """What a column needs, in text sizes."""

    whole: float  # left of the decimal point
    rest: float
    head: float

    @property
    def total(self) -> float:
        return max(self.whole + self.rest, self.head) + _PADDING


class WorkingTable:
    """Rules above and below the head and the sums, as in a book, and numbers aligned on their points."""

    def __init__(self, panel: QWidget) -> None:
        self.scroll = QScrollBar(Qt.Orientation.Vertical, panel)
        self.scroll.setAccessibleName("Rows of the table")
        self.scroll.hide()
        self.area = QRectF()
        self.size = 1  # of the text, in pixels
        self.points: list[float] = []  # where each column's decimal point is
        self._row_height = self._head_height = self._largest = 1
        self._count = self._point_count = 0
        self._fits = self._is_cut = False  # a cut table gives a row to saying how many are left out
        self._names: tuple[str, ...] = ()  # of each column, if the data has any
        self._given: list[WorkingColumn] = []
        self._worked: list[WorkingColumn] = []
        self._edges: list[float] = []
        self._widths: list[_Widths] = []
        self._floor = SizeFloor()
        self._arranged_for: object = None
        self._fitted_for: object = None

    @property
    def rows(self) -> range:
        """The points that have a row on screen. One past the last point is the row that adds one."""
        first = self.scroll.value()
        return range(first, min(first + self.scroll.pageStep(), self._count) if self._fits else first)

    @property
    def columns(self) -> list[WorkingColumn]:
        """What was last painted."""
        return [*self._given, *self._worked]

    def narrow(self) -> None:
        """Take back the room that long numbers were given."""
        self._widths = []

    def wanted_height(self, scene: Scene, width: float, theme: Theme) -> float:
        size = _largest_size(width, theme)
        return _head_height(scene, size) + (_row_count(scene, theme) + 1) * round(_ROW_HEIGHT * size)

    def arrange(self, area: QRectF, scene: Scene, theme: Theme) -> None:
        key = area, len(scene.points), _names(scene), theme
        if key == self._arranged_for:
            return
        self._arranged_for, self._names, self._count = key, _names(scene), _row_count(scene, theme)
        self._largest = _largest_size(area.width(), theme)
        self._row_height = round(_ROW_HEIGHT * self._largest)
        self._head_height = _head_height(scene, self._largest)
        share = int(area.height() - self._head_height) // (self._count + 1)
        if share >= _TIGHT_ROW * self._largest:
            self._row_height = min(share, self._row_height)
        room = int((area.height() - self._head_height) // self._row_height) - 1
        self._point_count, self._is_cut = len(scene.points), room < self._count
        room -= self._is_cut
        self._fits = room > 0
        self.scroll.setPageStep(max(room, 1))
        self.scroll.setMaximum(max(self._count - max(room, 1), 0))
        bar = 13 if self._fits and self.scroll.maximum() and not theme.exporting else 0
        self.area = area.adjusted(0, 0, -bar, 0)
        self.scroll.setVisible(bool(bar))
        self.scroll.setGeometry(
            QRectF(self.area.right(), self._row(0).top(), bar, room * self._row_height).toRect()
        )

    def reveal(self, index: int) -> None:
        if index not in self.rows:
            self.scroll.setValue(index - (0 if index < self.rows.start else self.scroll.pageStep() - 1))

    def cell_at(self, at: QPointF) -> tuple[int, int] | None:
        """The point's index and the column."""
        index = self.rows.start + int((at.y() - self._row(0).top()) // self._row_height)
        if not self.area.contains(at) or index not in self.rows:
            return None
        return index, sum(at.x() > edge for edge in self._edges[1:-1])

    def cell(self, index: int, column: int) -> QRectF:
        row = self._row(index - self.rows.start)
        return QRectF(
            self._edges[column], row.top(), self._edges[column + 1] - self._edges[column], row.height()
        )

    def fill(self, frame: Frame, digits: Digits, theme: Theme) -> None:
        """Take the rows that show, and share out the width between their columns."""
        if not self._fits:
            return
        rows, points = self.rows, frame.scene.points
        first, stop = rows.start, min(rows.stop, len(points))
        # With no line there is nothing to work out or add up yet.
        has_line = frame.scene.has(Option.LINE)
        of_gradient = gradient_working.is_wanted(frame)
        columns_of = gradient_working.worked_columns if of_gradient else cost_working.worked_columns
        self._worked = columns_of(frame, first, stop, digits) if has_line else []
        x_digits = gradient_working.x_digits_needed(frame, digits.rows) if of_gradient else None
        least_y = cost_working.y_digits_needed(frame, digits) if has_line and points else 0
        usual = (*_USUAL_CELLS[:2], _USUAL_CELLS[2 + of_gradient])
        worked = [_widths_of(each, "", usual[min(n, 2)]) for n, each in enumerate(self._worked)]
        room = self.area.width() / (BODY * theme.scale) - len(worked) * _USUAL_WIDTH
        self._given, given = _given_columns(points, first, stop, x_digits, least_y, self._names, room)
        self._fit_columns([*given, *worked], theme, frame.scene.visible_panels)

    @property
    def given_key(self) -> object:
        """All that `paint_given` depends on."""
        headings = [column.heading for column in self._worked]
        return self._fits and (self._given, headings, self.rows, self._fitted_for)

    def paint_given(self, painter: QPainter, theme: Theme, marked: set[int | None]) -> None:
        """All that stays the same when the line moves."""
        if not self._fits:
            return
        colours, rows, size = theme.colours, self.rows, self.size / theme.scale
        for index in marked:
            if index is not None and index in rows:
                painter.fillRect(self._row(index - rows.start), tint(colours.highlight))
        first, sums, hair = self._row(0), self._row(self._sums_place), max(round(theme.scale), 1)
        rules = [self.area.top(), first.top() - hair, sums.top(), sums.bottom() - hair]
        for top in rules if self._worked else rules[:3]:
            painter.fillRect(QRectF(first.left(), round(top), first.width(), hair), tint(colours.rule))
        for place, column in enumerate(self.columns):
            colour, baseline = theme.role(_role(column.heading, place)), first.top() - 0.55 * self._largest
            self._paint_head(painter, _heading(column.heading, size, theme, colour), place, baseline)
            if self._names and place in (1, 2):
                room = self._edges[place + 1] - self._edges[place] - _PADDING * self.size / 2
                name = maths.words(theme.elided(self._names[place], size, room), size, theme, colour)
                self._paint_head(painter, name, place, baseline - _NAMES_HEIGHT * self._largest)
        shown = len(self._given[0].cells)
        remarks = [_ADD_ROW] if len(rows) > shown else []
        if left_out := self._point_count - shown:
            remarks.append(f"… and {counted(left_out, 'more row')}")
        for place, remark in enumerate(remarks, shown):
            baseline = self._row(place).center().y() + theme.face(size).drop
            maths.words(remark, 0.93 * size, theme, colours.quiet).paint(painter, first.left() + 6, baseline)
        self._paint_columns(painter, theme, self._given, 0)

    def paint_worked(self, painter: QPainter, theme: Theme) -> None:
        if self._fits:
            self._paint_columns(painter, theme, self._worked, len(self._given))

    @property
    def _sums_place(self) -> int:
        return len(self.rows) + self._is_cut

    def _paint_head(self, painter: QPainter, text: Maths, place: int, baseline: float) -> None:
        text.paint(painter, (self._edges[place] + self._edges[place + 1] - text.width) / 2, baseline)

    def _paint_columns(
        self, painter: QPainter, theme: Theme, columns: list[WorkingColumn], first: int
    ) -> None:
        face, count = theme.maths_face(self.size / theme.scale), len(self._given[0].cells)
        top = round(self._row(0).center().y() + face.drop)
        rows = [*range(count), *([self._sums_place] if self._worked else [])]
        painter.setFont(face.font_for("0"))
        for place, (heading, cells, total) in enumerate(columns, first):
            painter.setPen(tint(theme.role(_role(heading, place))))
            for row, text in zip(rows, (*cells, total), strict=False):
                left = self.points[place] - face.width(_whole_part(text))
                painter.drawText(QPointF(left, top + row * self._row_height), text)

    def _row(self, place: int) -> QRectF:
        top = self.area.top() + self._head_height + place * self._row_height
        return QRectF(self.area.left(), top, self.area.width(), self._row_height)

    def _fit_columns(self, needed: list[_Widths], theme: Theme, context: object) -> None:
        """Share out the width, and choose a text size that fits. Columns only grow, to hold still."""
        if len(needed) == len(self._widths):
            needed = [
                _Widths(*map(max, *pair, strict=True)) for pair in zip(needed, self._widths, strict=True)
            ]
        self._widths, key = needed, (needed, self._arranged_for)
        if key == self._fitted_for:
            return
        self._fitted_for, width, total = key, self.area.width(), sum(each.total for each in needed)
        least = self._floor.least((len(needed), self._names, context), theme.scale)
        tightest = int(width / (total - len(needed) * _PADDING / 2))
        self.size = max(min(int(width / total), self._largest), min(least, tightest), 1)
        self._floor.remember(theme.scale, self.size)
        spare = (width - self.size * total) / len(needed)
        widths = [self.size * each.total + spare for each in needed]
        self._edges = list(accumulate(widths, initial=self.area.left()))
        self.points = [
            left + (share + self.size * (each.whole - each.rest)) / 2
            for left, share, each in zip(self._edges, widths, needed, strict=False)
        ]


def _largest_size(width: float, theme: Theme) -> int:
    """A wide table has larger text, to be read from further back."""
    return round(min(max(BODY * theme.scale, width / _ROOMY_WIDTH), 1.5 * BODY * theme.scale))


def _role(heading: str, place: int) -> Role:
    return _OWN_ROLES.get(heading) or _ROLES[place]


def _row_count(scene: Scene, theme: Theme) -> int:
    return len(scene.points) + (not theme.exporting and not theme.presenting)


def _names(scene: Scene) -> tuple[str, ...]:
    names = "", "" if scene.x_name == "x" else scene.x_name, "" if scene.y_name == "y" else scene.y_name
    return names if any(names) else ()


def _head_height(scene: Scene, size: int) -> int:
    return round(size * (_HEAD_HEIGHT + _NAMES_HEIGHT * bool(_names(scene))))


def _heading(heading: str, size: float, theme: Theme, colour: str = "") -> Maths:
    return maths.live(_HEADINGS.get(heading, heading), size, theme, colour, serif=True)


@lru_cache(maxsize=1)
def _given_columns(
    points: Points,
    first: int,
    stop: int,
    fixed_x: int | None,
    least_y: int,
    names: tuple[str, ...],
    room: float,
) -> tuple[list[WorkingColumn], list[_Widths]]:
    """With their widths. Long decimals are rounded sooner than made too small to read."""
    for digits in (MOST_DIGITS, 6):
        x_digits, y_digits = cost_working.given_digits(points, digits)
        columns = cost_working.given_columns(points, first, stop, fixed_x or x_digits, max(y_digits, least_y))
        widths = list(map(_widths_of, columns, names or ("", "", ""), strict=True))
        if sum(each.total for each in widths) <= room:
            break
    return columns, widths


def _widths_of(column: WorkingColumn, name: str, *more: str) -> _Widths:
    theme, cells = _MEASURING, (*column.cells, column.sum, *more)
    wholes = list(map(_whole_part, cells))
    rest = max((cell[len(whole) :] for cell, whole in zip(cells, wholes, strict=True)), key=len)
    width, name_width = (
        theme.maths_face(_MEASURED_AT).width,
        theme.width_of(name, _MEASURED_AT) / _MEASURED_AT,
    )
    head = max(
        _heading(column.heading, _MEASURED_AT, theme).width / _MEASURED_AT, min(name_width, _LONGEST_NAME)
    )
    return _Widths(max(map(width, set(wholes))) / _MEASURED_AT, width(rest) / _MEASURED_AT, head)


def _whole_part(text: str) -> str:
    return text.partition(".")[0].partition("e")[0]
