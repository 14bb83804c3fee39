"""Type names for the arrays that the engine passes round."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
# Most formulas work alike on one number and on an array of them.
Real = TypeVar("Real", float, Floats)

EPSILON = float(np.finfo(np.float64).eps)
