"""The check of a student's run of gradient descent, from its path alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from thetalab.api import checked_alpha, checked_problem
from thetalab.base.arrays import Floats
from thetalab.base.number_text import digits_to_tell_apart, grouped, number, roughly
from thetalab.checking import paths
from thetalab.checking.diagnosis import INTEGERS, INTEGERS_SENTENCE, UNKNOWN, Diagnosis
from thetalab.checking.linear_step import LinearStep, Path
from thetalab.checking.step_maps import StepMaps
from thetalab.maths.cost import Theta
from thetalab.model.notation import pair
from thetalab.practice import arithmetic, mistakes
from thetalab.refusal import InputError
from thetalab.runs.run import Run
from thetalab.runs.trace import Trace

_STRIDES = (10, 100, 1000)
_CRAWL = 10_000  # steps
_TINY = 0.005  # it rounds to 0 at two decimals
_ONLY_ZEROS = (
    "The path holds only zeros, and the right steps are so small that rounding could explain that. "
    "Keep more digits, and keep θ in an array of floats."
)
_SLOPE_FIRST = "The rows were read as (θ₁, θ₀), with the slope first."
_NO_MATCH = "The run is not batch gradient descent on this data, and matches no single known mistake."
_SECOND_STEP = (
    "The first step is right and the second is not. Look for a value that one step leaves to the next."
)
_SAME_ROWS = (
    "Every row of the path is the same. Either θ is never updated, or the path holds one array many times: "
    "append theta.copy()."
)


@dataclass(frozen=True, eq=False)
class RunComparison:
    """A student's run beside the right one. `path` and `right` have a row of θ0, θ1 for each of `steps`."""

    diagnosis: Diagnosis
    run: Run  # the right run, from the student's start
    path: Floats  # the student's, from its start up to any overflow
    right: Floats
    steps: range
    first_difference: int | None  # a step; one past the last row if that is where a NaN came


class _Reading(NamedTuple):
    """One way to understand the rows."""

    path: Path
    slope_first: bool
    stride: int = 1


def check_run(x: ArrayLike, y: ArrayLike, path: Any, alpha: float) -> Diagnosis:
    """Whether a path of θ is batch gradient descent on this data, and if not, what its mistake is."""
    diagnosis = compare_run(x, y, path, alpha).diagnosis
    # A converged θ, repeated, looks like a right run from the minimum. Only the list itself can tell.
    if (
        isinstance(path, list)
        and len(path) > 2
        and isinstance(path[0], list | np.ndarray)
        and all(row is path[0] for row in path)
    ):
        return Diagnosis("same-rows", _SAME_ROWS)
    return diagnosis


def compare_run(x: ArrayLike, y: ArrayLike, path: Any, alpha: float, stride: int = 1) -> RunComparison:
    """Compares rows of θ0 and θ1 with the right run. They may be rounded, lack the start or end in NaN.

    `stride` is the number of steps from one row to the next, where the caller knows it to be more than one.
    """
    problem, alpha = checked_problem(x, y), checked_alpha(alpha)
    given = paths.rows_of(path)
    rows = paths.finite_part(given)
    overflowed = len(rows) < len(given)
    if not (overflowed or len(rows) > 1 or rows.any()):
        raise InputError("The path holds only its start. It needs at least one step.")
    with np.errstate(all="ignore"):
        maps = StepMaps(problem.points, alpha)
        right = maps.right
        if len(rows) > 1 and not rows.any() and 0 < np.abs(right.run(rows[0], len(rows) + 1)).max() < _TINY:
            raise InputError(_ONLY_ZEROS)
        readings = list(_readings(rows if len(rows) else np.zeros((1, 2))))
        reading, diagnosis = (
            _explained_at(stride, readings, maps) if stride > 1 else _explained(readings, maps)
        )
        rows, stride = reading.path.rows, reading.stride
        run, first = Run(Theta(*rows[0].tolist()), alpha), None
        trace = Trace(problem, run)
        if diagnosis is not None:
            first = stride * (right.repeated(stride).first_difference(reading.path) or 1)
            if stride == 1:
                diagnosis = replace(diagnosis, case=_step_shown(first, rows, maps))
        elif overflowed and not (trace.above_limit and len(rows) > 1):
            first, diagnosis = (
                len(rows) * stride,
                Diagnosis("not-a-number", _not_a_number(len(rows) * stride)),
            )
        else:
            diagnosis = Diagnosis(None, _when_right(trace, (len(rows) - 1) * stride))
        notes = [_SLOPE_FIRST] if reading.slope_first else []
        notes += [f"The rows were read as one for every {stride} steps."] if stride > 1 else []
        right_rows = right.repeated(stride).run(rows[0], len(rows))
    steps = range(0, len(rows) * stride, stride)
    return RunComparison(replace(diagnosis, notes=tuple(notes)), run, rows, right_rows, steps, first)


def _readings(rows: Floats) -> Iterator[_Reading]:
    """The rows with and without a start at (0, 0) before them; then both again, with the slope first."""
    rounding, noise = paths.rounding(rows), paths.noise_share(rows)
    for order in (1, -1):
        whole = Path(rows[:, ::order], rounding[:, ::order], noise)
        padded = Path(np.vstack([[0, 0], whole.rows]), np.vstack([[0, 0], whole.rounding]), noise)
        # A first row of zeros is the start, unless rounding made it so. Any other lone row is a step.
        likeliest_first = (whole, padded) if not rows[0].any() else (padded, whole)[: len(rows)]
        yield from (_Reading(each, slope_first=order < 0) for each in likeliest_first)


def _explained(readings: list[_Reading], maps: StepMaps) -> tuple[_Reading, Diagnosis | None]:
    """The reading that explains the path, with its mistake or None."""
    right, alpha = maps.right, maps.alpha
    plain = min(readings, key=lambda each: len(each.path.rows))
    rows, _, noise = plain.path
    if len(rows) > 1 and not right.explains(Path(rows, 0 * rows, noise)):
        if (np.trunc(right.after(rows[:-1])) == rows[1:]).all() and (rows[0] == rows[0].round()).all():
            stuck = (rows == rows[0]).all()
            return plain, Diagnosis(
                INTEGERS, f"θ never moves. {INTEGERS_SENTENCE}" if stuck else INTEGERS_SENTENCE
            )
        if (rows == rows[0]).all() and not (rows.any() and right.explains(plain.path)):
            return plain, Diagnosis("same-rows", _SAME_ROWS)
    for reading in readings:
        if right.explains(reading.path):
            return reading, None
    for wrong, mistake in maps.wrong():
        for reading in readings:
            if wrong.explains(reading.path):
                return reading, Diagnosis(mistake.id, mistake.sentence)
    for stride in _STRIDES:
        for reading in readings:
            if len(reading.path.rows) > 2 and right.repeated(stride).explains(reading.path):
                return reading._replace(stride=stride), None
    moves, wanted = np.diff(rows[:9], axis=0), (right.after(rows[:9]) - rows[:9])[:-1]
    share = float(f"{alpha * (moves * wanted).sum() / (wanted * wanted).sum():.2g}") / alpha
    other = LinearStep(np.eye(2) + share * (right.matrix - np.eye(2)), share * right.shift)
    if share > 0 and len(rows) > 2 and other.explains(plain.path):
        sentence = f"These are the steps of α = {number(share * alpha)}, not of α = {number(alpha)}."
        return plain, Diagnosis("other-alpha", sentence)
    for reading in readings:
        # Where rounding would hide the carrying, the rows cannot show it.
        if _steps_right(reading.path, right) and not right.explains_carrying(reading.path, 0.0, 1.0):
            for slip in mistakes.LOOP:
                if right.explains_carrying(reading.path, slip.carried(len(maps.points)), slip.fresh):
                    return reading, Diagnosis(slip.id, slip.sentence)
    furthest = max([plain, *readings], key=lambda each: _steps_right(each.path, right))
    fails_second = right.first_difference(furthest.path) == 2
    return furthest, Diagnosis(UNKNOWN, _SECOND_STEP if fails_second else _NO_MATCH)


def _explained_at(stride: int, readings: list[_Reading], maps: StepMaps) -> tuple[_Reading, Diagnosis | None]:
    """Like `_explained`, for rows that are known to be `stride` steps apart."""
    for step, mistake in chain([(maps.right, None)], maps.wrong()):
        for reading in readings:
            if step.repeated(stride).explains(reading.path):
                return reading._replace(stride=stride), mistake and Diagnosis(mistake.id, mistake.sentence)
    furthest = max(readings, key=lambda each: _steps_right(each.path, maps.right.repeated(stride)))
    return furthest._replace(stride=stride), Diagnosis(UNKNOWN, _NO_MATCH)


def _steps_right(path: Path, right: LinearStep) -> int:
    return (right.first_difference(path) or len(path.rows)) - 1


def _step_shown(step: int, rows: Floats, maps: StepMaps) -> tuple[str, ...]:
    before, theirs = (Theta(*row.tolist()) for row in rows[step - 1 : step + 1])
    after, sums = maps.right_step(before)
    digits = min(map(digits_to_tell_apart, after, theirs, strict=True))
    return (
        f"Step {grouped(step)} is the first that differs. It starts at θ = {pair(before, digits)}.",
        *(arithmetic.update_line(index, before[index], maps.alpha, sums[index].value) for index in (0, 1)),
        f"It should reach {pair(after, digits)}, and yours reaches {pair(theirs, digits)}.",
    )


def _not_a_number(step: int) -> str:
    return (
        f"Step {grouped(step)} is not a finite number, though the right run is finite there. "
        "Look for a missing value in your data, or a division by zero."
    )


def _when_right(trace: Trace, steps: int) -> str:
    """The code is right, so this says what α and the data make of it."""
    alpha, limit = number(trace.alpha), trace.limit
    if limit and (trace.above_limit or trace.at_limit):
        return (
            f"Your code is right, but α = {alpha} is too large: on this data descent converges only "
            f"below α = {number(limit)}. Lower α, or scale x."
        )
    needed = trace.forecast()
    if not limit or not needed or needed <= max(steps, _CRAWL):
        return "Your code is right: every step matches gradient descent."
    if needed * trace.alpha / (limit / 2) > _CRAWL:
        return (
            f"Your code is right, but the run needs about {roughly(needed)} steps to converge. "
            "The cause is the scale of x, which no α can cure. Scale x."
        )
    return (
        f"Your code is right, but α = {alpha} is so small that the run needs about {roughly(needed)} steps "
        f"to converge. Any α below {number(limit)} is safe on this data."
    )
