"""Solutions of the parts that ask for a choice."""

import math
from collections.abc import Callable

from thetalab.base.number_text import added, counted, number
from thetalab.maths.cost import Theta
from thetalab.model.frame import Frame
from thetalab.model.notation import pair
from thetalab.model.scene import Try
from thetalab.practice import arithmetic, mistakes
from thetalab.practice.quantities import curvature_lines, is_plain_descent
from thetalab.practice.question import Ask, Part
from thetalab.practice.solution import Solution, Wrong, best_of, bowl_of, data_of
from thetalab.refusal import InputError
from thetalab.runs.trace import Status

_SIGNS = ("Negative", "Zero", "Positive")
_OUTCOMES = (
    "It converges without overshooting",
    "It overshoots, but converges",
    "It jumps to and fro for ever",
    "It diverges",
)
_OUTCOME_NEEDS = (
    "For that, a step would have to stop at the minimum or short of it.",
    "For that, a step would have to cross the minimum and land nearer to it.",
    "For that, a step would have to cross the minimum and land exactly as far from it.",
    "For that, a step would have to cross the minimum and land further from it.",
)
_HISTORIES = ("It has converged", "It needs more steps, or a larger α", "It diverges: α is too large")
_HISTORY_NEEDS = (
    "A run that has converged has a J that has levelled off.",
    "A run that needs more steps has a J that is still falling at the end.",
    "A run that diverges has a J that grows.",
)


def _others(mistake: str, sentences: tuple[str, ...], right: int) -> tuple[Wrong, ...]:
    return tuple(
        Wrong(mistake, each, index) for index, each in enumerate(sentences) if each and index != right
    )


def _authored(part: Part, frame: Frame) -> Solution:
    right = next(index for index, each in enumerate(part.choices) if each.right)
    wrong = _others("choice", tuple(each.feedback for each in part.choices), right)
    return Solution("Which is right?", right, wrong=wrong, choices=tuple(each.text for each in part.choices))


def _sign(part: Part, frame: Frame) -> Solution:
    (x, y), derivative = data_of(frame), frame.gradient[1]
    right = 1 + (derivative > 0) - (derivative < 0)
    if right == 1:
        wrong = _others("not-flat", ("For that, a change in θ₁ would have to lower J.",) * 3, right)
    else:
        turned = "That is the way that θ₁ should move. The derivative says which way J rises."
        flat = "The derivative is 0 only where neither a larger nor a smaller θ₁ lowers J."
        wrong = (Wrong("wrong-sign", turned, 2 - right), Wrong("flat", flat, 1))
    return Solution(
        "What is the sign of ∂J/∂θ₁?",
        right,
        (*arithmetic.error_lines(frame.theta, x, y), arithmetic.derivative_line(1, frame.theta, x, y)),
        ("Would J rise or fall if θ₁ were a little larger?", "It has the sign of the sum of error times x."),
        wrong,
        _SIGNS,
    )


def _tries(frame: Frame) -> tuple[Try, ...]:
    bowl_of(frame)
    if len(frame.scene.tries) < 2:
        raise InputError("This question needs at least two tried lines on the page.")
    return frame.scene.tries


def _cheapest_try(part: Part, frame: Frame) -> Solution:
    tries, (x, y) = _tries(frame), frame.scene.points.xy
    costs = [frame.problem.bowl.cost(*each.line) for each in tries]
    if math.isclose(*sorted(costs)[:2]):
        raise InputError("This question needs one tried line that costs less than the others.")
    right, wrong = costs.index(min(costs)), {}
    for mistake in (each for each in mistakes.COST if each.id in ("unsquared", "absolute")):
        sums = [mistake.work(each.line, x, y)[0] for each in tries]
        sizes = [abs(each.value) for each in sums]
        first = sizes.index(min(sizes))
        if first != right and not math.isclose(*sorted(sizes)[:2]):
            theta = frame.problem.on_surface(tries[first].line)
            sentence = f"That line wins only under another score. {mistake.sentence}"
            wrong[first] = Wrong(mistake.id, sentence, first, sums[first].terms, theta)
    return Solution(
        "Which line has the lowest cost J?" if len(tries) > 2 else "Which line has the lower cost J?",
        right,
        tuple(f"{each.label}: {arithmetic.cost_line(each.line, x, y)}" for each in tries),
        ("Find each line’s errors.", "Squaring makes one large error cost more than several small ones."),
        tuple(wrong.values()),
        tuple(f"Line {each.label}" for each in tries),
    )


def _matching_try(part: Part, frame: Frame) -> Solution:
    tries, (theta0, theta1) = _tries(frame), part.line
    lines = [each.line for each in tries]
    if lines.count(part.line) != 1:
        raise InputError("This question needs exactly one tried line that is the line it asks about.")
    right = lines.index(part.line)
    known = {
        Theta(-theta0, theta1): ("intercept-sign", "That mark’s intercept has the other sign."),
        Theta(theta0, -theta1): ("slope-sign", "That mark’s line slopes the other way."),
        Theta(theta1, theta0): mistakes.PREDICTION[0][:2],
    }
    return Solution(
        f"Which mark on the contours is the line h(x) = {number(theta0)}{added(theta1)}x?",
        right,
        (f"The intercept and the slope make θ = {pair(part.line)}, which is mark {tries[right].label}.",),
        (
            "Each place on the contour plot is one line.",
            "The intercept θ₀ goes across, and the slope θ₁ goes up.",
        ),
        tuple(
            Wrong(*known[line], index, theta=frame.problem.on_surface(line))
            for index, line in enumerate(lines)
            if line in known and index != right
        ),
        tuple(f"Mark {each.label}" for each in tries),
    )


def _alpha_outcome(part: Part, frame: Frame) -> Solution:
    trace, bowl = frame.trace, bowl_of(frame)
    if not is_plain_descent(frame) or bowl.has_converged(*frame.theta):
        raise InputError("This question needs batch descent that has not reached the minimum.")
    best_of(frame)
    factor = 1 - trace.alpha * bowl.curvatures[1]
    right = 3 if trace.above_limit else 2 if trace.at_limit else 1 if factor < -1e-9 else 0
    effect = (
        f"In the steepest direction, each step multiplies the distance to the minimum by "
        f"1 − {number(trace.alpha, 6)}·{number(bowl.curvatures[1], 6)} = {number(round(factor, 12))}."
    )
    return Solution(
        f"What does gradient descent do with α = {number(trace.alpha)}?",
        right,
        (*curvature_lines(frame), effect),
        (
            "Find the minimum, and take one step by hand.",
            "Did the step cross the minimum? Is it nearer or further?",
        ),
        _others("other-outcome", _OUTCOME_NEEDS, right),
        _OUTCOMES,
    )


def _history(part: Part, frame: Frame) -> Solution:
    live = frame.live
    if frame.problem.blank or not live.step:
        raise InputError("This question needs a run that has taken some steps.")
    right = {Status.CONVERGED: 0, Status.DIVERGED: 2}.get(live.status, 1)
    first, last = number(frame.trace.first_cost), number(live.cost)
    change = f"In {counted(live.step, 'step')} J goes from {first} to {last}."
    return Solution(
        "What does the history of J say about this run?",
        right,
        (change, _HISTORY_NEEDS[right]),
        ("Does J rise or fall?", "Look at the last few steps: is J still changing?"),
        _others("other-history", _HISTORY_NEEDS, right),
        _HISTORIES,
    )


SOLVERS: dict[Ask, Callable[[Part, Frame], Solution]] = {
    Ask.SIGN: _sign,
    Ask.CHEAPEST_TRY: _cheapest_try,
    Ask.MATCHING_TRY: _matching_try,
    Ask.ALPHA_OUTCOME: _alpha_outcome,
    Ask.HISTORY: _history,
    Ask.CHOICE: _authored,
}
