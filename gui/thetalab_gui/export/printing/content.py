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
from thetalab.practice.question import Ask, Form, Question
from thetalab.refusal import InputError
from thetalab_gui.export.printing.figure import Figure
from thetalab_gui.export.printing.text import plain

_MOST_LISTED = 20  # nobody works through more points by hand


class PrintedStage(NamedTuple):
    """A stage's note, what stays on screen from earlier stages, and its figure if it has one."""

    note: Paragraphs
    earlier: Paragraphs
    figure: Figure | None


class PrintedPart(NamedTuple):
    """One part of a page's question."""

    prompt: Paragraphs
    choices: Paragraphs = ()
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
        return self.lead + tuple(each for part in self.parts for each in part.prompt + part.choices)


def printed_pages(document: Document) -> Iterator[PrintedPage]:
    for index, page in enumerate(document.pages):
        frames = [Frame(pages.go_to(document, index, n).scene) for n in range(len(page.stages))]
        stages = tuple(_stage(page, n, frame) for n, frame in enumerate(frames))
        title, chapter = (frames[0].in_notation(each).strip() for each in (page.title, page.chapter))
        printed = PrintedPage(index + 1, title, chapter, page.layout, stages)
        if page.question:
            try:
                parts = tuple(_parts(page.question, frames[0]))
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
        figure = Figure(giveaways.concealed(scene, asked), stage.picked, not giveaways.hides_verdict(asked))
    # With no points the data plot says only how to add one.
    is_empty = frame.problem.blank and PanelName.DATA in scene.visible_panels
    note, earlier = (notes.filled(each, frame) for each in (notes.written(stage), notes.earlier(page, index)))
    return PrintedStage(note, earlier, None if page.layout is PageLayout.ALONE or is_empty else figure)


def _given(question: Question, scene: Scene) -> Paragraphs:
    """The points, if a number is worked from them and no table shows them. A plot is too rough to read."""
    needed = any(part.ask.form is Form.NUMBER and part.ask is not Ask.PREDICTION for part in question.parts)
    has_table = PanelName.WORKING in giveaways.concealed(scene, question).visible_panels
    if not needed or has_table or scene.hilly or not 0 < len(scene.points) <= _MOST_LISTED:
        return ()
    points = (scene.points[n] for n in range(len(scene.points)))
    listed = ", ".join(f"({in_full(x)},\N{NO-BREAK SPACE}{in_full(y)})" for x, y in points)
    return plain(f"The training set is {listed}.")


def _parts(question: Question, frame: Frame) -> Iterator[PrintedPart]:
    say = frame.in_scaled_notation
    if goal := question.goal:
        task = goal.prompt or goals.task(goal).replace(", and run it", "")  # nothing runs on paper
        yield PrintedPart(_asked(say(task)))
        return
    for index, part in enumerate(question.parts):
        solution = solve(part, frame)
        letter = f"({chr(ord('a') + index)}) " if len(question.parts) > 1 else ""
        answer = Span(f"{letter}Answer: ", bold=True), Span(_line(say(solution.answer)), highlighted=True)
        yield PrintedPart(
            _asked(letter + say(solution.prompt)),
            tuple(Paragraph((Span(_line(say(each))),), depth=1, marker="○") for each in solution.choices),
            (Paragraph(answer),),
            tuple(Paragraph((Span(say(each)),), depth=1) for each in solution.working),
        )


def _asked(prompt: str) -> Paragraphs:
    return (Paragraph((Span(_line(prompt), bold=True),)),)


def _line(text: str) -> str:
    return " ".join(text.split()) or " "
