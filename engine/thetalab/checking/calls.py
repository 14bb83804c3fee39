"""One guarded call of a student's function."""

import contextlib
import copy
import io
import re
import traceback
import warnings
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from thetalab.base.arrays import Floats
from thetalab.checking.signatures import Convention, Input, roles_of
from thetalab.maths.cost import Theta

_LONGEST_ERROR = 200
_DERIVATIVE_OF = re.compile(r"grad(ient)?|^(d[jl]_?)?d", re.IGNORECASE)


class Case(NamedTuple):
    """A line and the points to try a function on."""

    theta: Theta
    x: Floats
    y: Floats


class CallResult(NamedTuple):
    """What one call did."""

    returned: Any = None
    numbers: Floats | None = None  # what it returned, if that is numbers. Of two, θ0's comes first
    error: tuple[str, ...] = ()  # the exception, and the line that raised it
    changed: tuple[str, ...] = ()  # the parameters whose values it altered


def call(function: Callable[..., Any], convention: Convention, case: Case) -> CallResult:
    """Calls the function, hiding what it prints and any warning."""
    with warnings.catch_warnings(), np.errstate(all="ignore"), contextlib.redirect_stdout(io.StringIO()):
        warnings.simplefilter("ignore")
        arguments = convention.arguments(*case)
        before = copy.deepcopy(arguments)
        try:
            returned = convention.call(function, arguments)
        except (Exception, SystemExit) as error:
            return CallResult(error=_described(error, function))
        changed = tuple(
            parameter.name
            for (parameter, _), old, new in zip(convention.parameters, before, arguments, strict=True)
            if not _same_values(old, new)
        )
        return CallResult(returned, _numbers(returned, convention.slope_first), changed=changed)


def _same_values(old: Any, new: Any) -> bool:
    """A new shape for the same values does no harm."""
    if isinstance(old, np.ndarray):
        return np.array_equal(np.ravel(old), np.ravel(new))
    return np.array_equal(old, new)


def _numbers(returned: Any, slope_first: bool) -> Floats | None:
    if isinstance(returned, Mapping):  # such as {"dw": …, "db": …}
        named = {
            role: value
            for key, value in returned.items()
            for role in roles_of(_DERIVATIVE_OF.sub("", str(key)))[:1]
        }
        returned, slope_first = (named.get(Input.THETA0), named.get(Input.THETA1)), False
    try:
        if isinstance(returned, tuple | list) and all(np.size(each) == 1 for each in returned):
            returned = [np.asarray(each).item() for each in returned]
        values = np.asarray(returned)
        if values.dtype.kind == "O":
            values = np.array([float(each) for each in values.ravel()])
    except TypeError, ValueError, OverflowError:
        return None
    if values.dtype.kind not in "iuf":
        return None
    numbers = values.astype(np.float64)
    return numbers.ravel()[::-1] if slope_first and numbers.size == 2 else numbers


def _described(error: BaseException, function: Callable[..., Any]) -> tuple[str, ...]:
    message = " ".join(traceback.format_exception_only(error)[-1].split())[:_LONGEST_ERROR]
    source = getattr(getattr(function, "__code__", None), "co_filename", None)
    theirs = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == source]
    if theirs and theirs[-1].line:
        return f"Line {theirs[-1].lineno}: {theirs[-1].line}", message
    return (message,)
