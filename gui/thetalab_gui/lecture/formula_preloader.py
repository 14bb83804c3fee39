"""Typesetting a lecture's formulas while the window is idle, so that a page turn does not wait for them."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QObject, QTimer

from thetalab.lecture import notes, pages
from thetalab.lecture.document import Document
from thetalab.lecture.markup import Paragraph
from thetalab.model.frame import Frame
from thetalab_gui.drawing.marked_text import MarkedText
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY

_MOST = 100  # paragraphs; any more might push the nearest out of the formulas' cache
_PAUSE = 10  # milliseconds between two, in which input is answered


class FormulaPreloader(QObject):
    """Works outwards from the current page, a paragraph at a time, and waits while anything moves."""

    def __init__(self, parent: QObject, store: Store) -> None:
        super().__init__(parent)
        self._store = store
        self._waiting: Iterator[Paragraph] = iter(())
        self._started_for: object = None
        self._timer = QTimer(self, interval=_PAUSE)
        self._timer.setObjectName("formula-preloader")
        self._timer.timeout.connect(self._set_next)
        store.changed.connect(self._restart)

    def _restart(self) -> None:
        document = self._store.document
        key = id(document.pages), document.page_index, document.scene.notation
        if key != self._started_for:
            self._started_for, self._waiting = key, islice(_with_formulas(document), _MOST)
            if document.pages:
                self._timer.start()

    def _set_next(self) -> None:
        if self._store.gestures:
            return
        if paragraph := next(self._waiting, None):
            MarkedText([paragraph], 1000, BODY, self._store.theme)
        else:
            self._timer.stop()


def _with_formulas(document: Document) -> Iterator[Paragraph]:
    for index in sorted(range(len(document.pages)), key=lambda each: abs(each - document.page_index - 0.4)):
        page = document.pages[index]
        for number, stage in enumerate(page.stages):
            said = (*notes.earlier(page, number), *notes.written(stage))
            own = len(said) - len(notes.written(stage))
            # An earlier formula is set again only if this stage changes its numbers.
            wanted = tuple(
                each
                for place, each in enumerate(said)
                if any(span.is_formula and (place >= own or "{{" in span.text) for span in each.spans)
            )
            if wanted:
                yield from notes.filled(wanted, Frame(pages.go_to(document, index, number).scene))
