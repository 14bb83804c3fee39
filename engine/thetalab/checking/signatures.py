"""How to call a student's function: what each parameter means, and the shapes that it may expect."""

import inspect
import re
import sys
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np

from thetalab.maths.cost import Theta


class Role(Enum):
    """What one parameter of a student's function stands for."""

    X = auto()
    Y = auto()
    THETA0 = auto()
    THETA1 = auto()
    THETA = auto()  # both, in one array
    COUNT = auto()


_NAMES = {
    Role.THETA0: r"(theta|θ|th|t|w|b|beta|a)(0|zero)|b|c|bias|intercept",
    Role.THETA1: r"(theta|θ|th|t|w|b|beta|a)(1|one)|w|k|weight|slope",
    Role.THETA: r"thetas?|θ|th|t|betas?|params|parameters|weights|coefs?|coeffs|coefficients",
    Role.X: r"x(s|b|train|data|values|vals|list|arr|array)?|features?|inputs?",
    Role.Y: r"y(s|true|train|data|values|vals|list|arr|array)?|targets?|labels?|outputs?",
    Role.COUNT: r"m|n",
}
_DECORATION = re.compile(r"_(in|init|current|curr|now)$|^(initial|init|current)_|_")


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

    parameters: tuple[tuple[inspect.Parameter, Role], ...]
    shapes: Shapes

    @property
    def roles(self) -> list[Role]:
        return [role for _, role in self.parameters]

    @property
    def slope_first(self) -> bool:
        """Whether θ1 comes before θ0. The derivatives are expected back in the same order."""
        roles = self.roles
        return Role.THETA1 in roles and roles.index(Role.THETA1) < roles.index(Role.THETA0)

    def arguments(self, theta: Theta, x: Any, y: Any) -> list[Any]:
        """Fresh values, one for each parameter."""
        first = np.column_stack([np.ones_like(x), x]) if Role.THETA in self.roles else x.copy()
        values = {
            Role.X: lambda: self.shapes.x(first),
            Role.Y: lambda: self.shapes.y(y.copy()),
            Role.THETA0: lambda: theta.theta0,
            Role.THETA1: lambda: self.shapes.theta(theta.theta1),
            Role.THETA: lambda: self.shapes.theta(np.array(theta)),
            Role.COUNT: lambda: len(x),
        }
        return [values[role]() for role in self.roles]  # type: ignore[no-untyped-call]

    def call(self, function: Callable[..., Any], arguments: list[Any]) -> Any:
        pairs = [(parameter, value) for (parameter, _), value in zip(self.parameters, arguments, strict=True)]
        return function(
            *(value for each, value in pairs if each.kind is each.POSITIONAL_ONLY),
            **{each.name: value for each, value in pairs if each.kind is not each.POSITIONAL_ONLY},
        )


def role_of(name: str) -> Role | None:
    plain = _DECORATION.sub("", name.lower())
    return next((role for role, names in _NAMES.items() if re.fullmatch(names, plain)), None)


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
        and (each.default is each.empty or role_of(each.name))
    ]
    found = []
    for roles in _readings([each.name for each in parameters]):
        if Role.THETA in roles:
            shapes = (*_FOR_ONE_ARRAY, *_WITHOUT_ONES)
        else:
            shapes = (*_FOR_TWO_NUMBERS, *([_FOR_PANDAS] if "pandas" in sys.modules else []))
        found += [Convention(tuple(zip(parameters, roles, strict=True)), each) for each in shapes]
    return found


def _readings(names: list[str]) -> list[list[Role]]:
    """The roles that the names may have. Those that say nothing are filled in the usual order."""
    roles = [role_of(name) for name in names]
    if len(names) == 3:  # a lone w or b holds both parameters
        roles = [Role.THETA if role in (Role.THETA0, Role.THETA1) else role for role in roles]
    elif Role.THETA0 in roles and Role.THETA1 not in roles:  # y = mx + c, or weights and a bias
        slope = next((role for role in (Role.THETA, Role.COUNT) if role in roles), None)
        if slope:
            roles[roles.index(slope)] = Role.THETA1
    in_one = Role.THETA in roles or len(names) == 3
    orders = [[Role.THETA]] if in_one else [[Role.THETA0, Role.THETA1], [Role.THETA1, Role.THETA0]]
    if "a" in names and "b" in names:  # a + bx and ax + b are both common
        roles[names.index("b")] = None
    readings = []
    for order in orders:
        wanted = [Role.X, Role.Y, *order]
        missing = [role for role in wanted if role not in roles]
        if len(missing) == roles.count(None):
            reading = [role or missing.pop(0) for role in roles]
            if len(set(reading)) == len(reading) and {*reading} <= {*wanted, Role.COUNT}:
                readings += [reading] if reading not in readings else []
    return readings
