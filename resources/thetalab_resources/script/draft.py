"""Writing a page the way a teacher makes one: change the scene, then say something."""

from dataclasses import replace
from typing import Any, Self

from thetalab.base.number_text import number
from thetalab.examples import Example
from thetalab.geometry.view import View
from thetalab.lecture import notes, questions
from thetalab.lecture.document import Keeps, Page, PageLayout, Stage
from thetalab.model import edits, view_fitting
from thetalab.model.frame import Frame
from thetalab.model.scene import Control, Option, PanelName, Scene
from thetalab.practice.question import Ask, Part, Question
from thetalab.regression.bowl import Theta

DATA, CURVE, BOWL = PanelName.DATA, PanelName.CURVE, PanelName.BOWL
CONTOUR, HISTORY, WORKING = PanelName.CONTOUR, PanelName.HISTORY, PanelName.WORKING
DERIVATION, ALGORITHM, NORMAL_EQUATION = PanelName.DERIVATION, PanelName.ALGORITHM, PanelName.NORMAL_EQUATION
THETA, COST, MEASURE, ALPHA, STEPS = Control


class Draft:
    """A page of the built-in lecture, while it is being written."""

    def __init__(self, title: str, data: Example) -> None:
        self._title = title
        self._parts: list[Part] = []
        self._stages: list[Stage] = []
        self._layout, self._aloud = PageLayout.ABOVE, False
        self.scene = edits.load(Scene(), *data)

    @property
    def page(self) -> Page:
        page = Page(self._title, tuple(self._stages), layout=self._layout, answered_aloud=self._aloud)
        page = questions.asking(page, Question(tuple(self._parts)) if self._parts else None)
        if warnings := questions.warnings(page):
            raise ValueError(f"{self._title}: {warnings[0]}")
        return page

    @property
    def frame(self) -> Frame:
        return Frame(self.scene)

    @property
    def j(self) -> str:
        return number(self.frame.live.cost)

    def set(self, **changes: Any) -> Self:
        self.scene = replace(self.scene, **changes)
        return self

    def do(self, edit: Any, *arguments: Any, **options: Any) -> Self:
        self.scene = edit(self.scene, *arguments, **options)
        return self

    def using(self, *parts: PanelName | Control) -> Self:
        panels = frozenset(part for part in parts if isinstance(part, PanelName))
        return self.set(
            panels=panels, controls=frozenset(part for part in parts if isinstance(part, Control))
        )

    def ask(self, ask: Ask, prompt: str = "", **details: Any) -> Self:
        """Add a part to the page's question, which is about its first stage. `details` are Part's fields.

        The note asks the question, so `prompt` only names the answer, or begins a sentence that a choice ends.
        """
        self._parts.append(Part(ask, prompt, **details))
        return self

    def choose(self, prompt: str, *choices: str, hints: tuple[str, ...] = ()) -> Self:
        """Add a part with these choices: "* the right one", and "a wrong one | what to say to it"."""
        return self.ask(Ask.CHOICE, prompt, choices=questions.read_choices("\n".join(choices)), hints=hints)

    def aloud(self) -> Self:
        """Leave the answer card to the student at home. A class answers aloud."""
        self._aloud = True
        return self

    def beside(self) -> Self:
        """Put the text left of the panels, where each note joins those before it."""
        self._layout = PageLayout.BESIDE
        return self

    def alone(self) -> Self:
        """Make this a page of text and formulas alone. Live values still come from the scene."""
        self._layout = PageLayout.ALONE
        return self.set(controls=frozenset())

    def ghost(self, *lines: tuple[float, float]) -> Self:
        """Leave ghosts of these lines, or with none of the current line."""
        if not lines:
            return self.do(edits.leave_ghost)
        return self.set(ghosts=(*self.scene.ghosts, *(Theta(*line) for line in lines)))

    def lines(self, *texts: str) -> Self:
        """A stage for each text, with the scene as it is."""
        for text in texts:
            self.say(text)
        return self

    def line_by_line(self, field: str, *texts: str) -> Self:
        """A stage for each text, with the Scene's `field` counting a panel's lines from 1."""
        for count, text in enumerate(texts, 1):
            self.set(**{field: count}).say(text)
        return self

    def show(self, *options: Option) -> Self:
        return self.set(options=self.scene.options.union(options))

    def hide(self, *options: Option) -> Self:
        return self.set(options=self.scene.options.difference(options))

    def line(self, theta0: float, theta1: float) -> Self:
        return self.do(edits.set_line, Theta(theta0, theta1))

    def alpha(self, alpha: float) -> Self:
        return self.do(edits.change_run, alpha=alpha).set(step=0)

    def tries(self, *lines: tuple[float, float]) -> Self:
        for line in lines:
            self.line(*line).do(
                lambda scene: edits.finished(view_fitting.framed(scene), view_fitting.framed(scene))
            )
        return self

    def run_to_end(self) -> Self:
        return self.do(edits.go_to_end)

    def view(self, panel: PanelName, left: float, right: float, bottom: float, top: float) -> Self:
        return self.do(view_fitting.with_view, panel, View(left, right, bottom, top, by_hand=True))

    def history(self, left: float, right: float, bottom: float, top: float) -> Self:
        """That view of the cost at each step, with the steps evenly spaced."""
        self.show(Option.EVEN_STEPS).do(view_fitting.with_view, HISTORY, None).do(view_fitting.framed)
        return self.view(HISTORY, left, right, bottom, top)

    def say(
        self,
        note: str,
        picked: int | None = None,
        walks_ring: bool = False,
        keeps: Keeps = Keeps.NOTHING,
        private: str = "",
    ) -> Self:
        """End a stage with these words, which must stay true whatever it `keeps` of the class's changes."""
        scene = view_fitting.framed(self.scene)
        self.scene = edits.finished(self._stages[-1].scene if self._stages else scene, scene)
        stage = Stage(note, self.scene, picked, walks_ring, keeps, private)
        if problems := notes.problems(stage):
            raise ValueError(f"{self._title}: {problems[0]}")
        self._stages.append(stage)
        return self

    def slopes(self, count: int) -> str:
        """θ1 after each of the first steps."""
        return ", ".join(
            number(Frame(replace(self.scene, step=step + 1)).theta.theta1) for step in range(count)
        )
