"""The hypothesis h, the cost J, its gradient and the best fit, as the lecture writes them.

x and y are arrays with one value for each of the m points. `Bowl` gives the same answers in the same
time for any m, and keeps more digits when x is as large as a timestamp. It is tested against these.
"""

from typing import NamedTuple

from thetalab.base.arrays import Floats, Real


class Theta(NamedTuple):
    """The parameters of a line: its intercept θ0 and its slope θ1."""

    theta0: float
    theta1: float


def hypothesis(theta: Theta, x: Real) -> Real:
    """h(x) = θ0 + θ1·x"""
    return theta.theta0 + theta.theta1 * x


def errors(theta: Theta, x: Real, y: Real) -> Real:
    """h(x) − y"""
    return hypothesis(theta, x) - y


def cost(theta: Theta, x: Floats, y: Floats) -> float:
    """J = 1/(2m) Σ (h(x) − y)²"""
    m = len(x)
    return float((errors(theta, x, y) ** 2).sum() / (2 * m))


def gradient(theta: Theta, x: Floats, y: Floats) -> tuple[float, float]:
    """∂J/∂θ0 = 1/m Σ (h(x) − y) and ∂J/∂θ1 = 1/m Σ (h(x) − y)·x"""
    m, error = len(x), errors(theta, x, y)
    return float(error.sum() / m), float((error * x).sum() / m)


def best_fit(x: Floats, y: Floats) -> Theta:
    """θ1 = Σ (x − x̄)(y − ȳ) / Σ (x − x̄)² and θ0 = ȳ − θ1·x̄. The x must not all be equal."""
    theta1 = ((x - x.mean()) * (y - y.mean())).sum() / ((x - x.mean()) ** 2).sum()
    return Theta(float(y.mean() - theta1 * x.mean()), float(theta1))
