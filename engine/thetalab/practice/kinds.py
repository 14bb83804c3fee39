"""The kinds of practice question. Each makes a random variant with friendly, made-up numbers."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from random import Random
from typing import NamedTuple

from thetalab.base.number_text import added, number
from thetalab.geometry.view import View
from thetalab.maths.cost import Theta
from thetalab.model.scene import DEFAULT_OPTIONS, Control, Option, PanelName, Scene, Try, Views
from thetalab.practice.arithmetic import points_line
from thetalab.practice.question import Ask, Part, Question, Tolerance
from thetalab.regression.points import Points
from thetalab.runs.run import Run

DATA, CONTOUR, HISTORY = PanelName.DATA, PanelName.CONTOUR, PanelName.HISTORY
CURVE, WORKING = PanelName.CURVE, PanelName.WORKING
_NEAR = Tolerance(0.01, relative=False)
_BY_HAND = Tolerance(0.5, relative=False)
_STEPS = 30
# x whose squares have a round mean, so that α·curvature is round too.
_ROUND_X = ((1, 3), (2, 4), (1, 2), (1, 7), (1, 2, 5), (1, 2, 3, 6), (2, 6), (3, 4))


class Kind(StrEnum):
    """The kinds of practice question."""

    PREDICT = "predict"
    ERROR = "error"
    COST = "cost"
    CHEAPER = "cheaper"
    FIT = "fit"
    MATCH = "match"
    SIGN = "sign"
    GRADIENT = "gradient"
    STEP = "step"
    ALPHA = "alpha"
    HISTORY = "history"

    @property
    def needs_picture(self) -> bool:
        """Whether its text is not enough to answer it."""
        return self in (Kind.FIT, Kind.MATCH, Kind.HISTORY)

    @property
    def topic(self) -> str:
        return _TOPICS[self]

    @property
    def formulas(self) -> tuple[str, ...]:
        """Those that it takes to answer it."""
        return _FORMULAS.get(self, (_LINE,))


_LINE = "A line is h(x) = θ₀ + θ₁·x."
_COST = "Its cost on m points is J = 1/(2m) Σ (h(x) − y)²."
_DERIVATIVES = "∂J/∂θ₀ = 1/m Σ (h(x) − y)", "∂J/∂θ₁ = 1/m Σ (h(x) − y)·x"
_STEP = "A step is θ := θ − α·derivative."
_FORMULAS = {
    Kind.COST: (_LINE, _COST),
    Kind.CHEAPER: (_LINE, _COST),
    Kind.SIGN: (_LINE, _DERIVATIVES[1]),
    Kind.GRADIENT: (_LINE, *_DERIVATIVES),
    Kind.STEP: (_LINE, *_DERIVATIVES, _STEP),
    Kind.ALPHA: (_DERIVATIVES[1], _STEP),
    Kind.HISTORY: (),
}
_TOPICS = {
    Kind.PREDICT: "Predicting with a line",
    Kind.ERROR: "A point’s error",
    Kind.COST: "The cost by hand",
    Kind.CHEAPER: "Which line costs less",
    Kind.FIT: "Placing the best line",
    Kind.MATCH: "Lines on the contours",
    Kind.SIGN: "The derivative’s sign",
    Kind.GRADIENT: "The gradient",
    Kind.STEP: "One step of descent",
    Kind.ALPHA: "What this α will do",
    Kind.HISTORY: "Reading a cost history",
}


class Variant(NamedTuple):
    """A question, the Scene that it is asked on, and the Scene that explains it afterwards."""

    question: Question
    scene: Scene
    after: Scene


def _pick(random: Random, *values: float) -> float:
    """Only `random()` is promised to give the same numbers in every version of Python."""
    return values[_below(random, len(values))]


def _below(random: Random, count: int) -> int:
    return int(random.random() * count)


def _line(random: Random) -> Theta:
    return Theta(float(_pick(random, -2, -1, 1, 2, 3, 4)), float(_pick(random, -1, 0.5, 1.5, 2, 3)))


def _xs(random: Random, count: int) -> list[int]:
    return sorted(sorted(range(1, 7), key=lambda _: random.random())[:count])


def _near(random: Random, line: Theta, count: int) -> Points:
    """Whole-number points, scattered about the line."""
    xs = _xs(random, count)
    return Points.of(
        xs, [int(line.theta0 + line.theta1 * x) + _pick(random, -3, -2, -1, 1, 2, 3) for x in xs]
    )


def _scene(points: Points, run: Run, panel: PanelName, *options: Option) -> Scene:
    """A Scene that shows nothing but that panel and those options."""
    return Scene(
        points,
        credit="Made-up data.",
        run=run,
        options=frozenset(options),
        panels=frozenset({panel}),
        controls=frozenset(),
    )


def _framed(scene: Scene, right: float = 0.0) -> Scene:
    """The Scene with a data view that holds the origin, the points, and every line above them."""
    _, last, bottom, top = scene.points.extent
    right = max(right, last)
    lines = [scene.run.start, *(each.line for each in scene.tries)]
    heights = [0.0, bottom, top, *(line.theta0 + line.theta1 * x for line in lines for x in (0, right))]
    room = 0.1 * (max(heights) - min(heights))
    view = View(-0.5, right + 1, min(heights) - room, max(heights) + room, by_hand=True)
    return replace(scene, views=Views(data=view))


def _explained(scene: Scene, *panels: PanelName, also: Option = Option.LINE) -> Scene:
    controls = {Control.THETA, Control.COST} | (
        {Control.ALPHA, Control.STEPS} if HISTORY in panels else set()
    )
    options = DEFAULT_OPTIONS | {also}
    return replace(scene, panels=frozenset(panels), options=options, controls=frozenset(controls))


def _listed(points: Points) -> str:
    return points_line(*points.xy)


def _equation(line: Theta) -> str:
    return f"h(x) = {number(line.theta0)}{added(line.theta1)}x"


def _on_points(random: Random, count: int, alpha: float | None = None) -> tuple[Scene, str]:
    line = _line(random)
    scene = _scene(_near(random, line, count), Run(line, alpha), DATA, Option.LINE)
    theta0, theta1 = map(number, line)
    return _framed(scene), f"{_listed(scene.points)} The line has θ₀ = {theta0} and θ₁ = {theta1}."


def _numbers(text: str, *asks: Ask, point: int = 0) -> Question:
    return Question(tuple(Part(ask, tolerance=_NEAR, point=point) for ask in asks), text)


def _predict(random: Random) -> Variant:
    line, x = _line(random), float(_pick(random, 2, 3, 4, 5, 6, 7, 8, 10))
    scene = _framed(_scene(_near(random, line, 4), Run(line), DATA, Option.LINE), x)
    part = Part(Ask.PREDICTION, tolerance=_NEAR, x=x)
    text = f"A line has θ₀ = {number(line.theta0)} and θ₁ = {number(line.theta1)}."
    return Variant(Question((part,), text), scene, replace(_explained(scene, DATA), predict_x=x))


def _error(random: Random) -> Variant:
    scene, text = _on_points(random, 3)
    question = _numbers(text, Ask.HEIGHT, Ask.ERROR, point=_below(random, 3))
    return Variant(question, scene, _explained(scene, DATA, WORKING))


def _cost(random: Random) -> Variant:
    scene, text = _on_points(random, 3 + _below(random, 2))
    return Variant(_numbers(text, Ask.COST), scene, _explained(scene, DATA, WORKING, also=Option.SQUARES))


def _cheaper(random: Random) -> Variant:
    first = _line(random)
    second = Theta(
        first.theta0 + _pick(random, -3, -2, -1, 1, 2, 3), first.theta1 + _pick(random, -1, -0.5, 0.5, 1)
    )
    points = _near(random, Theta((first[0] + second[0]) / 2, (first[1] + second[1]) / 2), 3)
    scene = _framed(replace(_scene(points, Run(first), DATA), tries=(Try(first, 0), Try(second, 1))))
    text = f"{_listed(points)} Line A is {_equation(first)}. Line B is {_equation(second)}."
    return Variant(Question((Part(Ask.CHEAPEST_TRY),), text), scene, _explained(scene, DATA, CONTOUR))


def _fit(random: Random) -> Variant:
    best, size = (
        Theta(float(_pick(random, 1, 2, 3, 4)), _pick(random, -0.5, 0.5, 1.0, 1.5)),
        _pick(random, -0.5, 0.5),
    )
    # These errors add to 0, and so do their products with x, so the best line is the friendly one.
    errors = ((1, -2, 0, 2, -1), (1, -1, 0, -1, 1), (1, -2, 2, -2, 1))[_below(random, 3)]
    xs = range(1, 6)
    points = Points.of(
        xs, [best.theta0 + best.theta1 * x + size * error for x, error in zip(xs, errors, strict=True)]
    )
    start = Theta(best.theta0 + 3 * best.theta1, 0.0)
    # With the curve and the contours on, though out of sight, a drag leaves no tried line behind.
    options = Option.LINE, Option.ERRORS, Option.CURVE, Option.CONTOURS
    scene = replace(_scene(points, Run(start), DATA, *options), controls=frozenset({Control.THETA}))
    question = Question((Part(Ask.PLACE_BEST, tolerance=_BY_HAND),), _listed(points))
    return Variant(
        question, scene, _explained(replace(scene, run=Run(best)), DATA, CONTOUR, also=Option.BEST_LINE)
    )


def _match(random: Random) -> Variant:
    theta0 = float(_pick(random, -3, -2, -1, 1, 2, 3))
    line = Theta(theta0, float(_pick(random, *(t for t in (-3, -2, -1, 1, 2, 3) if abs(t) != abs(theta0)))))
    # Each mark has a twin with θ0 and θ1 swapped, so the pattern gives nothing away.
    other = Theta(line.theta0, -line.theta1) if _below(random, 2) else Theta(-line.theta0, line.theta1)
    lines = sorted([line, other, Theta(*line[::-1]), Theta(*other[::-1])], key=lambda _: random.random())
    points = Points.of([-2, 0, 1, 2], [_pick(random, -2, -1, 0, 1, 2) for _ in range(4)])
    scene = replace(
        _scene(points, Run(), CONTOUR, Option.CONTOURS),
        tries=tuple(Try(each, index) for index, each in enumerate(lines)),
        views=Views(
            data=View(-4.0, 4.0, -8.0, 8.0, by_hand=True), contour=View(-4.0, 4.0, -4.0, 4.0, by_hand=True)
        ),
    )
    question = Question(
        (Part(Ask.MATCHING_TRY, line=line),), "Each lettered mark on this contour plot of J is one line."
    )
    return Variant(question, scene, _explained(replace(scene, run=Run(line)), DATA, CONTOUR))


def _sign(random: Random) -> Variant:
    scene, text = _on_points(random, 3)
    return Variant(Question((Part(Ask.SIGN),), text), scene, _explained(scene, DATA, CURVE))


def _gradient(random: Random) -> Variant:
    scene, text = _on_points(random, 3 + _below(random, 2))
    question = _numbers(text, Ask.DERIVATIVE0, Ask.DERIVATIVE1)
    return Variant(question, scene, _explained(scene, DATA, CONTOUR, also=Option.COMPASS))


def _step(random: Random) -> Variant:
    alpha = _pick(random, 0.05, 0.1)
    scene, text = _on_points(random, 3 + _below(random, 2), alpha)
    text += f" Take one step of gradient descent with α = {number(alpha)}."
    asks = (Ask.DERIVATIVE0, Ask.DERIVATIVE1, Ask.NEXT_THETA0, Ask.NEXT_THETA1)
    parts = tuple(Part(ask, tolerance=_NEAR if ask in asks[:2] else Tolerance(0.001, False)) for ask in asks)
    return Variant(Question(parts, text), scene, _explained(scene, DATA, WORKING, also=Option.NEXT_STEP))


def _one_parameter(random: Random, share: float, panel: PanelName, scatter: int) -> Scene:
    """A line through the origin, with α at that share of one over the curvature."""
    xs, slope = _ROUND_X[_below(random, len(_ROUND_X))], _pick(random, 1, 2, 3)
    alpha = float(f"{share * len(xs) / sum(x * x for x in xs):.9g}")
    points = Points.of(xs, [slope * x + scatter * _pick(random, -1, 1) for x in xs])
    start = Theta(0.0, float(slope + _pick(random, -3, -2, 2, 3)))
    return replace(_scene(points, Run(start, alpha), panel, Option.LINE), through_origin=True)


def _alpha(random: Random) -> Variant:
    scene = _one_parameter(random, _pick(random, 0.25, 0.5, 1.25, 1.5, 2, 2, 2.5, 3), DATA, 0)
    text = (
        f"{_listed(scene.points)} The line is h(x) = θ₁·x, "
        f"and descent starts at θ₁ = {number(scene.run.start.theta1)}."
    )
    after = replace(_explained(scene, CURVE, HISTORY), step=4, last_step=4)
    return Variant(Question((Part(Ask.ALPHA_OUTCOME),), text), _framed(scene), after)


def _history(random: Random) -> Variant:
    scene = _one_parameter(random, _pick(random, 0.01, 0.02, 0.5, 0.6, 2.02, 2.04), HISTORY, 1)
    scene = replace(scene, step=_STEPS, last_step=_STEPS)
    question = Question((Part(Ask.HISTORY),), f"The plot shows J over {_STEPS} steps of gradient descent.")
    return Variant(question, scene, _explained(scene, CURVE, HISTORY))


MAKERS: dict[Kind, Callable[[Random], Variant]] = {
    Kind.PREDICT: _predict,
    Kind.ERROR: _error,
    Kind.COST: _cost,
    Kind.CHEAPER: _cheaper,
    Kind.FIT: _fit,
    Kind.MATCH: _match,
    Kind.SIGN: _sign,
    Kind.GRADIENT: _gradient,
    Kind.STEP: _step,
    Kind.ALPHA: _alpha,
    Kind.HISTORY: _history,
}
