"""One run at one step, as it is shown."""

from dataclasses import dataclass
from functools import cached_property

from thetalab.base.arrays import EPSILON
from thetalab.regression.bowl import Theta
from thetalab.regression.cost_curve import score
from thetalab.regression.measures import Measure
from thetalab.runs.trace import Status, Trace


@dataclass(frozen=True)
class RunState:
    """One run at one step."""

    trace: Trace
    step: int
    kept_index: int | None = None  # None for the live run

    @cached_property
    def status(self) -> Status:
        return self.trace.status(self.step)

    @cached_property
    def theta(self) -> Theta:
        """θ on the surface. Within a millionth of the minimum it is shown as the minimum, so 0 reads as 0."""
        theta = self.trace.theta(self.step)
        if not self.step:
            return theta
        if self.status is Status.CONVERGED:
            return self.trace.surface.nearest_minimum(theta)
        before = self.trace.theta(self.step - 1)
        return Theta(*(unless_noise(now, was, 1e-11) for now, was in zip(theta, before, strict=True)))

    @cached_property
    def line(self) -> Theta:
        """θ in the data's own units."""
        problem = self.trace.problem
        if not self.step:
            return (
                self.trace.run.start._replace(theta0=0.0) if problem.through_origin else self.trace.run.start
            )
        if self.status is Status.CONVERGED and problem.quadratic and problem.bowl.minimum:
            return problem.bowl.minimum  # undoing the scaling would add rounding of its own
        theta0, theta1 = problem.as_line(self.theta)
        return Theta(unless_noise(theta0, self.theta.theta0), theta1)

    @cached_property
    def cost(self) -> float:
        return score(self.trace.problem, Measure.SQUARED, self.theta)


def unless_noise(value: float, source: float, share: float = 8 * EPSILON) -> float:
    """0 when `value` is only what rounding left of the far larger `source`."""
    return value if abs(value) > share * abs(source) else 0.0
