"""Writing a page's question, and what it hides while it is asked."""

from dataclasses import replace

from thetalab.base.number_text import in_full, parse_number
from thetalab.lecture import pages
from thetalab.lecture.document import Document, Page, PageLayout
from thetalab.practice import authoring, giveaways
from thetalab.practice.question import Ask, Choice, Form, Part, Question, Tolerance
from thetalab.refusal import InputError


def asking(page: Page, question: Question | None) -> Page:
    """The page with that question, and a first stage that does not show the answer."""
    first, *reveals = page.stages
    if question:
        first = replace(first, scene=giveaways.concealed(first.scene, question))
    return replace(page, stages=(first, *reveals), question=question)


def warnings(page: Page) -> list[str]:
    if page.question is None:
        return []
    found = authoring.warnings_for(page.question, page.stages[0].scene)
    on_plots = any(part.ask.form in (Form.GOAL, Form.PLACED) for part in page.question.parts)
    if on_plots and page.layout is PageLayout.ALONE:
        found.append("This question is answered on the plots, and a page of text alone has none.")
    return found


def hides_verdict(document: Document) -> bool:
    """Whether a question is open that the sentence on how the run is going could answer."""
    page = None if document.stage_index else document.page
    return bool(page and page.question and giveaways.hides_verdict(page.stages[0].scene, page.question))


def put_part(document: Document, index: int, part: Part | None) -> Document:
    """With that part at `index` in the page's question, or with None without the part that is there."""
    page = _page(document)
    old = page.question.parts if page.question else ()
    parts = (*old[:index], *([part] if part else []), *old[index + 1 :])
    new = asking(page, Question(parts, page.question.text if page.question else "") if parts else None)
    changed = replace(pages.change_page(document, stages=new.stages, question=new.question), solved=False)
    return changed if new.stages == page.stages else pages.show_stage(changed)


def choose_kind(document: Document, index: int, ask: Ask | None) -> Document:
    part = authoring.usual_part(ask, _page(document).stages[0].scene) if ask else None
    return put_part(document, index, part)


def add_part(document: Document) -> Document:
    """A further part, of the same kind as the last."""
    question = _page(document).question
    parts = question.parts if question else ()
    return choose_kind(document, len(parts), parts[-1].ask if parts else Ask.CHOICE)


def read_hints(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


def read_choices(text: str) -> tuple[Choice, ...]:
    """One to a line. * begins the right one, and | begins the feedback."""
    lines = (line.partition("|") for line in read_hints(text))
    return tuple(
        Choice(words.removeprefix("*").strip(), words.startswith("*"), feedback.strip())
        for words, _, feedback in lines
    )


def write_choices(choices: tuple[Choice, ...]) -> str:
    return "\n".join(
        "* " * each.right + each.text + (f" | {each.feedback}" if each.feedback else "") for each in choices
    )


def read_tolerance(text: str) -> Tolerance:
    """An amount, such as 0.01, or a percentage, such as 2%."""
    amount, percent, _ = text.partition("%")
    return Tolerance(parse_number(amount) / (100 if percent else 1), relative=bool(percent))


def write_tolerance(tolerance: Tolerance) -> str:
    return f"{in_full(100 * tolerance.amount)}%" if tolerance.relative else in_full(tolerance.amount)


def _page(document: Document) -> Page:
    if document.page is None:
        raise InputError("There is no page yet. Add this scene as a page first.")
    return document.page
