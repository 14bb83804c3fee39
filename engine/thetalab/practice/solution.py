"""What is worked out for one part of a question: its answer, its known wrong answers and its working."""

from typing import NamedTuple

from thetalab.base.arrays import Floats
from thetalab.base.number_text import number
from thetalab.maths.cost import Theta
from thetalab.model.frame import Frame
from thetalab.model.notation import pair
from thetalab.practice.question import Value
from thetalab.refusal import InputError
from thetalab.regression.bowl import Bowl


class Wrong(NamedTuple):
    """The answer that a known mistake gives, and what a panel can draw of it."""

    id: str
    sentence: str
    value: Value
    terms: Floats | None = None  # what each point gave to the wrong sum
    theta: Theta | None = None  # the θ that it used or leads to, on the Scene's surface


class Solution(NamedTuple):
    """Only `prompt`, `choices` and `tolerance_text` may be shown before the student has answered."""

    prompt: str
    right: Value
    working: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    wrong: tuple[Wrong, ...] = ()
    choices: tuple[str, ...] = ()
    margin: float = 0.0  # how far from a value an answer may be
    tolerance_text: str = ""

    @property
    def answer(self) -> str:
        return self.text_of(self.right)

    def text_of(self, value: Value) -> str:
        if isinstance(value, Theta):
            return f"θ = {pair(value)}"
        return self.choices[int(value)] if self.choices else number(value)


def bowl_of(frame: Frame) -> Bowl:
    if frame.bowl is None:
        raise InputError("This question needs points, and the page has none.")
    return frame.bowl


def best_of(frame: Frame) -> Theta:
    best = bowl_of(frame).minimum
    if best is None:
        raise InputError("This question needs a single best line, and these points have none.")
    return best


def data_of(frame: Frame) -> tuple[Floats, Floats]:
    """x and y as the frame's θ sees them: x is scaled while scaling is on."""
    bowl_of(frame)
    x, y = frame.scene.points.xy
    return frame.problem.scaling.feature(x), y
