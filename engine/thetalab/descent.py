"""The update rules. Each says how far θ0 and θ1 move in one step.

A rule gets a function for the gradient, the current θ, the learning rate α and whatever it
remembered from the last step. Stochastic and mini-batch descent are `simultaneous` given the
gradient of a few points in place of all of them.
"""

import math
from collections.abc import Callable

Gradient = Callable[[float, float], tuple[float, float]]
Memory = tuple[float, ...]
Move = tuple[float, float, Memory]
Rule = Callable[[Gradient, float, float, float, Memory], Move]

MOMENTUM = 0.9  # β, and Adam's β1
ADAM_DECAY = 0.999  # β2
ADAM_EPSILON = 1e-8


def simultaneous(gradient: Gradient, theta0: float, theta1: float, alpha: float, memory: Memory) -> Move:
    """θj := θj − α·∂J/∂θj, with both derivatives taken before either parameter moves."""
    slope0, slope1 = gradient(theta0, theta1)
    return -alpha * slope0, -alpha * slope1, memory


def sequential(gradient: Gradient, theta0: float, theta1: float, alpha: float, memory: Memory) -> Move:
    """θ0 moves first, and θ1's derivative is taken at the new θ0."""
    move0 = -alpha * gradient(theta0, theta1)[0]
    move1 = -alpha * gradient(theta0 + move0, theta1)[1]
    return move0, move1, memory


def momentum(gradient: Gradient, theta0: float, theta1: float, alpha: float, memory: Memory) -> Move:
    """v := β·v + ∂J/∂θ, then θ := θ − α·v."""
    slope0, slope1 = gradient(theta0, theta1)
    velocity0 = MOMENTUM * memory[0] + slope0
    velocity1 = MOMENTUM * memory[1] + slope1
    return -alpha * velocity0, -alpha * velocity1, (velocity0, velocity1)


def adam(gradient: Gradient, theta0: float, theta1: float, alpha: float, memory: Memory) -> Move:
    """Each parameter moves by α times its average slope over its typical slope (Kingma and Ba, 2015)."""
    slope0, slope1 = gradient(theta0, theta1)
    mean0 = MOMENTUM * memory[0] + (1 - MOMENTUM) * slope0
    mean1 = MOMENTUM * memory[1] + (1 - MOMENTUM) * slope1
    square0 = ADAM_DECAY * memory[2] + (1 - ADAM_DECAY) * slope0 * slope0
    square1 = ADAM_DECAY * memory[3] + (1 - ADAM_DECAY) * slope1 * slope1
    step = memory[4] + 1
    move0, move1 = -alpha * adam_ratio(mean0, square0, step), -alpha * adam_ratio(mean1, square1, step)
    return move0, move1, (mean0, mean1, square0, square1, step)


def adam_ratio(mean: float, square: float, step: float) -> float:
    """Both averages start at 0, so early on they are too small by known factors, which this divides out."""
    true_mean: float = mean / (1 - MOMENTUM**step)
    return true_mean / (math.sqrt(square / (1 - ADAM_DECAY**step)) + ADAM_EPSILON)
