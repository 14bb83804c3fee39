"""Keeping a spare copy of unsaved work, for after a crash."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from thetalab.document import Document
from thetalab.points import Points
from thetalab.refusal import InputError
from thetalab_gui.files.shelf import Shelf
from thetalab_gui.store import Store

DELAY_MILLISECONDS = 1000
_LONGEST_PAUSE_SECONDS = 0.1


class Autosave(QObject):
    _failed = Signal(str)

    def __init__(self, window: QObject, store: Store) -> None:
        super().__init__(window)
        self._store = store
        self._shelf = Shelf()
        # Not the shared worker: this must neither wait behind an export nor show a dialog.
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._last_job: Future[None] = Future()
        self._wanted: tuple[Document, str] | None = None
        self._last_points: Points | None = None
        self._hands_off = Event()  # a copy that is being written slows to a crawl during a drag
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MILLISECONDS)
        self._timer.timeout.connect(self._write)
        self._failed.connect(self._warn)

    def keep(self, document: Document, name: str) -> None:
        self._wanted = document, name
        dragging = any(gesture.by_hand for gesture in self._store.gestures)
        (self._hands_off.clear if dragging else self._hands_off.set)()
        if not self._timer.isActive():  # restarting it would let steady work put the copy off for ever
            self._timer.start()

    def drop(self) -> None:
        if self._wanted:
            self._wanted = None
            self._timer.stop()
            self._hands_off.set()
            self._thread.submit(self._shelf.empty)

    def take_over(self, shelf: Shelf) -> None:
        """Go on with a recovered copy, so that the work is at no moment without one."""
        self._thread.submit(self._shelf.empty)
        self._shelf = shelf

    def close(self) -> None:
        self.drop()
        self._thread.submit(lambda: None).result()

    def _write(self) -> None:
        # A drag is left in peace, and so is a run unless points have changed. Its end calls `keep` again.
        new_points = self._store.scene.points is not self._last_points
        if self._wanted and all(new_points and not gesture.by_hand for gesture in self._store.gestures):
            self._last_points = self._store.scene.points
            self._last_job.cancel()
            self._last_job = self._thread.submit(self._put, self._shelf, *self._wanted)

    def _put(self, shelf: Shelf, document: Document, name: str) -> None:
        try:
            shelf.put(document, name, partial(self._hands_off.wait, _LONGEST_PAUSE_SECONDS))
        except InputError as error:
            self._failed.emit(str(error))

    def _warn(self, reason: str) -> None:
        if not self._warned:
            self._warned = True
            self._store.tell(f"No recovery copy can be kept, so save your work yourself. {reason}")
