"""Independent answers: the formulas as they stand on the blackboard. They take floats or Fractions."""

import itertools
import math

THREE = [1, 2, 3], [1, 2, 3]
NINE = [1, 1, 2, 3, 4, 3, 4, 6, 4], [2, 1, 0.5, 1, 3, 3, 2, 5, 4]
S = [1, 2, 3], [2, 3, 5]
H = [1000, 1500, 2000, 2500], [200, 280, 370, 450]


def cost(xs, ys, theta0, theta1):
    return sum((theta0 + theta1 * x - y) ** 2 for x, y in zip(xs, ys, strict=True)) / (2 * len(xs))


def gradient(xs, ys, theta0, theta1):
    errors = [theta0 + theta1 * x - y for x, y in zip(xs, ys, strict=True)]
    return sum(errors) / len(xs), sum(e * x for e, x in zip(errors, xs, strict=True)) / len(xs)


def descend(xs, ys, alpha, steps, theta0=0, theta1=0):
    for _ in range(steps):
        derivative0, derivative1 = gradient(xs, ys, theta0, theta1)
        theta0, theta1 = theta0 - alpha * derivative0, theta1 - alpha * derivative1
    return theta0, theta1


def descend_in_turn(xs, ys, alpha, steps, theta0=0, theta1=0):
    for _ in range(steps):
        theta0 -= alpha * gradient(xs, ys, theta0, theta1)[0]
        theta1 -= alpha * gradient(xs, ys, theta0, theta1)[1]
    return theta0, theta1


def heavy_ball(xs, ys, alpha, steps):
    """Polyak's form, with no velocity: each step repeats 0.9 of the last."""
    before = here = (0, 0)
    for _ in range(steps):
        derivatives = gradient(xs, ys, *here)
        before, here = (
            here,
            tuple(t - alpha * g + 0.9 * (t - b) for t, g, b in zip(here, derivatives, before, strict=True)),
        )
    return here


def adam(xs, ys, alpha, steps):
    """With each average written out as a weighted sum over all earlier gradients."""
    theta, seen = [0.0, 0.0], []
    for _ in range(steps):
        seen.insert(0, gradient(xs, ys, *theta))
        for j in (0, 1):
            mean, square = (
                sum(decay**age * g[j] ** power for age, g in enumerate(seen))
                / sum(decay**age for age in range(len(seen)))
                for decay, power in ((0.9, 1), (0.999, 2))
            )
            theta[j] -= alpha * mean / (math.sqrt(square) + 1e-8)
    return tuple(theta)


def path(gradient_at, rule, alpha, start):
    """θ at the start and after every step, without end. `gradient_at` takes the step, θ0 and θ1."""
    here = before = start
    means, squares = [0.0, 0.0], [0.0, 0.0]
    for step in itertools.count():
        yield here
        direction = list(gradient_at(step, *here))
        if rule == "sequential":
            direction[1] = gradient_at(step, here[0] - alpha * direction[0], here[1])[1]
        elif rule == "momentum":
            direction = [direction[j] - 0.9 * (here[j] - before[j]) / alpha for j in (0, 1)]
        elif rule == "Adam":
            for j, g in enumerate(direction):
                # Running weighted means, which need no correction afterwards.
                means[j] += (g - means[j]) * 0.1 / (1 - 0.9 ** (step + 1))
                squares[j] += (g * g - squares[j]) * 0.001 / (1 - 0.999 ** (step + 1))
                direction[j] = means[j] / (math.sqrt(squares[j]) + 1e-8)
        before, here = here, (here[0] - alpha * direction[0], here[1] - alpha * direction[1])
