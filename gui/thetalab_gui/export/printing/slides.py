"""Slides: one stage to a 16:9 sheet, in type that reads on a phone. Sizes are pixels of 1280×720."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter

from thetalab.lecture.document import PageLayout
from thetalab.lecture.notes import Paragraphs
from thetalab_gui.export.printing.content import PrintedPage
from thetalab_gui.export.printing.figure import Figure
from thetalab_gui.export.printing.pdf import Bookmark, Chunks, Sheet, pdf_of
from thetalab_gui.export.printing.text import fitted, paint_label, plain, wrapped
from thetalab_gui.style.theme import LIGHT, tint

_PAPER = QSizeF(960, 540)  # in points, as presentation programs have it
_SLIDE = QRectF(0, 0, 1280, 720)
_HEADER = QRectF(36, 16, 900, 58)
_BODY = QRectF(36, 84, 1208, 618)
_BAND = QRectF(0, 0, 1280, 150)  # behind the title of a slide of text alone
_BODY_ALONE = QRectF(72, 176, 1136, 512)
_GAP = 16
_TITLE, _TITLE_ALONE, _PLACE = 40, 52, 20
_NOTE, _NOTE_BESIDE, _NOTE_ALONE, _LEGIBLE = 32, 36, 60, 28
_MOST_ABOVE, _MOST_ABOVE_A_ROW = 190, 270  # a taller text goes beside its figure
_SHARE_BESIDE = 0.38
_ZOOM, _ZOOM_CROWDED = 1.25, 1.0
_FAINT = 0.25


class _Slide(NamedTuple):
    earlier: Paragraphs
    note: Paragraphs
    figure: Figure | None
    coming: Sequence[_Slide] = ()  # the next slides, whose lines show faintly where they will be


def slides(pages: Iterable[PrintedPage], title: str) -> Chunks:
    sheets: list[Sheet] = []
    chapters, chapter = [], ""
    for page in pages:
        marks = [Bookmark(page.heading, nested=bool(page.chapter))]
        if page.chapter and page.chapter != chapter:
            chapters.append(page.chapter)
            marks.insert(0, Bookmark(page.chapter))
        chapter, shown = page.chapter, _slides_of(page)
        boxes = _boxes(page, shown)
        for index, slide in enumerate(shown):
            steps = f" · {index + 1}/{len(shown)}" if len(shown) > 1 else ""
            paint = partial(_paint_slide, page, slide, f"Page {page.number}{steps}", *boxes)
            sheets.append(Sheet(paint, [] if index else [(mark, 0) for mark in marks]))
        yield b""
    paper = QPageSize(_PAPER, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    yield from pdf_of([Sheet(partial(_paint_cover, title, chapters)), *sheets], paper, _SLIDE.width(), title)


def _slides_of(page: PrintedPage) -> list[_Slide]:
    """A question is put on the first slide and answered on the second, which is added if need be."""
    shown = [_Slide(stage.earlier, stage.note, stage.figure) for stage in page.stages]
    if answers := tuple(each for part in page.parts if part.answer for each in part.prompt + part.answer):
        if len(shown) == 1:
            shown.append(_Slide(shown[0].note + page.lead, (), shown[0].figure))
        shown[1] = shown[1]._replace(note=answers + shown[1].note)
    shown[0] = shown[0]._replace(note=shown[0].note + page.prompts)
    for index in reversed(range(len(shown) - 1)):
        if not (page.stages[index].asks or (page.parts and not index)):  # no answer shows early
            shown[index] = shown[index]._replace(coming=(shown[index + 1], *shown[index + 1].coming))
    return shown


def _boxes(page: PrintedPage, shown: Sequence[_Slide]) -> tuple[QRectF, QRectF, int]:
    """The text's box, the figure's and the largest type. They hold through a page, so nothing jumps."""
    figures = [each.figure for each in shown if each.figure]
    has_calculus = any(each.has_calculus for each in figures)  # which needs all the height that it can get
    texts = (each.note if has_calculus else each.earlier + each.note for each in shown)
    height = max(wrapped(each, _BODY.width(), _NOTE).height for each in texts)
    is_row = any(each.panel_count == 3 and not each.has_two_rows for each in figures)  # slivers, if beside
    most = _MOST_ABOVE_A_ROW if is_row else _MOST_ABOVE
    notes_fit = all(wrapped(each.note, _BODY.width(), _LEGIBLE).height <= most for each in shown)
    if page.layout is PageLayout.ABOVE:
        wants_width = not (height and all(each.is_one_plot for each in figures))
    else:
        wants_width = any(each.has_formulas and each.panel_count > 1 for each in figures)
    if wants_width and notes_fit:
        above = QRectF(_BODY.topLeft(), QSizeF(_BODY.width(), min(height, most)))
        return above, _BODY.adjusted(0, above.height() + _GAP, 0, 0), _NOTE
    width = _SHARE_BESIDE * _BODY.width()
    beside = QRectF(_BODY.left(), _BODY.top() + _GAP, width, _BODY.height() - _GAP)
    return beside, _BODY.adjusted(width + 2 * _GAP, _GAP / 2, 0, 0), _NOTE_BESIDE


def _paint_slide(
    page: PrintedPage,
    slide: _Slide,
    place: str,
    box: QRectF,
    figure_box: QRectF,
    size: int,
    painter: QPainter,
) -> Iterator[None]:
    earlier, note, figure, coming = slide
    if figure:
        _paint_header(painter, page, place, _HEADER, _TITLE, LIGHT.hypothesis, LIGHT.quiet)
    else:
        painter.fillRect(_BAND, tint(LIGHT.hypothesis))
        header = QRectF(_BODY_ALONE.left(), 20, _HEADER.width() - 36, _BAND.height() - 40)
        _paint_header(painter, page, place, header, _TITLE_ALONE, LIGHT.paper, LIGHT.paper)
        box, size = _BODY_ALONE, _NOTE_ALONE
    # Earlier notes have had their own slides, so they give way before the type gets small.
    while earlier and wrapped(earlier + note, box.width(), _LEGIBLE).height > box.height():
        earlier = earlier[1:]
    said = paragraphs = earlier + note
    for each in coming if page.layout is PageLayout.ALONE else ():
        if wrapped(paragraphs + each.note, box.width(), _LEGIBLE).height > box.height():
            break
        paragraphs += each.note
    text = fitted(paragraphs, box.width(), box.height(), size)
    corner = box.topLeft() + QPointF(0, 0 if figure else 0.45 * (box.height() - text.height))
    for row in text.rows:
        painter.setOpacity(1 if row.paragraph < len(said) else _FAINT)
        row.paint(painter, corner + QPointF(0, row.top))
    painter.setOpacity(1)
    if figure:
        is_crowded = (
            figure.has_two_rows
            or figure.has_formulas
            or figure.scene.kept
            or figure_box.width() / figure.panel_count < 450
        )
        last = (coming[-1].figure if coming else None) or figure
        replace(figure, coming=last.scene).paint(painter, figure_box, _ZOOM_CROWDED if is_crowded else _ZOOM)
    yield


def _paint_header(
    painter: QPainter, page: PrintedPage, place: str, box: QRectF, size: int, colour: str, quiet: str
) -> None:
    _paint_centred(painter, plain(page.title, bold=True), box, size, colour)
    right, width = _SLIDE.width() - box.left(), _SLIDE.width() - box.left() - box.right() - _GAP
    for text, drop in ((page.chapter, -5), (place, _PLACE)):
        paint_label(painter, text, QPointF(right, box.center().y() + drop), width, _PLACE, quiet, right=True)


def _paint_cover(title: str, chapters: Sequence[str], painter: QPainter) -> Iterator[None]:
    split = 0.56 * _SLIDE.width() if chapters else _SLIDE.width()
    painter.fillRect(QRectF(0, 0, split, _SLIDE.height()), tint(LIGHT.hypothesis))
    _paint_centred(painter, plain(title, bold=True), QRectF(72, 60, split - 130, 600), 76, LIGHT.paper)
    if chapters:
        box = QRectF(split + 56, 60, _SLIDE.width() - split - 96, 600)
        _paint_centred(painter, plain("\n".join(chapters)), box, _NOTE_BESIDE, LIGHT.text)
    yield


def _paint_centred(painter: QPainter, paragraphs: Paragraphs, box: QRectF, size: int, colour: str) -> None:
    """Text that fits the box, halfway down it."""
    text = fitted(paragraphs, box.width(), box.height(), size, colour)
    text.paint(painter, QPointF(box.left(), box.center().y() - text.height / 2))
