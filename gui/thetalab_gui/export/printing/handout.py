"""The handout: the whole lecture on few A4 sheets, with each note by its figure."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from thetalab.lecture.markup import SpanKind
from thetalab.lecture.notes import Paragraphs, spans_of
from thetalab.model.scene import Option, PanelName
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
# The options that hide something or change an axis. The rest add a mark.
_REDRAWING = {Option.FOG, Option.CURVE_OF_THETA0, Option.EQUAL_AXES, Option.LOG_COST, Option.EVEN_STEPS}
_TALLEST_BESIDE = 1400  # a longer text goes above its figure


def handout(pages: Iterable[PrintedPage], title: str) -> Chunks:
    sheets = titled(title, "Handout")
    for page in under_headings(sheets, pages):
        passages = _passages(page)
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


def _passages(page: PrintedPage) -> list[Passage]:
    """The page's text, in runs that one figure serves."""
    first = page.stages[0]
    parts = (part.prompt + part.choices + part.answer + part.working for part in page.parts)
    text, figure = sum(parts, first.note + page.lead + page.given), first.figure
    passages: list[Passage] = []
    for stage in page.stages[1:]:
        if not _covers(stage.figure, figure):
            passages.append((text, figure))
            text = ()
        is_repeat = any(stage.figure == each for _, each in passages)
        text, figure = text + stage.note, None if is_repeat else stage.figure
    return [*passages, (text, figure)]


def _covers(later: Figure | None, earlier: Figure | None) -> bool:
    """Whether the later figure shows all that the earlier one does."""
    if later is None or earlier is None:
        return later is earlier
    old, new = earlier.scene, later.scene
    grown: dict[str, Any] = {"controls": new.controls, "speed": new.speed, "last_step": new.last_step}
    for name in _LINE_COUNTS:
        if (getattr(old, name) or math.inf) <= (getattr(new, name) or math.inf):
            grown[name] = getattr(new, name)
    for name in ("tries", "ghosts", "kept"):
        if set(getattr(old, name)) <= set(getattr(new, name)):
            grown[name] = getattr(new, name)
    if not earlier.has_formulas:  # whose numbers are those of one θ
        shown = old.visible_panels  # a path keeps its earlier steps, but a line and a tangent move
        if not (PanelName.DATA in shown or (PanelName.CURVE in shown and old.has(Option.TANGENT))):
            grown |= {"step": max(old.step, new.step), "kept_step": max(old.kept_step, new.kept_step)}
        if not old.step and old.run.start in (*new.ghosts, *(each.line for each in new.tries)):
            grown["run"] = replace(old.run, start=new.run.start)
    if old.predict_x is None:
        grown["predict_x"] = new.predict_x
    grown |= {"options": old.options | (new.options - _REDRAWING), "panels": old.panels | new.panels}
    return earlier.picked in (None, later.picked) and replace(old, **grown) == new


def _side_by_side(passages: list[Passage]) -> list[tuple[MarkedText, Figure]]:
    """Both passages if each is a short text and a single plot, and otherwise none."""
    pair = [(wrapped(text, HALF, BODY), figure) for text, figure in passages if figure and figure.is_one_plot]
    return pair if len(pair) == 2 and all(text.height <= _TALLEST_IN_PAIR for text, _ in pair) else []


def _add_passage(sheets: Sheets, text: Paragraphs, figure: Figure | None) -> None:
    if figure is None:
        sheets.write_marked(text)
        return
    size = natural_size(figure)
    has_display = any(span.kind is SpanKind.DISPLAY for span in spans_of(text))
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
