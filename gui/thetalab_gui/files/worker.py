"""The one background thread, for reading and encoding, with progress and cancel."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from thetalab.refusal import InputError
from thetalab_gui.store import Store

Result = TypeVar("Result")
Progress = Callable[[float], None]
_NOTCHES = 1000
_SECONDS_BETWEEN_REPORTS = 0.05
_QUIET_MILLISECONDS = 400  # work that is quicker than this shows no dialog


class CancelledError(Exception):
    """Raised inside a job, by its `progress`."""


class Worker(QObject):
    _called = Signal(object)

    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self._pool = ThreadPoolExecutor(max_workers=1)
        self._cancels: set[Event] = set()
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._cancels)

    def start(self, label: str, job: Callable[[Progress], Result], done: Callable[[Result], object]) -> None:
        """`job` runs on the thread and `done` back on the window's. An InputError is told to the user."""
        cancel = Event()
        self._cancels.add(cancel)
        dialog = QProgressDialog(label, "Cancel", 0, _NOTCHES, self._window)
        dialog.setMinimumDuration(_QUIET_MILLISECONDS)
        dialog.setAutoReset(False)
        dialog.canceled.connect(cancel.set)
        dialog.setValue(0)

        due = 0.0

        def progress(fraction: float) -> None:
            nonlocal due
            if cancel.is_set():
                raise CancelledError
            if time.monotonic() >= due:  # a job may report thousands of times a second
                due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
                self._called.emit(
                    lambda: None if cancel.is_set() else dialog.setValue(round(fraction * _NOTCHES))
                )

        def finish(future: Future[Result]) -> None:
            self._cancels.discard(cancel)
            dialog.reset()
            dialog.deleteLater()
            try:
                if not cancel.is_set():
                    done(future.result())
            except InputError as error:
                self._store.refuse(error)

        self._pool.submit(job, progress).add_done_callback(
            lambda future: self._called.emit(lambda: finish(future))
        )

    def close(self) -> None:
        for cancel in self._cancels:
            cancel.set()
        self._pool.shutdown()

    def _call(self, function: Callable[[], Any]) -> None:
        function()
