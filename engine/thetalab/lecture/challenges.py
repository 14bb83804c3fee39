"""What a page can ask a student to achieve. A challenge names one of these checks; it never holds code."""

from dataclasses import dataclass
from enum import StrEnum

from thetalab.base.number_text import counted, number
from thetalab.model.frame import Frame
from thetalab.model.scene import MOST_TRIES
from thetalab.refusal import InputError
from thetalab.runs.trace import Status


class Check(StrEnum):
    """The kinds of challenge."""

    COST_BELOW = "cost-below"
    TRIES = "tries"
    DIVERGES = "diverges"
    CONVERGES_WITHIN = "converges-within"
    DEEPEST_VALLEY = "deepest-valley"

    @property
    def needs_target(self) -> bool:
        return self in (Check.COST_BELOW, Check.TRIES, Check.CONVERGES_WITHIN)


@dataclass(frozen=True)
class Challenge:
    """A task on a page, which the live scene can meet."""

    check: Check
    target: float = 1.0

    def __post_init__(self) -> None:
        if not 0 < self.target <= 1e60:
            raise InputError("A challenge’s target must be above 0.")
        if self.check in (Check.TRIES, Check.CONVERGES_WITHIN) and self.target != round(self.target):
            raise InputError("That challenge’s target must be a whole number.")
        if self.check is Check.TRIES and self.target > MOST_TRIES:
            raise InputError(f"A page keeps at most {MOST_TRIES} tries.")

    @property
    def text(self) -> str:
        count = round(self.target)
        return {
            Check.COST_BELOW: f"Get J below {number(self.target)} by hand.",
            Check.TRIES: f"Try {counted(count, 'different line')}.",
            Check.DIVERGES: "Find an α that diverges, and run it.",
            Check.CONVERGES_WITHIN: f"Find an α that converges within {counted(count, 'step')}, and run it.",
            Check.DEEPEST_VALLEY: "Find a start that ends in the deepest valley, and run it.",
        }[self.check]

    def met(self, frame: Frame) -> bool:
        if frame.problem.blank:
            return False
        live = frame.live
        arrived = live.step > 0 and live.status is Status.CONVERGED
        match self.check:
            case Check.COST_BELOW:
                return live.step == 0 and live.cost < self.target
            case Check.TRIES:
                return len(frame.scene.tries) >= self.target
            case Check.DIVERGES:
                return live.status is Status.DIVERGED
            case Check.CONVERGES_WITHIN:
                return arrived and 0 < frame.trace.end(live.step)[0] <= self.target
            case Check.DEEPEST_VALLEY:
                return arrived and frame.theta in frame.problem.minima[:1]
