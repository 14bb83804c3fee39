"""What a lecture puts on paper. Private notes and hints are never read here, so no style can print them."""

from collections.abc import Iterator
from typing import NamedTuple

from thetalab.base.number_text import in_full
from thetalab.lecture import notes, pages
from thetalab.lecture.document import Document, Page, PageLayout
from thetalab.lecture.markup import Paragraph, Span
from thetalab.lecture.notes import Paragraphs
from thetalab.model.frame import Frame
from thetalab.model.scene import PanelName, Scene
from thetalab.practice import giveaways, goals
from thetalab.practice.marking import solve
from thetalab.practice.question import Ask, Form, Part, Question
from thetalab.refusal import InputError
from thetalab_gui.export.printing.figure import Figure
from thetalab_gui.export.printing.text import plain

_MOST_LISTED = 20  # nobody works through more points by hand
_SYMBOLS = {
    Ask.PREDICTION: "h({x})",
    Ask.COST: "J",
    Ask.DERIVATIVE0: "∂J/∂θ₀",
    Ask.DERIVATIVE1: "∂J/∂θ₁",
    Ask.NEXT_THETA0: "θ₀ after one step",
    Ask.NEXT_THETA1: "θ₁ after one step",
    Ask.BEST_THETA0: "The best θ₀",
    Ask.BEST_THETA1: "The best θ₁",
}


class PrintedStage(NamedTuple):
    """A stage's note, what stays on screen from earlier stages, and its figure if it has one."""

    note: Paragraphs
    earlier: Paragraphs
    figure: Figure | None

    @property
    def asks(self) -> bool:
        return any(mark in notes.plain_text(self.note) for mark in "?？؟")


class PrintedPart(NamedTuple):
    """One part of a page's question."""

    prompt: Paragraphs  # none if the note has asked it already
    choices: Paragraphs = ()
    blank: Paragraphs = ()  # a symbol to fill in, which stands for the prompt
    answer: Paragraphs = ()  # a goal has none
    working: Paragraphs = ()


class PrintedPage(NamedTuple):
    """A page in the reader's notation, with its live values filled in."""

    number: int
    title: str
    chapter: str
    layout: PageLayout
    stages: tuple[PrintedStage, ...]
    lead: Paragraphs = ()  # the text that the question’s parts share
    parts: tuple[PrintedPart, ...] = ()
    given: Paragraphs = ()  # the points that the answers are worked from

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}"

    @property
    def prompts(self) -> Paragraphs:
        return sum((part.prompt + part.choices + part.blank for part in self.parts), self.lead + self.given)


def printed_pages(document: Document) -> Iterator[PrintedPage]:
    for index, page in enumerate(document.pages):
        frames = [Frame(pages.go_to(document, index, n).scene) for n in range(len(page.stages))]
        stages = tuple(_stage(page, n, frame) for n, frame in enumerate(frames))
        title, chapter = (frames[0].in_notation(each).strip() for each in (page.title, page.chapter))
        printed = PrintedPage(index + 1, title, chapter, page.layout, stages)
        if page.question:
            try:
                asked = notes.filled(notes.question(page.stages[0]), frames[0])
                parts = tuple(_parts(page.question, frames[0], notes.plain_text(asked)))
            except InputError as error:
                raise InputError(f"The question on page {index + 1} cannot be printed. {error}") from error
            printed = printed._replace(lead=plain(frames[0].in_notation(page.question.text)), parts=parts)
            printed = printed._replace(given=_given(page.question, frames[0].scene))
        yield printed


def _stage(page: Page, index: int, frame: Frame) -> PrintedStage:
    stage, scene = page.stages[index], frame.scene
    asked = None if index else page.question
    figure = Figure(scene, stage.picked)
    if asked:
        tells_outcome = not giveaways.hides_verdict(scene, asked)
        figure = Figure(giveaways.concealed(scene, asked), stage.picked, tells_outcome)
    # With no points the data plot says only how to add one.
    is_empty = frame.problem.blank and PanelName.DATA in scene.visible_panels
    note, earlier = (notes.filled(each, frame) for each in (notes.written(stage), notes.earlier(page, index)))
    return PrintedStage(note, earlier, None if page.layout is PageLayout.ALONE or is_empty else figure)


def _given(question: Question, scene: Scene) -> Paragraphs:
    """The points, if a number is worked from them and no table shows them. A plot is too rough to read."""
    asks = {part.ask for part in question.parts} - {Ask.PREDICTION}
    needed = any(ask.form in (Form.NUMBER, Form.GOAL) for ask in asks)  # on paper a goal is worked out too
    has_table = PanelName.WORKING in giveaways.concealed(scene, question).visible_panels
    if not needed or has_table or scene.hilly or not 0 < len(scene.points) <= _MOST_LISTED:
        return ()
    points = (scene.points[n] for n in range(len(scene.points)))
    listed = ", ".join(f"({in_full(x)},\N{NO-BREAK SPACE}{in_full(y)})" for x, y in points)
    return plain(f"The training set is {listed}.")


def _parts(question: Question, frame: Frame, asked: str) -> Iterator[PrintedPart]:
    """`asked` is the note's own question, which a single part does not ask again."""
    if len(question.parts) == 1:
        yield _part(question.parts[0], frame, "", _line(asked).strip())
        return
    for index, part in enumerate(question.parts):
        yield _part(part, frame, f"({chr(ord('a') + index)}) ", "")


def _part(part: Part, frame: Frame, letter: str, asked: str) -> PrintedPart:
    def say(text: str) -> str:
        return _line(frame.in_scaled_notation(text))

    def unless_asked(prompt: str) -> Paragraphs:
        return () if say(prompt) == asked else plain(letter + say(prompt), bold=True)

    if part.ask.form is Form.GOAL:  # nothing runs on paper
        return PrintedPart(unless_asked((part.prompt or goals.task(part)).replace(", and run it", "")))
    solution, label = solve(part, frame), "Answer: "
    prompt, blank = unless_asked(solution.prompt), plain("")
    choices = tuple(Paragraph((Span(say(each)),), depth=1, marker="○") for each in solution.choices)
    if asked and not part.prompt and part.ask is Ask.CHOICE:
        prompt = ()
    elif asked and not part.prompt and part.ask in _SYMBOLS:
        # The note may ask something else, so the symbol still says what to work out.
        label = say(_SYMBOLS[part.ask].format(x=in_full(part.x))) + " = "
        prompt, blank = (), plain(f"{label}______", bold=True)
    answer = Paragraph((Span(label, bold=True), Span(say(solution.answer), highlighted=True)))
    working = tuple(Paragraph((Span(say(each)),), depth=1) for each in solution.working)
    return PrintedPart(prompt, choices, blank, (answer,), working)


def _line(text: str) -> str:
    return " ".join(text.split()) or " "
