"""Every number that any panel shows, worked out from one Scene when first asked for."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from thetalab.base.arrays import Indices
from thetalab.base.digits import USUAL, digits_to, first_place, last_place
from thetalab.base.number_text import MOST_DIGITS, added, counted, in_full, number
from thetalab.maths import cost as formulas
from thetalab.maths.descent import Memory
from thetalab.model import notation
from thetalab.model.scene import Control, Option, Scene
from thetalab.regression.absolute_line import least_absolute_line
from thetalab.regression.bowl import Bowl, Theta, hypothesis
from thetalab.regression.cost_curve import Slice, score
from thetalab.regression.measures import Measure
from thetalab.regression.problem import Problem
from thetalab.runs import stepping
from thetalab.runs.batches import batches
from thetalab.runs.run import LARGEST_THETA, Run
from thetalab.runs.run_state import RunState, unless_noise
from thetalab.runs.trace import MOST_STEPS, Status, Trace, trace_of


class NextStep(NamedTuple):
    """One step, before it is taken."""

    derivatives: tuple[float, float]
    after: Theta
    memory: Memory  # the rule's, after the step


@dataclass(frozen=True)
class Frame:
    """The values derived from one Scene, each computed once."""

    scene: Scene

    @cached_property
    def problem(self) -> Problem:
        """The trace's own, whose statistics are already worked out."""
        return self.trace.problem

    @cached_property
    def trace(self) -> Trace:
        return trace_of(self.scene.problem, self.scene.run)

    @cached_property
    def live(self) -> RunState:
        step = self.trace.reach(self.scene.step)
        if self.scene.kept and self.trace.status(step) is Status.DIVERGED:
            step = self.trace.stop_by(step)  # it waits for the others, as a kept run does
        return RunState(self.trace, step)

    @cached_property
    def kept(self) -> tuple[RunState, ...]:
        """The kept runs at the shared step. One that has ended waits there."""
        if self.problem.blank:
            return ()
        step = max(self.scene.step, self.scene.kept_step)
        traces = [trace_of(self.problem, run) for run in self.scene.kept]
        return tuple(RunState(each, each.stop_by(step), n) for n, each in enumerate(traces))

    @cached_property
    def runs(self) -> tuple[RunState, ...]:
        """What to draw: the kept runs, then the live one unless it is among them."""
        return self.kept if self.kept and self.fixed_run in self.scene.kept else (*self.kept, self.live)

    @cached_property
    def step(self) -> int:
        """The scene's step, or the furthest that any run gets before it overflows."""
        return min(max(each.step for each in (self.live, *self.kept)), self.scene.step)

    @property
    def fixed_run(self) -> Run:
        """The live run with its α written down."""
        return replace(self.scene.run, alpha=self.trace.alpha)

    @cached_property
    def theta(self) -> Theta:
        return self.live.theta

    @cached_property
    def line(self) -> Theta:
        return self.live.line

    @cached_property
    def bowl(self) -> Bowl | None:
        """The surface, when it is the cost of some points."""
        return self.problem.quadratic

    @cached_property
    def end(self) -> int:
        """Where play stops: at the end of the longest run, or at the last step if that comes first."""
        last = self.scene.last_step
        return min(max(each.trace.end(last or self.scene.step)[0] for each in self.runs), last or MOST_STEPS)

    @property
    def span(self) -> int:
        """The steps that the scrubber and history cover. With the forecast hidden, they must not tell it."""
        steps = self.scene.last_step or (self.end if self.scene.has(Option.LIMIT) else MOST_STEPS)
        return max(steps, self.scene.step, 1)

    @property
    def limit(self) -> float | None:
        return self.trace.limit if self.scene.has(Option.LIMIT) else None

    @property
    def headline_score(self) -> tuple[str, float]:
        """Its symbol and value. Wherever there is a descent it is J, since that is what descends."""
        if self.scene.step or Control.STEPS in self.scene.controls:
            return "J", self.live.cost
        return self.measure.symbol, self.score

    @property
    def measure(self) -> Measure:
        return Measure.SQUARED if self.scene.hilly else self.scene.measure

    @cached_property
    def score(self) -> float:
        return score(self.problem, self.measure, self.theta)

    @cached_property
    def cost_curve(self) -> Slice:
        varied = 0 if self.scene.has(Option.CURVE_OF_THETA0) and not self.problem.through_origin else 1
        return Slice(self.problem, self.measure, varied, self.theta[1 - varied])

    @cached_property
    def gradient(self) -> tuple[float, float]:
        return self._without_noise(self.problem.surface.gradient(*self.theta))

    @cached_property
    def move(self) -> NextStep:
        return self.move_of(self.scene.run)

    def move_of(self, run: Run) -> NextStep:
        """The step that this run's rule would take from the current θ."""
        (gradient,) = (
            [self._batch_gradient]
            if len(self.batch)
            else stepping.gradients(self.problem, run, self.live.step, 1)
        )
        seen = []

        def watched(theta0: float, theta1: float) -> tuple[float, float]:
            seen.append(self._without_noise(gradient(theta0, theta1)))
            return seen[-1]

        remembered = self.trace.memory(self.live.step)
        move0, move1, memory = run.rule(watched, *self.theta, self.trace.alpha, remembered)
        after = (unless_noise(t + move, t, 1e-11) for t, move in zip(self.theta, (move0, move1), strict=True))
        return NextStep((seen[0][0], seen[-1][1]), Theta(*after), memory)

    def _batch_gradient(self, theta0: float, theta1: float) -> tuple[float, float]:
        """The plain sum over the next step's few points, as the working writes it."""
        x, y = self.scene.points.take(self.batch)
        derivative0, derivative1 = formulas.gradient(
            Theta(theta0, theta1), self.problem.scaling.feature(x), y
        )
        return 0.0 if self.problem.through_origin else derivative0, derivative1

    @cached_property
    def batch(self) -> Indices:
        """The points that the next step looks at, when that is not all of them."""
        if not (self.scene.run.method.record.samples and self.bowl):
            return np.empty(0, np.intp)
        chosen: Indices = batches(len(self.scene.points), self.scene.run, self.live.step, 1)[0]
        return chosen

    @property
    def minima(self) -> tuple[Theta, ...]:
        return self.problem.minima if self.scene.has(Option.MINIMUM) else ()

    @property
    def best_line(self) -> Theta | None:
        return self.problem.bowl.minimum if self.scene.has(Option.BEST_LINE) else None

    @property
    def absolute_line(self) -> Theta | None:
        if not (self.scene.has(Option.ABSOLUTE_LINE) and self.bowl):
            return None
        return least_absolute_line(self.scene.points, self.scene.through_origin)

    @property
    def prediction(self) -> tuple[float, float] | None:
        x = self.scene.predict_x
        return None if x is None or self.scene.hilly else (x, hypothesis(self.line, x))

    def prediction_text(self, digits: int = USUAL) -> str:
        """The prediction, marked if its run has not converged. Empty when none is asked for."""
        if self.prediction is None:
            return ""
        x, y = self.prediction
        text = self.in_notation(f"h({in_full(x)}) = {number(y, self._height_digits(y, digits))}")
        if not self.live.step or self.live.status is Status.CONVERGED:
            return text
        diverged, best = self.live.status is Status.DIVERGED, self.problem.bowl.minimum
        if not (best and (self.minima or self.best_line)):
            return f"{text} (diverged)" if diverged else f"{text} (not converged)"
        height = hypothesis(best, x)
        right = number(height, self._height_digits(height, digits))
        if diverged:
            return f"{text} (diverged; best line: {right})"
        return f"{text} (not converged; best line: {right})"

    def _height_digits(self, y: float, least: int = USUAL) -> int:
        """Enough to tell heights apart when they share their first digits, as 1013.2 and 1013.9 do."""
        return digits_to(first_place(self._y_span) - 2, y, least) if self._y_span else least

    @cached_property
    def typical_error(self) -> float:
        """The root of the mean squared error."""
        return math.sqrt(2 * self.live.cost) if self.bowl else 0.0

    @cached_property
    def _y_span(self) -> float:
        """The range of y, or the typical error of a line that is further off than that."""
        if not self.bowl:
            return 0.0
        _, _, bottom, top = self.scene.points.extent
        return max(top - bottom, self.typical_error) if top > bottom else max(abs(top), self.typical_error)

    @property
    def r_squared(self) -> float | None:
        """1 − mean squared error/var(y). It compares the line with h(x) = ȳ, even while θ0 is locked."""
        variance = self.scene.points.moments.variance_y
        return unless_noise(1 - 2 * self.live.cost / variance, 1.0) if variance > 1e-60 else None

    def in_notation(self, text: str) -> str:
        """The app's own words, in the chosen notation."""
        return notation.translate(text, self.scene.notation)

    def in_scaled_notation(self, text: str) -> str:
        """Like `in_notation`, for text whose θ is the surface's: primed while scaling is on."""
        return self.in_notation(notation.primed(text) if self.problem.scaled else text)

    @cached_property
    def theta_text(self) -> str:
        return self.in_scaled_notation(
            notation.theta_text(self.theta, self.problem.through_origin, self.theta_digits)
        )

    @property
    def theta_digits(self) -> tuple[int, int]:
        return (USUAL, USUAL) if self.problem.scaled else self.line_digits

    @property
    def scaling_text(self) -> str:
        shift, spread = self.problem.scaling
        shift = unless_noise(shift, spread)
        top = f"(x{added(-shift, digits_to(last_place(spread), shift))})" if shift else "x"
        return f"Scaled: x′ = {top}/{number(spread)}"

    @cached_property
    def equation(self) -> str:
        return notation.equation(
            self.line, self.scene.notation, self.problem.through_origin, self.line_digits
        )

    @cached_property
    def line_digits(self) -> tuple[int, int]:
        """The digits of the line's θ0 and θ1, chosen from sizes alone so that they do not flicker."""
        needs = []  # an x, and the place to which h must be right there
        if self._y_span:
            x = max(map(abs, self.scene.points.extent[:2]))
            # Four digits stay while they draw the same line, to about a pixel.
            if self._digits_within(x, self._y_span / 500) != (USUAL, USUAL):
                needs.append((x, last_place(self._y_span)))
        if self.prediction and self.prediction[1]:
            x, y = self.prediction
            needs.append((abs(x), last_place(y, self._height_digits(y))))
        found = [(USUAL, USUAL), *(self._digits_within(x, 10.0**place) for x, place in needs)]
        return max(each[0] for each in found), max(each[1] for each in found)

    def equation_of(self, line: Theta) -> str:
        """Another line on the same data, with the digits that it would have as the current line."""
        scene = self.scene
        if max(map(abs, line)) > LARGEST_THETA:  # no frame can start there
            return notation.equation(line, scene.notation, scene.through_origin, (MOST_DIGITS, MOST_DIGITS))
        return Frame(replace(scene, run=Run(line), step=0, kept=())).equation

    def _digits_within(self, x: float, tolerance: float) -> tuple[int, int]:
        """The digits of θ0 and θ1 with which rounding moves h(x) by no more than `tolerance`."""
        theta0, theta1 = self.line
        return (
            digits_to(first_place(tolerance), theta0) if theta0 else USUAL,
            digits_to(first_place(tolerance / max(x, 1e-100)), theta1) if theta1 else USUAL,
        )

    def name_of(self, progress: RunState) -> str:
        """What tells this run from the others on screen."""
        trace = progress.trace
        name = notation.pair(trace.start, 2) if self.names_starts else f"α = {number(trace.alpha, 3)}"
        by_update = {each.trace.run.update for each in self.runs if each.trace.run.method is trace.run.method}
        label = trace.run.update if len(by_update) > 1 else trace.run.label
        return f"{label}, {name}" if self.names_methods else name

    @cached_property
    def legends(self) -> list[str]:
        """Each run's name, and where it has got to. Empty with no kept run."""
        return [
            f"{self.name_of(each)}: {counted(each.step, 'step')}, "
            + ("diverged" if each.status is Status.DIVERGED else f"J = {number(each.cost)}")
            for each in (self.runs if self.kept else ())
        ]

    @cached_property
    def names_starts(self) -> bool:
        """Whether runs are told apart by their starts. They then share one α, which is in its own field."""
        runs = [each.trace.run for each in self.runs]
        return len({run.alpha for run in runs}) == 1 and len({run.start for run in runs}) > 1

    @cached_property
    def names_methods(self) -> bool:
        return len({each.trace.run.label for each in self.runs}) > 1

    def _without_noise(self, gradient: tuple[float, float]) -> tuple[float, float]:
        if not self.bowl:
            return gradient if max(map(abs, gradient)) > 1e-12 else (0.0, 0.0)
        noise = 4 * self.bowl.noise
        noises = noise, noise * self.bowl.data.mean_square_x**0.5
        derivative0, derivative1 = (
            d if abs(d) > least else 0.0 for d, least in zip(gradient, noises, strict=True)
        )
        return derivative0, derivative1


_recent: tuple[Frame, ...] = ()


def frame_of(scene: Scene) -> Frame:
    """Shared, so that an edit, the refit after it and the panels work nothing out twice."""
    global _recent
    found = next((frame for frame in _recent if frame.scene is scene), None)
    if found is None:
        found = Frame(scene)
        _recent = (found, *_recent[:2])
    return found
