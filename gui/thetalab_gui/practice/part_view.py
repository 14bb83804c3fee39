"""One part of a question: its prompt, the way to answer it, and the feedback and hints so far."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from thetalab.base.formula import Role
from thetalab.base.number_text import in_full, number, parse_number
from thetalab.model import edits
from thetalab.practice.marking import Attempt, Mark, Outcome
from thetalab.practice.question import Form
from thetalab_gui.controls.button import RADIUS, Look
from thetalab_gui.controls.field import Field, commit_typing
from thetalab_gui.controls.key_routing import ARROWS, ENTER, KeyConsumer, give_keys_to_window
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.practice.card import TextBox, WrappedLabel, add_button, unbroken
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import HAIR, TICK, TITLE, tint

_MOST_TERMS = 8
_EDITING_KEYS = frozenset({*ARROWS, Qt.Key.Key_Space, Qt.Key.Key_Home, Qt.Key.Key_End})
_SIGNS = {Outcome.RIGHT: "✓ ", Outcome.FOLLOWS: "✓ ", Outcome.WRONG: "✗ ", Outcome.UNREADABLE: ""}
_COLOURS = {Outcome.WRONG: "error", Outcome.UNREADABLE: "text"}


class _NumberBox(KeyConsumer, TextBox):
    """Unlike a Field, it keeps what was typed, and only Enter hands it in."""

    keys = frozenset({Qt.Key.Key_Escape})

    def claims(self, event: QKeyEvent) -> bool | None:
        """While it is empty, the keys that would do nothing in it stay the window's."""
        is_idle = event.key() in _EDITING_KEYS or event.matches(QKeySequence.StandardKey.Undo)
        return False if is_idle and not self.text() else super().claims(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            give_keys_to_window(self)
        else:
            super().keyPressEvent(event)


class _ChoiceButton(KeyConsumer, QAbstractButton):
    """A choice whose text wraps. Once picked, it shows whether it was right."""

    keys = frozenset({Qt.Key.Key_Space})

    def __init__(self, store: Store, name: str) -> None:
        super().__init__()
        self._store, self._colour, self._label = store, "", WrappedLabel(store, "")
        self.setObjectName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        row, px = QHBoxLayout(self), store.theme.px
        row.setContentsMargins(px(10), px(6), px(10), px(6))
        row.addWidget(self._label)

    def draw(self, text: str, right: bool | None) -> None:
        self._colour = {True: "minimum", False: "error", None: ""}[right]
        self._label.say({True: "✓ ", False: "✗ ", None: ""}[right] + text, self._colour or "text")
        self.setAccessibleName(self._store.frame.in_notation(text))
        self.setAccessibleDescription({True: "Right", False: "Wrong", None: ""}[right])
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._store.theme
        colours, radius = theme.colours, theme.px(RADIUS)
        edge = getattr(colours, self._colour or ("rule" if self.isEnabled() else "border"))
        pressure = 0.14 if self.isDown() else 0.07 if self.underMouse() and self.isEnabled() else 0.0
        inset = 0.5 + self.hasFocus()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.pen(colours.text, 2) if self.hasFocus() else theme.pen(edge, HAIR))
            painter.setBrush(tint(edge, 0.08) if self._colour else tint(colours.text, pressure))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), radius, radius
            )


class PartView(QWidget):
    """Shows a part of an Attempt. Its owner marks what is entered, and draws it again."""

    entered = Signal(object)  # an Entry, or None to ask for a hint

    def __init__(self, store: Store, attempt: Attempt, index: int) -> None:
        super().__init__()
        self._store, self._attempt, self._index = store, attempt, index
        self._form, place = attempt.question.parts[index].ask.form, index + 1
        self._prompt = WrappedLabel(store, f"prompt-{place}", TITLE, bold=True)
        self._choices = [
            _ChoiceButton(store, f"choice-{place}-{n + 1}")
            for n, _ in enumerate(attempt.solutions[index].choices)
        ]
        for n, choice in enumerate(self._choices):
            choice.clicked.connect(lambda _=False, n=n: self.entered.emit(n))
        self._thetas, self._row = ControlRow(store), ControlRow(store)
        self._fields: dict[int, Field] = {}
        self._box: QLineEdit | None = None
        if self._form is Form.NUMBER:
            self._box = _NumberBox(f"answer-{place}", "Your answer")
            self._box.returnPressed.connect(self._check)
            self._row.box.addWidget(self._box, 1)
        elif self._form is Form.PLACED:
            self._add_theta_fields()
        self._check_button = add_button(self._row, f"check-{place}", "Check", self._check, Look.OUTLINED)
        self._hint_button = add_button(self._row, f"hint-{place}", "Hint", partial(self.entered.emit, None))
        self._row.box.addStretch(0)
        self._tolerance = WrappedLabel(store, f"tolerance-{place}", TICK, "quiet")
        self.feedback = WrappedLabel(store, f"feedback-{place}")
        self.hints = WrappedLabel(store, f"hints-{place}", colour="hypothesis")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, store.theme.px(4), 0, 0)
        column.setSpacing(store.theme.px(5))
        for each in (
            self._prompt,
            *self._choices,
            self._thetas,
            self._row,
            self._tolerance,
            self.feedback,
            self.hints,
        ):
            column.addWidget(each)

    @property
    def inputs(self) -> list[QWidget]:
        """In the order of the Tab key."""
        box = [self._box] if self._box else []
        return [*box, *self._choices, *self._fields.values(), self._check_button, self._hint_button]

    @property
    def first_box(self) -> QWidget | None:
        """The first place to type in, while the part is open."""
        box = self._box or next(iter(self._fields.values()), None)
        return box if box and box.isVisibleTo(self) else None

    def draw(self, attempt: Attempt, is_open: bool, tells: bool, unread: Mark | None = None) -> None:
        """With `tells` it gives the answer. `unread` is the response to an entry that was no answer."""
        index, say = self._index, self._store.frame.in_notation
        solution, progress = attempt.solutions[index], attempt.progress[index]
        is_open &= not progress.done
        letter = f"({chr(ord('a') + index)}) " if len(attempt.solutions) > 1 else ""
        self._prompt.say(letter + unbroken(self._primed(solution.prompt)))
        picked = {mark.value: mark.earns_credit for mark in progress.marks}
        for n, choice in enumerate(self._choices):
            choice.draw(solution.choices[n], True if tells and n == solution.right else picked.get(n))
            choice.setEnabled(is_open)
        more_hints = progress.hints_shown < len(solution.hints)
        self._thetas.setVisible(is_open and bool(self._fields))
        is_checked = self._form in (Form.NUMBER, Form.PLACED)
        self._row.setVisible(is_open and (more_hints or is_checked))
        self._check_button.setVisible(is_checked)
        self._hint_button.setVisible(bool(solution.hints))
        self._hint_button.setEnabled(more_hints)
        repeats = index and not attempt.progress[index - 1].done
        repeats = repeats and attempt.solutions[index - 1].tolerance_text == solution.tolerance_text
        self._tolerance.say(solution.tolerance_text if is_open and not repeats else "")
        hints = attempt.hints(index) if is_open else ()
        self.hints.say(self._primed("\n".join(f"Hint {n}: {hint}" for n, hint in enumerate(hints, 1))))
        mark = unread or (progress.marks[-1] if progress.marks else None)
        if tells and not progress.done:
            self.feedback.say(self._primed(f"The answer is {solution.answer}.") if is_checked else "", "text")
        elif mark and (is_open or progress.done):
            self.feedback.say(self._primed(self._response(mark)), _COLOURS.get(mark.outcome, "minimum"))
        else:
            self.feedback.say("")
        self.feedback.setAccessibleDescription(f"Feedback on: {self._prompt.text()}")
        about = " ".join(
            filter(None, (self.feedback.text(), say(solution.tolerance_text), self.hints.text()))
        )
        self._check_button.setAccessibleDescription(f"{self._prompt.text()} {about}")
        self._hint_button.setAccessibleDescription(f"The next hint for: {self._prompt.text()}")
        if self._box:
            self._box.setAccessibleName(self._prompt.text())
            self._box.setAccessibleDescription(about)
            if (
                not self._box.text()
                and progress.marks
                and isinstance(last := progress.marks[-1].value, float)
            ):
                self._box.setText(in_full(last))
            if mark and mark is not self._last_mark(self._attempt):
                self._box.selectAll()
        self._attempt = attempt
        self.follow_line()

    def follow_line(self) -> None:
        for index, field in self._fields.items():
            field.show_value(number(self._store.frame.theta[index]))

    def _last_mark(self, attempt: Attempt) -> Mark | None:
        return next(reversed(attempt.progress[self._index].marks), None)

    def _response(self, mark: Mark) -> str:
        """The mark's message, with the terms that a mistake has added up."""
        text, terms = _SIGNS[mark.outcome] + mark.message, mark.mistake.terms if mark.mistake else None
        if terms is None or not 1 < len(terms) <= _MOST_TERMS:
            return text
        return f"{text}\nYour answer comes from these terms: {', '.join(map(number, terms))}."

    def _primed(self, text: str) -> str:
        return self._attempt.frame.in_scaled_notation(text)

    def _add_theta_fields(self) -> None:
        for index in (1,) if self._attempt.frame.problem.through_origin else (0, 1):
            name = self._store.frame.in_scaled_notation(("θ₀", "θ₁")[index])
            self._thetas.add_label(f"{name} =", Role.HYPOTHESIS)
            use = partial(self._type_theta, index)
            self._fields[index] = self._thetas.add_field(
                f"placed-theta{index}", f"Your {name}", use, "−0.00000"
            )
        self._thetas.box.addStretch(1)

    def _type_theta(self, index: int, text: str) -> bool:
        return self._store.edit(lambda scene: edits.set_parameter(scene, index, parse_number(text)))

    def _check(self) -> None:
        commit_typing()
        placed = self._attempt.frame.problem.on_surface(self._store.frame.line)
        self.entered.emit(self._box.text() if self._box else placed)
