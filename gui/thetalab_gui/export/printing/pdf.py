"""A PDF of many sheets, with a title and bookmarks."""

import io
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtGui import QPageSize, QPainter
lazy from pypdf import PdfWriter
lazy from pypdf.generic import BooleanObject, Fit, NameObject

from thetalab_gui.export.qt_writers import MemoryBuffer, pdf_writer

# A PDF's bytes, after empty chunks that pause the work so that a window can stay alive.
Chunks = Generator[bytes]


class Bookmark(NamedTuple):
    """An entry in a reader's outline. A `nested` one goes under the last that was not."""

    title: str
    nested: bool = False


class Sheet(NamedTuple):
    """One page of the PDF. `paint` yields wherever it can pause."""

    paint: Callable[[QPainter], Iterator[None]]
    bookmarks: Sequence[tuple[Bookmark, float]] = ()  # each with its distance from the top


def pdf_of(sheets: Sequence[Sheet], paper: QPageSize, width: float, title: str) -> Chunks:
    """The sheets, painted in units of which `width` span the paper."""
    memory = MemoryBuffer()
    writer = pdf_writer(memory, paper, title)
    with QPainter(writer) as painter:
        painter.scale(*[writer.width() / width] * 2)
        for index, sheet in enumerate(sheets):
            if index:
                writer.newPage()
            yield from (b"" for _ in sheet.paint(painter))
    yield _with_bookmarks(memory.contents(), sheets, width)


def _with_bookmarks(pdf: bytes, sheets: Sequence[Sheet], width: float) -> bytes:
    """Qt cannot write an outline, so pypdf adds it."""
    writer, parent = PdfWriter(clone_from=io.BytesIO(pdf)), None
    for page, sheet in zip(writer.pages, sheets, strict=True):
        for (title, nested), top in sheet.bookmarks:
            place = Fit.xyz(top=page.mediabox.height - top * page.mediabox.width / width)
            item = writer.add_outline_item(
                title=title, page_number=page, parent=parent if nested else None, fit=place
            )
            parent = parent if nested else item
    writer.create_viewer_preferences()[NameObject("/DisplayDocTitle")] = BooleanObject(True)
    result = io.BytesIO()
    writer.write(result)
    return result.getvalue()
