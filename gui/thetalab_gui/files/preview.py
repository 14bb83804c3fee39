"""The import preview, for a table that can be read in more than one way."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QHeaderView, QProgressDialog, QTableWidget, QTableWidgetItem, QWidget

from thetalab.tables import Source
from thetalab.tables.columns import choose_pair
from thetalab_gui.files.data_dialog import DataDialog
from thetalab_gui.files.reading import Reading, Request, read
from thetalab_gui.files.worker import Progress, Worker
from thetalab_gui.store import Store
from thetalab_gui.theme import tint

_LABELS = {
    "sheet": "Sheet",
    "encoding": "Encoding",
    "x": "x column",
    "y": "y column",
    "decimal": "Numbers",
    "dates": "Dates",
}
_ANSWERS = {
    "decimal": {"point": "Decimal point: 1,234.5", "comma": "Decimal comma: 1.234,5"},
    "dates": {"day-first": "Day first: 31/12/2024", "month-first": "Month first: 12/31/2024"},
}
_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "big5": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
_MOST_COLUMNS_SHOWN = 100
_LONGEST_TEXT = 60


class Preview(DataDialog):
    def __init__(self, window: QWidget, store: Store, reading: Reading) -> None:
        content = reading.request.content
        name = f"“{content.name}”" if isinstance(content, Path) else "the pasted table"
        super().__init__(window, store.theme, f"Preview of {name}")
        self.reading, self._request = reading, reading.request
        self._sheets = reading.source.sheets if reading.source else ()
        # Its own, since this dialog would block the Cancel button of the window's.
        self._worker = Worker(self, store)
        self.finished.connect(self._worker.close)
        self._boxes = {option: self._add_box(option) for option in _LABELS}
        self._cells = QTableWidget()
        self._cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self._cells.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self._cells.setTabKeyNavigation(False)
        self._cells.setAccessibleName("The first rows")
        self._cells.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self._cells.verticalHeader().hide()
        self._cells.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._cells.horizontalHeader().setMinimumSectionSize(store.theme.px(70))
        self.side.addWidget(self._cells, 1)
        self.resize(store.theme.px(960), store.theme.px(540))
        self._boxes["x"].setFocus()
        self._show(reading)

    def _add_box(self, option: str) -> QComboBox:
        box = QComboBox(placeholderText="Choose…", minimumContentsLength=16)
        box.setObjectName(option)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.activated.connect(lambda _: self._choose(option))
        self.form.addRow(_LABELS[option], box)
        return box

    def _choose(self, option: str) -> None:
        request, source = self._request, self.reading.source
        if option in ("sheet", "encoding"):
            request = Request(request.content, request.sheet, request.encoding)
        elif option in ("x", "y"):
            request = replace(request, x=self._boxes["x"].currentData(), y=self._boxes["y"].currentData())
        request = self._request = replace(request, **{option: self._boxes[option].currentData()})
        if (request.sheet, request.encoding) != (self.reading.request.sheet, self.reading.request.encoding):
            source = None
        self.offer(None, "Reading…")
        self._worker.start("Reading the table…", partial(self._read, request, source), self._show)
        self.findChildren(QProgressDialog)[-1].canceled.connect(self.reject)

    def _read(self, request: Request, source: Source | None, progress: Progress) -> Reading | None:
        """On the worker. Choices that were passed on the way to the latest are not read."""
        return read(request, source, progress) if request is self._request else None

    def _show(self, reading: Reading | None) -> None:
        if reading is None or reading.request is not self._request:
            return
        self.reading, request, source = reading, reading.request, reading.source
        sheets = {name: name for name in self._sheets}
        self._fill("sheet", sheets, source.sheet if source else request.sheet, len(sheets) > 1)
        encoding = request.encoding or (source.encoding if source else None)
        encodings = _ENCODINGS | ({encoding: encoding} if encoding and encoding not in _ENCODINGS else {})
        self._fill("encoding", encodings, encoding, isinstance(request.content, Path) and not sheets)
        columns = {each.number: each.name for each in (source.columns if source else ()) if each.is_numeric}
        pair = request.x, request.y
        if source and (reading.data or reading.asks) and None in pair:
            x, y = choose_pair(source.columns, *pair)
            pair = x.number, y.number
        for axis, number in zip("xy", pair, strict=True):
            self._fill(axis, columns, number, bool(columns))
        for option, answers in _ANSWERS.items():
            answer = getattr(request, option)
            self._fill(option, answers, answer, answer is not None or reading.asks == option)
        if reading.asks:
            self._boxes[reading.asks].setFocus()
        self._show_cells(source, pair)
        self.offer(reading.data, reading.message, complaint=reading.data is None)

    def _fill(
        self, option: str, items: Mapping[str, str] | Mapping[int, str], current: object, shown: bool
    ) -> None:
        box = self._boxes[option]
        box.clear()
        for value, text in items.items():
            box.addItem(text[:_LONGEST_TEXT], value)
        box.setCurrentIndex(box.findData(current))
        self.form.setRowVisible(box, shown)

    def _show_cells(self, source: Source | None, pair: tuple[int | None, int | None]) -> None:
        columns = source.columns[:_MOST_COLUMNS_SHOWN] if source else ()
        rows = source.preview if source else []
        self._cells.setColumnCount(len(columns))
        self._cells.setRowCount(len(rows))
        self._cells.setHorizontalHeaderLabels([column.name[:_LONGEST_TEXT] for column in columns])
        colours = self._theme.colours
        for across, column in enumerate(columns):
            used = column.number in pair
            side = Qt.AlignmentFlag.AlignRight if column.is_numeric else Qt.AlignmentFlag.AlignLeft
            for down, row in enumerate(rows):
                item = QTableWidgetItem(row[across][:_LONGEST_TEXT])
                item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
                item.setForeground(tint(colours.text if used else colours.quiet))
                item.setBackground(tint(colours.hypothesis, 0.12 if used else 0.0))
                self._cells.setItem(down, across, item)
        self._cells.resizeRowsToContents()
        QTimer.singleShot(
            0, self, partial(self._scroll_to, [n for n, each in enumerate(columns) if each.number in pair])
        )

    def _scroll_to(self, columns: list[int]) -> None:
        """Once the table has its size. Where both chosen columns do not fit, the later one shows."""
        for column in columns:
            self._cells.scrollTo(self._cells.model().index(0, column))
