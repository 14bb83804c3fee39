"""Type names for the arrays that the engine passes round, and their distinct values."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
# Most formulas work alike on one number and on an array of them.
Real = TypeVar("Real", float, Floats)

EPSILON = float(np.finfo(np.float64).eps)


def distinct(*groups: ArrayLike) -> NDArray[Any]:
    """The different values in all the groups, rising. `np.unique` would import `numpy.ma`, which is slow."""
    values = np.sort(np.concatenate([np.ravel(each) for each in groups]))
    is_first = np.ones(len(values), bool)
    is_first[1:] = values[1:] != values[:-1]
    return values[is_first]
