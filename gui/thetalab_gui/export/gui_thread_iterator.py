"""An iterator that paints on the GUI thread, as Qt requires, for a job on the worker thread."""

from collections.abc import Generator, Iterator
from concurrent.futures import Future, wait

from PySide6.QtCore import QObject, Qt, Signal

from thetalab_gui.state.worker import Progress

_PATIENCE = 0.05  # seconds; a window that is closing answers nothing, so keep looking for a cancel


class GuiThreadIterator[Item](QObject):
    """Runs a generator on the GUI thread, an item for each turn of the event loop."""

    _asked = Signal(object)
    _ended = Signal()

    def __init__(self, parent: QObject, source: Generator[Item], count: int) -> None:
        super().__init__(parent)
        self._source, self._count = source, count
        self._asked.connect(self._answer, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._close, Qt.ConnectionType.QueuedConnection)

    def items(self, progress: Progress) -> Iterator[Item]:
        """For the worker. The next item is being made while this one is used."""
        coming, taken = self._ask(), 0
        while True:
            progress(min(taken / self._count, 1.0))
            if wait([coming], _PATIENCE).done:
                if (item := coming.result()) is None:
                    return
                coming, taken = self._ask(), taken + 1
                yield item

    def end(self) -> None:
        """From any thread, however the job has ended."""
        self._ended.emit()

    def _ask(self) -> Future[Item | None]:
        future: Future[Item | None] = Future()
        self._asked.emit(future)
        return future

    def _answer(self, future: Future[Item | None]) -> None:
        try:
            future.set_result(next(self._source, None))
        except Exception as error:
            future.set_exception(error)

    def _close(self) -> None:
        self._source.close()
        self.deleteLater()
