"""Training sets to start from."""

from collections.abc import Callable
from typing import NamedTuple

from thetalab.points import Points


class Example(NamedTuple):
    """The arguments of `edits.load`."""

    points: Points
    x_name: str = "x"
    y_name: str = "y"
    credit: str = ""


def three() -> Example:
    return Example(Points.of([1, 2, 3], [1, 2, 3]))


def nine() -> Example:
    return Example(Points.of([1, 1, 2, 3, 4, 3, 4, 6, 4], [2, 1, 0.5, 1, 3, 3, 2, 5, 4]))


def houses() -> Example:
    sizes = [640, 850, 980, 1100, 1350, 1480, 1620, 1800, 2050, 2200, 2450, 2750]
    prices = [155, 162, 228, 205, 282, 255, 330, 312, 395, 371, 462, 478]
    return Example(Points.of(sizes, prices), "Size (sq ft)", "Price ($1000s)", "Made-up data")


EXAMPLES: dict[str, Callable[[], Example]] = {
    "Three points": three,
    "Nine points": nine,
    "Houses (made up)": houses,
}
