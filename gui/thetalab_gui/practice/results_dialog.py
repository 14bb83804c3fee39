"""The table of a student's results, which can be saved to hand in or cleared."""

from datetime import date
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from thetalab.base.limits import quoted
from thetalab.base.number_text import grouped
from thetalab.practice.record import Result
from thetalab.refusal import InputError
from thetalab_gui.controls.button import Look
from thetalab_gui.controls.prompts import Answer, ButtonRole, ask
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.export.practice.results_sheet import results_sheet
from thetalab_gui.export.qt_writers import write_file
from thetalab_gui.export.save_dialog import choose_path
from thetalab_gui.practice.card import WrappedLabel, add_button
from thetalab_gui.practice.record_keeper import RecordKeeper
from thetalab_gui.speech.announcer import Announcer
from thetalab_gui.state.store import Store

_KEPT = "These results are kept only on this computer."
_NONE = "There are no results yet. Answer a question in practice or in a lecture."


class ResultsDialog(QDialog):
    """The dialog of a student's results."""

    def __init__(self, window: QWidget, store: Store, keeper: RecordKeeper) -> None:
        super().__init__(window)
        self.setObjectName("results")
        self.setWindowTitle("My results")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._store, self._keeper = store, keeper
        self._announcer = Announcer(self)
        self._table = QTableWidget(0, 1 + len(Result))
        self._table.setObjectName("results-table")
        self._table.setAccessibleName("Questions answered, by topic")
        self._table.setHorizontalHeaderLabels(["Topic", *(each.heading for each in Result)])
        self._table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self._table.setTabKeyNavigation(False)
        self._table.setShowGrid(False)
        self._table.setAlternatingRowColors(True)
        self._table.verticalHeader().hide()
        header = self._table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._status, row = WrappedLabel(store, "results-status"), ControlRow(store)
        self._name = QLineEdit(placeholderText="Your name, for the PDF", maxLength=80)
        self._name.setObjectName("student-name")
        self._name.setAccessibleName("Your name, for the PDF")
        row.box.addWidget(self._name, 1)
        self._save = add_button(row, "save-results", "Save as PDF…", self._choose_file, Look.OUTLINED)
        # Queued, or the same Enter would go on to accept the file dialog.
        self._name.returnPressed.connect(self._save.click, Qt.ConnectionType.QueuedConnection)
        add_button(row, "clear-results", "Clear…", self._confirm_clearing)
        add_button(row, "close-results", "Close", self.close)
        row.restyle()
        column = QVBoxLayout(self)
        for each in (self._table, self._status, row):
            column.addWidget(each)
        self.resize(store.theme.px(760), store.theme.px(480))
        self._name.setFocus()
        keeper.cleared.connect(self._draw)
        self._draw()

    def _draw(self) -> None:
        record = self._keeper.read()
        rows = [
            *record.rows(False),
            *(row._replace(topic=f"Lecture: {row.topic}") for row in record.rows(True)),
        ]
        self._table.setRowCount(len(rows))
        for n, row in enumerate(rows):
            self._table.setItem(n, 0, QTableWidgetItem(self._store.frame.in_notation(row.topic)))
            for column, count in enumerate(row.counts, 1):
                item = QTableWidgetItem(grouped(count))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self._table.setItem(n, column, item)
        self._save.setEnabled(bool(rows))
        self._status.say(_KEPT if rows else _NONE, "quiet")

    def _choose_file(self) -> None:
        choose_path(self, "Save my results", "Theta Lab results", [".pdf"], self._write)

    def _write(self, path: Path) -> None:
        try:
            write_file(path, [results_sheet(self._keeper.read(), self._name.text(), date.today())])
        except InputError as error:
            self._status.say(str(error), "error")
        else:
            self._status.say(f"Saved {quoted(path.name)}.", "minimum")
        self._announcer.announce(self._status.text())

    def _confirm_clearing(self) -> None:
        ask(
            self,
            "Clear all your results?",
            "Your answers, and your place in practice and in lectures, cannot be brought back.",
            Answer("C&lear", ButtonRole.DestructiveRole, self._keeper.clear),
        )
