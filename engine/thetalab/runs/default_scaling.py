"""When x is scaled without being asked for: only when plain descent would not reach the best line."""

from functools import lru_cache

from thetalab.base.number_text import grouped
from thetalab.regression.bowl import Theta
from thetalab.regression.points import Points
from thetalab.regression.problem import Problem
from thetalab.runs.run import Run
from thetalab.runs.trace import MOST_STEPS, Status, Trace

REASON = f"x is scaled, because plain descent would not reach the best line in {grouped(MOST_STEPS)} steps."


@lru_cache(maxsize=1)  # the window asks at every step of a scaled run
def needs_scaling(points: Points, through_origin: bool = False, start: Theta = Run.start) -> bool:
    """Whether batch descent with the automatic α fails to converge within one run on x as it is."""
    return Trace(Problem(points, through_origin), Run(start)).end()[1] is not Status.CONVERGED
