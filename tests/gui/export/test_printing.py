"""A lecture as a handout, a worksheet and slides, read back and rendered with Poppler."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageColor
from pypdf import PdfReader

from thetalab import InputError, examples
from thetalab.lecture.document import Document, Page, PageLayout, Stage
from thetalab.model import edits, view_fitting
from thetalab.model.notation import Notation
from thetalab.model.scene import Control, Option, PanelName, Scene
from thetalab.practice.question import Ask, Choice, Form, Part, Question
from thetalab.regression.bowl import Theta
from thetalab.regression.points import Points
from thetalab.saving import built_in
from thetalab_gui.export.export_scene import taken_to
from thetalab_gui.export.printing.styles import STYLES, lecture_pdf
from thetalab_gui.style.theme import LIGHT

pytestmark = pytest.mark.usefixtures("app")
every_style = pytest.mark.parametrize("style", STYLES)
DATA, WORKING = PanelName.DATA, PanelName.WORKING


def showing(*panels, **changes):
    """The line 0.5x on (1, 1), (2, 2), (3, 3), whose J is 3.5/6 = 0.5833."""
    scene = edits.set_line(edits.load(Scene(), *examples.three()), Theta(0, 0.5))
    shown = {"panels": frozenset(panels), "controls": frozenset({Control.COST})}
    return view_fitting.framed(replace(scene, **shown | changes))


def sample_pages():
    plot, table, derived = showing(DATA), showing(DATA, WORKING), showing(DATA, PanelName.DERIVATION)
    hills = replace(edits.toggle_hills(Scene()), panels=frozenset({PanelName.CONTOUR}))
    choices = Choice("Steeper", right=True), Choice("Flatter", feedback="SECRET reply")
    parts = Part(Ask.COST, hints=("SECRET hint",)), Part(Ask.CHOICE, "Which way is better?", choices=choices)
    return (
        Page(
            "A row",
            (
                Stage("Each dot is an example. Which is the second?", table, private_note="SECRET drag"),
                Stage("REVEAL: this one. What else is there?", table, picked=1, private_note="SECRET"),
            ),
            "The model",
        ),
        Page(
            "Two lines",
            (
                Stage("Where will a steeper line go?", plot),
                Stage("REVEAL: up.", replace(edits.set_line(plot, Theta(0, 1)), x_name="REVEAL")),
            ),
            "The model",
        ),
        Page(
            "Words alone",
            (
                Stage("The **cost** is\n$$J = \\frac{1}{2m}\\sum_i (h(x_i) - y_i)^2$$", plot),
                Stage("- It is never negative.\n- It has one minimum.\nWhy the half?", plot),
                Stage("REVEAL: it cancels a ==2==.", plot),
            ),
            "The cost",
            layout=PageLayout.ALONE,
        ),
        Page("By hand", (Stage("Your turn.", table),), "The cost", Question(parts, "Use the three points.")),
        Page(
            "The derivative",
            tuple(
                Stage(note, replace(derived, derivation_lines=lines))
                for note, lines in (
                    ("Which rule comes first?", 1),
                    ("REVEAL: the chain rule.", 2),
                    ("Done.", 7),
                )
            ),
            "Descent",
            layout=PageLayout.BESIDE,
        ),
        Page(
            "Too far",
            (Stage("Three valleys.", hills), Stage("REVEAL: the nearest.", taken_to(hills))),
            "Descent",
            Question((Part(Ask.DEEPEST_VALLEY),)),
        ),
        Page("Summary", (Stage("REVEAL: all of it.", plot),), layout=PageLayout.ALONE),
    )


def printed(style, *pages, notation=Notation.THETA, title="A talk"):
    return b"".join(lecture_pdf(Document(Scene(notation=notation), pages), style, title))


@pytest.fixture(scope="module")
def sample():
    made = {}
    return lambda style: made.get(style) or made.setdefault(style, printed(style, *sample_pages()))


@pytest.fixture
def sheets(tool):
    """Each sheet as an array of red, green and blue."""

    def render(pdf, resolution=40):
        stream = io.BytesIO(tool(pdf, "pdftoppm", "-r", str(resolution), "-"))
        images = []
        while stream.readline():
            width, height = map(int, stream.readline().split())
            stream.readline()
            images.append(
                np.asarray(Image.frombytes("RGB", (width, height), stream.read(3 * width * height)))
            )
        return images

    return render


def share_filled(sheet):
    """The share of the height above the footer that is not in a blank band deeper than a twentieth of it.

    A pale row that repeats the one above is blank, so the sides of an empty box do not fill it.
    """
    body = sheet[round(0.05 * len(sheet)) : round(0.91 * len(sheet))]
    inked = np.flatnonzero(np.diff(body, axis=0).any(axis=(1, 2)) | (body[1:].mean(axis=(1, 2)) < 240))
    blanks = np.diff([0, *inked, len(body)])
    return 1 - blanks[blanks > 0.05 * len(sheet)].sum() / len(body)


def highlight_in(sheet):
    return (sheet == ImageColor.getrgb(LIGHT.highlight)).all(axis=2).sum()


@every_style
def test_the_title_and_the_bookmarks_lead_to_their_sheets(style, sample, pdf_pages):
    reader, texts = PdfReader(io.BytesIO(sample(style))), pdf_pages(sample(style))
    assert reader.metadata.title == "A talk" and "A talk" in texts[0]

    def titles(items):
        for item in (each for each in items if not isinstance(each, list)):
            assert re.sub(r"^\d\. ", "", item.title) in texts[reader.get_destination_page_number(item)]
        return [titles(each) if isinstance(each, list) else each.title for each in items]

    assert titles(reader.outline) == [
        *("The model", ["1. A row", "2. Two lines"], "The cost", ["3. Words alone", "4. By hand"]),
        *("Descent", ["5. The derivative", "6. Too far"], *["7. Summary"] * (style != "worksheet")),
    ]


@every_style
def test_nothing_private_and_nothing_about_the_mouse_is_printed(style, sample, pdf_pages):
    blank = Page("Blank", (Stage("Is there any data?", Scene()),))
    text = " ".join(pdf_pages(sample(style)) + pdf_pages(printed(style, blank)))
    assert "deepest valley." in text and "any data?" in text
    assert not re.search(r"secret|drag|click|run it", text, re.IGNORECASE)


@every_style
def test_questions_have_their_prompts_and_choices(style, sample, pdf_pages):
    text = " ".join(pdf_pages(sample(style)))
    assert re.search(r"Use the three points.*\(a\).*\(b\) Which way is better\?.*Steeper.*Flatter", text)
    assert ("Answer: 0.5833" in text) == ("Answer: Steeper" in text) == (style != "worksheet")


@every_style
@pytest.mark.parametrize(
    ("part", "kept"),
    [
        (Part(Ask.COST), "J ="),
        (Part(Ask.PREDICTION, x=2.5), "h(2.5) ="),
        (Part(Ask.CHOICE, choices=(Choice("Much", right=True), Choice("Little"))), "Little"),
        (Part(Ask.ERROR, "How much is it?"), ""),
    ],
)
def test_a_question_that_the_note_asks_is_not_asked_again(style, part, kept, pdf_pages):
    stages = Stage("Look. How much is it?", showing(DATA)), Stage("So much.", showing(DATA))
    texts = pdf_pages(printed(style, Page("Once", stages, question=Question((part,)))))
    asking = texts[style == "slides"]
    assert asking.count("?") == 1 and "How much is it?" in asking and kept in asking


def test_a_prompt_that_asks_something_else_is_printed_too(pdf_pages):
    question = Question((Part(Ask.COST, "What does it cost?"),))
    (text,) = pdf_pages(
        printed("worksheet", Page("Two", (Stage("Is it good?", showing(DATA)),), "", question))
    )
    assert "Is it good?" in text and "What does it cost?" in text


def test_the_handout_has_every_note_once_and_in_order(sample, pdf_pages):
    text = " ".join(pdf_pages(sample("handout")))
    parts = [
        "the second?",
        "this one.",
        "line go?",
        ": up.",
        "never negative",
        "cancels a",
        "chain rule.",
        "all of",
    ]
    assert [text.count(part) for part in parts] == [1] * len(parts)
    assert sorted(parts, key=text.index) == parts
    assert len(pdf_pages(sample("handout"))) <= 3


def test_the_handout_draws_a_figure_again_only_if_it_loses_something(pdf_pages):
    scene = showing(DATA, PanelName.DERIVATION, x_name="marked", derivation_lines=2)

    def figures(*stages):
        return " ".join(pdf_pages(printed("handout", Page("Still", stages)))).count("marked")

    first = Stage("", scene)
    assert figures(first, first, Stage("", replace(scene, derivation_lines=3), picked=0)) == 1
    assert figures(first, Stage("", replace(scene, derivation_lines=1))) == 2
    assert figures(replace(first, picked=0), replace(first, picked=1)) == 2
    plot = showing(DATA, x_name="marked", options=frozenset({Option.LINE}))
    moved = edits.set_line(plot, Theta(0, 1))
    bare, with_errors = Stage("", plot), Stage("", replace(plot, options=plot.options | {Option.ERRORS}))
    assert (figures(bare, with_errors), figures(with_errors, bare)) == (1, 2)
    assert figures(bare, Stage("", replace(moved, ghosts=(plot.run.start,)))) == 1
    assert figures(bare, Stage("", moved)) == figures(bare, Stage("", moved), bare) == 2


def test_the_worksheet_has_no_answer_in_its_text_or_its_pictures(sample, pdf_pages, sheets):
    text = " ".join(pdf_pages(sample("worksheet")))
    assert all(each in text for each in ("the second?", "line go?", "Why the half?", "comes first?", "Name"))
    assert "REVEAL" not in text and "What else" not in text and "converged" not in text
    assert "0.5833" not in text[text.index("By hand") : text.index("The derivative")]
    assert not highlight_in(sheets(sample("worksheet"))[0])  # as the first page’s reveal has


@pytest.mark.parametrize("ask", [Ask.TRIES, Ask.COST_BELOW, Ask.DIVERGES, Ask.PLACE_NEXT, Ask.PLACE_BEST])
def test_what_is_done_by_mouse_on_screen_can_be_done_on_paper(ask, pdf_pages):
    page = Page("Do", (Stage("", showing(DATA)),), question=Question((Part(ask, target=3.0),)))
    text = " ".join(pdf_pages(printed("worksheet", page)))
    assert not re.search(r"\b(Try|Put|Place|Move|Click|Drag|run it)\b", text)
    assert ("The training set is" in text) == (ask.form is Form.GOAL)


@pytest.mark.parametrize("style", ["handout", "slides"])
@pytest.mark.parametrize("m", [3, 40])
def test_a_table_says_how_many_rows_it_leaves_out_of_sight(style, m, pdf_pages):
    scene = showing(WORKING, points=Points.of(range(m), range(7001, 7001 + m)))
    text = " ".join(pdf_pages(printed(style, Page("Long", (Stage("Add.", scene),)))))
    shown = sum(f" {y} " in text for y in range(7001, 7001 + m))
    assert re.findall(r"and (\d+) more rows", text) == ([str(m - shown)] if m == 40 else [])


def test_the_worksheet_does_not_say_how_a_run_ends(scene, pdf_pages):
    page = Page("Look", (Stage("Has it arrived?", scene),))
    told, asked = (" ".join(pdf_pages(printed(style, page))) for style in ("handout", "worksheet"))
    assert "step 12 · not converged" in told and "step 12" in asked and "converged" not in asked


@pytest.mark.parametrize("style", ["handout", "worksheet"])
def test_a_table_of_a_dozen_points_is_printed_whole(style, pdf_pages):
    prices = range(701, 713)
    scene = replace(
        edits.load(Scene(), Points.of(range(12), prices), "x", "y"), panels=frozenset({DATA, WORKING})
    )
    pages = [Page("Table", (Stage("What is J?", scene),))] * 2
    words = " ".join(pdf_pages(printed(style, *pages))).split()
    assert all(words.count(str(price)) >= 2 for price in prices)


@pytest.mark.parametrize(
    ("ask", "listed"), [(Ask.COST, True), (Ask.BEST_THETA1, True), (Ask.PREDICTION, False)]
)
@every_style
def test_the_points_that_an_answer_is_worked_from_are_listed(style, ask, listed, pdf_pages):
    scene = edits.load(showing(DATA), Points.of([1, 3.5, 9], [42, 55.125, 88]), "x", "y")
    page = Page(
        "Marks", (Stage("", replace(scene, panels=frozenset({DATA}))),), question=Question((Part(ask),))
    )
    text = "".join("".join(pdf_pages(printed(style, page))).split())
    assert ("(1,42),(3.5,55.125),(9,88)." in text) == listed


def test_the_worksheet_has_lines_to_write_on(sheets):
    page = Page("Words", (Stage("Why?", Scene()),), layout=PageLayout.ALONE)
    (sheet,) = sheets(printed("worksheet", page), 100)
    ruled = (sheet < 250).any(axis=2).mean(axis=1) > 0.8
    assert (np.diff(ruled.astype(int)) == 1).sum() >= 3


def test_slides_are_one_stage_each_after_the_cover(sample, pdf_pages):
    texts, box = pdf_pages(sample("slides")), PdfReader(io.BytesIO(sample("slides"))).pages[0].mediabox
    assert box.width * 9 == box.height * 16
    assert len(texts) == 1 + sum(len(page.stages) for page in sample_pages()) + 1  # one for the answers
    assert "the second?" in texts[1] and "REVEAL" not in texts[1]
    assert "the second?" in texts[2] and "this one." in texts[2]
    assert "Flatter" in texts[8] and "0.5833" not in texts[8] and "0.5833" in texts[9]


def test_a_slides_note_can_be_read_on_a_phone(sample, tool):
    """A phone on its side is about 400 points high, and 16 is its usual size for text."""
    words = tool(sample("slides"), "pdftotext", "-bbox", "-", "-").decode()
    boxes = re.findall(r'yMin="([\d.]+)" xMax="[\d.]+" yMax="([\d.]+)">REVEAL:', words)
    assert len(boxes) >= 6
    assert min(float(bottom) - float(top) for top, bottom in boxes) / 1.45 * 400 / 540 >= 15


@every_style
def test_the_highlighted_point_and_ghosts_are_drawn(style, sheets):
    def last(scene, picked=None):
        return sheets(printed(style, Page("Look", (Stage("Which?", scene, picked),))))[-1]

    for scene in (showing(DATA), showing(WORKING)):
        assert not highlight_in(last(scene)) and highlight_in(last(scene, picked=1))
    assert (last(showing(DATA)) != last(showing(DATA, ghosts=(Theta(3, -1),)))).any(axis=2).sum() > 50


@pytest.mark.parametrize("style", ["handout", "worksheet"])
@pytest.mark.parametrize("count", [2, 3, 4, 5, 7])
def test_no_sheet_is_half_empty(style, count, sheets):
    assert min(map(share_filled, sheets(printed(style, *sample_pages()[:count])))) > 0.6


@every_style
def test_no_sheet_of_the_built_in_lecture_is_half_empty_or_mentions_the_mouse(style, sheets, pdf_pages):
    pdf = printed(style, *built_in().pages)
    assert not re.findall(r"\b(?:drag|click|press|mouse|run it)\b", " ".join(pdf_pages(pdf)), re.IGNORECASE)
    shares = [share_filled(each) for each in sheets(pdf, 30)]
    least = 0.55 if style == "slides" else 0.75
    assert [(number, share) for number, share in enumerate(shares, 1) if share < least] == []


def test_a_slide_shows_later_lines_faintly_but_never_an_answer(sheets, pdf_pages):
    stages = [Stage(note, Scene()) for note in ("First.", "Second. Why?", "Because.")]
    pdf = printed("slides", Page("Build", tuple(stages), layout=PageLayout.ALONE))
    assert [("Why?" in each, "Because." in each) for each in pdf_pages(pdf)[1:]] == [
        *((True, False), (True, False), (True, True))
    ]
    first, second = ((each < 100).all(axis=2).sum() for each in sheets(pdf)[1:3])
    assert first < second / 2


def test_a_slide_that_asks_shows_no_later_line_of_its_derivation(pdf_pages):
    scene = showing(PanelName.DERIVATION)

    def first_slide(note):
        stages = (Stage(note, replace(scene, derivation_lines=lines)) for lines in (1, 2))
        return pdf_pages(printed("slides", Page("Derive", tuple(stages))))[1]

    assert "Chain rule" in first_slide("Watch.") and "Chain rule" not in first_slide("Which rule?")


def test_text_that_just_overflows_is_shared_between_its_sheets(sheets):
    page = Page("Long", (Stage("\n".join(["A line."] * 42), Scene()),), layout=PageLayout.ALONE)
    first, second = sheets(printed("handout", page))
    assert min(share_filled(first), share_filled(second)) > 0.5


def test_a_slide_with_a_figure_or_several_lines_is_filled(sample, sheets):
    assert min(map(share_filled, sheets(sample("slides"))[:-1])) > 0.5


@every_style
def test_users_text_stays_text_in_the_chosen_notation(style, pdf_pages):
    scene = showing(DATA, x_name="<b>x</b>", options=frozenset({Option.LINE}))
    page = Page("<i>θ₀</i>", (Stage('Is θ₁ <img src="a.png"> &amp;?', scene),), "(a) \\ <u>")
    pdf = printed(style, page, notation=Notation.WEIGHT, title="<s>) 日本")
    text, reader = " ".join(pdf_pages(pdf)), PdfReader(io.BytesIO(pdf))
    assert all(each in text for each in ("Is w <img", 'src="a.png">', "&amp;?", "<i>b</i>", "<b>x</b>"))
    assert "θ" not in text
    assert (reader.metadata.title, reader.outline[0].title) == ("<s>) 日本", "(a) \\ <u>")


@every_style
def test_a_long_note_loses_nothing(style, pdf_pages):
    words = [f"word{n}" for n in range(1500)]
    pages = pdf_pages(
        printed(style, Page("Long", (Stage(f"{' '.join(words)}\n\n{'Z' * 400}?", showing(DATA)),)))
    )
    assert [word for word in " ".join(pages).split() if word.startswith("word")] == words
    assert "".join(pages).count("Z") == 400


@every_style
def test_files_are_small(style, sample):
    assert len(sample(style)) < 500_000


def test_what_cannot_be_printed_is_refused_with_its_cause():
    with pytest.raises(InputError, match="no pages"):
        printed("handout")
    with pytest.raises(InputError, match="no page of this lecture asks"):
        printed("worksheet", sample_pages()[-1])
    with pytest.raises(InputError, match=r"page 1 cannot be printed.*needs points"):
        printed("slides", Page("Empty", (Stage("", Scene()),), question=Question((Part(Ask.COST),))))
