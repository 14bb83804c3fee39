"""What a descent runs on: the points, and the surface that they make."""

from dataclasses import dataclass
from functools import cached_property

from thetalab.regression.bowl import Bowl, Theta
from thetalab.regression.hills import HILLS, Hills
from thetalab.regression.points import Points
from thetalab.regression.scaling import Scaling, standardising

Surface = Bowl | Hills


@dataclass(frozen=True)
class Problem:
    """`surface` is over the θ that descent moves, which is the scaled θ while scaling is on."""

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
        if isinstance(self.surface, Hills):
            return self.surface.minima
        return (self.surface.minimum,) if self.surface.minimum else ()

    def on_surface(self, line: Theta) -> Theta:
        return Theta(*self.scaling.scaled(0.0 if self.through_origin else line.theta0, line.theta1))

    def as_line(self, theta: Theta) -> Theta:
        return Theta(*self.scaling.original(*theta))
