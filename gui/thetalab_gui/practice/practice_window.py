"""Endless practice questions, one at a time."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from thetalab.base.number_text import grouped
from thetalab.practice.exercises import exercise
from thetalab.practice.kinds import Kind
from thetalab.practice.marking import Attempt
from thetalab.practice.question import Form
from thetalab.practice.record import Record, total
from thetalab_gui.controls.button import Look
from thetalab_gui.controls.key_routing import ChoiceBox
from thetalab_gui.controls.readout import Readout
from thetalab_gui.practice.answer_card import AnswerCard
from thetalab_gui.practice.card import add_button
from thetalab_gui.practice.held_store import HeldStore
from thetalab_gui.practice.record_keeper import RecordKeeper
from thetalab_gui.practice.side_window import SideWindow
from thetalab_gui.state.store import Store

_KINDS: tuple[Kind | None, ...] = (None, *Kind)
_WIDTH = 430
_HELD = "That stays as it is until the question is answered."
_PLACE = "Drag the line’s ◇ handles, or type θ₀ and θ₁. Then press Check."
_EXPLORE = "The plots are yours now: drag in them to see what changes."


class PracticeWindow(SideWindow):
    """The window of practice questions."""

    store: HeldStore

    def __init__(
        self, main: QWidget, main_store: Store, keeper: RecordKeeper, show_results: Callable[[], object]
    ) -> None:
        super().__init__(main, main_store, HeldStore(), "Practice")
        self.setObjectName("practice-window")
        self._keeper, self._key = keeper, ""
        self._kinds = ChoiceBox(maxVisibleItems=len(_KINDS))
        self._kinds.setObjectName("practice-kind")
        self._kinds.setAccessibleName("The kind of question")
        self._kinds.addItems([kind.topic if kind else "Every kind in turn" for kind in _KINDS])
        self._kinds.activated.connect(self._choose_kind)
        self.bar.box.addSpacing(12)
        self.bar.add_label("Practise")
        self.bar.box.addWidget(self._kinds)
        self.bar.box.addStretch(1)
        self._tally = self.bar.add_label("")
        self._tally.setObjectName("practice-tally")
        add_button(self.bar, "my-results", "My results…", show_results, Look.OUTLINED)
        self.card = AnswerCard(self.store, self.panel_grid, _WIDTH, "Skip ▸", self._next)
        self.card.worked.connect(self._keep)
        self.across.addWidget(self.card)
        self._readout = Readout(self.store)
        self.left.addWidget(self._readout)
        keeper.cleared.connect(lambda: self._ask(keeper.read()))

    def bring_up(self) -> None:
        if not self.isVisible():
            self._ask(self._keeper.read())
        super().bring_up()

    def restyle(self, still: bool = False) -> None:
        super().restyle(still=bool(self.store.refusal) and not self.store.line_moves)

    def _ask(self, record: Record) -> None:
        self.exercise = exercise(record.seed, record.index, (record.kind,) if record.kind else tuple(Kind))
        self._key = f"{record.seed} {record.index} {self.exercise.kind}"
        scene = replace(self.exercise.scene, notation=self.main_store.scene.notation)
        self.store.show_scene(scene)
        self._kinds.setCurrentIndex(_KINDS.index(record.kind))
        self.card.heading.say(f"Question {grouped(record.index + 1)}  ·  {self.exercise.kind.topic}")
        self.card.ask(record.resumed(self._key, Attempt(self.exercise.question, scene)))
        self._draw(record)
        self.card.focus_next_answer()

    def _draw(self, record: Record) -> None:
        store, card = self.store, self.card
        closed = card.attempt is not None and card.attempt.closed
        store.refusal = "" if closed else _HELD
        store.line_moves = any(part.ask.form is Form.PLACED for part in self.exercise.question.parts)
        if closed:
            store.show_scene(replace(self.exercise.after, notation=store.scene.notation))
        self._readout.setVisible(closed)  # J and the verdict are answers
        formulas = "\n".join(self.exercise.kind.formulas)
        card.remark.say(_EXPLORE if closed else _PLACE if store.line_moves else formulas)
        card.onward.look = Look.FILLED if closed else Look.FLAT
        card.onward.setText("Next question ▸" if closed else "Skip ▸")
        card.onward.setAccessibleName("Next question" if closed else "Skip this question")
        unaided, helped, shown, _ = total(record.rows(in_lecture=False), "").counts
        right, finished = unaided + helped, unaided + helped + shown
        tally = f"Right: {grouped(right)} of {grouped(finished)}  " if finished else ""
        self._tally.setText(tally)
        self.restyle()
        if closed:
            card.focus_next_answer()

    def _keep(self) -> None:
        if attempt := self.card.attempt:
            topic = self.exercise.kind.topic
            self._draw(
                self._keeper.change(lambda record: record.with_attempt(self._key, attempt, topic, False))
            )

    def _next(self) -> None:
        self._ask(self._keeper.change(lambda record: replace(record, index=record.index + 1)))

    def _choose_kind(self, index: int) -> None:
        def chosen(record: Record) -> Record:
            # A question that has been worked on keeps its number.
            return replace(record, kind=_KINDS[index], index=record.index + (self._key in record.works))

        if _KINDS[index] is not self._keeper.read().kind:
            self._ask(self._keeper.change(chosen))
            self._kinds.setFocus()
