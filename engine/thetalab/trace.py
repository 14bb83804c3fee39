"""One descent from start to finish, worked out as far as it is asked for."""

import math
from enum import StrEnum
from functools import lru_cache
from typing import Any

import numpy as np

from thetalab import rates, walk
from thetalab.arrays import Floats, Real
from thetalab.cost import Bowl, Theta
from thetalab.descent import Memory
from thetalab.numbers import round_above
from thetalab.problem import Problem
from thetalab.run import Method, Run, Update

MOST_STEPS = 100_000
# Methods that must be stepped one by one, and may never settle, are offered this many at first.
FIRST_HORIZON = 1_000
# A diverging run has made its point when J has grown this many times.
BLOWN_UP = 1e4


class Status(StrEnum):
    CONVERGED = "converged"
    DESCENDING = "descending"
    OSCILLATING = "oscillating"
    DIVERGED = "diverged"


class Trace:
    """θ at every step, on the problem's surface. Answers never depend on what was asked before."""

    def __init__(self, problem: Problem, run: Run, capacity: int = MOST_STEPS) -> None:
        self.problem, self.run, self.capacity = problem, run, capacity
        self.surface = problem.surface
        self.alpha = run.alpha or rates.automatic_alpha(problem, run)
        self.limit = rates.alpha_limit(problem, run)
        self.start = problem.on_surface(run.start)
        self.linear = walk.is_linear(problem, run)

        state = (*self.start, *run.rule[1])
        self._stretches = (walk.by_leaps if self.linear else walk.by_steps)(problem, run, self.alpha, state)
        self._states = np.empty((len(state), capacity + 2))
        self._states[:, 0] = state
        self._known = 0
        self._overflowed = problem.blank
        self._costs = np.empty(0)
        self._ending: tuple[int, Status] | None = (0, Status.CONVERGED) if problem.blank else None
        stable = run.method is Method.ADAM or (self.limit is not None and not self.above_limit)
        self.first_cost = self.surface.cost(*self.start)
        worst_start = max(self.first_cost, self.surface.y_scale**2)
        self._blown_up = np.inf if stable else BLOWN_UP * worst_start

    @property
    def above_limit(self) -> bool:
        return self.limit is not None and self.alpha > self.limit * (1 + rates.AT_LIMIT)

    @property
    def at_limit(self) -> bool:
        return self.limit is not None and abs(self.alpha / self.limit - 1) <= rates.AT_LIMIT

    def reach(self, step: int) -> int:
        """`step`, or the last finite step if the run overflows before it."""
        while self._known < step and self._extend():
            pass
        return min(step, self._known)

    def theta(self, step: int) -> Theta:
        return Theta(*self._states[:2, self.reach(step)].tolist())

    def memory(self, step: int) -> Memory:
        return tuple(self._states[2:, self.reach(step)].tolist())

    def path(self, step: int) -> Floats:
        """Two rows, θ0 and θ1, from the start up to `step`."""
        return self._states[:2, : self.reach(step) + 1]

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
        if not step and self.limit and not self.above_limit and not self.surface.settled(*self.start):
            return Status.DESCENDING  # while θ is dragged, no step need be taken to know it
        step = min(step, self.reach(step + 1))
        ended = self._ending[1] if self._ending and self._ending[0] <= step else None
        if ended is Status.DIVERGED or (ended and self.surface.settled(*self.theta(step))):
            return ended
        if step > 0 and self.above_limit and (ended or self.end()[1] is not Status.CONVERGED):
            return Status.DIVERGED
        if step > 0 and not self.run.method.samples:
            before, here, after = self.theta(step - 1), self.theta(step), self.theta(step + 1)
            if sum((b - a) * (c - b) for a, b, c in zip(before, here, after, strict=True)) < 0:
                return Status.OSCILLATING
        return Status.DESCENDING

    def forecast(self, exact_within: float = math.inf) -> float | None:
        """How many steps a batch run needs in all, even past what it can hold. None if that is unknown.

        A run that needs more than `exact_within` is only estimated, which spares working it out.
        """
        if self.run.method is not Method.BATCH or not isinstance(self.surface, Bowl):
            return None
        has_formula = not (self.above_limit or self.at_limit or self.run.update is Update.SEQUENTIAL)
        estimate = rates.forecast(self.surface, self.start, self.alpha) if has_formula else 0.0
        if estimate > exact_within:
            return estimate
        end, reason = self.end()
        if reason is Status.CONVERGED:
            return end
        return max(estimate, end + 1) if has_formula else None

    def _extend(self) -> bool:
        room = self._states.shape[1] - 1 - self._known
        if self._overflowed or not room:
            return False
        stretch = next(self._stretches)[:, :room]
        if not np.abs(stretch[:2]).max() <= walk.OVERFLOW:
            self._overflowed = True
            stretch = stretch[:, : (np.abs(stretch[:2]) <= walk.OVERFLOW).all(axis=0).argmin()]
        first = self._known
        self._known += stretch.shape[1]
        self._states[:, first + 1 : self._known + 1] = stretch
        self._ending = self._ending or self._find_ending(first)
        return True

    def _find_ending(self, first: int) -> tuple[int, Status] | None:
        """Search a stretch only when its last step shows that the ending is in it."""
        theta0, theta1 = self._states[:2, first : self._known + 1]
        last = float(theta0[-1]), float(theta1[-1])
        if self._overflowed or self._has_blown_up(*last):
            blown_up = self._has_blown_up(theta0, theta1)
            return first + int(blown_up.argmax()) if blown_up.any() else self._known, Status.DIVERGED
        if self.surface.settled(*last):
            # The step from which it stays, since momentum can coast through the minimum.
            away = np.flatnonzero(~self.surface.settled(theta0, theta1))
            return first + (int(away[-1]) + 1 if len(away) else 0), Status.CONVERGED
        return None

    def _has_blown_up(self, theta0: Real, theta1: Real) -> Any:
        return self.surface.cost(theta0, theta1) > self._blown_up


@lru_cache(maxsize=16)
def trace_of(problem: Problem, run: Run) -> Trace:
    """The shared trace of a run, so that stepping and scrubbing compute nothing twice."""
    return Trace(problem, run)
