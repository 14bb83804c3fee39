"""The editor's fields for a page's question: its parts, their wording and tolerance, and any warnings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from thetalab.base.number_text import in_full, parse_count, parse_number
from thetalab.lecture import pages, questions
from thetalab.lecture.document import Document, Page, Stage
from thetalab.maths.cost import Theta
from thetalab.practice.question import MOST_CHOICES, Ask, Form, Part
from thetalab.refusal import InputError
from thetalab_gui.controls.button import Look
from thetalab_gui.controls.key_routing import ChoiceBox
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import TICK, tint

_KINDS = {
    None: "No answer to give",
    Ask.COST_BELOW: "Goal: get J below…",
    Ask.TRIES: "Goal: try this many lines…",
    Ask.DIVERGES: "Goal: make it diverge",
    Ask.CONVERGES_WITHIN: "Goal: converge within…",
    Ask.DEEPEST_VALLEY: "Goal: find the deepest valley",
    Ask.PREDICTION: "Number: h at x =",
    Ask.HEIGHT: "Number: h at point…",
    Ask.ERROR: "Number: the error at point…",
    Ask.SUM_OF_SQUARES: "Number: the sum of squares",
    Ask.COST: "Number: the cost J",
    Ask.DERIVATIVE0: "Number: ∂J/∂θ₀",
    Ask.DERIVATIVE1: "Number: ∂J/∂θ₁",
    Ask.NEXT_THETA0: "Number: θ₀ after a step",
    Ask.NEXT_THETA1: "Number: θ₁ after a step",
    Ask.BEST_THETA0: "Number: the best θ₀",
    Ask.BEST_THETA1: "Number: the best θ₁",
    Ask.ALPHA_LIMIT: "Number: the limit on α",
    Ask.CHOICE: "Choice: your own",
    Ask.SIGN: "Choice: the derivative’s sign",
    Ask.CHEAPEST_TRY: "Choice: the cheapest try",
    Ask.MATCHING_TRY: "Choice: the try with θ =",
    Ask.ALPHA_OUTCOME: "Choice: what this α does",
    Ask.HISTORY: "Choice: read the history",
    Ask.PLACE_LINE: "Place: the line with θ =",
    Ask.PLACE_BEST: "Place: the best line",
    Ask.PLACE_NEXT: "Place: θ after a step",
}
_CHOICES_TIP = "One choice on each line. Begin the right one with *. After a wrong one, add | and a reply."
_UNFINISHED = f"Not in use: give 2 to {MOST_CHOICES}, with * on the right one."


class QuestionEditor(QWidget):
    """Edits one part at a time. The page beside it is the preview."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._index = store, 0
        self._warned_for: object = None
        self._warnings: list[str] = []
        self._kind, self._parts = ChoiceBox(maxVisibleItems=len(_KINDS)), ChoiceBox()
        self._kind.addItems(list(_KINDS.values()))
        self._kind.setSizeAdjustPolicy(ChoiceBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._rows = kind, self._part_row = ControlRow(store), ControlRow(store)
        kind.box.addWidget(self._kind, 1)
        self._value = kind.add_field("question-value", "The question’s number", self._set_value, "0.000")
        self._slope = kind.add_field("question-slope", "The line’s slope", self._set_slope, "0.000")
        self._part_row.box.addWidget(self._parts, 1)
        self._add_button("add-part", "+", "Add a part", self._add_part)
        self._add_button("delete-part", "−", "Delete this part", partial(self._put, lambda: None))
        self._within = self._part_row.add_label("Within")
        self._tolerance = self._part_row.add_field(
            "question-tolerance", "The tolerance: an amount, or a percentage", self._set_tolerance, "0.0000"
        )
        self._prompt = QLineEdit(placeholderText="Your own wording (optional)", maxLength=300)
        self._choices = QPlainTextEdit(tabChangesFocus=True, placeholderText=_CHOICES_TIP)
        self._choices.setToolTip(_CHOICES_TIP)
        self._hints = QPlainTextEdit(tabChangesFocus=True, placeholderText="Your own hints, one on each line")
        self.text_boxes = self._choices, self._prompt, self._hints
        self._aloud = QCheckBox("Hide the answer card when presenting")
        self._aloud.clicked.connect(self._set_aloud)
        self._warning = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        for name, widget in (
            *(("question", self._kind), ("part", self._parts), ("prompt", self._prompt)),
            *(("choices", self._choices), ("hints", self._hints)),
        ):
            widget.setObjectName(f"editor-{name}")
            widget.setAccessibleName(name.capitalize())
        self._warning.setObjectName("question-warning")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for each in (kind, self._choices, self._warning, self._part_row, self._prompt, self._hints):
            column.addWidget(each)
        column.addWidget(self._aloud)
        column.addStretch(1)
        self.setFocusProxy(self._kind)
        self._kind.activated.connect(self._choose_kind)
        self._parts.activated.connect(self._choose_part)
        self._prompt.textEdited.connect(
            lambda text: self._change(lambda: {"prompt": text}, "write the prompt")
        )
        self._hints.textChanged.connect(self._write_hints)
        self._choices.textChanged.connect(self._write_choices)

    def restyle(self) -> None:
        theme = self._store.theme
        for row in self._rows:
            row.restyle()
        self._choices.setFixedHeight(theme.px(72))
        self._hints.setFixedHeight(theme.px(50))
        palette = self._warning.palette()
        palette.setColor(QPalette.ColorRole.WindowText, tint(theme.colours.error))
        self._warning.setPalette(palette)
        self._warning.setFont(theme.font(TICK))

    def draw(self) -> None:
        page = self._store.document.page
        count = len(page.question.parts) if page and page.question else 0
        self._index = max(min(self._index, count - 1), 0)
        part = self._part
        form = part.ask.form if part else Form.GOAL
        self.setEnabled(page is not None)
        self._kind.setCurrentIndex(list(_KINDS).index(part.ask if part else None))
        if self._parts.count() != count:
            self._parts.clear()
            self._parts.addItems([f"Part {n + 1}" for n in range(count)])
        self._parts.setCurrentIndex(self._index)
        values = _values_of(part) if part else ()
        for field, value in zip((self._value, self._slope), (*values, None, None), strict=False):
            field.setVisible(value is not None)
            field.show_value("" if value is None else in_full(value))
        self._aloud.setChecked(page is not None and page.answered_aloud)
        for widget in (self._prompt, self._hints, self._aloud):
            widget.setVisible(part is not None)
        self._part_row.setVisible(form is not Form.GOAL)
        for each in (self._within, self._tolerance):
            each.setVisible(form is not Form.CHOICE)
        self._choices.setVisible(part is not None and part.ask is Ask.CHOICE)
        if part:
            self._show_texts(part)
        self._show_warnings()

    def is_unfinished(self, page: Page) -> bool:
        """Whether choices have been typed for the page that it cannot use yet."""
        return page.question is not None and any(part.unfinished_choices for part in page.question.parts)

    @property
    def tab_text(self) -> str:
        """Its name, marked so that a question and its warnings are noticed from another tab."""
        return "Answer ⚠" if self._warning.text() else "Answer •" if self._part else "Answer"

    @property
    def _part(self) -> Part | None:
        page = self._store.document.page
        return page.question.parts[self._index] if page and page.question else None

    def _set_aloud(self, aloud: bool) -> None:
        self._store.edit_document(partial(pages.change_page, answered_aloud=aloud))

    def _show_texts(self, part: Part) -> None:
        self._tolerance.show_value(questions.write_tolerance(part.tolerance))
        if self._prompt.text() != part.prompt:
            self._prompt.setText(part.prompt)
            self._prompt.setCursorPosition(0)
        draft, typed = part.unfinished_choices, self._choices.toPlainText()
        for box, text, stale in (
            (
                self._hints,
                "\n".join(part.hints),
                questions.read_hints(self._hints.toPlainText()) != part.hints,
            ),
            (
                self._choices,
                draft or questions.write_choices(part.choices),
                typed != draft if draft else questions.read_choices(typed) != part.choices,
            ),
        ):
            if stale:
                box.blockSignals(True)
                box.setPlainText(text)
                box.blockSignals(False)

    def _show_warnings(self) -> None:
        store, page = self._store, self._store.document.page
        key = page and (page.question, page.stages[0].scene, page.layout)
        if key != self._warned_for and not store.gestures:  # finding them may try many runs
            self._warned_for, self._warnings = key, questions.warnings(page) if page else []
        unfinished = self._part and self._part.unfinished_choices
        problems = [_UNFINISHED, *self._warnings] if unfinished else self._warnings
        text = "\n".join(f"⚠ {each}" for each in problems)
        self._warning.setText(store.frame.in_notation(text))
        self._warning.setVisible(bool(text))

    def _add_button(self, name: str, text: str, tip: str, run: Callable[[], object]) -> None:
        action = QAction(tip, self, iconText=text, toolTip=tip)
        action.setObjectName(name)
        action.triggered.connect(lambda: run())
        self._part_row.add_button(action, Look.OUTLINED)

    def _choose_part(self, index: int) -> None:
        self._index = index
        self.draw()

    def _choose_kind(self, index: int) -> None:
        ask, before = list(_KINDS)[index], self._store.scene
        if self._part is None or ask is not self._part.ask:
            self._store.edit_document(partial(_with_kind, index=self._index, ask=ask))
        if self._store.scene != before:
            self._store.notify("What would show the answer is now hidden until the reveal.")
        self.draw()  # if it was refused, the list goes back

    def _add_part(self) -> None:
        if self._store.edit_document(questions.add_part):
            self._choose_part(self._parts.count() - 1)

    def _put(self, part: Callable[[], Part | None], kind: str | None = None) -> bool:
        return self._store.edit_document(lambda now: questions.put_part(now, self._index, part()), kind)

    def _change(self, changes: Callable[[], dict[str, Any]], kind: str | None = None) -> bool:
        part = self._part
        return part is not None and self._put(lambda: replace(part, **changes()), kind)

    def _write_hints(self) -> None:
        self._change(lambda: {"hints": questions.read_hints(self._hints.toPlainText())}, "write the hints")

    def _write_choices(self) -> None:
        """Half-typed choices are kept as typed, and the page goes on using its last whole ones."""
        part, text = self._part, self._choices.toPlainText()
        if part is None:
            return
        try:
            written = replace(part, choices=questions.read_choices(text), unfinished_choices="")
        except InputError:
            written = replace(part, unfinished_choices=text or "\n")
        self._put(lambda: written, "write the choices")

    def _set_value(self, text: str) -> bool:
        def changes() -> dict[str, Any]:
            assert self._part
            match self._part.ask:
                case Ask.PREDICTION:
                    return {"x": parse_number(text)}
                case Ask.HEIGHT | Ask.ERROR:
                    return {"point": parse_count(text) - 1}
                case Ask.PLACE_LINE | Ask.MATCHING_TRY:
                    return {"line": Theta(parse_number(text), self._part.line.theta1)}
            return {"target": parse_number(text)}

        return self._change(changes)

    def _set_slope(self, text: str) -> bool:
        intercept = self._part.line.theta0 if self._part else 0.0
        return self._change(lambda: {"line": Theta(intercept, parse_number(text))})

    def _set_tolerance(self, text: str) -> bool:
        return self._change(lambda: {"tolerance": questions.read_tolerance(text)})


def _with_kind(document: Document, index: int, ask: Ask | None) -> Document:
    """With that kind of part. If it hides anything on a page with no reveal, a new reveal shows it again."""
    changed = questions.choose_kind(document, index, ask)
    before, after = document.page, changed.page
    if before and after and len(after.stages) == 1 and after.stages != before.stages:
        return pages.change_page(changed, stages=(*after.stages, Stage("", before.stages[0].scene)))
    return changed


def _values_of(part: Part) -> tuple[float, ...]:
    """The numbers that the author gives for this kind of part."""
    match part.ask:
        case Ask.PREDICTION:
            return (part.x,)
        case Ask.HEIGHT | Ask.ERROR:
            return (part.point + 1,)
        case Ask.PLACE_LINE | Ask.MATCHING_TRY:
            return part.line
        case Ask.COST_BELOW | Ask.TRIES | Ask.CONVERGES_WITHIN:
            return (part.target,)
    return ()
