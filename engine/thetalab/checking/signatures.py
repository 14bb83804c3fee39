"""How to call a student's function: what each parameter means, and the shapes that it may expect."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from thetalab.maths.cost import Theta, hypothesis


class Input(Enum):
    """What one parameter of a student's function stands for."""

    X = auto()
    Y = auto()
    THETA0 = auto()
    THETA1 = auto()
    THETA = auto()  # both, in one array
    POINTS = auto()  # x and y, as pairs
    PREDICTIONS = auto()
    COUNT = auto()
    PENALTY = auto()  # the λ of regularisation, which is given as 0


_LETTER = r"(theta|θ|th|t|w|b|beta|β|a|c|p)"
# A name may fit several roles. The other parameters then decide, or else each reading is tried.
_NAMES = {
    Input.X: r"x(s|b|train|data|values|vals|list|arr|array)?|features?|inputs?",
    Input.Y: r"y(s|true|actual|train|data|values|vals|list|arr|array)?|targets?|labels?|outputs?|actuals?",
    Input.THETA0: rf"{_LETTER}(0|zero)|a|b|c|bias|y?intercept|offset|const(ant)?",
    Input.THETA1: rf"{_LETTER}(1|one|2)|a|w|k|m|weights?|slope|coefs?",
    Input.THETA: r"thetas?|θ|th|t|w|b|betas?|β|params|parameters|weights|coefs?|coeffs|coefficients",
    Input.PREDICTIONS: r"y?(pred(s|icted|ictions?)?|hat)|h|hx|hypothesis",
    Input.COUNT: r"m|n|(n|num)(samples|examples)",
    Input.PENALTY: r"lambda|lam|lambd|lmbda|λ",
}
_DECORATION = re.compile(r"_(in|init|current|curr|now)$|^(initial|init|current)_|_")
# The roles that make a whole function, each in its usual order.
_SIGNATURES = (
    *(
        (*data, *line)
        for data in ((Input.X, Input.Y), (Input.POINTS,))
        for line in ((Input.THETA0, Input.THETA1), (Input.THETA,))
    ),
    (Input.Y, Input.PREDICTIONS),
)
_EXTRAS = (Input.COUNT, Input.PENALTY)
_MOST_PARAMETERS = 6


class Shapes(NamedTuple):
    """One way to pass the data: what is done to x, y and θ, and how to say so."""

    description: str
    x: Callable[[Any], Any]
    y: Callable[[Any], Any]
    theta: Callable[[Any], Any]
    last_resort: bool = False  # it counts only if the usual shapes raise


def _same(value: Any) -> Any:
    return value


def _column(values: Any) -> Any:
    return values.reshape(-1, 1)


def _column_matrix(values: Any) -> Any:
    return np.matrix(_column(values))


def _series(values: Any) -> Any:
    return sys.modules["pandas"].Series(values)


_list = np.ndarray.tolist
_FOR_TWO_NUMBERS = (
    Shapes("x and y as flat arrays", _same, _same, _same),
    Shapes("x and y as lists", _list, _list, _same),
    Shapes("x as a column and the slope as an array", _column, _same, np.atleast_1d, True),
    Shapes("x and y as columns", _column, _column, np.atleast_1d, True),
)
_FOR_PANDAS = Shapes("x and y as pandas Series", _series, _series, _same, True)
_FOR_ONE_ARRAY = (
    Shapes("y and theta as flat arrays", _same, _same, _same),
    Shapes("y and theta as columns", _same, _column, _column),
    Shapes("np.matrix, with theta as a row", np.matrix, _column_matrix, np.matrix),
    Shapes("np.matrix, with theta as a column", np.matrix, _column_matrix, _column_matrix),
    Shapes("y as a column and theta flat", _same, _column, _same),
    Shapes("y flat and theta as a column", _same, _same, _column),
    Shapes("y as a column and theta as a row", _same, _column, np.atleast_2d),
    Shapes("lists", _list, _list, _list),
)
_WITHOUT_ONES = tuple(
    Shapes(f"x without a column of ones, and {each.description}", x, each.y, each.theta)
    for x, each in (
        (lambda design: design[:, 1].copy(), _FOR_ONE_ARRAY[0]),
        (lambda design: design[:, 1:].copy(), _FOR_ONE_ARRAY[1]),
    )
)


class Convention(NamedTuple):
    """One way to call a function."""

    parameters: tuple[tuple[inspect.Parameter, Input], ...]
    shapes: Shapes
    is_guess: bool  # the names do not say all of this, so a failure may be the guess's fault

    @property
    def roles(self) -> list[Input]:
        return [role for _, role in self.parameters]

    @property
    def slope_first(self) -> bool:
        """Whether θ1 comes before θ0. The derivatives are expected back in the same order."""
        roles = self.roles
        return Input.THETA1 in roles and roles.index(Input.THETA1) < roles.index(Input.THETA0)

    def arguments(self, theta: Theta, x: Any, y: Any) -> list[Any]:
        """Fresh values, one for each parameter."""
        first = np.column_stack([np.ones_like(x), x]) if Input.THETA in self.roles else x.copy()
        values = {
            Input.X: lambda: self.shapes.x(first),
            Input.Y: lambda: self.shapes.y(y.copy()),
            Input.THETA0: lambda: theta.theta0,
            Input.THETA1: lambda: self.shapes.theta(theta.theta1),
            Input.THETA: lambda: self.shapes.theta(np.array(theta)),
            Input.POINTS: lambda: np.column_stack([x, y]),
            Input.PREDICTIONS: lambda: self.shapes.y(hypothesis(theta, x)),
            Input.COUNT: lambda: len(x),
            Input.PENALTY: lambda: 0.0,
        }
        return [values[role]() for role in self.roles]  # type: ignore[no-untyped-call]

    def call(self, function: Callable[..., Any], arguments: list[Any]) -> Any:
        pairs = [(parameter, value) for (parameter, _), value in zip(self.parameters, arguments, strict=True)]
        return function(
            *(value for each, value in pairs if each.kind is each.POSITIONAL_ONLY),
            **{each.name: value for each, value in pairs if each.kind is not each.POSITIONAL_ONLY},
        )


def roles_of(name: str) -> list[Input]:
    plain = _DECORATION.sub("", name.lower())
    return [role for role, names in _NAMES.items() if re.fullmatch(names, plain)]


def conventions(function: Callable[..., Any]) -> list[Convention]:
    """Every way in which the function may be meant to be called, likeliest first. Empty if there is none."""
    try:
        every = inspect.signature(function).parameters.values()
    except TypeError, ValueError:
        return []
    parameters = [
        each
        for each in every
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        and (each.default is each.empty or roles_of(each.name))
    ]
    if len(parameters) > _MOST_PARAMETERS:
        return []
    names = [each.name for each in parameters]
    # Both a + b·x and a·x + b are common.
    named = [roles_of("a" if name == "b" and "a" in names else name) for name in names]
    readings = list(_readings(named))
    is_guess = not (readings and all(named))
    if not readings:  # as for theta1 + theta2·x, or k·x + m. Then only the data's names are trusted
        readings = list(_readings([roles if {Input.X, Input.Y} & {*roles} else [] for roles in named]))
    found = []
    for roles in readings:
        if Input.THETA in roles:
            shapes = (*_FOR_ONE_ARRAY, *_WITHOUT_ONES)
        else:
            shapes = (*_FOR_TWO_NUMBERS, *([_FOR_PANDAS] if "pandas" in sys.modules else []))
        found += [Convention(tuple(zip(parameters, roles, strict=True)), each, is_guess) for each in shapes]
    return found


def _readings(named: list[list[Input]]) -> Iterator[tuple[Input, ...]]:
    """Each whole signature that fits the names. A name with no role may have any but an extra one."""
    extras = [role for role in _EXTRAS if any(role in roles for roles in named)]
    for signature in _SIGNATURES:
        for reading in permutations([*signature, *extras], len(named)):
            fits = (
                role in roles if roles else role not in _EXTRAS
                for role, roles in zip(reading, named, strict=True)
            )
            if all(fits) and {*signature} <= {*reading}:
                yield reading
