"""Checks of a student's cost and gradient functions, by comparing their results with the catalogue's."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from thetalab.base.arrays import Floats
from thetalab.base.number_text import number
from thetalab.checking.calls import CallResult, Case, call
from thetalab.checking.diagnosis import INTEGERS, INTEGERS_SENTENCE, SIGNATURE, UNKNOWN, Diagnosis
from thetalab.checking.signatures import Convention, conventions
from thetalab.maths.cost import Theta
from thetalab.practice import arithmetic, mistakes
from thetalab.practice.mistakes import Mistake, Sum
from thetalab.refusal import InputError

_Function = Callable[..., Any]
_Work = Callable[[Theta, Floats, Floats], tuple[Sum, ...]]


def _case(theta: tuple[float, float], x: Sequence[float], y: Sequence[float], kind: Any = float) -> Case:
    return Case(Theta(*map(float, theta)), np.array(x, kind), np.array(y, kind))


# These decide. No two mistakes agree on them, and none has 1 or 2 points, where shapes are ambiguous.
_DECIDING = (
    _case((0.731, 1.379), [1.13, 2.71, 4.37], [2.93, 3.19, 8.41]),
    _case((-1.617, 0.443), [0.57, -1.93, 3.11, 6.29, 2.23], [1.71, -4.13, 2.39, -0.67, 5.03]),
    _case((2.309, -0.877), [7.19, 3.41, 0.0, -2.63, 5.87, 1.01, 9.53], [-9.7, 4.3, 0.0, 8.9, 1.3, 0.7, -3.1]),
    _case((0, 0), [12.31, 17.93, 23.57, 8.11], [31.37, 40.19, 58.73, 19.91]),
)
_WHOLE = _case((0.731, 1.379), [1, 2, 4], [3, 2, 8], int)
# These only illustrate, smallest first.
_SMALL = (
    _case((1, 2), [3], [4]),
    _case((1, 2), [1, 3], [2, 4]),
    _case((1, 2), [1, 2, 4], [2, 7, 5]),
    _case((0.5, 0.25), [1, 3], [2, 4]),
)
_CLOSE = 2e-5  # single precision is still right code
_NOT_CHECKED = Diagnosis(
    SIGNATURE,
    "Your function has not been checked, and may well be right: its parameters’ names do not say how to "
    "call it. Give it the parameters of one of these lines, and check it again.",
    (
        "(x, y, theta0, theta1)   theta0 is the intercept",
        "(x, y, w, b)             w is the slope",
        "(X, y, theta)            X has a first column of ones",
    ),
    ("Any further parameter needs a default, as in alpha=0.01.",),
)
_CONSTANT = (
    "The result is the same for every line and all data. "
    "Look for a total that nothing is added to, or for // where / belongs."
)
_ORDER = {
    slope_first: f"Both values are right, and only their order is in doubt. The check expects the {first}’s "
    "derivative first. If your descent takes them the other way round, it is right too."
    for slope_first, first in ((True, "slope"), (False, "intercept"))
}


class _Subject(NamedTuple):
    """What is being checked: the cost or the gradient."""

    size: int
    right: _Work
    mistakes: tuple[Mistake, ...]
    praise: str
    wrong_shape: str


_COST = _Subject(
    1,
    mistakes.right_cost,
    mistakes.COST,
    "Your cost function is right.",
    "The cost must be one number, summed over all the examples.",
)
_GRADIENT = _Subject(
    2,
    mistakes.right_gradient,
    mistakes.GRADIENT,
    "Your gradient function is right.",
    "The gradient must be two numbers, one for each parameter.",
)


def check_cost(function: _Function) -> Diagnosis:
    """Whether a function computes J, and if not, what its mistake is."""
    return _check(function, _COST)


def check_gradient(function: _Function) -> Diagnosis:
    """Whether a function computes J's two derivatives, and if not, what its mistake is."""
    return _check(function, _GRADIENT)


class _Trial:
    """A function's results on the deciding cases, when it is called in one way."""

    def __init__(self, function: _Function, convention: Convention, subject: _Subject) -> None:
        self.function, self.convention, self.subject = function, convention, subject
        self.results: list[CallResult] = []
        for case in _DECIDING:
            self.results.append(self.run(case))
            if self.values(self.results[-1]) is None:
                break
        self.last = self.results[-1]
        self.gives_numbers = self.values(self.last) is not None
        self.rounding = self._rounding()
        self.is_right = self.matches(subject.right)

    def run(self, case: Case) -> CallResult:
        return call(self.function, self.convention, case)

    def values(self, result: CallResult) -> Floats | None:
        numbers = result.numbers
        return numbers.ravel() if numbers is not None and numbers.size == self.subject.size else None

    def agrees(self, result: CallResult, work: _Work, case: Case) -> bool:
        values, wanted = self.values(result), np.array([each.value for each in work(*case)])
        room = _CLOSE * np.abs(wanted).max() + self.rounding
        return values is not None and bool((np.abs(values - wanted) <= room).all())

    def matches(self, work: _Work) -> bool:
        return self.gives_numbers and all(
            self.agrees(result, work, case) for result, case in zip(self.results, _DECIDING, strict=True)
        )

    def has_decimals(self, most: int) -> bool:
        """Whether every result is finite and has no more than that many decimals."""
        every = np.array([self.values(result) for result in self.results])
        with np.errstate(all="ignore"):
            return bool(np.isfinite(every).all() and (every.round(most) == every).all())

    def _rounding(self) -> float:
        """How far a result may be off because the function rounds it for display."""
        if not self.gives_numbers or self.has_decimals(0):
            return 0.0
        return next((0.5 * 10.0**-places for places in range(1, 7) if self.has_decimals(places)), 0.0)


def _check(function: _Function, subject: _Subject) -> Diagnosis:
    if not callable(function):
        raise InputError("Pass the function itself, with no brackets after its name, and not its result.")
    trials: list[_Trial] = []
    for convention in conventions(function):
        alike = [trial for trial in trials if trial.convention.parameters == convention.parameters]
        usual = [trial for trial in alike if not trial.convention.shapes.last_resort]
        if convention.shapes.last_resort and any(trial.gives_numbers for trial in usual):
            continue
        trials.append(_Trial(function, convention, subject))
        if trials[-1].is_right:
            return _when_right(trials[-1], (alike or trials[-1:])[0])
    diagnosis = _known_mistake(trials)
    if diagnosis is None:
        if all(trial.convention.is_guess for trial in trials):
            return _NOT_CHECKED
        diagnosis = _other_fault(trials)
    return replace(diagnosis, notes=(*diagnosis.notes, *_outside_names(function)))


def _when_right(trial: _Trial, first: _Trial) -> Diagnosis:
    """The values are right. What is left is harm to the inputs, and data that is all whole numbers."""
    changed = next((result.changed for result in trial.results if result.changed), None)
    if changed:
        return Diagnosis(
            "changes-inputs",
            f"The result is right, but the function changes its input {changed[0]}, so a second call gets "
            "other data. Operators such as -= alter an array in place: make a new one.",
        )
    result = trial.run(_WHOLE)
    if trial.values(result) is not None and not trial.agrees(result, trial.subject.right, _WHOLE):
        note = "It happens only when x and y hold integers, whose type np.zeros_like and copy pass on."
        return Diagnosis(INTEGERS, INTEGERS_SENTENCE, _shown(trial, _WHOLE, result), (note,))
    if first.convention.shapes is trial.convention.shapes:
        return Diagnosis(None, trial.subject.praise)
    notes = [f"It needs its inputs in this form: {trial.convention.shapes.description}."]
    if first.gives_numbers:
        notes.append(f"Take care: given {first.convention.shapes.description}, it returns a wrong result.")
    return Diagnosis(None, trial.subject.praise, notes=tuple(notes))


def _known_mistake(trials: list[_Trial]) -> Diagnosis | None:
    known = [(each, trial) for trial in trials for each in trial.subject.mistakes if trial.matches(each.work)]
    if not known:
        return None
    # Shapes that the function was not written for can broadcast, so any other explanation comes first.
    mistake, trial = min(known, key=lambda pair: pair[0].id == "broadcast")
    diagnosis = _with_case(mistake.id, mistake.sentence, trial)
    if mistake.id == "swapped" and trial.subject is _GRADIENT:
        return replace(diagnosis, notes=(_ORDER[trial.convention.slope_first],))
    return diagnosis


def _other_fault(trials: list[_Trial]) -> Diagnosis:
    if trial := next((each for each in trials if each.gives_numbers), None):
        if trial.has_decimals(6) and len({str(each.numbers) for each in trial.results}) == 1:
            return _with_case("constant", _CONSTANT, trial)
        if trial.has_decimals(0):
            return _with_case(INTEGERS, INTEGERS_SENTENCE, trial)
        sentence = "The result is wrong, and matches no single known mistake. Compare it with this working."
        return _with_case(UNKNOWN, sentence, trial)
    trial = next((each for each in trials if not each.last.error), trials[0])
    if trial.last.error:
        note = f"It was called with {trial.convention.shapes.description}. No other usual form worked."
        return Diagnosis("raises", "The function stops with an error.", trial.last.error, (note,))
    if trial.last.returned is None:
        return Diagnosis("no-return", "The function returns nothing. Printing a result does not return it.")
    if broadcast := _unsummed_broadcast(trial):
        return _with_case(broadcast.id, broadcast.sentence, trial)
    return _with_case("wrong-shape", trial.subject.wrong_shape, trial)


def _unsummed_broadcast(trial: _Trial) -> Mistake | None:
    """The broadcast, if the result is an array of its terms, as X.T @ errors is for m² errors."""
    numbers, size = trial.last.numbers, trial.subject.size
    if numbers is None or not numbers.size or numbers.size % size:
        return None
    summed = CallResult(numbers=numbers.reshape(size, -1).sum(axis=1))
    case = _DECIDING[len(trial.results) - 1]
    broadcasts = (each for each in trial.subject.mistakes if each.id == "broadcast")
    return next((each for each in broadcasts if trial.agrees(summed, each.work, case)), None)


def _with_case(mistake: str, sentence: str, trial: _Trial) -> Diagnosis:
    """The diagnosis with the smallest case on which the function fails in the same way."""
    for case in (*_SMALL, *_DECIDING):
        result = trial.run(case)
        same_way = not result.error and (trial.values(result) is not None) == trial.gives_numbers
        if same_way and not trial.agrees(result, trial.subject.right, case):
            return Diagnosis(mistake, sentence, _shown(trial, case, result))
    return Diagnosis(mistake, sentence)


def _shown(trial: _Trial, case: Case, result: CallResult) -> tuple[str, ...]:
    theta, x, y = case
    order = [1, 0] if trial.convention.slope_first else [0, 1]
    values = trial.values(result)
    if values is not None:
        in_order = values[order] if len(values) == 2 else values
        yours = "Yours returns " + ", ".join(
            number(v) if np.isfinite(v) else str(v) for v in in_order.tolist()
        )
    elif result.numbers is not None:
        yours = f"Yours returns the shape {result.numbers.shape}"
    else:
        yours = f"Yours returns a value of type {type(result.returned).__name__}"
    if trial.subject is _COST:
        right = [arithmetic.cost_line(*case)]
    else:
        right = [arithmetic.derivative_line(index, *case) for index in order]
    return (
        f"x = [{arithmetic.listed(x)}], y = [{arithmetic.listed(y)}], "
        f"intercept θ₀ = {number(theta.theta0)}, slope θ₁ = {number(theta.theta1)}",
        *arithmetic.error_lines(*case),
        *right,
        yours,
    )


def _outside_names(function: _Function) -> list[str]:
    """A note for a function that reads data, such as a notebook's m, that it was not given."""
    if not inspect.isfunction(function):
        return []
    code, outside = function.__code__, function.__globals__
    names = [name for name in code.co_names if isinstance(outside.get(name), int | float | list | np.ndarray)]
    if not names:
        return []
    return [f"The function may read {', '.join(names)} from outside itself. It must use only its parameters."]
