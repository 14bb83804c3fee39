"""Typesetting a lecture's formulas while the window is idle, so that a page turn does not wait for them."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import islice

import shiboken6
from PySide6.QtCore import QObject, QTimer

from thetalab.lecture import notes, pages
from thetalab.lecture.document import Document, Page, PageLayout
from thetalab.model.frame import Frame
from thetalab.model.panels import RECORDS, Place
from thetalab.model.scene import Scene
from thetalab_gui.drawing.marked_text import MarkedText
from thetalab_gui.drawing.maths import latex
from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.panels.panel_grid import PANELS
from thetalab_gui.state.gc_on_gui_thread import collect_if_due
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import BODY

Job = Callable[[], object]
_MOST_JOBS = 100  # any more might push the nearest formulas out of their cache
_PAUSE = 10  # milliseconds between two jobs, in which input is answered
_PANEL_SIZE = 700, 500
# What ziamath and the hills need. As one job, these would hold up a page turn.
_SLOW_IMPORTS = ("ziafont", "latex2mathml.converter", "contourpy", "numpy.ma")


class FormulaPreloader(QObject):
    """Works outwards from the current page, a paragraph or a panel at a time, while nothing moves."""

    def __init__(self, parent: QObject, store: Store) -> None:
        super().__init__(parent)
        self._store = store
        self._waiting: Iterator[Job] = iter(())
        self._started_for: object = None
        self._panels_set: set[object] = set()
        self._timer = QTimer(self, interval=_PAUSE)
        self._timer.setObjectName("formula-preloader")
        self._timer.timeout.connect(self._do_next)
        store.changed.connect(self._restart)

    def _restart(self) -> None:
        document = self._store.document
        key = id(document.pages), document.page_index, document.scene.notation
        if key != self._started_for:
            self._started_for, self._waiting = key, islice(self._jobs(document), _MOST_JOBS)
            if document.pages:
                self._timer.start()

    def _do_next(self) -> None:
        if self._store.gestures or collect_if_due(self._store):  # or a page turn would pay for the last job
            return
        if job := next(self._waiting, None):
            job()
        else:
            self._timer.stop()

    def _jobs(self, document: Document) -> Iterator[Job]:
        yield from (partial(import_module, name) for name in _SLOW_IMPORTS)
        yield partial(latex, "x", BODY, self._store.theme)  # which imports ziamath itself
        ahead = document.page_index + 0.4  # the next page comes before the previous one
        for index in sorted(range(len(document.pages)), key=lambda each: abs(each - ahead)):
            page = document.pages[index]
            for number in range(len(page.stages)):
                scene = pages.go_to(document, index, number).scene
                for paragraph in notes.filled(_with_new_formulas(page, number), Frame(scene)):
                    yield partial(MarkedText, [paragraph], 1000, BODY, self._store.theme)
                if page.layout is not PageLayout.ALONE:
                    yield from self._panel_jobs(scene)

    def _panel_jobs(self, scene: Scene) -> Iterator[Job]:
        for kind in PANELS:
            if kind.name in scene.visible_panels and RECORDS[kind.name].place is Place.TEXT:
                choices = scene.options, scene.measure, scene.through_origin, scene.scaled, scene.hilly
                key = kind, choices, scene.run.label, scene.notation
                if key not in self._panels_set:
                    self._panels_set.add(key)
                    yield partial(self._arrange_spare, kind, scene)

    def _arrange_spare(self, kind: type[Panel], scene: Scene) -> None:
        """Only a panel knows which formulas it needs, so one that is never shown lays the scene out."""
        store = Store(Document(scene), self._store.theme)
        panel = kind(store)
        store.setParent(panel)
        try:
            panel.resize(*_PANEL_SIZE)
            panel.restyle()
            panel.draw(store.frame)
        finally:
            shiboken6.delete(panel)


def _with_new_formulas(page: Page, index: int) -> notes.Paragraphs:
    """The paragraphs with formulas of the stage's own, and earlier ones whose formulas have live values."""
    own = (each for each in notes.written(page.stages[index]) if any(s.is_formula for s in each.spans))
    earlier = (each for each in notes.earlier(page, index) if notes.has_live_formula((each,)))
    return (*own, *earlier)
