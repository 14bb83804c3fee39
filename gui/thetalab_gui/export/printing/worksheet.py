"""The worksheet: what each page asks, with room to write and nothing that a reveal shows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from PySide6.QtCore import QSizeF

from thetalab.lecture.document import PageLayout
from thetalab.refusal import InputError
from thetalab_gui.export.printing.content import PrintedPage
from thetalab_gui.export.printing.figure_blocks import figure_block, natural_size
from thetalab_gui.export.printing.headings import titled, under_headings
from thetalab_gui.export.printing.pdf import Chunks
from thetalab_gui.export.printing.sheets import GAP, RULING, WIDTH, Sheets, paint_ruling
from thetalab_gui.export.printing.text import plain
from thetalab_gui.style.theme import LIGHT

_ONE_PLOT = QSizeF(1000, 600)  # large enough to draw on
_LINES = 2  # at least, for each part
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
    """The text, then the figure, with lines to write on beside a single plot and under anything else."""
    sheets.write_marked(tuple(each for stage in page.stages for each in stage.note) + page.prompts)
    figure, lines = page.stages[-1].figure, _LINES * max(len(page.parts), 1)
    sheets.skip(GAP / 2)
    if figure:
        figure = replace(figure, tells_outcome=False)
        if figure.is_one_plot:
            sheets.add(figure_block(figure, _ONE_PLOT, paint_ruling))
            lines = max(lines - int(_ONE_PLOT.height() / RULING), 0)
        else:
            sheets.add(figure_block(figure, QSizeF(WIDTH, natural_size(figure).height())))
    sheets.room_to_write(lines)
