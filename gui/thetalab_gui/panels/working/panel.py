"""The formula, its live numbers, and the table that they come from."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from thetalab.base.formula import Formula, spelled
from thetalab.base.number_text import grouped, number
from thetalab.explain.cost_working import Digits, cost_working, digits_needed, total
from thetalab.explain.step_working import step_working
from thetalab.model import edits
from thetalab.model.scene import Option, PanelName
from thetalab_gui.controls.field import edit_in_place, editing
from thetalab_gui.controls.key_routing import ARROWS, ENTER
from thetalab_gui.drawing.text_painter import TextPainter
from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.panels.working.table import WorkingTable
from thetalab_gui.panels.working.typeset import TypesetBlock
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import FORMULA

_SMALLEST = 9


class WorkingPanel(Panel):
    name = PanelName.WORKING
    menu_items = (
        "next-step",
        "other-scores",
        "",
        "squared",
        "absolute",
        "signed",
        "",
        "add-row",
        "delete",
        "duplicate",
    )
    keys = frozenset({*ARROWS, *ENTER})

    def __init__(self, store: Store) -> None:
        self._placed: list[TypesetBlock] = []
        self._size, self._moving = math.inf, False
        self._digits = Digits()
        self._column = 1  # the one that Enter edits
        super().__init__(store)
        self.table = WorkingTable(self)
        self.table.scroll.valueChanged.connect(lambda: self.viewport().update())
        store.pointer_changed.connect(self._follow_pointer)

    @property
    def _shows_step(self) -> bool:
        scene = self.frame.scene
        return (scene.has(Option.NEXT_STEP) or scene.hilly) and not self.frame.problem.blank

    @property
    def _shows_cost(self) -> bool:
        return bool(self.frame.scene.points) and self.frame.scene.has(Option.LINE)

    def title(self) -> str:
        if self._shows_step:
            return f"Step {grouped(self.frame.live.step + 1)}, {self.frame.scene.run.label}"
        m = grouped(len(self.frame.scene.points))
        return f"Working, m = {m}" if self._shows_cost else f"Training set, m = {m}"

    def caption(self) -> str:
        return super().caption() if self.frame.scene.has(Option.LINE) else ""

    def description(self) -> str:
        lines = [spelled(line) for setting in self._placed for line in setting.block]
        return "; ".join(lines) or f"A table of {grouped(len(self.frame.scene.points))} points."

    def prepare(self) -> bool:
        px = self.theme.px
        body = self.body.adjusted(px(6), 0, -px(4), -px(2))
        wide = body.width() > 2 * body.height()
        self._placed, self._moving, rest = [], self.store.in_mid_gesture, body
        if self._shows_step:
            self._place(step_working(self.frame), body, wide)
            rest = QRectF()
        elif self._shows_cost:
            if not self._moving:  # digits that came and went under a drag would shiver
                self._digits = digits_needed(self.frame)
            room = QRectF(
                body.left(),
                body.top(),
                body.width() * (0.53 if wide else 1),
                body.height() if wide else min(max(0.6 * body.height(), px(170)), body.height()),
            )
            block = self._cost_block(room.width())
            used = self._place((block[:1], block[1:]), room, False)  # the formula, and what changes
            rest = (
                body.adjusted(room.width() + px(10), 0, 0, 0)
                if wide
                else body.adjusted(0, used + px(6), 0, 0)
            )
        self.table.arrange(rest, len(self.frame.scene.points), self.theme)
        before, self.picture_area = self.picture_area, QRectF(self.body)
        if wide and rest.isValid():  # or Qt would repaint the scroll bar too
            self.picture_area.setRight(self.table.area.right())
        return before != self.picture_area

    def _largest(self, width: float) -> float:
        """A panel with room to spare is read from further back."""
        return min(max(FORMULA, width / self.theme.scale / 23), 1.5 * FORMULA)

    def _cost_block(self, width: float) -> Formula:
        """With as many terms of the sum as fit."""
        size = self._largest(width)
        spare = width - self.theme.width_of(
            f"J =  = {number(total(self.frame), self._digits.total)} = {number(self.frame.score)} ", size
        )
        letter = self.theme.width_of("0.25 + ", size) / 7
        # A few terms are the whole point, so they are kept even when the text must shrink for them.
        return cost_working(self.frame, self._digits, max(int(spare / letter) - 1, 22), self.store.hovered)

    def _place(self, blocks: tuple[Formula, ...], room: QRectF, side_by_side: bool) -> float:
        """Set the blocks as large as they fit. Returns the height that they take."""
        # Under a drag or a run it only shrinks, so that it does not shiver.
        size = min(self._largest(room.width()), self._size if self._moving else math.inf)
        gap = self.theme.px(26)
        while True:
            self._placed = [TypesetBlock(block, self.theme, size) for block in blocks]
            widths, heights = zip(*((each.width, each.height) for each in self._placed), strict=True)
            width, height = (sum(widths) + gap, max(heights)) if side_by_side else (max(widths), sum(heights))
            share = min(room.width() / width, room.height() / height)
            if share >= 1 or size <= _SMALLEST:
                break
            size = max(min(size - 1, int(size * share) + 1), _SMALLEST)
        self._size, corner = size, room.topLeft()
        for setting in self._placed:
            setting.corner = QPointF(corner)
            corner += (
                QPointF(setting.width + gap + (room.width() - width) / 2, 0)
                if side_by_side
                else QPointF(0, setting.height)
            )
        return float(height)

    def paint(self, painter: QPainter) -> None:
        area, lit, selected = self.picture_area, self.store.hovered, self.store.selected
        still = [] if self._shows_step else self._placed[:1]

        def paint_still(layer: QPainter) -> None:
            ink = TextPainter(layer, area, self.theme)
            for setting in still:
                setting.paint(ink, None)
            self.table.paint_given(ink, {lit, selected})

        # Here, since scrolling only repaints.
        self.table.fill(self.frame, self._digits, self.theme, self._moving)
        key = self.table.given_key, lit, selected, *((s.block, s.size) for s in still)
        painter.setClipRect(area.toRect())
        self.bitmaps.paint("still", key, painter, area, paint_still)
        ink = TextPainter(painter, area, self.theme)
        for setting in self._placed[len(still) :]:
            setting.paint(ink, lit)
        self.table.paint_worked(ink)
        if self.hasFocus() and selected is not None and selected in self.table.rows:
            painter.setPen(self.theme.pen(ink.colours.text, 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self.table.cell(selected, self._column))

    def _follow_pointer(self) -> None:
        if not self.isVisible():
            return
        index = self.store.selected if self.store.hovered is None else self.store.hovered
        if index is not None and not self.underMouse():
            self.table.reveal(index)
        self.draw(self.store.frame)

    def _point_at(self, at: QPointF | None) -> int | None:
        if at is None:
            return None
        cell = self.table.cell_at(at)
        terms = (term for setting in self._placed for term in setting.terms())
        index = cell[0] if cell else next((point for box, point in terms if box.contains(at)), None)
        return index if index is not None and index < len(self.frame.scene.points) else None

    def hover(self, at: QPointF | None) -> None:
        self.store.hover(self._point_at(at))
        cell = self.table.cell_at(at) if at is not None else None
        typable = cell is not None and cell[1] in (1, 2)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor if typable else Qt.CursorShape.ArrowCursor)

    def click(self, at: QPointF) -> None:
        cell = self.table.cell_at(at)
        if cell and cell[0] == len(self.frame.scene.points):
            if self.store.edit(edits.add_row):
                self._edit(cell[0], 1)
        elif cell and cell[1] in (1, 2):
            self._edit(*cell)
        else:
            self.store.select(self._point_at(at))

    def right_click(self, at: QPointF) -> None:
        self.store.select(self._point_at(at))
        super().right_click(at)

    def _edit(self, index: int, column: int) -> None:
        if index >= len(self.frame.scene.points) or not self.table.rows:
            return
        self.store.select(index)
        self.table.reveal(index)
        self._column, pad = column, self.theme.px(2)
        box = self.table.cell(index, column).toRect().adjusted(-self.theme.px(16), -pad, 0, pad)
        text = repr(self.frame.scene.points[index][column - 1]).removesuffix(".0")
        following = (index, 2) if column == 1 else (index + 1, 1)
        change = editing(self.store, partial(edits.type_coordinate, index=index, axis=column - 1))
        edit_in_place(
            self,
            box,
            f"{'xy'[column - 1]} of point {index + 1}",
            text,
            change,
            lambda: self._edit(*following),
        )

    def scroll_by(self, notches: float, at: QPointF) -> None:
        self.table.scroll.setValue(self.table.scroll.value() - round(3 * notches))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        m, selected = len(self.frame.scene.points), self.store.selected
        if event.key() in ENTER and selected is not None:
            self._edit(selected, self._column)
        elif event.key() in ARROWS and m:
            across, up = ARROWS[event.key()]
            self._column = min(max(self._column + across, 1), 2)
            index = 0 if selected is None else min(max(selected - up, 0), m - 1)
            self.table.reveal(index)
            self.store.select(index)
            self.viewport().update()
        else:
            event.ignore()
