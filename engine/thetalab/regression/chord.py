"""A chord of the cost curve: the change in J when one parameter is nudged."""

from dataclasses import dataclass

from thetalab.base.arrays import Real
from thetalab.regression.cost_curve import Slice

# Under this run, two costs on the hills are too alike to subtract.
_SHORT_RUN = 1e-5


@dataclass(frozen=True)
class Chord:
    """The chord from `start` to `start + run`. `derivative` is that of J at `start`."""

    cut: Slice
    start: float
    run: float
    derivative: float

    @property
    def rise(self) -> float:
        """ΔJ, which is 0 when it is only rounding."""
        rise = float(self.rise_over(self.run))
        return rise if abs(rise) > 1e-12 * abs(self.derivative * self.run) else 0.0

    def rise_over(self, run: Real) -> Real:
        """J(start + run) − J(start), with its digits kept however short the run."""
        cut, surface = self.cut, self.cut.problem.surface
        if bowl := surface.quadratic:
            curvature = bowl.data.mean_square_x if cut.varied else 1.0
            return run * (self.derivative + curvature * run / 2)
        if abs(self.run) < _SHORT_RUN:
            return run * surface.gradient(*cut.theta(self.start + run / 2))[cut.varied]
        return surface.cost(*cut.theta(self.start + run)) - surface.cost(*cut.theta(self.start))
