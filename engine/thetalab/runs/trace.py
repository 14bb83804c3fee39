"""One descent from start to finish, worked out as far as it is asked for."""

import math
from enum import StrEnum
from functools import lru_cache
from typing import Any

import numpy as np

from thetalab.base.arrays import Floats, Real
from thetalab.base.number_text import round_above
from thetalab.maths.descent import Memory
from thetalab.regression.bowl import Theta
from thetalab.regression.problem import Problem
from thetalab.runs import batches, learning_rate, stepping
from thetalab.runs.run import Run, Update

MOST_STEPS = 100_000
# Methods that must be stepped one by one, and may never settle, are offered this many at first.
FIRST_HORIZON = 1_000
# A diverging run has made its point when J has grown this many times.
BLOWN_UP = 1e4
# A change smaller than this share is only rounding.
_ROUNDING = 1e-12


class Status(StrEnum):
    """How a run stands at one step."""

    CONVERGED = "converged"  # θ is at a minimum
    DESCENDING = "descending"  # none of the others
    OSCILLATING = "oscillating"  # J has risen or the next step turns back, but it does not diverge yet
    DIVERGED = "diverged"  # J has risen, and goes on to grow without bound


class Trace:
    """θ at every step, on the problem's surface. Answers never depend on what was asked before."""

    def __init__(self, problem: Problem, run: Run, capacity: int = MOST_STEPS) -> None:
        self.problem, self.run, self.capacity = problem, run, capacity
        self.surface = problem.surface
        self.alpha = run.alpha or learning_rate.automatic_alpha(problem, run)
        self.limit = learning_rate.alpha_limit(problem, run)
        self.start = problem.on_surface(run.start)
        self.linear = stepping.is_linear(problem, run)

        state = (*self.start, *run.method.record.start)
        self._stretches = (stepping.by_matrix_powers if self.linear else stepping.by_steps)(
            problem, run, self.alpha, state
        )
        self._states = np.array(state, float)[:, None]  # a column for each step that is known
        self._known = 0
        self._overflowed = problem.blank
        self._costs = np.empty(0)
        self._ending: tuple[int, Status] | None = (0, Status.CONVERGED) if problem.blank else None
        self.first_cost = self.surface.cost(*self.start)
        bounded = run.method.record.bounded or (self.linear and not self.unstable)
        self._blown_up = np.inf if bounded else BLOWN_UP * max(self.first_cost, self.surface.y_scale**2)

    @property
    def noisy(self) -> bool:
        """Whether each step sees only some of the points."""
        m = len(self.problem.points)
        return self.run.method.record.samples and batches.size_of(m, self.run) < m

    @property
    def unstable(self) -> bool:
        """Whether α is known to diverge from most starts. This run's start may be one of the others."""
        if self.limit is None and self.run.update is Update.SEQUENTIAL and (bowl := self.surface.quadratic):
            return not bowl.locked and learning_rate.sequential_is_unstable(bowl, self.alpha)
        return self.above_limit

    @property
    def above_limit(self) -> bool:
        return self.limit is not None and self.alpha > self.limit * (1 + learning_rate.AT_LIMIT)

    @property
    def at_limit(self) -> bool:
        return self.limit is not None and abs(self.alpha / self.limit - 1) <= learning_rate.AT_LIMIT

    def reach(self, step: int) -> int:
        """`step`, or the last finite step if the run overflows before it."""
        while self._known < step and self._extend():
            pass
        return min(step, self._known)

    def theta(self, step: int) -> Theta:
        step = self.reach(step)
        return Theta(*self._states[:2, step].tolist())

    def memory(self, step: int) -> Memory:
        step = self.reach(step)
        return self.run.memory_from(self._states[2:, step].tolist())

    def path(self, step: int) -> Floats:
        """Two rows, θ0 and θ1, from the start up to `step`."""
        step = self.reach(step)
        return self._states[:2, : step + 1]

    def costs(self, step: int) -> Floats:
        """J from the start up to `step`."""
        path = self.path(step)
        # In pieces that fit the processor's cache, which is several times faster on a long run.
        pieces = [path[:, first : first + 8192] for first in range(len(self._costs), path.shape[1], 8192)]
        if pieces:
            self._costs = np.concatenate([self._costs, *(self.surface.cost(*piece) for piece in pieces)])
        return self._costs[: path.shape[1]]

    def end(self, step: int = 0) -> tuple[int, Status | None]:
        """Where playing on from `step` stops and why. With no reason, the run is only out of steps."""
        horizon = self.capacity
        if not self.linear:
            horizon = min(horizon, max(FIRST_HORIZON, int(round_above(max(step, 1)))))
        while self._ending is None and self._known < horizon and self._extend():
            pass
        return self._ending if self._ending and self._ending[0] <= horizon else (horizon, None)

    def stop_by(self, step: int) -> int:
        """`step`, or the run's end if that comes first. It works out no more of the run than that."""
        step = min(step, self.reach(step + 1))
        return min(step, self._ending[0]) if self._ending else step

    def status(self, step: int) -> Status:
        if not step and self.limit and not self.above_limit and not self.surface.has_converged(*self.start):
            return Status.DESCENDING  # while θ is dragged, no step need be taken to know it
        step = min(step, self.reach(step + 1))
        ended = self._ending[1] if self._ending and self._ending[0] <= step else None
        if ended is Status.DIVERGED or (ended and self.surface.has_converged(*self.theta(step))):
            return ended
        if not step:
            return Status.DESCENDING
        if self.cost_rose(step, since=step - 1) or self.cost_rose(step, since=0):
            return Status.DIVERGED if self.diverges(step) else Status.OSCILLATING
        return Status.OSCILLATING if not self.noisy and self.turns_back(step) else Status.DESCENDING

    def cost_rose(self, step: int, since: int) -> bool:
        """Whether J is higher at `step` than at the step `since`, by more than rounding."""
        now, before = self.surface.cost(*self.theta(step)), self.surface.cost(*self.theta(since))
        return now - before > _ROUNDING * before + (_ROUNDING * self.surface.y_scale) ** 2

    def turns_back(self, step: int) -> bool:
        """Whether the next step points back along the one that led to `step`."""
        last, following = self.move_to(step), self.move_to(step + 1)
        return last[0] * following[0] + last[1] * following[1] < 0

    def move_to(self, step: int) -> tuple[float, float]:
        """How far each parameter moved in the step that led to `step`."""
        before, after = self.theta(step - 1), self.theta(step)
        return after.theta0 - before.theta0, after.theta1 - before.theta1

    def diverges(self, step: int = 0) -> bool:
        """Whether playing on from `step` makes J grow without bound. The steps decide, not α alone."""
        if self._blown_up == np.inf:
            return False
        end, reason = self.end(step)
        if reason is Status.CONVERGED:
            # Rounding can throw an unstable run off the minimum again.
            return self.unstable and step > end and not self.surface.has_converged(*self.theta(step))
        if reason is None and self.linear:
            # Just above the limit the steps grow too slowly to blow up within a run.
            return self._longest_move(end) > (1 + 1e-9) * self._longest_move(end // 2)
        return reason is Status.DIVERGED

    def swings_for_ever(self) -> bool:
        """Whether α is at its limit and the run is still swinging to and fro at its last step."""
        return self.at_limit and self.end()[1] is None and self.turns_back(self.capacity)

    def forecast(self, exact_within: float = math.inf) -> float | None:
        """How many steps a batch run needs in all, even past what it can hold. None if that is unknown.

        A run that needs more than `exact_within` is only estimated, which spares working it out.
        """
        bowl = self.surface.quadratic
        if not self.run.method.record.plain_batch or bowl is None:
            return None
        has_formula = not (self.above_limit or self.at_limit or self.run.update is Update.SEQUENTIAL)
        estimate = learning_rate.forecast(bowl, self.start, self.alpha) if has_formula else 0.0
        if estimate > exact_within:
            return estimate
        end, reason = self.end()
        if reason is Status.CONVERGED:
            return end
        return max(estimate, end + 1) if has_formula else None

    def _longest_move(self, step: int) -> float:
        """The longest of the steps just before `step`. One alone could be at any phase of a swing."""
        return float(np.hypot(*np.diff(self.path(step)[:, -1000:])).max())

    def _extend(self) -> bool:
        """Work out more of the run and look for its ending. False if there is no more."""
        first = self._known
        if not self._add_stretch():
            return False
        # Where no formula says that it must diverge, a run that has blown up may yet recover.
        while not (self.linear or self._ending) and self._has_blown_up(*self._last) and self._add_stretch():
            pass
        self._ending = self._ending or self._find_ending(first)
        return True

    def _add_stretch(self) -> bool:
        room = self.capacity + 1 - self._known
        if self._overflowed or not room:
            return False
        stretch = next(self._stretches)[:, :room]
        if not np.abs(stretch[:2]).max() <= stepping.OVERFLOW:
            self._overflowed = True
            stretch = stretch[:, : (np.abs(stretch[:2]) <= stepping.OVERFLOW).all(axis=0).argmin()]
        self._states = np.concatenate([self._states, stretch], axis=1)
        self._known += stretch.shape[1]
        return True

    @property
    def _last(self) -> list[float]:
        last: list[float] = self._states[:2, self._known].tolist()
        return last

    def _find_ending(self, first: int) -> tuple[int, Status] | None:
        """Search the steps from `first` on, but only when the last of them shows that the ending is there.

        The ending is the step from which the run stays so: momentum can coast through the minimum,
        and a noisy run can blow up and come back.
        """
        theta0, theta1 = self._states[:2, first : self._known + 1]
        if self._overflowed or self._has_blown_up(*self._last):
            reason, ended = Status.DIVERGED, self._has_blown_up(theta0, theta1)
        elif self.surface.has_converged(*self._last):
            reason, ended = Status.CONVERGED, self.surface.has_converged(theta0, theta1)
        else:
            return None
        going = np.flatnonzero(~ended)
        return min(first + (int(going[-1]) + 1 if len(going) else 0), self._known), reason

    def _has_blown_up(self, theta0: Real, theta1: Real) -> Any:
        return self.surface.cost(theta0, theta1) > self._blown_up


@lru_cache(maxsize=16)
def trace_of(problem: Problem, run: Run) -> Trace:
    """The shared trace of a run, so that stepping and scrubbing compute nothing twice."""
    return Trace(problem, run)
