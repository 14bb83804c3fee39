"""A note's markup, parsed into paragraphs of spans.

It is CommonMark's bold, lists and escapes, with $maths$, {{live values}} and ==highlights==. Links, images,
HTML and code are switched off, so a note can name nothing to load or run. What cannot be read stays as typed.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

lazy from markdown_it import MarkdownIt
lazy from markdown_it.rules_inline import StateInline
lazy from markdown_it.token import Token

from thetalab.base.number_text import grouped
from thetalab.lecture import live_values

LONGEST_NOTE = 4000
LONGEST_FORMULA = 400
MOST_FORMULAS = 30
DEEPEST_LIST = 3
DEEPEST_FORMULA = 6  # each level doubles the time that typesetting takes
VALUE = re.compile(r"\{\{([^{}\n]{1,40})\}\}")
_DISPLAY = re.compile(r"\$\$((?:\\.|[^$\\])+)\$\$", re.DOTALL)
# A dollar opens maths only if it touches what follows, and the next dollar touches what precedes and is
# before no digit. A number and then a word is a price, wherever the next dollar is.
_PRICE = r"[0-9][0-9.,]*[kmM]?[.,]? \(?[A-Za-z]{2}"
_INLINE = re.compile(rf"(?<![0-9$])\$(?!\s|{_PRICE})((?:\\.|[^$\\\n])+)(?<![\s(])\$(?![0-9])")
_NESTING = {"{": 1, r"\left": 1, r"\begin": 1, "}": -1, r"\right": -1, r"\end": -1}
# A few macros that use each other can expand without bound.
_DEFINITION = re.compile(r"\\(?:[egx]?def|let|(?:re)?new[a-z]+|providecommand|DeclareMathOperator)(?![a-z])")
_HIGHLIGHT_OPENS = re.compile(r"(?<![\w=])==(?=[^\s=](?:.*?[^\s=])?==(?!=))")


class SpanKind(Enum):
    """What a span holds."""

    TEXT = auto()
    MATHS = auto()  # LaTeX within a line
    DISPLAY = auto()  # LaTeX on a line of its own
    VALUE = auto()  # the name of a live value
    MISTAKE = auto()  # markup that could not be read, as it was typed


class Span(NamedTuple):
    """A stretch of a paragraph in one style."""

    text: str
    kind: SpanKind = SpanKind.TEXT
    bold: bool = False
    highlighted: bool = False
    problem: str = ""  # for a mistake, a sentence that says what is wrong

    @property
    def is_formula(self) -> bool:
        return self.kind in (SpanKind.MATHS, SpanKind.DISPLAY)


class Paragraph(NamedTuple):
    """One typed line, which may wrap when it is painted."""

    spans: tuple[Span, ...]
    depth: int = 0  # how many lists it is inside
    marker: str = ""  # a list item's bullet or number
    is_question: bool = False


class Parsed(NamedTuple):
    """A note's paragraphs, and why it is shown as typed if it is past a limit."""

    paragraphs: tuple[Paragraph, ...]
    refusal: str = ""


def as_typed(text: str) -> tuple[Paragraph, ...]:
    """Plain text, a paragraph to each line that is not blank."""
    return tuple(Paragraph((Span(line),)) for line in text.strip().splitlines() if line.strip())


@lru_cache(maxsize=1024)
def parse(text: str) -> Parsed:
    """Never raises: a note that is past a limit comes back as typed."""
    if len(text) > LONGEST_NOTE:
        return Parsed(as_typed(text), f"Markup works in notes of up to {grouped(LONGEST_NOTE)} characters.")
    paragraphs: list[Paragraph] = []
    depth, marker = 0, ""
    for token in _parser().parse(text):
        if token.type == "list_item_open":
            if marker:  # an item that begins with another list
                paragraphs.append(Paragraph((), depth, marker))
            depth, marker = depth + 1, token.info + token.markup if token.info else "•"
            if depth > DEEPEST_LIST:
                return Parsed(as_typed(text), f"Lists can be nested {DEEPEST_LIST} deep.")
        elif token.type == "list_item_close":
            if marker:  # an empty item, such as the answer “3.”
                paragraphs.append(Paragraph((Span(marker if marker != "•" else token.markup),), depth - 1))
            depth, marker = depth - 1, ""
        elif token.type == "inline":
            for line in _lines(_spans(token.children or [])):
                paragraphs.append(Paragraph(line, depth, marker))
                marker = ""
    formulas = sum(span.is_formula for each in paragraphs for span in each.spans)
    if formulas > MOST_FORMULAS:
        return Parsed(as_typed(text), f"A note can hold {MOST_FORMULAS} formulas.")
    return Parsed(tuple(paragraphs))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero").enable(["list", "emphasis", "escape", "newline"])
    parser.inline.ruler.before("escape", "additions", _read_addition)
    return parser


def _read_addition(state: StateInline, silent: bool) -> bool:
    """The parser's rule for maths, live values and highlights."""
    is_open = (
        sum(token.type == "highlight" for token in state.tokens) % 2 if state.src[state.pos] == "=" else 0
    )
    patterns = {
        "display": _DISPLAY,
        "maths": _INLINE,
        "value": VALUE,
        "highlight": re.compile("==") if is_open else _HIGHLIGHT_OPENS,
    }
    for name, pattern in patterns.items():
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                token = state.push(name, "", 0)
                token.markup, token.content = match[0], match[match.lastindex or 0]
            state.pos = match.end()
            return True
    return False


def _spans(tokens: list[Token]) -> Iterator[Span | None]:
    """None is the end of a line."""
    strong: list[bool] = []  # for each open pair of doubled marks, whether it means bold
    highlighted, before = False, ""
    for token in tokens:
        span = None
        if token.type in ("softbreak", "hardbreak"):
            yield None
        elif token.type == "highlight":
            highlighted = not highlighted
        elif token.type == "strong_open":
            # Python's x**2 + y**2 and __init__ are not bold.
            strong.append(token.markup == "**" and not re.search(r"[A-Za-z0-9)]$", before))
            span = None if strong[-1] else Span(token.markup)
        elif token.type == "strong_close":
            span = None if strong.pop() else Span(token.markup)
        elif token.type in ("em_open", "em_close"):
            span = Span(token.markup)  # a single star is more often a product than italics
        elif token.type in ("maths", "display"):
            span = _formula(token)
        elif token.type == "value":
            span = _value(token)
        else:
            span = Span(token.content)
        before = span.text if span and span.kind is SpanKind.TEXT else ""
        if span and span.text:
            yield span._replace(bold=any(strong), highlighted=highlighted)


def _formula(token: Token) -> Span:
    latex = " ".join(token.content.split())
    parts = re.findall(r"\\[A-Za-z]+|\\.|[{}]", VALUE.sub("{}", latex))
    depths = list(accumulate((_NESTING.get(each, 0) for each in parts), initial=0))
    if not latex:
        problem = "A formula is empty."
    elif len(latex) > LONGEST_FORMULA:
        problem = f"A formula can be {LONGEST_FORMULA} characters long."
    elif _DEFINITION.search(latex):
        problem = "A formula cannot define commands."
    elif max(depths) > DEEPEST_FORMULA:
        problem = f"A formula’s braces and brackets can be nested {DEEPEST_FORMULA} deep."
    elif depths[-1] or min(depths) < 0:
        problem = f"The braces or brackets in {token.markup} do not match."
    else:
        return Span(latex, SpanKind.DISPLAY if token.type == "display" else SpanKind.MATHS)
    return Span(" ".join(token.markup.split()), SpanKind.MISTAKE, problem=problem)


def _value(token: Token) -> Span:
    if name := live_values.known_name(token.content):
        return Span(name, SpanKind.VALUE)
    names = ", ".join(live_values.VALUES)
    problem = f"There is no live value called “{token.content}”. These exist: {names}, and h(2) for any x."
    return Span(token.markup, SpanKind.MISTAKE, problem=problem)


def _lines(spans: Iterator[Span | None]) -> list[tuple[Span, ...]]:
    """A displayed formula has a line to itself. Neighbouring text of one style is joined."""
    lines: list[list[Span]] = [[]]
    for span in spans:
        line = lines[-1]
        if span is None:
            lines.append([])
        elif span.kind is SpanKind.DISPLAY:
            lines += [[span], []]
        elif line and span.kind is SpanKind.TEXT and line[-1][1:] == span[1:]:
            line[-1] = span._replace(text=line[-1].text + span.text)
        else:
            line.append(span if line else span._replace(text=span.text.lstrip()))
    return [tuple(line) for line in lines if any(span.text.strip() for span in line)]
