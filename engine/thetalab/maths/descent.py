"""Gradient descent as the lecture writes it, and the update rules that vary it.

A rule gets a function for the gradient, the current θ, the learning rate α and what it remembers
of earlier steps. It returns how far θ0 and θ1 move, and what to remember.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

Gradient = Callable[[float, float], tuple[float, float]]  # ∂J/∂θ0 and ∂J/∂θ1 at θ0, θ1
Memory = tuple[float, ...]  # a Velocity, Averages, or nothing
Move = tuple[float, float, Memory]
Rule = Callable[[Gradient, float, float, float, Any], Move]

MOMENTUM = 0.9  # β, and Adam's β1
ADAM_DECAY = 0.999  # β2
ADAM_EPSILON = 1e-8


def gradient_descent(
    gradients: Iterable[Gradient], theta0: float, theta1: float, alpha: float
) -> Iterator[tuple[float, float]]:
    """θ after each step of θ := θ − α·gradient.

    Batch descent takes the same gradient, that of all the points, at every step. Stochastic and
    mini-batch descent take the gradient of a few points, and of others at the next step.
    """
    for gradient in gradients:
        derivative0, derivative1 = gradient(theta0, theta1)
        theta0 = theta0 - alpha * derivative0
        theta1 = theta1 - alpha * derivative1
        yield theta0, theta1


def simultaneous(gradient: Gradient, theta0: float, theta1: float, alpha: float, memory: Memory) -> Move:
    """One step of `gradient_descent`: both derivatives are taken before either parameter moves."""
    derivative0, derivative1 = gradient(theta0, theta1)
    return -alpha * derivative0, -alpha * derivative1, memory


def sequential(gradient: Gradient, theta0: float, theta1: float, alpha: float, memory: Memory) -> Move:
    """θ0 moves first, and θ1's derivative is taken at the new θ0."""
    move0 = -alpha * gradient(theta0, theta1)[0]
    move1 = -alpha * gradient(theta0 + move0, theta1)[1]
    return move0, move1, memory


class Velocity(NamedTuple):
    """What momentum remembers: for each parameter, a fading sum of its derivatives."""

    v0: float = 0.0
    v1: float = 0.0


def momentum(gradient: Gradient, theta0: float, theta1: float, alpha: float, before: Velocity) -> Move:
    """v := β·v + ∂J/∂θ, then θ := θ − α·v."""
    derivative0, derivative1 = gradient(theta0, theta1)
    v0 = MOMENTUM * before.v0 + derivative0
    v1 = MOMENTUM * before.v1 + derivative1
    return -alpha * v0, -alpha * v1, Velocity(v0, v1)


class Averages(NamedTuple):
    """What Adam remembers: running means of each derivative and of its square, and the steps taken."""

    mean0: float = 0.0
    mean1: float = 0.0
    square0: float = 0.0
    square1: float = 0.0
    steps: float = 0.0


def adam(gradient: Gradient, theta0: float, theta1: float, alpha: float, before: Averages) -> Move:
    """Each parameter moves by α times its mean derivative over its typical size (Kingma and Ba, 2015)."""
    derivative0, derivative1 = gradient(theta0, theta1)
    mean0 = MOMENTUM * before.mean0 + (1 - MOMENTUM) * derivative0
    mean1 = MOMENTUM * before.mean1 + (1 - MOMENTUM) * derivative1
    square0 = ADAM_DECAY * before.square0 + (1 - ADAM_DECAY) * derivative0 * derivative0
    square1 = ADAM_DECAY * before.square1 + (1 - ADAM_DECAY) * derivative1 * derivative1
    steps = before.steps + 1
    move0, move1 = -alpha * adam_ratio(mean0, square0, steps), -alpha * adam_ratio(mean1, square1, steps)
    return move0, move1, Averages(mean0, mean1, square0, square1, steps)


def adam_ratio(mean: float, square: float, steps: float) -> float:
    """The mean derivative over its typical size. Both averages start at 0, which this corrects for."""
    true_mean: float = mean / (1 - MOMENTUM**steps)
    return true_mean / (math.sqrt(square / (1 - ADAM_DECAY**steps)) + ADAM_EPSILON)
