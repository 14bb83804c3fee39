"""The Help window, which shows the pages of docs/ without a browser or a network."""

from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QKeySequence,
    QShortcut,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QVBoxLayout, QWidget

from thetalab_gui.controls.button import Button, Look
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import TITLE, Theme, tint

PAGES = {
    "guide.md": "Guide",
    "student.md": "Students",
    "presenting.md": "Presenting",
    "lectures.md": "Lectures",
    "glossary.md": "Glossary",
    "maths.md": "Maths",
    "tables.md": "Tables",
    "files.md": "Files",
    "export.md": "Export",
}
_PICTURE_WIDTH = 680


def docs_folder() -> Path:
    """The copy of docs/ in a wheel or the portable build, or else the checkout's own."""
    resources = Path(str(files("thetalab_resources")))
    return resources / "docs" if (resources / "docs").is_dir() else resources.parents[1] / "docs"


class Manual(QDialog):
    """A tab for each page, a search box and the page. Only links between these pages stay links."""

    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self.setObjectName("manual")
        self.setWindowTitle("Help")
        self._store, self._page = store, ""
        self._row, self._tabs = ControlRow(store), {}
        tabs = self._row.add_tabs([])
        for page, title in PAGES.items():
            tab = self._tabs[page] = Button(store, f"manual-{Path(page).stem}", Look.TAB)
            tab.setText(title)
            tab.setCheckable(True)
            tab.clicked.connect(lambda _=False, page=page: self.show_page(page))
            tabs.box.addWidget(tab)
        self._search = QLineEdit(placeholderText="Find on this page")
        self._search.setAccessibleName("Find on this page")
        self._search.textEdited.connect(lambda: self._find(from_top=True))
        self._search.returnPressed.connect(self._find)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self._search.setFocus)
        self._row.box.addWidget(self._search, 1)
        self._text = QTextBrowser(openLinks=False)
        self._text.anchorClicked.connect(lambda link: self.show_page(link.path()))
        column = QVBoxLayout(self)
        column.addWidget(self._row)
        column.addWidget(self._text)
        self.resize(min(store.theme.px(820), window.width()), round(0.9 * window.height()))
        store.restyled.connect(self._restyle)

    def show_page(self, page: str) -> None:
        theme, document = self._store.theme, self._text.document()
        self._page = page
        for each, tab in self._tabs.items():
            tab.setChecked(each == page)
        self._row.restyle()
        document.setDefaultFont(theme.font(TITLE))
        document.setMarkdown((docs_folder() / page).read_text(encoding="utf-8"))
        document.setDocumentMargin(theme.px(28))
        _style_tables(document, theme)
        for number in range(document.blockCount()):
            self._style_block(document.findBlockByNumber(number))
        self._text.moveCursor(QTextCursor.MoveOperation.Start)
        self._text.verticalScrollBar().setValue(0)
        self._text.setFocus()

    def _restyle(self) -> None:
        if self.isVisible():
            self.show_page(self._page)

    def _find(self, from_top: bool = False) -> None:
        if from_top or not self._text.find(self._search.text()):
            self._text.moveCursor(QTextCursor.MoveOperation.Start)
            self._text.find(self._search.text())

    def _style_block(self, block: QTextBlock) -> None:
        theme, cursor, layout = self._store.theme, QTextCursor(block), block.blockFormat()
        level = layout.headingLevel()
        if not cursor.currentTable() and not layout.nonBreakableLines():
            layout.setTopMargin(theme.px(26 if level > 1 else 8))
            layout.setBottomMargin(theme.px(8))
            cursor.setBlockFormat(layout)
        for span in block.textFormats():
            style = QTextCharFormat(span.format)
            if level:
                style.clearProperty(QTextCharFormat.Property.FontSizeAdjustment)
                style.setFont(theme.font({1: 30, 2: 22}.get(level, 18), bold=True))
            if style.isAnchor() and QUrl(style.anchorHref()).toString().partition("#")[0] not in PAGES:
                style = QTextCharFormat()
            if style.fontFixedPitch() or style.font().styleHint() == QFont.StyleHint.TypeWriter:
                style.setProperty(QTextCharFormat.Property.FontPixelSize, theme.px(14))
            if style.isImageFormat():
                style = self._picture(style)
            cursor.setPosition(block.position() + span.start)
            cursor.setPosition(block.position() + span.start + span.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(style)

    def _picture(self, style: QTextCharFormat) -> QTextCharFormat:
        """Load a picture at the width of the text. The document's own scaling is coarse."""
        picture, ratio = style.toImageFormat(), self.devicePixelRatioF()
        width = min(self._store.theme.px(_PICTURE_WIDTH), self.width() - self._store.theme.px(120))
        image = QImage(str(docs_folder() / picture.name()))
        image = image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        self._text.document().addResource(
            QTextDocument.ResourceType.ImageResource, QUrl(picture.name()), image
        )
        picture.setWidth(width)
        return picture


def _style_tables(document: QTextDocument, theme: Theme) -> None:
    """Rule each table between its rows alone, as a book does."""
    for table in document.rootFrame().childFrames():
        if not isinstance(table, QTextTable):
            continue
        layout = table.format()
        layout.setBorder(0)
        layout.setBorderCollapse(True)
        layout.setCellSpacing(0)
        layout.setCellPadding(theme.px(5))
        layout.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        if table.columns() == 2:
            layout.setColumnWidthConstraints(
                [QTextLength(QTextLength.Type.PercentageLength, share) for share in (30, 70)]
            )
        table.setFormat(layout)
        for row in range(table.rows()):
            for column in range(table.columns()):
                cell = table.cellAt(row, column)
                rule = cell.format().toTableCellFormat()
                rule.setBottomBorder(1)
                rule.setBottomBorderStyle(layout.BorderStyle.BorderStyle_Solid)
                rule.setBottomBorderBrush(tint(theme.colours.border if row else theme.colours.rule))
                cell.setFormat(rule)
