"""What a descent runs on: the points, and the surface that they make."""

from dataclasses import dataclass
from functools import cached_property

from thetalab.regression.bowl import Bowl, Theta
from thetalab.regression.hills import HILLS
from thetalab.regression.points import Points
from thetalab.regression.scaling import Scaling, standardising
from thetalab.regression.surface import Surface


@dataclass(frozen=True)
class Problem:
    """What is minimised. `surface` is over the θ that descent moves: the scaled θ while scaling is on."""

    points: Points
    through_origin: bool = False
    scaled: bool = False
    hilly: bool = False

    @cached_property
    def scaling(self) -> Scaling:
        return standardising(self.points.moments, self.through_origin) if self.scaled else Scaling()

    @cached_property
    def bowl(self) -> Bowl:
        """J over θ in the data's own units."""
        return Bowl(self.points.moments, self.through_origin)

    @cached_property
    def surface(self) -> Surface:
        if self.hilly:
            return HILLS
        return Bowl(self.scaling.moments(self.points.moments), self.through_origin)

    @property
    def blank(self) -> bool:
        """Whether there is no cost at all."""
        return not self.hilly and not self.points.blocks

    @property
    def minima(self) -> tuple[Theta, ...]:
        return self.surface.minima

    @property
    def quadratic(self) -> Bowl | None:
        """The surface, when it is the cost of some points."""
        return None if self.blank else self.surface.quadratic

    def on_surface(self, line: Theta) -> Theta:
        return Theta(*self.scaling.scaled(0.0 if self.through_origin else line.theta0, line.theta1))

    def as_line(self, theta: Theta) -> Theta:
        return Theta(*self.scaling.original(*theta))
