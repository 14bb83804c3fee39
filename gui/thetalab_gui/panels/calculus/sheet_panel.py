"""What the calculus panels share: type as large as fits, and a click or a key for the next line."""

from functools import partial
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from thetalab.explain import line_by_line
from thetalab.model.scene import Scene
from thetalab_gui.drawing.text_painter import TextPainter
from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.panels.calculus.sheet import Edges, FormulaSheet, Placed, Widths, rectangle
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import tint

LINE_MENU = ("next-line", "previous-line", "first-line", "all-lines")
_SMALLEST, _LARGEST = 6, 36  # sizes of type, in pixels at scale 1
_OVERHANG = 4  # pixels that a letter or a stroke may reach past its box


class SheetPanel(Panel):
    """A subclass writes `work_out` and `lay_out`. Only the part of the sheet that changed is repainted."""

    menu_items: ClassVar[tuple[str, ...]] = LINE_MENU

    def __init__(self, store: Store) -> None:
        self._placed: list[Placed] = []
        self._widths: list[Widths] = []
        self._size, self._notice = _LARGEST, ""
        self._fitted_for: object = None
        super().__init__(store)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def work_out(self) -> str:
        """Get this frame's content. Returns a sentence to show in its place, if there is none."""
        raise NotImplementedError

    def lay_out(self, sheet: FormulaSheet) -> float:
        """Place the content. Returns the share of the room that it needs, which is above 1 if too much."""
        raise NotImplementedError

    @property
    def hint(self) -> str:
        """How to go on, for someone at a desk. A class is not shown it."""
        theme = self.theme
        at_desk = not (theme.presenting or theme.exporting or self.store.document.pages)
        return "Click or press N for the next line." if at_desk else ""

    def prepare(self) -> bool:
        before, notice = self._placed, self._notice
        self._notice = self.work_out()
        self._placed = [] if self._notice else self._fitted().placed
        changed = [each.edges for each in set(before).symmetric_difference(self._placed)]
        self.picture_area = _around(changed).intersected(self.body) if changed else QRectF()
        return notice != self._notice

    def _fitted(self) -> FormulaSheet:
        """The sheet in the largest type that fits. Under a drag or a run the type can only shrink."""
        px = self.theme.px
        room = self.body.adjusted(px(8), px(2), -px(8), -px(6))
        held = self.store.gestures and (room, self.theme) == self._fitted_for
        size, widths = (self._size, self._widths) if held else (_LARGEST, [])
        self._fitted_for = room, self.theme
        while True:
            sheet = FormulaSheet(room, size, self.theme, widths)
            needed = self.lay_out(sheet) if room.isValid() else 0.0
            if needed <= 1 or size <= _SMALLEST:
                self._size, self._widths = size, sheet.widths
                return sheet
            size, widths = max(min(size - 1, int(size / needed) + 1), _SMALLEST), []

    def paint(self, painter: QPainter) -> None:
        area = (self.body if self.repaints_all else self.picture_area).toRect()
        painter.setClipRect(area)
        painter.fillRect(area, tint(self.theme.colours.paper))
        if self._notice:
            TextPainter(painter, self.body, self.theme).notice(self._notice)
        reach = QRectF(area).adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)
        for each in self._placed if area.isValid() else ():
            if reach.intersects(rectangle(each.edges)):
                each.paint(painter, self.theme)

    def click(self, at: QPointF) -> None:
        self.store.edit(partial(line_by_line.move, panel=self.name, forward=True))

    def nudge(self, scene: Scene, across: int, up: int) -> Scene:
        return line_by_line.move(scene, self.name, forward=across > 0 or up < 0)


def _around(boxes: list[Edges]) -> QRectF:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    whole = rectangle((min(lefts), min(tops), max(rights), max(bottoms)))
    return QRectF(whole.toAlignedRect().adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG))
