"""The formula, its live numbers, and the table that they come from."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from thetalab.base.formula import Formula, spelled
from thetalab.base.number_text import grouped
from thetalab.explain import gradient_working
from thetalab.explain.cost_working import FEWEST_TERMS, Digits, cost_working, differences, digits_needed
from thetalab.explain.point_reading import cell_readings, point_reading
from thetalab.explain.step_working import step_working
from thetalab.model import edits
from thetalab.model.scene import Option, PanelName
from thetalab_gui.controls.field import edit_in_place, editing
from thetalab_gui.controls.key_routing import ARROWS, ENTER
from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.panels.working.formulas import WorkedFormulas
from thetalab_gui.panels.working.table import WorkingTable
from thetalab_gui.state.store import Store

_GAP = 10  # pixels between the formulas and the table
_FORMULAS_WIDTH, _FORMULAS_HEIGHT = 0.46, 0.42  # their share of a panel, when the table needs the rest
_GRADIENT_HEIGHT = 0.27  # its two short lines need less


class WorkingPanel(Panel):
    """The cost, the gradient or the next step, worked by hand."""

    name = PanelName.WORKING
    menu_items = (
        "next-step",
        "pulls",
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
        self._worked_for: object = None
        self._term_count, self._counted_for = FEWEST_TERMS, object()
        self._digits = Digits()
        self._column = 1  # of the keyboard's cursor. Enter edits 1 and 2, which are x and y.
        super().__init__(store)
        self.formulas, self.table = WorkedFormulas(self), WorkingTable(self)
        for scroll in self.formulas.scroll, self.table.scroll:
            scroll.valueChanged.connect(lambda: self.viewport().update())
        store.pointer_changed.connect(self._follow_pointer)

    @property
    def _shows_step(self) -> bool:
        scene = self.frame.scene
        return (scene.has(Option.NEXT_STEP) or scene.hilly) and not self.frame.problem.blank

    @property
    def _shows_cost(self) -> bool:
        return bool(self.frame.scene.points) and self.frame.scene.has(Option.LINE)

    @property
    def _lit(self) -> int | None:
        """The point under the mouse, or else the selected one."""
        return self.store.selected if self.store.hovered is None else self.store.hovered

    def title(self) -> str:
        if self._shows_step:
            return f"Step {grouped(self.frame.live.step + 1)}, {self.frame.scene.run.label}"
        m = grouped(len(self.frame.scene.points))
        if gradient_working.is_wanted(self.frame):
            return f"The gradient, m = {m}"
        return f"Working, m = {m}" if self._shows_cost else f"Training set, m = {m}"

    def caption(self) -> str:
        return super().caption() if self.frame.scene.has(Option.LINE) else ""

    def description(self) -> str:
        lines = [spelled(line) for block in self.formulas.blocks for line in block]
        return "; ".join(lines) or f"A table of {grouped(len(self.frame.scene.points))} points."

    def cursor_reading(self) -> tuple[str, ...]:
        index = self.store.selected
        if index is None or self._shows_step:
            return ()
        row = self.store.frame, index, self._digits
        cell = cell_readings(*row)[: self._column][-1]
        return point_reading(*row), f"{cell}. Enter edits it." if self._column <= 2 else f"{cell}."

    def prepare(self) -> bool:
        scene, theme, formulas = self.frame.scene, self.theme, self.formulas
        body = self.body.adjusted(6, 2, -4, -2)
        wide, formulas.holds_still = body.width() > 2 * body.height(), self.store.in_mid_gesture
        worked_for = scene.points, scene.run, scene.scaled, scene.has(Option.PULLS)
        if worked_for != self._worked_for and self.store.in_mid_gesture:
            self._worked_for = None  # a glide widens the columns, and ends on what was drawn before it
        elif worked_for != self._worked_for:
            self._worked_for = worked_for
            formulas.narrow()
            self.table.narrow()
        if self._shows_step:
            self._counted_for = None
            blocks, rest = step_working(self.frame), QRectF()
            setting = formulas.fit(blocks, body, theme, scene.visible_panels)
            formulas.show(blocks, formulas.measure(blocks, theme, setting), body, theme)
        elif self._shows_cost and wide:
            width = round(_FORMULAS_WIDTH * body.width())
            self._show_sums(QRectF(body.left(), body.top(), width, body.height()), is_low=True)
            rest = body.adjusted(width + _GAP, 0, 0, 0)
        elif self._shows_cost:
            spare = body.height() - self.table.wanted_height(scene, body.width(), theme) - _GAP
            share = _GRADIENT_HEIGHT if gradient_working.is_wanted(self.frame) else _FORMULAS_HEIGHT
            height = max(spare, share * body.height())
            self._show_sums(QRectF(body.left(), body.top(), body.width(), round(height)), is_low=False)
            rest = body.adjusted(0, round(formulas.area.height()) + _GAP, 0, 0)
        else:
            self._counted_for = None
            formulas.show((), None, body, theme)
            rest = body
        self.table.arrange(rest, scene, theme)
        before, self.picture_area = self.picture_area, QRectF(self.body)
        if wide and rest.isValid():  # or Qt would repaint the scroll bar too
            self.picture_area.setRight(self.table.area.right())
        return before != self.picture_area

    def _show_sums(self, room: QRectF, is_low: bool) -> None:
        """The formulas that go with the table."""
        frame, theme, formulas = self.frame, self.theme, self.formulas
        of_gradient = gradient_working.is_wanted(frame)
        if not self.store.in_mid_gesture:  # digits that came and went under a drag would flicker
            self._digits = gradient_working.digits_needed(frame) if of_gradient else digits_needed(frame)
        if not of_gradient:
            self._show_cost(room, with_differences=not is_low and len(frame.scene.points) <= FEWEST_TERMS)
            return
        self._counted_for, blocks = None, (gradient_working.gradient_working(frame),)
        setting = formulas.fit(blocks, room, theme, frame.scene.visible_panels)
        formulas.show(blocks, formulas.measure(blocks, theme, setting), room, theme)

    def _show_cost(self, room: QRectF, with_differences: bool) -> None:
        """The size is chosen for a few terms of the sum, and then as many are written as fit."""
        frame, theme, formulas = self.frame, self.theme, self.formulas
        unsquared = [differences(frame, self._digits)] if with_differences else []

        def written(count: int) -> tuple[Formula]:
            formula, *numbers = cost_working(frame, self._digits, count, self._lit)
            return ((formula, *unsquared, *numbers),)

        blocks = written(self._term_count)
        context = formulas.shape(blocks), room, theme, frame.scene.visible_panels
        if context == self._counted_for:
            formulas.show(blocks, formulas.arrangement, room, theme)
            return
        count, blocks = FEWEST_TERMS, written(FEWEST_TERMS)
        setting = formulas.fit(blocks, room, theme, frame.scene.visible_panels)
        while count < len(frame.scene.points):
            more = written(count + 1)
            if not formulas.has_width_for(more, room, theme, setting):
                break
            count, blocks = count + 1, more
        formulas.show(blocks, formulas.measure(blocks, theme, setting), room, theme)
        self._term_count, self._counted_for = count, (formulas.shape(blocks), *context[1:])

    def paint(self, painter: QPainter) -> None:
        area, theme, formulas, table = self.picture_area, self.theme, self.formulas, self.table
        lit, selected = self._lit, self.store.selected
        table.fill(self.frame, self._digits, theme)  # here, since scrolling only repaints
        for_formulas, for_table = QRectF(area), QRectF(area)
        if not table.area.isValid():
            for_table = QRectF()
        elif table.area.left() > formulas.area.right():
            for_formulas.setRight(table.area.left())
            for_table.setLeft(table.area.left())
        else:
            for_formulas.setBottom(table.area.top())
            for_table.setTop(table.area.top())
        painter.setClipRect(for_formulas.toRect())
        key, still = (formulas.arrangement, formulas.corner), partial(formulas.paint_still, theme=theme)
        self.bitmaps.paint("formulas", key, painter, for_formulas, still)
        formulas.paint_live(painter, theme, lit)
        if for_table.isEmpty():
            return
        painter.setClipRect(for_table.toRect())
        given = partial(table.paint_given, theme=theme, marked={lit, selected})
        self.bitmaps.paint("table", (table.given_key, lit, selected), painter, for_table, given)
        table.paint_worked(painter, theme)
        if self.hasFocus() and selected is not None and selected in self.table.rows:
            painter.setPen(self.theme.pen(theme.colours.text, 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self.table.cell(selected, min(self._column, len(table.columns) - 1)))

    def _follow_pointer(self) -> None:
        if not self.isVisible():
            return
        index = self._lit
        if index is not None and not self.underMouse():
            self.table.reveal(index)
        self.draw(self.store.frame)

    def _point_at(self, at: QPointF | None) -> int | None:
        if at is None:
            return None
        cell = self.table.cell_at(at)
        terms = self.formulas.terms()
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
        on_formulas = self.formulas.scroll.maximum() and not self.table.area.contains(at)
        scroll = self.formulas.scroll if on_formulas else self.table.scroll
        scroll.setValue(scroll.value() - round(3 * notches * scroll.singleStep()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        m, selected = len(self.frame.scene.points), self.store.selected
        if event.key() in ENTER and selected is not None:
            self._edit(selected, min(self._column, 2))
        elif event.key() in ARROWS and self._shows_step and self.formulas.scroll.maximum():
            self.scroll_by(ARROWS[event.key()][1] / 3, QPointF())
        elif event.key() in ARROWS and m:
            across, up = ARROWS[event.key()]
            self._column = min(max(self._column + across, 1), max(len(self.table.columns) - 1, 2))
            index = 0 if selected is None else min(max(selected - up, 0), m - 1)
            self.table.reveal(index)
            self.store.select(index)
            self.viewport().update()
        else:
            event.ignore()
