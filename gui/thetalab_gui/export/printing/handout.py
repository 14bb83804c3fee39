"""The handout: the whole lecture on few A4 sheets, with each note by its figure."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from thetalab.lecture.markup import Kind
from thetalab.lecture.notes import Paragraphs, spans_of
from thetalab_gui.drawing.marked_text import MarkedText
from thetalab_gui.export.printing.content import PrintedPage
from thetalab_gui.export.printing.figure import Figure
from thetalab_gui.export.printing.figure_blocks import GUTTER, HALF, figure_block, natural_size, pair_block
from thetalab_gui.export.printing.headings import titled, under_headings
from thetalab_gui.export.printing.pdf import Chunks
from thetalab_gui.export.printing.sheets import BODY, GAP, WIDTH, Sheets
from thetalab_gui.export.printing.text import wrapped

Passage = tuple[Paragraphs, Figure | None]
_TALLEST_IN_PAIR = 330
_LINE_COUNTS = ("derivation_lines", "normal_lines", "algorithm_line")
_TALLEST_BESIDE = 1000  # a longer text goes above its figure


def handout(pages: Iterable[PrintedPage], title: str) -> Chunks:
    sheets = titled(title, "Handout")
    for page in under_headings(sheets, pages):
        passages = list(_passages(page))
        while passages:
            pair = _side_by_side(passages[:2])
            if pair:
                sheets.add(pair_block(pair))
            else:
                _add_passage(sheets, *passages[0])
            del passages[: len(pair) or 1]
            sheets.skip(1.4 * GAP)
        yield b""
    yield from sheets.pdf()


def _passages(page: PrintedPage) -> Iterator[Passage]:
    """The page's text, in runs that one figure serves. Answers wait until after any reveals."""
    if len(page.stages) == 1:
        parts = (part.prompt + part.choices + part.answer + part.working for part in page.parts)
        yield sum(parts, page.stages[0].note + page.lead), page.stages[0].figure
        return
    text, figure = page.stages[0].note + page.prompts, page.stages[0].figure
    for stage in page.stages[1:]:
        if not _covers(stage.figure, figure):
            yield text, figure
            text = ()
        text, figure = text + stage.note, stage.figure
    # The reveals may have moved on, so each answer comes with its prompt again.
    answers = (part.prompt + part.answer + part.working for part in page.parts if part.answer)
    yield sum(answers, text), figure


def _covers(later: Figure | None, earlier: Figure | None) -> bool:
    """Whether the later figure is the earlier one, with at most a highlight or lines of formulas added."""
    if later is None or earlier is None:
        return later is earlier
    counts = {name: getattr(later.scene, name) for name in _LINE_COUNTS}
    only_adds = all(
        count is None or count >= (getattr(earlier.scene, name) or count + 1)
        for name, count in counts.items()
    )
    return (
        only_adds
        and earlier.picked in (None, later.picked)
        and replace(earlier.scene, **counts) == later.scene
    )


def _side_by_side(passages: list[Passage]) -> list[tuple[MarkedText, Figure]]:
    """Both passages if each is a short text and a single plot, and otherwise none."""
    pair = [(wrapped(text, HALF, BODY), figure) for text, figure in passages if figure and figure.is_one_plot]
    return pair if len(pair) == 2 and all(text.height <= _TALLEST_IN_PAIR for text, _ in pair) else []


def _add_passage(sheets: Sheets, text: Paragraphs, figure: Figure | None) -> None:
    if figure is None:
        sheets.write_marked(text)
        return
    size = natural_size(figure)
    has_display = any(span.kind is Kind.DISPLAY for span in spans_of(text))
    if text and (figure.is_one_plot or (size.width() < WIDTH and not has_display)):
        column = wrapped(text, WIDTH - size.width() - GUTTER, BODY)
        if column.height <= _TALLEST_BESIDE:
            sheets.add(
                figure_block(
                    figure, size, lambda painter, box: column.paint(painter, box.topLeft()), column.height
                )
            )
            return
    sheets.write_marked(text)
    if text:
        sheets.keep_with_next()
    sheets.skip(GAP / 2)
    sheets.add(figure_block(figure, size))
