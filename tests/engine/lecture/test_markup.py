"""Notes: their markup, questions and live values."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thetalab.examples import three
from thetalab.lecture import latex_text, markup, notes
from thetalab.lecture.document import Page, PageLayout, Stage
from thetalab.lecture.markup import Paragraph, Span, SpanKind
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.notation import Notation
from thetalab.model.scene import Scene
from thetalab.regression.bowl import Theta

SCENE = edits.set_line(edits.load(Scene(), *three()), Theta(0, 0.5))


def said(note, scene=SCENE, plain=False):
    return notes.plain_text(notes.filled(notes.written(Stage(note, scene, plain=plain)), Frame(scene)))


def test_bold_maths_values_and_highlights():
    (paragraph,) = markup.parse(r"A **big $x^2$** is =={{ J }}==.").paragraphs
    assert paragraph.spans == (
        Span("A "),
        Span("big ", bold=True),
        Span("x^2", SpanKind.MATHS, bold=True),
        Span(" is "),
        Span("J", SpanKind.VALUE, highlighted=True),
        Span("."),
    )


def test_lists_keep_their_numbers_and_a_displayed_formula_has_its_own_line():
    assert markup.parse("3. a\n   - b\n4. c $$x$$ d").paragraphs == (
        Paragraph((Span("a"),), 1, "3."),
        Paragraph((Span("b"),), 2, "•"),
        Paragraph((Span("c "),), 1, "4."),
        Paragraph((Span("x", SpanKind.DISPLAY),), 1),
        Paragraph((Span("d"),), 1),
    )


@pytest.mark.parametrize(
    "text",
    [
        "$100 to $200",
        "$5-$10, or 100$/200$",
        "From $100 (in US$) up",
        "It costs $100. Prices ($) rise.",
        "2*x*y and x**2 + y**2 and __init__ and a_b_c",
        "a == b == c, and x==1 or y==2",
        '<img src="a.png"> ![a](a.png) [b](file:b) <file:///a> &amp; `code`',
        "# One",
        "**open",
        "3.",
    ],
)
def test_what_is_not_our_markup_stays_text(text):
    assert markup.parse(text) == markup.Parsed((Paragraph((Span(text),)),))


def test_a_price_and_a_formula_share_a_line():
    (paragraph,) = markup.parse(r"For $100, $x$ is \$y\$.").paragraphs
    assert paragraph.spans == (Span("For $100, "), Span("x", SpanKind.MATHS), Span(" is $y$."))


def test_a_plain_note_has_no_markup():
    assert said("- **a** $x$ {{J}} \\$", plain=True) == "- **a** $x$ {{J}} \\$"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{{__import__('os')}}", "no live value"),
        (r"$\frac{1}{2$", "do not match"),
        ("$" + "x" * 401 + "$", "400 characters"),
        ("$" + "x^{" * 7 + "x" + "}" * 7 + "$", "6 deep"),
        ("$" + r"\left(" * 7 + "x" + r"\right)" * 7 + "$", "6 deep"),
        (r"$\def\a{xx}\def\b{\a\a}\b$", "cannot define"),
        ("- " * 1500 + "x", "3 deep"),
        ("$x$ " * 30 + "$y$", "30 formulas"),
        ("**a** " * 700 + "b", "4000 characters"),
    ],
    ids=range(9),
)
def test_a_mistake_is_named_and_shown_as_typed(text, cause):
    (problem,) = notes.problems(Stage(text, SCENE))
    assert cause in " ".join(problem.split())
    assert said(text) == text


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"$*_=-\n\\{}?. ", "$$", "**", "==", "{{", "}}", "1. ", "  ", "q", "z"])))
def test_no_letter_is_lost(pieces):
    text = "".join(pieces)
    shown = "".join(span.text for span in notes.spans_of(notes.written(Stage(text, SCENE))))
    assert re.findall("[qz]", shown) == re.findall("[qz]", text)
    said(text)


def test_live_values_follow_the_scene_in_either_notation():
    note = "{{J}} {{θ1}} {{w}} {{theta0}} {{m}} {{h(4)}} {{∂J/∂θ₁}} {{dJ/db}} {{best w}} $J = {{J}}$"
    assert said(note) == "0.5833 0.5 0.5 0 3 2 −2.333 −1 1 J = 0.5833"
    assert said("{{J}}", edits.set_line(SCENE, Theta(0, 0))) == "2.333"
    assert said("{{J}} {{best θ1}} {{m}}", Scene()) == "undefined undefined 0"


def test_formulas_follow_the_notation():
    note = r"θ₁ in $h(x) = \theta_0 + θ₁ x$ and $J(\theta)$"
    assert said(note) == "θ₁ in h(x) = θ₀ + θ₁ x and J(θ)"
    assert said(note, edits.toggle_notation(SCENE)) == "w in f(x) = b + w x and J(b, w)"
    assert latex_text.in_notation(r"\alpha\theta_{1}", Notation.WEIGHT) == r"\alpha{w}"


def test_a_formula_is_spelled_for_a_screen_reader():
    latex = r"\frac{1}{2m}\sum_{i=1}^{m}\left(h(x^{(i)}) - y^{(i)}\right)^2"
    assert latex_text.spelled(latex) == "1/(2m) Σᵢ₌₁ᵐ(h(x⁽ⁱ⁾) − y⁽ⁱ⁾)²"


@pytest.mark.parametrize(
    ("note", "question"),
    [
        ("α is 0.3. Where will it land? Far off?", "Where will it land? Far off?"),
        ("Look. Is **$x$** large?", "Is x large?"),
        ("Look.\nα is 0.3. Where will it land?", "α is 0.3. Where will it land?"),
        ("Why? Because.", ""),
        ("- Why?", ""),
    ],
)
def test_the_question_is_what_closes_the_note(note, question):
    assert notes.plain_text(notes.question(Stage(note, SCENE))) == question


def test_above_the_panels_the_latest_question_stays_and_elsewhere_everything_does():
    stages = tuple(Stage(note, SCENE) for note in ("One. Why?", "Two.", "Three. How?", "Four."))
    above, beside = Page("", stages), Page("", stages, layout=PageLayout.BESIDE)
    assert [notes.plain_text(notes.earlier(above, n)) for n in range(4)] == ["", "Why?", "Why?", "How?"]
    assert notes.plain_text(notes.earlier(beside, 2)) == "One. Why?\nTwo."
