"""What can be said about α before any step is taken."""

import math
from typing import NamedTuple

from thetalab.base.number_text import round_below
from thetalab.regression.bowl import CLOSE, Bowl, Theta
from thetalab.regression.problem import Problem
from thetalab.runs.run import ALPHA_RANGE, Run, Update

# α within this share of the limit is at the limit, so that a typed 3/7 is.
AT_LIMIT = 1e-12
_DECADES_BELOW, _DECADES = 3.0, 3.6


def alpha_limit(problem: Problem, run: Run) -> float | None:
    """The α above which most starts diverge, or None where there is no such sharp edge."""
    bowl = problem.quadratic
    if bowl is None or (bowl.locked and bowl.flat_in_theta1):
        return None
    if run.update is Update.SEQUENTIAL and not bowl.locked:
        return _sequential_limit(bowl.data.mean_x, bowl.data.mean_square_x)
    limit = run.method.record.limit
    return None if limit is None else limit / bowl.curvatures[1]


def sequential_is_unstable(bowl: Bowl, alpha: float) -> bool:
    """Whether the sequential update diverges from most starts.

    With s = mean(x²), it converges when α < 1 + 1/s and (2 − α)(2 − αs) + α²x̄² > 0.
    """
    mean, square = bowl.data.mean_x, bowl.data.mean_square_x
    return alpha * square > 1 + square or (2 - alpha) * (2 - alpha * square) + (alpha * mean) ** 2 < 0


def _sequential_limit(mean: float, square: float) -> float | None:
    """The α at which `sequential_is_unstable` turns true for good."""
    ceiling = 1 + 1 / square if square > 1e-30 else math.inf
    discriminant = (square - 1) ** 2 - 4 * mean**2
    if discriminant < 0:
        return ceiling
    outer = 1 + square + math.sqrt(discriminant)
    # Between the two roots it diverges. If it converges again beyond them, there is no one limit.
    return min(4 / outer, ceiling) if outer >= ceiling * (square + mean**2) or ceiling == math.inf else None


def automatic_alpha(problem: Problem, run: Run) -> float:
    """A round α. For batch descent it is the largest that stays clear of overshooting."""
    bowl = problem.quadratic
    if bowl is None:
        return 0.1
    return within_range(round_below(within_range(run.method.record.automatic_alpha(problem, bowl))))


class AlphaScale(NamedTuple):
    """A logarithmic scale from 0 to 1: three powers of ten under `edge`, and a little over it."""

    edge: float

    def share_of(self, alpha: float) -> float:
        return (math.log10(alpha / self.edge) + _DECADES_BELOW) / _DECADES

    def alpha_at(self, share: float) -> float:
        return within_range(float(f"{self.edge * 10 ** (share * _DECADES - _DECADES_BELOW):.2g}"))


def within_range(alpha: float) -> float:
    return min(max(alpha, ALPHA_RANGE[0]), ALPHA_RANGE[1])


def forecast(bowl: Bowl, start: Theta, alpha: float, within: float = CLOSE) -> float:
    """About how many simultaneous batch steps come `within` that share of the minimum.

    Along each of the bowl's two axes a step multiplies the distance left by 1 − α·curvature.
    """
    best = bowl.nearest_minimum(start)
    gap0, gap1 = start.theta0 - best.theta0, start.theta1 - best.theta1
    gentle, steep = bowl.curvatures
    axes = [(steep, 0.0, 1.0)] if bowl.locked else _axes(bowl, gentle, steep)
    steps = 0.0
    for curvature, along0, along1 in axes:
        distance = abs(gap0 * along0 + gap1 * along1)
        if bowl.minimum is None:  # in a trough only the mean error has to vanish
            tolerances = distance * math.sqrt(curvature) / bowl.tolerance.theta0
        else:
            tolerances = max(
                distance * abs(along0) / bowl.tolerance.theta0,
                distance * abs(along1) / bowl.tolerance.theta1,
                0.0 if bowl.locked else distance * math.sqrt(curvature / 2) / (CLOSE * bowl.y_scale),
            )
        too_far = CLOSE / within * tolerances
        if too_far > 1 and curvature > 0:
            closed = min(alpha * curvature, 2 - alpha * curvature)
            steps = max(steps, 1.0 if closed >= 1 else math.log(too_far) / -math.log1p(-closed))
    return steps


def _axes(bowl: Bowl, gentle: float, steep: float) -> list[tuple[float, float, float]]:
    """Each curvature with its unit direction."""
    mean, square = bowl.data.mean_x, bowl.data.mean_square_x
    # Two forms of the same eigenvector; each cancels where the other is sound.
    along0, along1 = (mean, steep - 1) if square > 1 else (steep - square, mean)
    length = math.hypot(along0, along1)
    along0, along1 = (along0 / length, along1 / length) if length else (1.0, 0.0)
    return [(steep, along0, along1), (gentle, -along1, along0)]
