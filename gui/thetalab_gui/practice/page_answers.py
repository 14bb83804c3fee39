"""Answers on a lecture's pages, and the student's place among them."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256

from PySide6.QtCore import QObject

from thetalab.lecture import pages
from thetalab.lecture.document import Document, Page, PageLayout
from thetalab.practice.marking import Attempt
from thetalab.practice.question import Form
from thetalab.practice.record import Result, Work
from thetalab.refusal import InputError
from thetalab_gui.panels.panel_grid import PanelGrid
from thetalab_gui.practice.answer_card import AnswerCard
from thetalab_gui.practice.record_keeper import RecordKeeper
from thetalab_gui.state.store import Store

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

    def __init__(
        self, store: Store, grid: PanelGrid, keeper: RecordKeeper, answer_waits: Callable[[], bool]
    ) -> None:
        super().__init__(grid)
        self._store, self._keeper, self._answer_waits = store, keeper, answer_waits
        self.card = AnswerCard(store, grid, _WIDTH, "Try again", self._try_again)
        self.card.hide()
        self._shown_for: object = None
        self._place: tuple[str, int] | None = None
        self._unkept: tuple[object, Attempt] | None = None  # the class's, with the page that it is for
        self.card.worked.connect(self._keep)
        keeper.cleared.connect(self._start_afresh)
        store.changed.connect(self.draw)

    def last_page(self, document: Document) -> int:
        """Where the student was in that lecture."""
        page = self._keeper.read().places.get(_lecture_key(document), 0)
        return min(max(page, 0), len(document.pages) - 1)

    def continue_lecture(self, adopt: Callable[[Document], None]) -> None:
        """In the open lecture, or else in the built-in one, which `adopt` shows."""
        from thetalab import saving  # here, to keep it out of start-up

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
        if (key := (page, place, self._is_teacher, editing.trying, self._answer_waits())) != self._shown_for:
            self._shown_for = key
            self._note_place(document)
            self._show(page)
        if self.card.attempt:
            self._draw_remarks(self.card.attempt)

    @property
    def _is_teacher(self) -> bool:
        return self._store.theme.presenting or self._store.editing.is_open

    def _show(self, page: Page | None) -> None:
        card, document = self.card, self._store.document
        if page is None or page.question is None or page.goal:
            card.hide()
            card.ask(None)
            if page and page.goal and document.solved and not self._is_teacher:
                work = Work(page.chapter or page.title, True, Result.UNAIDED)
                self._keeper.change(lambda record: record.with_work(_page_key(page), work))
            return
        card.heading.say("Your answer")
        # Beside text alone the question is the page's subject, and must carry to the back row.
        is_large = page.layout is PageLayout.ALONE and not self._store.editing.is_open
        card.plain_width, card.text_scale = (_LARGE_WIDTH, _LARGE_TEXT) if is_large else (_WIDTH, 1.0)
        attempt = Attempt(page.question, replace(page.stages[0].scene, notation=document.scene.notation))
        if self._unkept and self._unkept[0] == (page, self._store.editing.trying) and self._is_teacher:
            attempt = attempt.replayed(self._unkept[1].moves, self._unkept[1].shown)
        else:
            self._unkept = None
        revealed = document.stage_index > 0
        try:
            attempt = attempt if self._is_teacher else self._keeper.read().resumed(_page_key(page), attempt)
            card.ask(
                attempt,
                is_open=not revealed,
                tells=revealed and not (pages.has_reveal(document) or self._answer_waits()),
            )
        except InputError as error:  # the page lacks what the question is about
            card.ask(None)
            card.onward.hide()
            card.remark.say(str(error))
        card.show()

    def _draw_remarks(self, attempt: Attempt) -> None:
        document, asked, live = self._store.document, attempt.scene, self._store.scene
        places = any(part.ask.form is Form.PLACED for part in attempt.question.parts)
        changed = asked.problem != live.problem or (
            not places and (asked.run, asked.step) != (live.run, live.step)
        )
        if document.stage_index:
            remark = _REVEALED if pages.has_reveal(document) and not attempt.closed else ""
        else:
            remark = _CHANGED if changed and not attempt.closed and attempt.question.is_worked else ""
        self.card.remark.say(remark)
        self.card.onward.setVisible(attempt.closed and not document.stage_index)

    def _keep(self) -> None:
        page, attempt = self._store.document.page, self.card.attempt
        if page is None or attempt is None:
            return
        if self._is_teacher:
            self._unkept = (page, self._store.editing.trying), attempt
        else:
            topic = page.chapter or page.title
            self._keeper.change(lambda record: record.with_attempt(_page_key(page), attempt, topic, True))
        self._draw_remarks(attempt)

    def _try_again(self) -> None:
        if attempt := self.card.attempt:
            self.card.ask(Attempt(attempt.question, attempt.scene))
            self._keep()
            self.card.focus_next_answer()

    def _start_afresh(self) -> None:
        self._shown_for = None
        self.draw()

    def _note_place(self, document: Document) -> None:
        """The first page is not noted, or opening a lecture would lose the place in it."""
        before = self._place
        self._place = (_lecture_key(document), document.page_index) if document.pages else None
        if self._place is None or self._place == before or self._is_teacher:
            return
        lecture, index = self._place
        if index:
            self._keeper.change(lambda record: replace(record, places=record.places | {lecture: index}))
        elif (before is None or before[0] != lecture) and (last := self.last_page(document)):
            self._store.notify(
                f"You were on page {last + 1}. To go there, choose Lecture ▸ Practice ▸ Continue the lecture."
            )
