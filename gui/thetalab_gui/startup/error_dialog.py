"""An unexpected exception leaves the window and the work alive, and says so."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from thetalab_gui import VERSION


class ErrorReporter(QObject):
    """Shows an unexpected exception in a dialog, and keeps the window alive."""

    _happened = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._seen: set[tuple[object, ...]] = set()
        # Queued, since it may be raised in the middle of painting or on another thread.
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`. A fault that repeats on every frame is reported once."""
        place = (kind, *((each.filename, each.lineno) for each in traceback.extract_tb(trace)[-1:]))
        if place not in self._seen:
            self._seen.add(place)
            details = f"Theta Lab {VERSION}\n{''.join(traceback.format_exception(kind, error, trace))}"
            print(details, file=sys.stderr)
            self._happened.emit(details)

    def _show(self, details: str) -> None:
        box = QMessageBox(self._window)
        box.setObjectName("mishap")
        box.setModal(False)
        box.setText("Something went wrong inside Theta Lab.")
        box.setInformativeText("Your work is still here. If the picture looks wrong, undo.")
        box.setDetailedText(details)
        box.addButton(QMessageBox.StandardButton.Close)
        copy = box.addButton("Copy the details", QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.show()
