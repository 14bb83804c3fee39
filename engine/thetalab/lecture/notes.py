"""What a page says at each stage: its notes, with their questions set apart and their live values filled in.

A question is the sentences that close a note with a question mark, or its whole last line if it has several.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from thetalab.lecture import latex_text, live_values, markup
from thetalab.lecture.document import Page, PageLayout, Stage
from thetalab.lecture.markup import Paragraph, Span, SpanKind
from thetalab.model.frame import Frame

Paragraphs = tuple[Paragraph, ...]
_LAST_STATEMENT = re.compile(r".*(?:[.!][”’)]*\s+|[。！])", re.DOTALL)


def written(stage: Stage) -> Paragraphs:
    """The stage's note, with its question as a last paragraph of its own."""
    return _written(stage.note, stage.plain)


def question(stage: Stage) -> Paragraphs:
    """The question that the stage asks, if it asks one."""
    return tuple(each for each in written(stage) if each.is_question)


def earlier(page: Page, index: int) -> Paragraphs:
    """What stays on screen from before that stage: above the panels the latest question, or else all."""
    before = page.stages[:index]
    if page.layout is PageLayout.ABOVE:
        return next(filter(None, map(question, reversed(before))), ())
    return tuple(each for stage in before for each in written(stage))


def filled(paragraphs: Paragraphs, frame: Frame) -> Paragraphs:
    """Ready to paint: in the frame's notation, and with its numbers in place of the live values."""
    return tuple(
        each._replace(spans=tuple(_filled(span, frame) for span in each.spans)) for each in paragraphs
    )


def plain_text(paragraphs: Paragraphs) -> str:
    """Filled paragraphs with no markup. A question runs on from the sentence before it."""
    parts = []
    for each in paragraphs:
        parts += [" " if each.is_question else "\n", f"{each.marker} " if each.marker else ""]
        parts += [latex_text.spelled(span.text) if span.is_formula else span.text for span in each.spans]
    return "".join(parts[1:])


def problems(stage: Stage) -> list[str]:
    """A sentence for each mistake in the note's markup. LaTeX is checked when it is typeset."""
    refusal = "" if stage.plain else markup.parse(stage.note).refusal
    found = (span.problem for span in spans_of(written(stage)))
    return list(dict.fromkeys(filter(None, (refusal, *found))))


def has_live_formula(paragraphs: Paragraphs) -> bool:
    """Whether a formula quotes a live value, and so must be typeset again when that changes."""
    return any(span.is_formula and markup.VALUE.search(span.text) for span in spans_of(paragraphs))


def spans_of(paragraphs: Paragraphs) -> Iterable[Span]:
    return (span for each in paragraphs for span in each.spans)


@lru_cache(maxsize=1024)
def _written(note: str, plain: bool) -> Paragraphs:
    paragraphs = markup.as_typed(note) if plain else markup.parse(note).paragraphs
    if not paragraphs:
        return ()
    last = paragraphs[-1]
    if last.depth or not last.spans[-1].text.rstrip().endswith(("?", "？", "؟")):
        return paragraphs
    for index, span in reversed(list(enumerate(last.spans))) if len(paragraphs) == 1 else ():
        if span.kind is SpanKind.TEXT and (match := _LAST_STATEMENT.match(span.text)):
            said = *last.spans[:index], span._replace(text=match[0].rstrip())
            asked = span._replace(text=span.text[match.end() :]), *last.spans[index + 1 :]
            return Paragraph(said), Paragraph(asked, is_question=True)
    return (*paragraphs[:-1], last._replace(is_question=True))


def _filled(span: Span, frame: Frame) -> Span:
    def number(match: re.Match[str]) -> str:
        name = live_values.known_name(match[1])  # any other doubled braces are LaTeX's own
        return latex_text.number_as_latex(live_values.value_of(name, frame)) if name else match[0]

    if span.kind is SpanKind.VALUE:
        return span._replace(text=live_values.value_of(span.text, frame))
    if span.is_formula:
        latex = markup.VALUE.sub(number, span.text)
        return span._replace(text=latex_text.in_notation(latex, frame.scene.notation))
    return span._replace(text=frame.in_notation(span.text)) if span.kind is SpanKind.TEXT else span
