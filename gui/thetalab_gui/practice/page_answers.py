"""Answers on a lecture's pages, and the student's place among them."""

from collections.abc import Callable
from dataclasses import replace
lazy from hashlib import sha256

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from thetalab.lecture import pages
from thetalab.lecture.document import Document, Page, PageLayout
from thetalab.practice import goals
from thetalab.practice.marking import Attempt
from thetalab.practice.question import Form, Question
from thetalab.refusal import InputError
from thetalab_gui.lecture.navigation import Pages
from thetalab_gui.panels.panel_grid import PanelGrid
from thetalab_gui.practice.answer_card import AnswerCard
from thetalab_gui.practice.card import add_button
from thetalab_gui.practice.record_keeper import RecordKeeper
from thetalab_gui.state.store import Store
lazy from thetalab import saving

_WIDTH, _LARGE_WIDTH, _LARGE_TEXT = 320, 520, 1.25
_CHANGED = "The question is about the page as it was written. Restore brings that back."
_REVEALED = "To answer it, go back to the start of this page."


def _key(*parts: object) -> str:
    return sha256(repr(parts).encode(errors="replace")).hexdigest()[:16]


def _lecture_key(document: Document) -> str:
    return _key(*(page.title for page in document.pages))


def _page_key(page: Page) -> str:
    """It changes when the question does, so old work is not marked against a new one."""
    scene = page.stages[0].scene
    data = len(scene.points), scene.points.extent if scene.points else None
    return _key(page.title, page.question, data, scene.run.start, scene.run.alpha, scene.step)


class PageAnswers(QObject):
    """Shows the card for a page that asks something. A teacher's answers are never kept or brought back."""

    def __init__(self, store: Store, grid: PanelGrid, keeper: RecordKeeper, turning: Pages) -> None:
        super().__init__(grid)
        self._store, self._keeper, self._turning = store, keeper, turning
        self._cards: dict[AnswerCard, QWidget] = {}  # each with its button for another try
        self.left_at = 0  # the page to continue at, while a lecture is at its first
        self._attempt: Attempt | None = None
        self._presenting = False
        self._shown_for: object = None
        self._place: tuple[str, int] | None = None
        self._unkept: tuple[object, Attempt] | None = None  # the class's, with the page that it is for
        self.card = self.add_card(store, grid)
        keeper.cleared.connect(self._start_afresh)
        store.changed.connect(self.draw)

    def add_card(self, store: Store, grid: PanelGrid) -> AnswerCard:
        """A card for a window that shows the lecture. All of them show the same attempt."""
        card = AnswerCard(store, grid, _WIDTH, "Continue ▸", self._turning.forward)
        again = add_button(card.footer, "try-again", "Try again", self._try_again)
        card.footer.box.insertWidget(0, again)
        card.setParent(grid)  # until its window lays it out, so that it never shows as a window itself
        card.hide()
        card.worked.connect(lambda: self._keep(card.attempt, card))
        self._cards[card] = again
        card.destroyed.connect(lambda: self._cards.pop(card))
        if self._shown_for:
            self._start_afresh()
        return card

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        self.draw()

    def last_page(self, document: Document) -> int:
        """Where the student was in that lecture."""
        page = self._keeper.read().places.get(_lecture_key(document), 0)
        return min(max(page, 0), len(document.pages) - 1)

    def continue_lecture(self, adopt: Callable[[Document], None]) -> None:
        """In the open lecture, or else in the built-in one, which `adopt` shows."""
        store = self._store
        if store.document.pages:
            store.edit_document(lambda now: pages.go_to(now, self.last_page(now)))
        else:
            lecture = replace(saving.built_in(), scene=store.scene)
            adopt(pages.go_to(lecture, self.last_page(lecture)))

    def draw(self) -> None:
        store, document = self._store, self._store.document
        if store.in_mid_gesture:
            return
        page, editing = document.page, store.editing
        place = document.page_index, document.stage_index, document.solved, document.scene.notation
        if (key := (page, place, self._is_teacher, editing.trying, self._answer_waits)) != self._shown_for:
            self._shown_for = key
            self._note_place(document)
            self._show(page)
        self._draw_remarks()

    @property
    def _is_teacher(self) -> bool:
        return self._presenting or self._store.editing.is_open

    @property
    def _answer_waits(self) -> bool:
        return self._turning.reveal.answer_waits

    def _show(self, page: Page | None) -> None:
        document, self._attempt, problem = self._store.document, None, ""
        if page and page.question and not (self._presenting and page.answered_aloud):
            try:
                self._attempt = self._resumed(page, page.question)
            except InputError as error:  # the page lacks what the question is about
                problem = str(error)
        if self._attempt and page and page.goal and document.solved and not self._attempt.done:
            self._attempt, mark = self._attempt.answered(0, goals.MET)
            self._record(page, self._attempt)
            self.card.announce(mark.message)
        revealed = document.stage_index > 0
        if page and page.question and revealed and not (problem or self._is_teacher):
            topic = page.chapter or page.title
            self._keeper.change(lambda record: record.with_answer_seen(_page_key(page), topic))
        tells = revealed and not (pages.has_reveal(document) or self._answer_waits)
        # Beside text alone the question is the page's subject, and must carry to the back row.
        is_large = page is not None and page.layout is PageLayout.ALONE and not self._store.editing.is_open
        for card, again in self._cards.items():
            card.plain_width, card.text_scale = (_LARGE_WIDTH, _LARGE_TEXT) if is_large else (_WIDTH, 1.0)
            if self._attempt or problem or card.attempt:
                card.heading.say("Challenge" if page and page.goal else "Your answer")
                card.ask(self._attempt, is_open=not revealed, tells=tells)
                card.remark.say(problem)
                card.onward.hide()
                again.hide()
            card.setVisible(bool(self._attempt or problem))
        attempt = self._attempt
        is_typed = attempt and attempt.question.parts[0].ask.form is Form.NUMBER
        if attempt and is_typed and not (revealed or attempt.closed or self._is_teacher):
            # Digits are also the window's shortcuts, so an answer typed at once would rearrange the page.
            self.card.focus_next_answer()

    def _resumed(self, page: Page, question: Question) -> Attempt:
        fresh = Attempt(question, replace(page.stages[0].scene, notation=self._store.scene.notation))
        _ = fresh.solutions  # working them out now raises any InputError
        if not (self._is_teacher and self._unkept and self._unkept[0] == (page, self._store.editing.trying)):
            self._unkept = None
        if self._unkept:
            return fresh.replayed(self._unkept[1].moves, self._unkept[1].shown)
        return fresh if self._is_teacher else self._keeper.read().resumed(_page_key(page), fresh)

    def _draw_remarks(self) -> None:
        document, attempt, live = self._store.document, self._attempt, self._store.scene
        if attempt is None:
            return
        asked, places = attempt.scene, any(part.ask.form is Form.PLACED for part in attempt.question.parts)
        moved = not places and (asked.run, asked.step) != (live.run, live.step)
        if document.stage_index:
            remark = _REVEALED if pages.has_reveal(document) else ""
        else:
            remark = (
                _CHANGED if (moved or asked.problem != live.problem) and attempt.question.is_worked else ""
            )
        is_over = attempt.closed and not document.stage_index
        for card, again in self._cards.items():
            card.remark.say("" if attempt.closed else remark)
            card.onward.setVisible(is_over)
            again.setVisible(is_over and not attempt.question.goal)

    def _record(self, page: Page, attempt: Attempt) -> None:
        topic = page.chapter or page.title
        if not self._is_teacher:
            self._keeper.change(lambda record: record.with_attempt(_page_key(page), attempt, topic, True))

    def _keep(self, attempt: Attempt | None, shown_on: AnswerCard | None = None) -> None:
        page, self._attempt = self._store.document.page, attempt
        if page is None or attempt is None:
            return
        if self._is_teacher:
            self._unkept = (page, self._store.editing.trying), attempt
        self._record(page, attempt)
        for card in self._cards:
            if card is not shown_on:
                card.ask(attempt)
        self._draw_remarks()

    def _try_again(self) -> None:
        if attempt := self._attempt:
            self._keep(Attempt(attempt.question, attempt.scene))
            self.card.focus_next_answer()

    def _start_afresh(self) -> None:
        self._shown_for = None
        self.draw()

    def _note_place(self, document: Document) -> None:
        """The first page is not noted, or opening a lecture would lose the place in it."""
        before = self._place
        self._place = (_lecture_key(document), document.page_index) if document.pages else None
        self.left_at = self.last_page(document) if self._place and not document.page_index else 0
        if self._place and self._place != before and document.page_index and not self._is_teacher:
            place = dict([self._place])
            self._keeper.change(lambda record: replace(record, places=record.places | place))
