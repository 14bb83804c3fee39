"""The A4 layout that handouts, worksheets and practice questions share. Sizes are in tenths of a mm."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPageSize, QPainter

from thetalab.base.number_text import grouped
from thetalab.lecture.notes import Paragraphs
from thetalab_gui.drawing.marked_text import PaintedLine
from thetalab_gui.export.printing.page_breaks import Break, PrintBlock, broken, placed
from thetalab_gui.export.printing.pdf import Bookmark, Chunks, Sheet, pdf_of
from thetalab_gui.export.printing.text import paint_label, plain, wrapped
from thetalab_gui.style.theme import LIGHT, tint

WIDTH = 1800
SMALL, BODY, HEADING, CHAPTER, TITLE = 29, 36, 44, 56, 76
GAP = 30
RULING = 85  # between lines to write on
_PAPER_WIDTH = 2100
_COLUMN = QRectF(150, 140, WIDTH, 2560)  # the foot is deep enough for US Letter to lose nothing
_FOOTER_BASELINE = 2765


class Sheets:
    """A column of blocks, which is broken into sheets once it is complete."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._sections: list[tuple[str, list[PrintBlock]]] = []
        self._gap = 0.0
        self._bookmarks: tuple[Bookmark, ...] = ()
        self._before: Break | None = None
        self._together = False

    def begin(self, footer: str) -> None:
        """Start a section, on a sheet of its own."""
        self._sections.append((footer, []))

    def skip(self, height: float) -> None:
        """Leave at least this gap above the next block."""
        self._gap = max(self._gap, height)

    def bookmark(self, title: str, nested: bool = False) -> None:
        """Put the next block in the outline."""
        self._bookmarks += (Bookmark(title, nested),)

    def keep_with_next(self) -> None:
        self._before = Break.LAST_RESORT

    @contextmanager
    def together(self) -> Iterator[None]:
        """Keep what is added meanwhile on one sheet, if it fits on one."""
        self._together = True
        yield
        self._together, self._before = False, None

    def add(self, block: PrintBlock) -> None:
        before = self._before or block.before
        self._sections[-1][1].append(replace(block, gap=self._gap, before=before, bookmarks=self._bookmarks))
        self._gap, self._bookmarks, self._before = 0.0, (), Break.LAST_RESORT if self._together else None

    def write(self, text: str, size: int = BODY, colour: str = "", bold: bool = False) -> None:
        """Plain text."""
        self.write_marked(plain(text, bold), size, colour)

    def write_marked(self, paragraphs: Paragraphs, size: int = BODY, colour: str = "") -> None:
        bottom, paragraph = 0.0, -1
        for row in wrapped(paragraphs, WIDTH, size, colour).rows:
            self.skip(row.top - bottom)
            before = Break.POOR if row.paragraph == paragraph else Break.FAIR
            self.add(PrintBlock(row.height, partial(_paint_row, row), before=before))
            bottom, paragraph = row.top + row.height, row.paragraph

    def heading(self, text: str, size: int, colour: str = "") -> None:
        """Bold text that stays with what follows it."""
        self._before = self._before or Break.WELCOME
        self.write(text, size, colour, bold=True)
        self.keep_with_next()

    def rule(self, colour: str, thickness: float) -> None:
        """A line across the column, which stays with what follows it."""
        self.add(PrintBlock(thickness, lambda painter, box: painter.fillRect(box, tint(colour))))
        self.keep_with_next()

    def room_to_write(self, lines: int) -> None:
        """At least that many lines. They take up whatever else of the sheet would be blank."""
        self.add(PrintBlock(lines * RULING, paint_ruling, fills=True))

    def pdf(self) -> Chunks:
        parts = [(footer, each) for footer, all_ in self._sections for each in broken(all_, _COLUMN.height())]
        sheets = []
        for number, (footer, blocks) in enumerate(parts, 1):
            boxes = list(zip(blocks, placed(blocks, _COLUMN), strict=True))
            place = f"Sheet {grouped(number)} of {grouped(len(parts))}"
            marks = [(mark, box.top() - GAP) for block, box in boxes for mark in block.bookmarks]
            sheets.append(Sheet(partial(_paint_sheet, boxes, footer, place), marks))
        return pdf_of(sheets, QPageSize(QPageSize.PageSizeId.A4), _PAPER_WIDTH, self._title)


def paint_ruling(painter: QPainter, box: QRectF) -> None:
    """Lines to write on."""
    for line in range(1, int(box.height() / RULING + 0.01) + 1):
        painter.fillRect(
            QRectF(box.left(), box.top() + line * RULING - 2, box.width(), 2), tint(LIGHT.border)
        )


def _paint_row(row: PaintedLine, painter: QPainter, box: QRectF) -> None:
    row.paint(painter, box.topLeft())


def _paint_sheet(
    boxes: Sequence[tuple[PrintBlock, QRectF]], footer: str, place: str, painter: QPainter
) -> Iterator[None]:
    for block, box in boxes:
        block.paint(painter, box)
        if block.shrink:  # only a figure shrinks, and only a figure is slow
            yield
    left, right = (QPointF(x, _FOOTER_BASELINE) for x in (_COLUMN.left(), _COLUMN.right()))
    paint_label(painter, footer, left, 0.8 * WIDTH, SMALL, LIGHT.quiet)
    paint_label(painter, place, right, 0.2 * WIDTH, SMALL, LIGHT.quiet, right=True)
