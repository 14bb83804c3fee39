"""A lecture on paper: each question and reveal under its own picture."""

from collections.abc import Generator, Iterator

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from thetalab.lecture import notes, pages
from thetalab.lecture.document import Document, Page, PageLayout
from thetalab.lecture.markup import Paragraph, Span
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene
from thetalab.practice import goals
from thetalab.refusal import InputError
from thetalab_gui.drawing.marked_text import MarkedText
from thetalab_gui.export.offscreen import OffscreenRenderer, PictureRequest
from thetalab_gui.export.qt_writers import MemoryBuffer, pdf_writer
from thetalab_gui.style.theme import LIGHT, Theme, tint

# In tenths of a millimetre, on A4. The foot is deep enough for US Letter to lose nothing.
_PAPER_WIDTH = 2100
_COLUMN = QRectF(150, 160, 1800, 2530)
_SMALL, _BODY, _TITLE, _GAP = 34, 41, 62, 32
_LEADING = 1.4
_CONTINUED = ", continued"
_PICTURE = QSize(1440, 720)  # so that a question and its answer share a sheet


class _Sheets:
    """A column of text that runs on to another sheet when one is full."""

    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer, self._painter = writer, painter
        self._top: float | None = None
        self._footer = ""
        painter.scale(*[writer.width() / _PAPER_WIDTH] * 2)

    def begin(self, footer: str) -> None:
        if self._top is not None:
            self._writer.newPage()
        self._top, self._footer = _COLUMN.top(), footer
        self._painter.setFont(Theme().font(_SMALL))
        self._painter.setPen(tint(LIGHT.quiet))
        self._painter.drawText(_COLUMN.bottomLeft() + QPointF(0, 2 * _SMALL), footer)

    def take(self, height: float, with_next: float = 0) -> QRectF:
        if self._top is None or self._top + height + with_next > _COLUMN.bottom():
            self.begin(self._footer.removesuffix(_CONTINUED) + _CONTINUED)
            return self.take(height)
        self._top += height
        return QRectF(_COLUMN.left(), self._top - height, _COLUMN.width(), height)

    def skip(self, height: float) -> None:
        self._top = (self._top or 0) + height

    def write(self, text: str, size: int, colour: str, bold: bool = False) -> None:
        """Plain text."""
        lines = text.strip().splitlines()
        self.write_marked(tuple(Paragraph((Span(line, bold=bold),)) for line in lines), size, colour)

    def write_marked(self, paragraphs: notes.Paragraphs, size: int, colour: str) -> None:
        bottom = 0.0
        for row in MarkedText(paragraphs, _COLUMN.width(), size, Theme(), colour=colour).rows:
            self.skip(row.top - bottom)
            row.paint(self._painter, self.take(row.height).topLeft())
            bottom = row.top + row.height


def handout(document: Document) -> Generator[bytes, None, None]:
    """The PDF's bytes. It pauses with an empty chunk at each stage, so that a window can stay alive."""
    if not document.pages:
        raise InputError("A handout needs a lecture, and there are no pages here.")
    memory = MemoryBuffer()
    writer = pdf_writer(memory, QPageSize(QPageSize.PageSizeId.A4), "Theta Lab handout")
    with QPainter(writer) as painter:
        sheets = _Sheets(writer, painter)
        for index, page in enumerate(document.pages):
            sheets.begin(f"Page {index + 1} of {len(document.pages)}")
            scenes = [pages.go_to(document, index, n).scene for n in range(len(page.stages))]
            yield from _set_page(page, scenes, sheets, painter)
    yield memory.contents()


def _set_page(page: Page, scenes: list[Scene], sheets: _Sheets, painter: QPainter) -> Iterator[bytes]:
    say = Frame(scenes[0]).in_notation
    sheets.write(say(page.chapter), _SMALL, LIGHT.quiet, bold=True)
    sheets.write(say(page.title), _TITLE, LIGHT.text, bold=True)
    height = _COLUMN.width() * _PICTURE.height() / _PICTURE.width()
    for index, (stage, scene) in enumerate(zip(page.stages, scenes, strict=True)):
        if page.layout is not PageLayout.ALONE and (index == 0 or scene != scenes[index - 1]):
            sheets.skip(_GAP)
            with OffscreenRenderer(PictureRequest(scene, size=_PICTURE)) as renderer:
                renderer.paint(painter, sheets.take(height, with_next=_GAP + 2 * _LEADING * _BODY))
        yield b""
        sheets.skip(_GAP)
        sheets.write_marked(notes.filled(notes.written(stage), Frame(scene)), _BODY, LIGHT.text)
        if page.goal and index == 0:  # before the reveals that answer it
            sheets.skip(_GAP)
            sheets.write(f"Challenge: {say(goals.task(page.goal))}", _BODY, LIGHT.hypothesis, bold=True)
