"""The interface of a cost surface, which the bowl and the hills both meet."""

from typing import Any, Protocol

from thetalab.base.arrays import Real
from thetalab.regression.bowl import Bowl, Theta


class Surface(Protocol):
    """A cost J(θ0, θ1) that a descent can run on. It is hashable, and takes arrays as well as numbers."""

    @property
    def locked(self) -> bool:
        """Whether θ0 stays at 0."""

    @property
    def y_scale(self) -> float:
        """The size of a typical error, so that its square is a typical J."""

    @property
    def noise(self) -> float:
        """The largest error that is only rounding."""

    @property
    def minima(self) -> tuple[Theta, ...]:
        """The isolated minima, deepest first."""

    @property
    def quadratic(self) -> Bowl | None:
        """The surface as a least-squares bowl, which has closed forms, or None if it is not one."""

    def cost(self, theta0: Real, theta1: Real) -> Real: ...

    def gradient(self, theta0: Real, theta1: Real) -> tuple[Real, Real]: ...

    def has_converged(self, theta0: Real, theta1: Real) -> Any: ...

    def nearest_minimum(self, theta: Theta) -> Theta: ...

    def least_cost_near(self, theta: Theta) -> float:
        """J at the minimum nearest to θ."""

    def __hash__(self) -> int: ...
