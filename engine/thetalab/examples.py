"""Training sets to start from."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from thetalab.base.limits import MOST_POINTS
from thetalab.base.number_text import grouped
from thetalab.refusal import InputError
from thetalab.regression.points import Points

INTERCEPT = 2.0  # of the generator's line
_LARGEST_SETTING = 1e12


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


def generated(slope: float, noise: float, outliers: int, m: int, seed: int) -> Example:
    """m points about a line, for x from 0 to 10. Each setting leaves the luck of the others alone."""
    if not abs(slope) <= _LARGEST_SETTING:
        raise InputError("The slope must be between −1e12 and 1e12.")
    if not 0 <= noise <= _LARGEST_SETTING:
        raise InputError("The noise must be from 0 to 1e12.")
    if not 1 <= m <= MOST_POINTS:
        raise InputError(f"There can be from 1 to {grouped(MOST_POINTS)} points.")
    if not 0 <= outliers <= m:
        raise InputError(f"There can be from 0 to {grouped(m)} outliers, since they are among the points.")
    if not 0 <= seed < 2**32:
        raise InputError(f"The seed must be a whole number from 0 to {grouped(2**32 - 1)}.")
    # Unlike numpy's newer generators, RandomState gives the same numbers in every version.
    places, errors, leaps = (np.random.RandomState([seed, stream]) for stream in range(3))
    x = places.uniform(0, 10, m).round(2)
    y = INTERCEPT + slope * x + noise * errors.standard_normal(m)
    leap = leaps.uniform(-1, 1, outliers)
    y[:outliers] += (np.copysign(6, leap) + 3 * leap) * (max(noise, abs(slope)) or 1.0)
    return Example(Points.of(x, y), credit=f"Made-up data (seed {seed})")


def _published(name: str, credit: str) -> Example:
    header, *rows = (files("thetalab_resources") / "examples" / f"{name}.csv").read_text("utf-8").splitlines()
    x_name, y_name = header.split(",")
    return Example(Points.of(*np.loadtxt(rows, delimiter=",", unpack=True)), x_name, y_name, credit)


EXAMPLES: dict[str, Callable[[], Example]] = {
    "Three points": three,
    "Nine points": nine,
    "Houses (made up)": houses,
    "Income and food (Engel, 1857)": partial(_published, "engel", "Engel (1857), Belgian households"),
    "School and poverty (US, 2009)": partial(_published, "states", "US Statistical Abstract, 2009 data"),
    "Stack loss (Brownlee, 1965)": partial(_published, "stackloss", "Brownlee (1965), a chemical plant"),
    **{
        f"Anscombe {numeral}: {shape}": partial(_published, f"anscombe-{n}", "Made up by Anscombe (1973)")
        for n, numeral, shape in (
            (1, "I", "a line"),
            (2, "II", "a curve"),
            (3, "III", "an outlier"),
            (4, "IV", "one far x"),
        )
    },
}
