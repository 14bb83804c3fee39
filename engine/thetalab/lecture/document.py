"""What a window holds and a file saves: the live scene, and the pages of a lecture if there are any."""

from dataclasses import dataclass
from enum import StrEnum

from thetalab.model.scene import Scene
from thetalab.practice.question import Part, Question
from thetalab.refusal import InputError


class Keeps(StrEnum):
    """Which of the class's changes stay on screen through a reveal."""

    NOTHING = "nothing"
    LINE = "line"  # the line, its run and the tries
    EVERYTHING = "everything"


class PageLayout(StrEnum):
    """Where a page's text goes."""

    ABOVE = "above"  # over the panels: the question and the present note
    BESIDE = "beside"  # left of the panels: every note so far
    ALONE = "alone"  # with no panels or controls: every note so far


@dataclass(frozen=True)
class Stage:
    """One click of a page: its question, or one of the reveals that follow."""

    note: str
    scene: Scene
    picked: int | None = None  # the point that is highlighted, with its row and its term of the sum
    walks_ring: bool = False  # whether arriving here takes θ once round its contour
    keeps: Keeps = Keeps.NOTHING
    private_note: str = ""  # plain text for the teacher, which the class never sees
    plain: bool = False  # whether the note is shown as typed, with no markup


@dataclass(frozen=True)
class Page:
    """One page of a lecture: a question, then its reveals."""

    title: str
    stages: tuple[Stage, ...]
    chapter: str = ""
    question: Question | None = None  # answered on the first stage
    layout: PageLayout = PageLayout.ABOVE
    answered_aloud: bool = False  # whether presenting leaves out the answer card, to give the plots its room

    def __post_init__(self) -> None:
        if not self.stages:
            raise InputError("A page needs a scene.")

    @property
    def goal(self) -> Part | None:
        return self.question.goal if self.question else None


@dataclass(frozen=True)
class Document:
    """The live scene, the lecture's pages if there are any, and the place among them."""

    scene: Scene
    pages: tuple[Page, ...] = ()
    page_index: int = 0
    stage_index: int = 0
    solved: bool = False  # whether this page's goal has been met

    def __post_init__(self) -> None:
        stages = len(self.page.stages) if 0 <= self.page_index < len(self.pages) and self.page else 1
        if not (0 <= self.page_index < max(len(self.pages), 1) and 0 <= self.stage_index < stages):
            raise InputError("The current page is not one of the pages.")

    @property
    def page(self) -> Page | None:
        return self.pages[self.page_index] if self.pages else None

    @property
    def stage(self) -> Stage | None:
        return self.page.stages[self.stage_index] if self.page else None
