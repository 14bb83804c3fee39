"""The worksheet: what each page asks, with room to write and nothing that a reveal shows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from thetalab.lecture.document import PageLayout
from thetalab.refusal import InputError
from thetalab_gui.export.printing.content import PrintedPage
from thetalab_gui.export.printing.figure_blocks import GUTTER, figure_block, natural_size
from thetalab_gui.export.printing.headings import titled, under_headings
from thetalab_gui.export.printing.pdf import Chunks
from thetalab_gui.export.printing.sheets import BODY, GAP, RULING, WIDTH, Sheets, paint_ruling
from thetalab_gui.export.printing.text import plain, wrapped
from thetalab_gui.style.theme import LIGHT

_ONE_PLOT = QSizeF(1000, 600)  # large enough to draw on
_LINES = 2  # at least, for each part that has no choices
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
        before_answers = page.stages[:1] if page.layout is PageLayout.ABOVE or page.parts else page.stages
        count = next((n for n, stage in enumerate(before_answers, 1) if stage.asks), 0)
        if count or page.parts:
            yield page._replace(stages=page.stages[: count or 1])


def _add_question(sheets: Sheets, page: PrintedPage) -> None:
    """The prompts and some lines go beside a single plot, and otherwise above and below the figure."""
    sheets.write_marked(tuple(each for stage in page.stages for each in stage.note))
    figure = page.stages[-1].figure and replace(page.stages[-1].figure, tells_outcome=False)
    lines = _LINES * (sum(not part.choices for part in page.parts) if page.parts else 1)
    prompts = wrapped(page.prompts, WIDTH - _ONE_PLOT.width() - GUTTER, BODY)

    def paint_beside(painter: QPainter, box: QRectF) -> None:
        prompts.paint(painter, box.topLeft())
        paint_ruling(painter, box.adjusted(0, prompts.height, 0, 0))

    sheets.skip(GAP / 2)
    if figure and figure.is_one_plot and prompts.height < _ONE_PLOT.height():
        sheets.add(figure_block(figure, _ONE_PLOT, paint_beside))
        lines = max(lines - int((_ONE_PLOT.height() - prompts.height) / RULING), 0)
    else:
        sheets.write_marked(page.prompts)
        if figure:
            sheets.skip(GAP / 2)
            sheets.add(figure_block(figure, QSizeF(WIDTH, natural_size(figure).height())))
    sheets.room_to_write(lines)
