"""A file's cells as they stand, with those in use coloured. The user points at others to use them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QTableView

from thetalab.refusal import InputError
from thetalab.tables import Area, Source
from thetalab.tables.cells import Row, cell_at, is_value
from thetalab.tables.options import no_progress
from thetalab_gui.style.theme import Theme, tint

_Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROOT = QModelIndex()
_ROWS_AT_ONCE = 200
_LONGEST_TEXT = 60


class _Cells(QAbstractTableModel):
    """Rows are fetched as the user scrolls to them."""

    def __init__(self, view: QTableView, theme: Theme, source: Source) -> None:
        super().__init__(view)
        self.source, self._theme = source, theme
        self.axes: dict[int, str] = {}  # the positions of x and y
        self.rows: list[Row] = []
        self._width = len(source.block.header)
        self._rest: Iterator[Row] | None = source.grid.rows(no_progress)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return self._width

    def canFetchMore(self, parent: _Index) -> bool:
        return self._rest is not None

    def fetchMore(self, parent: _Index) -> None:
        fetched: list[Row] = []
        with suppress(InputError):  # a fault below the table ends the view there
            fetched.extend(islice(self._rest or (), _ROWS_AT_ONCE))
        if len(fetched) < _ROWS_AT_ONCE:
            self._rest = None
        rows: list[Row] = []
        for line, cells in fetched:
            if rows and line > rows[-1][0] + 1:
                rows.append((line - 1, []))  # one empty row stands for any number of blank lines
            rows.append((line, [" ".join(cell.split()) for cell in cells]))
        if (width := max((len(cells) for _, cells in rows), default=0)) > self._width:
            self.beginInsertColumns(_ROOT, self._width, width - 1)
            self._width = width
            self.endInsertColumns()
        if rows:
            self.beginInsertRows(_ROOT, len(self.rows), len(self.rows) + len(rows) - 1)
            self.rows += rows
            self.endInsertRows()

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if role != _Role.DisplayRole:
            return None
        return (
            str(self.rows[section][0])
            if orientation == Qt.Orientation.Vertical
            else self.axes.get(section, "")
        )

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        (line, cells), at, block = self.rows[index.row()], index.column(), self.source.block
        is_inside = block.area.holds(line, at)
        is_name = is_inside and line == block.area.first and bool(block.area.has_header)
        text = (cell_at(block.header, at) if is_name and any(block.header) else cell_at(cells, at))[
            :_LONGEST_TEXT
        ]
        colours = self._theme.colours
        if role == _Role.DisplayRole:
            return text
        if role == _Role.TextAlignmentRole:
            is_right = is_value(text) or (is_inside and at in block.numeric)
            return (_Align.AlignRight if is_right else _Align.AlignLeft) | _Align.AlignVCenter
        if role == _Role.ForegroundRole:
            return tint(colours.text if is_inside else colours.quiet)
        if role == _Role.BackgroundRole and is_inside:
            return tint(colours.hypothesis, 0.2 if at in self.axes else 0.06)
        if role == _Role.FontRole and is_name:
            font = QFont()
            font.setBold(True)
            return font
        return None


class CellView(QTableView):
    """The preview's grid of cells."""

    pointer_changed = Signal(object)  # an Area

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._cells: _Cells | None = None
        self.setObjectName("cells")
        self.setAccessibleName("The file's cells")
        self.setAccessibleDescription(
            "Select cells with Shift and the arrow keys, or press Space on a table."
        )
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setMinimumSectionSize(theme.px(56))
        self.horizontalHeader().setMaximumSectionSize(theme.px(170))
        self.horizontalHeader().setResizeContentsPrecision(50)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(False)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().lineSpacing() + theme.px(6))

    def show_table(self, source: Source | None, pair: tuple[int, int] | None) -> None:
        old = self._cells
        if not (source and old and old.source.grid is source.grid):
            self._cells = _Cells(self, self._theme, source) if source else None
            self.setModel(self._cells)
            if old:
                old.deleteLater()
        if not (source and (cells := self._cells)):
            return
        while cells.canFetchMore(_ROOT) and not (cells.rows and cells.rows[-1][0] > source.block.start):
            cells.fetchMore(_ROOT)
        cells.source = source
        cells.axes = {source.columns[n - 1].position: axis for n, axis in zip(pair or (), "xy", strict=False)}
        cells.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, cells.columnCount() - 1)
        self.clearSelection()
        self.viewport().update()
        self.resizeColumnsToContents()  # names are bold, and so wider, in the table in use
        if not self.hasFocus():
            QTimer.singleShot(0, self, self._scroll_to_table)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._point()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        super().keyReleaseEvent(event)
        if event.key() in (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Space):
            self._point()

    def _point(self) -> None:
        """Several cells are taken as they are. One stands for the table that it is in."""
        if not (self._cells and self.selectionModel().hasSelection()):
            return
        span, rows, source = self.selectionModel().selection().at(0), self._cells.rows, self._cells.source
        top, bottom, columns = span.top(), span.bottom(), range(span.left(), span.right() + 1)
        if top < bottom or len(columns) > 1:
            last = None if bottom == len(rows) - 1 else rows[bottom][0]  # with the rows not yet fetched
            self.pointer_changed.emit(Area(rows[top][0], last, columns))
            return
        areas = [block.area for block in source.grid.blocks() if block.area.holds(rows[top][0], columns[0])]
        if areas and areas[0] != source.block.area:
            self.pointer_changed.emit(replace(areas[0], has_header=None))

    def _scroll_to_table(self) -> None:
        """Once the view has its size. Where x and y do not both fit, the later one shows."""
        if cells := self._cells:
            row = next(
                (n for n, (line, _) in enumerate(cells.rows) if line >= cells.source.block.area.first), 0
            )
            for at in sorted(cells.axes):
                self.scrollTo(cells.index(min(row + 4, len(cells.rows) - 1), at))
