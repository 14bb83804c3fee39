"""The worksheet: what each page asks, with room to write and nothing that a reveal shows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from PySide6.QtCore import QSizeF

from thetalab.lecture.document import PageLayout
from thetalab.lecture.notes import plain_text
from thetalab.refusal import InputError
from thetalab_gui.export.printing.content import PrintedPage, PrintedStage
from thetalab_gui.export.printing.figure import Figure
from thetalab_gui.export.printing.figure_blocks import figure_block, natural_size
from thetalab_gui.export.printing.headings import titled, under_headings
from thetalab_gui.export.printing.pdf import Chunks
from thetalab_gui.export.printing.sheets import GAP, WIDTH, Sheets, paint_ruling
from thetalab_gui.export.printing.text import plain
from thetalab_gui.style.theme import LIGHT

_ONE_PLOT = QSizeF(1000, 640)  # large enough to draw on
_PLOTS_HEIGHT = 620
_LINES = 3
_NAME_AND_DATE = f"Name {'_' * 52}     Date {'_' * 24}"


def worksheet(pages: Iterable[PrintedPage], title: str) -> Chunks:
    asking = list(_asking(pages))
    if not asking:
        raise InputError("A worksheet needs questions, and no page of this lecture asks one.")
    sheets = titled(title, "Worksheet")
    sheets.skip(2 * GAP)
    sheets.write_marked(plain(_NAME_AND_DATE), colour=LIGHT.quiet)
    for page in under_headings(sheets, asking):
        with sheets.together():
            _add_question(sheets, page)
        yield b""
    yield from sheets.pdf()


def _asking(pages: Iterable[PrintedPage]) -> Iterator[PrintedPage]:
    """The pages that ask something, cut short before their answers.

    Above the panels the second stage is already a reveal. Elsewhere the text may build up to its question.
    """
    for page in pages:
        is_above = page.layout is PageLayout.ABOVE
        before_answers = page.stages[:1] if is_above or page.parts else page.stages
        count = next((n for n, stage in enumerate(before_answers, 1) if _asks(stage)), 0)
        if count or page.parts or (is_above and len(page.stages) > 1):
            yield page._replace(stages=page.stages[: count or 1])


def _asks(stage: PrintedStage) -> bool:
    return any(mark in plain_text(stage.note) for mark in "?？؟")


def _add_question(sheets: Sheets, page: PrintedPage) -> None:
    sheets.write_marked(tuple(each for stage in page.stages for each in stage.note))
    figure, has_room = page.stages[-1].figure, False
    if figure:
        sheets.skip(GAP / 2)
        has_room = _add_figure(sheets, replace(figure, tells_outcome=False), with_room=not page.parts)
    sheets.skip(GAP / 2)
    sheets.write_marked(page.lead + page.given)
    for part in page.parts:
        sheets.skip(GAP)
        sheets.write_marked(part.prompt + part.choices)
        if not part.choices:
            sheets.room_to_write(_LINES - 1)
    if not (page.parts or has_room):
        sheets.room_to_write(_LINES)


def _add_figure(sheets: Sheets, figure: Figure, with_room: bool) -> bool:
    """Returns whether there are lines to write on beside it."""
    if figure.is_one_plot:
        sheets.add(figure_block(figure, _ONE_PLOT, paint_ruling if with_room else None))
        return with_room
    sheets.add(figure_block(figure, QSizeF(WIDTH, max(natural_size(figure).height(), _PLOTS_HEIGHT))))
    return False
