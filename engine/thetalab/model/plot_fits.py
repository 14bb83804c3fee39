"""For each plot, the view that suits a Frame, and its subjects: the points that it must keep in view."""

import math
from collections.abc import Callable
from dataclasses import replace

from thetalab.geometry import contours, pace
from thetalab.geometry.view import View
from thetalab.model.frame import Frame, frame_of
from thetalab.model.scene import Option, Scene
from thetalab.regression.bowl import Theta, hypothesis
from thetalab.regression.hills import HALF_WIDTH
from thetalab.regression.measures import Measure
from thetalab.runs.trace import Status

_BLANK = View(-0.5, 10.0, -0.5, 10.0)


def step_place(scene: Scene, step: int) -> float:
    return float(pace.along_axis(float(step), scene.views.spread_steps))


def _starts(frame: Frame) -> list[Theta]:
    tried = [frame.problem.on_surface(each.line) for each in frame.scene.tries]
    return [*(each.trace.start for each in frame.runs), *tried]


def data_subjects(frame: Frame) -> list[tuple[float, float]]:
    wanted = [frame.prediction] if frame.prediction else []
    if wanted and frame.scene.step:  # a run's own prediction may be anywhere, so go by where it should end
        x = wanted[0][0]
        wanted = [(x, hypothesis(frame.problem.bowl.bottom, x))]
    if frame.scene.points:
        left, right, bottom, top = frame.scene.points.extent
        wanted += [(left, bottom), (right, top)]
    return wanted


def fit_data(frame: Frame) -> View:
    wanted = data_subjects(frame)
    if not frame.scene.points:
        return _BLANK
    xs, ys = zip(*wanted, strict=True)
    origin = frame.scene.through_origin
    return View.spanning(*_padded(min(xs), max(xs), origin), *_padded(min(ys), max(ys), origin))


def _padded(low: float, high: float, needs_zero: bool) -> tuple[float, float]:
    """Room round the values, reaching to 0 unless that would squash them."""
    if high - low < 1e-30:
        room = abs(low) / 2 if abs(low) > 1e-30 else 1.0
        low, high = low - room, high + room
    if needs_zero or min(abs(low), abs(high)) <= high - low:
        low, high = min(low, 0.0), max(high, 0.0)
    return low - 0.09 * (high - low), high + 0.15 * (high - low)


def _reach(frame: Frame) -> float:
    """The radius of the ring that holds every start."""
    assert frame.bowl
    return max(frame.bowl.y_scale, *(contours.radius(frame.bowl, *start) for start in _starts(frame)))


def contour_subjects(frame: Frame) -> list[tuple[float, float]]:
    if frame.problem.blank:
        return [frame.trace.start]
    return [frame.problem.surface.nearest_minimum(frame.trace.start), *_starts(frame)]


def fit_contour(frame: Frame) -> View:
    bowl = frame.bowl
    if bowl is None:
        half = max(HALF_WIDTH, *(1.1 * abs(value) for start in _starts(frame) for value in start))
        return View.spanning(-half, half, -half, half)
    reach = 1.08 * _reach(frame) / contours.CLOSED_SHARE
    half0, half1 = (reach * size for size in contours.half_sizes(bowl))
    theta0, theta1 = bowl.bottom if bowl.data.variance_x else bowl.nearest_minimum(frame.trace.start)
    for start in _starts(frame):  # along a trough, starts can be far apart on one level
        half0, half1 = max(half0, 1.3 * abs(start[0] - theta0)), max(half1, 1.3 * abs(start[1] - theta1))
    # Off centre, or the middle of the panel would give a hidden minimum away.
    return View.spanning(
        theta0 - 0.87 * half0, theta0 + 1.13 * half0, theta1 - 1.12 * half1, theta1 + 0.88 * half1
    )


def curve_subjects(frame: Frame) -> list[tuple[float, float]]:
    if frame.problem.blank or frame.live.status is Status.DIVERGED:
        return []
    cut = frame.cost_curve
    places = [] if cut.lowest is None else [cut.lowest]
    places += [frame.theta[cut.varied]] if frame.live.status is not Status.OSCILLATING else []
    return [(t, cut.at(t)) for t in places]


def fit_curve(frame: Frame) -> View:
    if frame.problem.blank:
        return _BLANK
    if frame.live.status is Status.DIVERGED:
        frame = frame_of(replace(frame.scene, step=0))
    cut, bowl = frame.cost_curve, frame.bowl
    here = frame.theta[cut.varied]
    if bowl is None:
        half = max(HALF_WIDTH, 1.1 * abs(here))
        return View.spanning(-half, half, -0.2, max(5.0, 1.2 * frame.score))
    middle = next(
        t for t in (cut.lowest, replace(cut, measure=Measure.SQUARED).lowest, here) if t is not None
    )
    steepness = math.sqrt(bowl.data.mean_square_x) if cut.varied and not bowl.flat_in_theta1 else 1.0
    tried = [start[cut.varied] for start in _starts(frame) if start[1 - cut.varied] == cut.held]
    from_zero = min(math.sqrt(2 * bowl.cost(0.0, 0.0)), 4 * bowl.y_scale)
    distance = max(max(from_zero, bowl.y_scale) / steepness, *(abs(t - middle) for t in [here, *tried]))
    low, high = middle - 2.2 * distance, middle + 1.75 * distance
    if not bowl.locked:
        # Where it can, it covers what the contours do, so that no click there and no run leaves it behind.
        whole = fit_contour(frame)
        first, last = (whole.bottom, whole.top) if cut.varied else (whole.left, whole.right)
        if last - first < 3.2 * (high - low):
            low, high = (
                min(first, here - distance / 2, middle - distance),
                max(last, here + distance / 2, middle + distance),
            )
            distance = max(min(distance, (high - low) / 4), (high - low) / 5, abs(here - middle) / 1.5)
    scores = [cut.at(t) for t in (middle - 1.7 * distance, middle, middle + 1.7 * distance)]
    bottom, top = min(0.0, *scores), max(0.0, 1.3 * scores[1], *scores)
    height = top - bottom or 1.0
    return View.spanning(low, high, bottom - 0.12 * height, bottom + 1.05 * height)


def fit_history(frame: Frame, steps: int | None = None) -> View:
    if frame.problem.blank:
        return _BLANK
    scene, steps = frame.scene, steps or frame.span
    right = step_place(scene, max(steps, 4))
    first = max(each.trace.first_cost for each in frame.runs)
    first = first if first > 1e-12 * frame.problem.surface.y_scale**2 else frame.problem.surface.y_scale**2
    if scene.has(Option.LIMIT):
        ends = [(each.trace, min(each.trace.end(scene.step)[0], steps)) for each in frame.runs]
        last = [trace.surface.cost(*trace.theta(end)) for trace, end in ends]
        highest = max(first, *last, *(float(trace.costs(min(end, 128)).max()) for trace, end in ends))
    else:
        last, highest = [first / 1e4], 2 * first  # the same whatever the run will do
    if scene.has(Option.LOG_COST):
        bottom = math.floor(math.log10(max(min(first, *last), first * 1e-14)))
        top = max(math.log10(highest), bottom + 1)
    else:
        # Beside a run that settles, a run that blows up must not flatten the picture.
        early = float(frame.trace.costs(6).max())
        bottom, top = 0, min(highest, 2.5 * first if min(last) <= first else max(12 * first, early))
    return View.spanning(
        -0.025 * right, 1.04 * right, bottom - 0.08 * (top - bottom), top + 0.12 * (top - bottom)
    )


def misfits_surface(
    fit: Callable[[Frame], View], view: View, old: Frame, new: Frame, most_stretch: float = math.inf
) -> bool:
    """Whether a view of J has come so far from a fresh fit that changing it is worth the jolt."""
    if old.problem != new.problem:
        fresh = fit(new)
        small, large = sorted((view.width / fresh.width, view.height / fresh.height))
        alike = small > 0.6 and large < min(3, most_stretch * small)
        if not (alike and view.holds(*fresh.centre, margin=0.3)):
            return True
    if old.scene.run.start == new.scene.run.start:
        return False
    # It may have been made for a distant start that has gone. The view for θ = 0 is never too large.
    at_zero = Frame(replace(new.scene, run=replace(new.scene.run, start=Theta(0.0, 0.0)), step=0))
    return all(
        view.width > 5 * each.width or view.height > 25 * each.height for each in map(fit, (new, at_zero))
    )
