"""Keeping a spare copy of unsaved work, for after a crash."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from thetalab.base.atomic_write import WriteError
from thetalab.lecture.document import Document
from thetalab.refusal import InputError
from thetalab.regression.points import Points
from thetalab_gui.files.recovery_folder import RecoveryFolder
from thetalab_gui.state.store import Store
lazy from thetalab import saving

DELAY_MILLISECONDS = 1000
BYTES_A_SECOND = 2_000_000  # on average: after a large copy, the next one waits
_LONGEST_PAUSE_SECONDS = 0.1


class Autosave(QObject):
    """Writes a recovery copy in the background, soon after each change."""

    _failed = Signal(str)

    def __init__(self, window: QObject, store: Store, of_sketches: bool = False) -> None:
        super().__init__(window)
        self._store = store
        self._recovery = RecoveryFolder(of_sketches=of_sketches)
        # Not the shared worker: this must neither wait behind an export nor show a dialog.
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._last_job: Future[None] | None = None
        self._next_due = 0.0
        self._wanted: tuple[Document, str] | None = None
        self._sent: tuple[Document, str] | None = None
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
        # Restarting the timer would let steady work put the copy off for ever.
        if self._wanted != self._sent and not self._timer.isActive():
            self._timer.start()

    def drop(self) -> None:
        if self._wanted:
            self._wanted, self._sent, self._next_due = None, None, 0.0
            self._timer.stop()
            self._hands_off.set()
            self._thread.submit(self._recovery.empty)

    def take_over(self, recovery: RecoveryFolder) -> None:
        """Go on with a recovered copy, so that the work is at no moment without one."""
        self._thread.submit(self._recovery.empty)
        self._recovery, self._sent = recovery, None
        recovery.of_sketches = False

    def leave_copy(self) -> None:
        """Bring the copy up to date, and leave it for any window to recover."""
        self._timer.stop()
        self._hands_off.set()
        if self._wanted:
            self._thread.submit(self._put, self._recovery, *self._wanted)
        self._thread.submit(self._recovery.release).result()
        self._recovery = RecoveryFolder(of_sketches=self._recovery.of_sketches)
        self._wanted = self._sent = None

    def close(self) -> None:
        self.drop()
        self._thread.submit(lambda: None).result()

    def _write(self) -> None:
        if (self._last_job and not self._last_job.done()) or time.monotonic() < self._next_due:
            self._timer.start()
            return
        # A drag is left in peace, and so is a run unless points have changed. Its end calls `keep` again.
        new_points = self._store.scene.points is not self._last_points
        if self._wanted and all(new_points and not gesture.by_hand for gesture in self._store.gestures):
            self._last_points, self._sent = self._store.scene.points, self._wanted
            self._last_job = self._thread.submit(self._put, self._recovery, *self._wanted)

    def _put(self, recovery: RecoveryFolder, document: Document, name: str) -> None:
        try:
            size = recovery.put(document, name, partial(self._hands_off.wait, _LONGEST_PAUSE_SECONDS))
        except WriteError as error:
            size = 0
            self._failed.emit(f"No recovery copy can be kept, so save your work yourself. {error}")
        except InputError as error:
            size = saving.MOST_BYTES  # that much may have been written before it was refused
            self._failed.emit(f"No recovery copy can be kept until there are fewer pages or points. {error}")
        self._next_due = time.monotonic() + size / BYTES_A_SECOND

    def _warn(self, warning: str) -> None:
        if not self._warned:
            self._warned = True
            self._store.notify(warning)
