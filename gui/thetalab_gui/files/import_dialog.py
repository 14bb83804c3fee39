"""The import preview, for a table that can be read in more than one way."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLabel, QProgressDialog, QWidget

from thetalab.tables import Area, Source
from thetalab_gui.files.cell_view import CellView
from thetalab_gui.files.data_dialog import DataDialog
from thetalab_gui.files.table_import import Change, Reading, Request, read
from thetalab_gui.state.store import Store
from thetalab_gui.state.worker import Progress, Worker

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
    "utf-16-le": "Unicode (UTF-16 LE)",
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
_LONGEST_TEXT = 60
_HINT = "The coloured cells are used. To use others, click a table or drag over them."


class Preview(DataDialog):
    """The dialog in which the user chooses how a table is read."""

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
        self._question = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._question.setObjectName("question")
        self._question.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._question.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that the cells keep still
        self.column.insertWidget(0, self._question)
        self._header = QCheckBox("The first row holds &names")
        self._header.setObjectName("header")
        self._header.clicked.connect(self._mark_header)
        self._turn = QCheckBox("&Turn rows into columns")
        self._turn.setObjectName("turn")
        self._turn.clicked.connect(lambda: self._change(Source.turned))
        switches = QHBoxLayout()
        switches.addWidget(self._header)
        switches.addWidget(self._turn)
        self.side.addLayout(switches)
        self._cells = CellView(store.theme)
        self._cells.pointer_changed.connect(self._point_at)
        self.side.addWidget(self._cells, 1)
        self.resize(store.theme.px(1040), store.theme.px(600))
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
        request = replace(request, **{option: self._boxes[option].currentData()})
        if (request.sheet, request.encoding) != (self.reading.request.sheet, self.reading.request.encoding):
            source = None
        self._start(request, source, None)

    def _point_at(self, area: Area) -> None:
        self._change(lambda source, progress: source.at(area, progress))

    def _mark_header(self, has_header: bool) -> None:
        if self.reading.source:
            self._point_at(replace(self.reading.source.block.area, has_header=has_header))

    def _change(self, change: Change) -> None:
        """Other cells have other columns, so x and y start afresh."""
        self._start(replace(self.reading.request, x=None, y=None), self.reading.source, change)

    def _start(self, request: Request, source: Source | None, change: Change | None) -> None:
        def work(progress: Progress) -> Reading | None:
            # Choices that were passed on the way to the latest are not read.
            return read(request, source, progress, change) if request is self._request else None

        self._request = request
        self.offer(None, "Reading…")
        self._worker.start("Reading the table…", work, self._show)
        self.findChildren(QProgressDialog)[-1].canceled.connect(self.reject)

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
        for axis, number in zip("xy", reading.pair or (request.x, request.y), strict=True):
            self._fill(axis, columns, number, bool(columns))
        for option, answers in _ANSWERS.items():
            answer = getattr(request, option)
            self._fill(option, answers, answer, answer is not None or reading.asks == option)
        if reading.asks in self._boxes:
            self._boxes[reading.asks].setFocus()
        self._header.setChecked(bool(source and source.block.area.has_header))
        self._turn.setChecked(bool(source and source.grid.upright))
        for switch in (self._header, self._turn):
            switch.setEnabled(source is not None)
        self._question.setText(reading.question or _HINT)
        self._cells.show_table(source, reading.pair)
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
