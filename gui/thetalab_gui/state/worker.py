"""The one background thread, for reading and encoding, with progress and cancel."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from thetalab.refusal import InputError
from thetalab_gui.state.store import Store

Progress = Callable[[float], None]
_NOTCHES = 1000
_SECONDS_BETWEEN_REPORTS = 0.05
_QUIET_MILLISECONDS = 400  # work that is quicker than this shows no dialog


class CancelledError(Exception):
    """Raised inside a job, by its `progress`."""


@dataclass
class _Task:
    job: Callable[[Progress], Any]
    done: Callable[[Any], object]
    dialog: QProgressDialog
    writes: Path | None
    cancel: Event = field(default_factory=Event)
    result: Any = None
    error: Exception | None = None


class Worker(QObject):
    """The thread is given only a task's number. Were it the last to hold a Qt object, it would destroy it."""

    _progressed = Signal(int, float)
    _ended = Signal(int)

    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self._pool = ThreadPoolExecutor(max_workers=1)
        self._tasks: dict[int, _Task] = {}
        self._numbers = count()
        self._progressed.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    @property
    def unwritten(self) -> list[Path]:
        """The files that jobs have yet to finish."""
        return [task.writes for task in self._tasks.values() if task.writes and not task.cancel.is_set()]

    def start[Result](
        self,
        label: str,
        job: Callable[[Progress], Result],
        done: Callable[[Result], object],
        writes: Path | None = None,
    ) -> None:
        """`job` runs on the thread and `done` back on the window's. An InputError is told to the user."""
        dialog, number = QProgressDialog(label, "Cancel", 0, _NOTCHES, self._window), next(self._numbers)
        task = self._tasks[number] = _Task(job, done, dialog, writes)
        dialog.setMinimumDuration(_QUIET_MILLISECONDS)
        dialog.setAutoReset(False)
        dialog.canceled.connect(task.cancel.set)
        dialog.setValue(0)
        self._pool.submit(self._work, number).add_done_callback(lambda _: self._ended.emit(number))

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel.set()
        self._pool.shutdown()

    def _work(self, number: int) -> None:
        task, due = self._tasks[number], 0.0

        def progress(fraction: float) -> None:
            nonlocal due
            if task.cancel.is_set():
                raise CancelledError
            if time.monotonic() >= due:  # a job may report thousands of times a second
                due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
                self._progressed.emit(number, fraction)

        try:
            task.result = task.job(progress)
        except Exception as error:
            task.error = error

    def _show_progress(self, number: int, fraction: float) -> None:
        task = self._tasks.get(number)
        if task and not task.cancel.is_set():
            task.dialog.setValue(round(fraction * _NOTCHES))

    def _finish(self, number: int) -> None:
        task = self._tasks.pop(number)
        task.dialog.reset()
        task.dialog.deleteLater()
        if task.cancel.is_set():
            return
        try:
            if task.error:
                raise task.error
            task.done(task.result)
        except InputError as error:
            self._store.refuse(error)
