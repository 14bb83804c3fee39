"""The one widget in which a question is answered, on a lecture page and in practice."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from thetalab.practice.marking import Attempt, Entry, Mark, Outcome
from thetalab.practice.question import Form
from thetalab_gui.controls.button import Look
from thetalab_gui.controls.key_routing import give_keys_to_window
from thetalab_gui.panels.panel_grid import PanelGrid
from thetalab_gui.practice.card import Card, add_button, unbroken
from thetalab_gui.practice.mistake_marks import MistakeMarks
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import TICK, TITLE
lazy from thetalab_gui.practice.part_view import PartView

_MOST_WORKING = 16  # lines


class AnswerCard(Card):
    """Marks each entry, and draws a known mistake on the panels. Its owner keeps the record."""

    worked = Signal()  # the student has changed `attempt`

    def __init__(
        self, store: Store, grid: PanelGrid, width: int, onward: str, go_on: Callable[[], object]
    ) -> None:
        """`onward` is the text of the button that calls `go_on`."""
        super().__init__(store, "answer-card", width)
        self.setAccessibleName("Question")
        self.attempt: Attempt | None = None
        self._is_open, self._tells = True, False
        self._marks = MistakeMarks(store, grid)
        self.heading = self.add_text("question-heading", TICK, "quiet", bold=True)
        self._text = self.add_text("question-text", TITLE)
        self._parts: list[PartView] = []
        self._list = QVBoxLayout()
        self.column.addLayout(self._list)
        self._working_heading = self.add_text("working-heading", TICK, "quiet", bold=True)
        self._working = self.add_text("answer-working")
        self.remark = self.add_text("question-remark", TICK, "quiet")
        self.give_up = add_button(self.footer, "show-answer", "Show the answer", self._show_answer)
        self.footer.box.addStretch(1)
        self.onward = add_button(self.footer, "onward", onward, go_on, Look.OUTLINED)
        store.changed.connect(self._follow_line)

    def ask(self, attempt: Attempt | None, is_open: bool = True, tells: bool = False) -> None:
        """Show that attempt. Unless `is_open` it takes no answers, and with `tells` it gives them."""
        self.attempt, self._is_open, self._tells = attempt, is_open, tells
        self._marks.show(attempt if is_open else None)
        if self._has_focus:
            give_keys_to_window(self)
        for part in self._parts:
            part.hide()  # or a show that is still queued would open it as a window
            part.setParent(None)
            part.deleteLater()
        self._parts = (
            [PartView(self._store, attempt, n) for n in range(len(attempt.solutions))] if attempt else []
        )
        for index, part in enumerate(self._parts):
            part.entered.connect(partial(self._enter, index))
            self._list.addWidget(part)
        for pair in pairwise(
            [*(each for part in self._parts for each in part.inputs), self.give_up, self.onward]
        ):
            QWidget.setTabOrder(*pair)
        self.restyle()
        self._draw()
        for part in self._parts:
            part.show()
        self.scroller.verticalScrollBar().setValue(0)

    def focus_next_answer(self) -> None:
        """A choice never gets it unasked: it would look picked, and a stray Enter would pick it."""
        is_closed = self.attempt is not None and self.attempt.closed
        target = (
            self.onward if is_closed else next(filter(None, (each.first_box for each in self._parts)), None)
        )
        if target and target.isVisibleTo(self):
            target.setFocus()
            if isinstance(target, QLineEdit):
                target.selectAll()  # so that typing replaces the value
        else:
            give_keys_to_window(self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.focus_next_answer()

    @property
    def _has_focus(self) -> bool:
        return self.isAncestorOf(self.window().focusWidget() or self.window())

    def _draw(self, index: int | None = None, unread: Mark | None = None) -> None:
        attempt = self.attempt
        tells = attempt is not None and (self._tells or attempt.closed)
        self._store.set_answered(attempt is not None and attempt.closed)
        self._text.say(unbroken(attempt.text) if attempt else "")
        self.give_up.setVisible(bool(attempt and not attempt.question.goal) and self._is_open and not tells)
        lines: list[str] = []
        if attempt:
            for n, part in enumerate(self._parts):
                part.draw(attempt, self._is_open and not tells, tells, unread if n == index else None)
            # One part's working can hold another's answer, so all of it waits for the end.
            lines = list(dict.fromkeys(line for each in attempt.solutions for line in each.working if tells))
            lines = [attempt.frame.in_scaled_notation(line) for line in lines[:_MOST_WORKING]]
        self._working_heading.say("Working" if lines else "")
        self._working.say("\n".join(lines))

    def _enter(self, index: int, entry: Entry | None) -> None:
        if self.attempt is None:
            return
        part, mark = self._parts[index], None
        # A click on Check or Hint gives the keys to the window, where digits rearrange the panels.
        keeps_focus = self._has_focus or self.attempt.question.parts[index].ask.form is Form.NUMBER
        from_button = not self._has_focus
        if entry is None:
            self.attempt = self.attempt.with_hint(index)
        else:
            self.attempt, mark = self.attempt.answered(index, entry)
        self._marks.show(self.attempt)
        unread = mark if mark and mark.outcome is Outcome.UNREADABLE else None
        self._draw(index, unread)
        said = part.feedback if mark else part.hints
        self.announce(said.text())
        QTimer.singleShot(0, said, lambda: self.scroller.ensureWidgetVisible(said, 0, 8))
        if not unread:
            self.worked.emit()
        if keeps_focus and mark and mark.earns_credit:
            self.focus_next_answer()
        elif keeps_focus and from_button and part.first_box:
            part.first_box.setFocus(Qt.FocusReason.TabFocusReason)  # which selects what was typed

    def _show_answer(self) -> None:
        if self.attempt:
            self.attempt = self.attempt.with_answer_shown()
            self._marks.show(None)
            self._draw()
            self.announce(" ".join([*(part.feedback.text() for part in self._parts), self._working.text()]))
            self.worked.emit()

    def _follow_line(self) -> None:
        for part in self._parts:
            part.follow_line()
