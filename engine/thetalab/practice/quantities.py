"""Solutions of the parts that ask for a number, or for a θ placed by hand.

The right value is the Frame's, so it is the one that the panels show.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from thetalab.base.number_text import added, bracketed, in_full, number
from thetalab.maths.cost import Theta
from thetalab.model import notation
from thetalab.model.frame import Frame
from thetalab.practice import arithmetic, mistakes
from thetalab.practice.arithmetic import DERIVATIVES, PARAMETERS
from thetalab.practice.question import Ask, Part
from thetalab.practice.solution import Solution, Wrong, best_of, bowl_of, data_of
from thetalab.refusal import InputError
from thetalab.regression.bowl import errors, hypothesis
from thetalab.runs.run import Update

_H = "The line predicts h(x) = θ₀ + θ₁·x."
_ERRORS_FIRST = "Start with each point’s error, h(x) − y."
_UPDATE = "A step is θ := θ − α·derivative, with the derivative taken at the old θ."


def point_of(part: Part, frame: Frame) -> tuple[float, float]:
    bowl_of(frame)
    if part.point >= len(frame.scene.points):
        raise InputError(f"This question asks about point {part.point + 1}, which the page does not have.")
    return frame.scene.points[part.point]


def is_plain_descent(frame: Frame) -> bool:
    """Whether the next step is the one that the catalogue's mistakes get wrong."""
    run = frame.scene.run
    return bool(frame.bowl) and run.method.record.plain_batch and run.update is Update.SIMULTANEOUS


def _worked(catalogue: tuple[mistakes.Mistake, ...], theta: Theta, *data: np.ndarray) -> tuple[Wrong, ...]:
    lines = {"swapped": Theta(theta.theta1, theta.theta0), "no-intercept": Theta(0.0, theta.theta1)}
    return tuple(
        Wrong(each.id, each.sentence, *each.work(theta, *data)[0], lines.get(each.id))
        for each in catalogue
        if each.by_hand
    )


def _height_at(x: float, frame: Frame) -> Solution:
    return Solution(
        f"What is h({in_full(x)})?",
        hypothesis(frame.line, x),
        (arithmetic.prediction_line(frame.line, x),),
        (_H, f"Multiply θ₁ by {in_full(x)} first, then add θ₀."),
        _worked(mistakes.PREDICTION, frame.line, np.array([x]), np.zeros(1)),
    )


def _error(part: Part, frame: Frame) -> Solution:
    (x, y), line = point_of(part, frame), frame.line
    error = errors(line, x, y)
    subtraction = f"h(x) − y = {number(hypothesis(line, x), 6)} − {bracketed(y, 6)} = {number(error)}"
    return Solution(
        f"What is the error at the point ({in_full(x)}, {in_full(y)})?",
        error,
        (arithmetic.prediction_line(line, x), subtraction),
        ("The error is the prediction less the true value: h(x) − y.", _H),
        _worked(mistakes.ERROR, line, np.array([x]), np.array([y])),
    )


def _sum_of_squares(part: Part, frame: Frame) -> Solution:
    x, y = data_of(frame)
    twice_m = 2 * len(x)
    total = frame.live.cost * twice_m
    same_divisor = ("unsquared", "absolute", "squared-sum", "swapped", "skips-one")
    wrong = _worked(tuple(each for each in mistakes.COST if each.id in same_divisor), frame.theta, x, y)
    return Solution(
        "What is the sum of the squared errors?",
        total,
        (*arithmetic.error_lines(frame.theta, x, y), f"Σ (h(x) − y)² = {number(total)}"),
        (_ERRORS_FIRST, "Square each error, and then add the squares."),
        tuple(each._replace(value=float(np.multiply(each.value, twice_m))) for each in wrong),
    )


def _cost(part: Part, frame: Frame) -> Solution:
    x, y = data_of(frame)
    return Solution(
        "What is the cost J?",
        frame.live.cost,
        (*arithmetic.error_lines(frame.theta, x, y), arithmetic.cost_line(frame.theta, x, y)),
        (
            _ERRORS_FIRST,
            "Square each error, and then add the squares.",
            "Divide the sum by 2m, for m points.",
        ),
        _worked(mistakes.COST, frame.theta, x, y),
    )


def _check_free(index: int, frame: Frame) -> None:
    if frame.problem.through_origin and not index:
        raise InputError("This question asks about θ₀, which the page locks at 0.")


def _derivative(index: int, part: Part, frame: Frame) -> Solution:
    _check_free(index, frame)
    (x, y), theta = data_of(frame), frame.theta
    last_hint = (
        "Multiply each error by its x, and take the mean." if index else "Take the mean of the errors."
    )
    return Solution(
        f"What is {DERIVATIVES[index]}?",
        frame.gradient[index],
        (*arithmetic.error_lines(theta, x, y), arithmetic.derivative_line(index, theta, x, y)),
        (_ERRORS_FIRST, last_hint),
        tuple(
            Wrong(each.id, each.sentence, *each.work(theta, x, y)[index])
            for each in mistakes.GRADIENT
            if each.by_hand and index in each.parameters
        ),
    )


def _wrong_steps(frame: Frame, index: int | None) -> tuple[Wrong, ...]:
    """Where each mistake lands: in one parameter, or with None in both."""
    if not is_plain_descent(frame):
        return ()
    (x, y), locked, found = data_of(frame), frame.problem.through_origin, []
    for each in mistakes.STEP:
        if (
            each.by_hand
            and index in (None, *each.parameters)
            and not (locked and each.id == mistakes.SEQUENTIAL)
        ):
            after = each.work(frame.theta, x, y, frame.trace.alpha).after
            after = Theta(0.0, after.theta1) if locked else after
            found.append(Wrong(each.id, each.sentence, after if index is None else after[index], theta=after))
    return tuple(found)


def _update_lines(index: int, frame: Frame) -> tuple[str, ...]:
    if not is_plain_descent(frame):
        return (f"{PARAMETERS[index]} := {number(frame.move.after[index])}",)
    return (
        arithmetic.derivative_line(index, frame.theta, *data_of(frame)),
        arithmetic.update_line(index, frame.theta[index], frame.trace.alpha, frame.gradient[index]),
    )


def _next_theta(index: int, part: Part, frame: Frame) -> Solution:
    bowl_of(frame)
    _check_free(index, frame)
    return Solution(
        f"What is {PARAMETERS[index]} after one step?",
        frame.move.after[index],
        (*arithmetic.error_lines(frame.theta, *data_of(frame)), *_update_lines(index, frame)),
        (_UPDATE, "Subtracting a negative number makes θ larger.") if is_plain_descent(frame) else (),
        _wrong_steps(frame, index),
    )


def _place_next(part: Part, frame: Frame) -> Solution:
    bowl_of(frame)
    free = (1,) if frame.problem.through_origin else (0, 1)
    return Solution(
        "Mark where one step will take θ.",
        frame.move.after,
        tuple(line for index in free for line in _update_lines(index, frame)),
        ("A step goes downhill, against the gradient.", _UPDATE) if is_plain_descent(frame) else (),
        _wrong_steps(frame, None),
    )


def _best_lines(frame: Frame) -> tuple[str, ...]:
    best = best_of(frame)
    if frame.problem.through_origin:
        return (f"θ₁ = Σ x·y / Σ x² = {number(best.theta1)}",)
    data = bowl_of(frame).data
    product = f"{bracketed(best.theta1, 6)}·{bracketed(data.mean_x, 6)}"
    return (
        f"θ₁ = Σ (x − mean x)(y − mean y) / Σ (x − mean x)² = {number(best.theta1)}",
        f"θ₀ = mean y − θ₁·mean x = {number(data.mean_y, 6)} − {product} = {number(best.theta0)}",
    )


def _best_theta(index: int, part: Part, frame: Frame) -> Solution:
    _check_free(index, frame)
    hints = ("At the best line each derivative of J is 0.",)
    return Solution(
        f"What is {PARAMETERS[index]} for the best line?", best_of(frame)[index], _best_lines(frame), hints
    )


def _place_best(part: Part, frame: Frame) -> Solution:
    hints = (
        "Make the errors small, above and below the line alike.",
        "Turn the line until the errors show no trend.",
    )
    best = best_of(frame)  # it is found by eye, so the formulas are not its working
    working = (f"The best line is {frame.equation_of(best)}.",)
    return Solution("Find the line that has the lowest cost.", best, working, hints)


def _place_line(part: Part, frame: Frame) -> Solution:
    bowl_of(frame)
    line, on_surface = part.line, frame.problem.on_surface
    if line.theta0:
        _check_free(0, frame)
    swapped, other = on_surface(Theta(line.theta1, line.theta0)), mistakes.PREDICTION[0]
    return Solution(
        f"Mark the place of the line h(x) = {number(line.theta0)}{added(line.theta1)}x.",
        on_surface(line),
        (f"The intercept and the slope make θ = {notation.pair(line)}.",),
        (
            "Each place on the contour plot is one line.",
            "The intercept θ₀ goes across, and the slope θ₁ goes up.",
        ),
        (Wrong(other.id, other.sentence, swapped, theta=swapped),),
    )


def curvature_lines(frame: Frame) -> tuple[str, ...]:
    """The working of batch descent's limit on α."""
    steepest = bowl_of(frame).curvatures[1]
    if frame.problem.through_origin:
        curvature = f"The curvature of J is the mean of x², which is {number(steepest, 6)}."
    else:
        curvature = f"The greatest curvature of J is {number(steepest, 6)}."
    return curvature, f"Descent converges for α below 2/{number(steepest, 6)} = {number(2 / steepest)}."


def _alpha_limit(part: Part, frame: Frame) -> Solution:
    if frame.trace.limit is None:
        raise InputError("This question needs a limit on α, and the page’s run has none.")
    prompt = "Above what α does descent diverge?"
    if not is_plain_descent(frame):
        return Solution(prompt, frame.trace.limit)
    hints = (
        "Each step multiplies the distance to the minimum by 1 − α·curvature.",
        "The distance grows once that factor is below −1.",
    )
    sentence = "Above that α a step overshoots the minimum, but it can overshoot and still come closer."
    wrong = (Wrong("overshoot-diverges", sentence, frame.trace.limit / 2),)
    return Solution(prompt, frame.trace.limit, curvature_lines(frame), hints, wrong)


SOLVERS: dict[Ask, Callable[[Part, Frame], Solution]] = {
    Ask.PREDICTION: lambda part, frame: _height_at(part.x, frame),
    Ask.HEIGHT: lambda part, frame: _height_at(point_of(part, frame)[0], frame),
    Ask.ERROR: _error,
    Ask.SUM_OF_SQUARES: _sum_of_squares,
    Ask.COST: _cost,
    Ask.DERIVATIVE0: partial(_derivative, 0),
    Ask.DERIVATIVE1: partial(_derivative, 1),
    Ask.NEXT_THETA0: partial(_next_theta, 0),
    Ask.NEXT_THETA1: partial(_next_theta, 1),
    Ask.BEST_THETA0: partial(_best_theta, 0),
    Ask.BEST_THETA1: partial(_best_theta, 1),
    Ask.ALPHA_LIMIT: _alpha_limit,
    Ask.PLACE_LINE: _place_line,
    Ask.PLACE_BEST: _place_best,
    Ask.PLACE_NEXT: _place_next,
}
