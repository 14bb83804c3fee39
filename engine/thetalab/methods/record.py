"""What a method of descent has to say about itself."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from thetalab.base.formula import Formula
from thetalab.maths.descent import Gradient, Memory, Move
from thetalab.methods.worked_step import Step
from thetalab.regression.bowl import Bowl
from thetalab.regression.problem import Problem


class Sample(Enum):
    """The points that one step looks at."""

    ALL = auto()
    ONE = auto()
    BATCH_SIZE = auto()


@dataclass(frozen=True, kw_only=True)
class MethodRecord[State: Memory]:
    """One method. No field has a default, so that none can be forgotten."""

    label: str
    rule: Callable[[Gradient, float, float, float, State], Move]
    start: State  # what the rule remembers before the first step
    sample: Sample
    linear: bool  # on a bowl, every step is the same linear function of θ and the state
    plain_batch: bool  # θ := θ − α·∂J/∂θ itself, which alone has a forecast and a sequential form
    limit: float | None  # α times the steepest curvature, above which it diverges. None if no edge is sharp
    automatic_alpha: Callable[[Problem, Bowl], float]  # before rounding
    working: Callable[[Step[State]], tuple[Formula, Formula]]  # lines under the derivatives, then the update
    bounded: bool  # its steps cannot grow without bound, whatever α is
    coasts: bool  # earlier steps can carry θ uphill
    restless: bool  # it can leave the minimum even when it sees every point

    @property
    def samples(self) -> bool:
        return self.sample is not Sample.ALL
