"""How the run is going and why, in words, with a remedy where there is one."""

from collections.abc import Callable
from typing import NamedTuple

from thetalab import edits, rates
from thetalab.cost import Bowl
from thetalab.frame import Frame
from thetalab.numbers import counted, digits_to_tell_apart, number, roughly
from thetalab.run import Method
from thetalab.scene import Control, Option, Scene
from thetalab.trace import Status

# A run longer than this is worth explaining.
_SLOW = 5_000
# A run that cannot even get this near is told by how long that would take.
_NEAR = 1e-3


class Remedy(NamedTuple):
    label: str
    apply: Callable[[Scene], Scene]


class Verdict(NamedTuple):
    headline: str = ""
    reason: str = ""
    remedy: Remedy | None = None
    status: Status | None = None  # None before the first step
    second_remedy: Remedy | None = None

    @property
    def text(self) -> str:
        return f"{self.headline} {self.reason}".strip()


def verdict(frame: Frame) -> Verdict:
    if frame.problem.blank:
        return Verdict("No points yet.", "Click in the data plot to add one.")
    if frame.live.step:
        found = _EXPLAINERS[frame.live.status](frame)._replace(status=frame.live.status)
        if frame.live.step == frame.trace.capacity and frame.live.status is not Status.CONVERGED:
            found = _out_of_steps(frame, found)
        if len(frame.runs) > 1:
            found = _naming_the_run(frame, found)
    elif Control.STEPS in frame.scene.controls:
        found = _before_the_run(frame)
    else:
        found = Verdict(reason=_about_the_data(frame))
    return found._replace(headline=frame.say(found.headline), reason=frame.say(found.reason))


def _naming_the_run(frame: Frame, found: Verdict) -> Verdict:
    name = frame.name_of(frame.live)
    which = f" from {name}" if frame.names_starts and not frame.names_methods else f" ({name})"
    return found._replace(headline=f"{found.headline.removesuffix('.')}{which}.")


def _before_the_run(frame: Frame) -> Verdict:
    trace, remark = frame.trace, _about_the_data(frame)
    if frame.scene.hilly:
        return Verdict(
            "Not linear regression.", "This made-up cost has three valleys. Click to pick a start."
        )
    if frame.scene.has(Option.MINIMUM) and frame.live.status is Status.CONVERGED:
        return Verdict("At the minimum.", remark or "The gradient is 0, so a step changes nothing.")
    if frame.limit and trace.above_limit:
        return Verdict("This will diverge.", _above_limit(frame), _safe_alpha(frame))
    if frame.limit and trace.at_limit:
        return Verdict("This will oscillate for ever.", _at_limit(frame), _safe_alpha(frame))
    steps = _forecast(frame)
    if steps is None:
        return Verdict("Ready.", remark or f"Play runs {trace.run.label} descent from here.")
    cause, remedy = _why_slow(frame, steps)
    return Verdict("Ready.", f"It needs {_remaining(frame, steps)}. {remark or cause}".strip(), remedy)


def _converged(frame: Frame) -> Verdict:
    headline = f"Converged after {counted(frame.trace.end(frame.live.step)[0], 'step')}."
    if frame.scene.hilly:
        deepest = frame.theta == frame.problem.minima[0]
        where = (
            "This is the deepest valley."
            if deepest
            else "This is only a local minimum: another valley is deeper."
        )
        return Verdict(headline, where if frame.scene.has(Option.MINIMUM) else "")
    reason = (
        "This is the minimum. Left running, Adam can shake loose from it again."
        if frame.trace.run.method is Method.ADAM
        else "This is the minimum: the gradient is 0, so θ stays put."
    )
    return Verdict(headline, _about_the_data(frame) or reason)


def _descending(frame: Frame) -> Verdict:
    if frame.trace.run.method.samples and frame.bowl:
        if frame.live.cost > 4 * max(frame.trace.first_cost, frame.bowl.y_scale**2):
            return Verdict(
                "J is rising.", "α is too large: single steps overshoot by far.", _safe_alpha(frame)
            )
        if frame.live.cost > frame.trace.first_cost:
            is_large = frame.trace.alpha > rates.automatic_alpha(frame.problem, frame.trace.run)
            return Verdict(
                "J is above where it began.",
                "Each step sees only some points, and the larger α is, the further θ wanders.",
                _safe_alpha(frame) if is_large else None,
            )
        return Verdict(
            "Descending, with noise.", "Each step sees only some points, so θ wanders and may never settle."
        )
    steps = _forecast(frame)
    if steps is None:
        return Verdict("Descending.", _about_the_data(frame))
    cause, remedy = _why_slow(frame, steps)
    return Verdict(
        "Descending.", f"Not converged: it needs {_remaining(frame, steps)}. {cause}".strip(), remedy
    )


def _oscillating(frame: Frame) -> Verdict:
    trace = frame.trace
    if not frame.scene.has(Option.LIMIT):
        return Verdict("Oscillating.", "Each step overshoots, and the next turns back.")
    if trace.at_limit:
        return Verdict("Oscillating for ever.", _at_limit(frame), _safe_alpha(frame))
    if trace.run.method in (Method.MOMENTUM, Method.ADAM) and frame.live.step > 1:
        return Verdict("Oscillating.", "What it remembers of earlier steps carried it past the valley floor.")
    if trace.limit is None or trace.run.method is not Method.BATCH:
        return Verdict("Oscillating.", "α is so large that steps jump across the valley.", _safe_alpha(frame))
    alpha, limit = _alpha_and_limit(frame)
    reason = f"Steps overshoot, but less each time: α = {alpha} is under this data’s limit of {limit}."
    return Verdict("Oscillating.", reason, _safe_alpha(frame))


def _diverged(frame: Frame) -> Verdict:
    headline = "Diverged." if frame.live.step >= frame.trace.end(frame.live.step)[0] else "Diverging."
    reason = (
        _above_limit(frame) if frame.limit else "α is too large: each step overshoots by more than the last."
    )
    return Verdict(headline, reason, _safe_alpha(frame) if frame.scene.has(Option.LIMIT) else None)


def _out_of_steps(frame: Frame, found: Verdict) -> Verdict:
    headline = f"Stopped at {counted(frame.trace.capacity, 'step')}, a run’s limit."
    steps = _forecast(frame)
    left = f"Not converged: it needs {_remaining(frame, steps)}." if steps else "It has not converged."
    return Verdict(headline, left, Remedy("Continue", edits.continue_from_here), found.status, found.remedy)


def _about_the_data(frame: Frame) -> str:
    bowl, data = frame.bowl, frame.scene.points.moments
    if bowl is None:
        return ""
    if bowl.minimum is None:
        if bowl.locked:
            return "Every x is 0, so θ₁ makes no difference."
        cause = "One point fits any line through it" if data.m == 1 else "All x are equal"
        return f"{cause}, so there is no single best line."
    if frame.live.cost == 0:
        return "A perfect fit: the line passes through every point."
    if data.variance_y == 0 and data.m > 1 and not bowl.locked and frame.minima:
        return "All y are equal, so the best line is flat."
    return ""


def _why_slow(frame: Frame, steps: float) -> tuple[str, Remedy | None]:
    bowl = frame.bowl
    if bowl is None or steps <= _SLOW:
        return "", None
    automatic = rates.automatic_alpha(frame.problem, frame.trace.run)
    with_automatic = rates.forecast(bowl, frame.trace.start, automatic)
    near_limit = frame.trace.alpha > automatic
    if with_automatic < steps / 2 and (with_automatic <= _SLOW or near_limit):
        return (
            f"α is {'very near its limit' if near_limit else 'far smaller than it could be'}.",
            _safe_alpha(frame),
        )
    if not _is_narrow(bowl):
        return "", None
    gentle, steep = bowl.curvatures
    cause = f"The valley is {roughly((steep / gentle) ** 0.5)} times as long as it is wide."
    return cause, Remedy("Scale x", edits.toggle_scaling)


def _is_narrow(bowl: Bowl) -> bool:
    gentle, steep = bowl.curvatures
    return 0 < gentle < steep / 25


def _forecast(frame: Frame) -> float | None:
    """The number of steps left says how far off the minimum is, so hiding either hides it."""
    return (
        frame.trace.forecast(exact_within=2 * frame.live.step + 200)
        if {Option.LIMIT, Option.MINIMUM} <= frame.scene.options
        else None
    )


def steps_to_get_near(frame: Frame) -> float:
    return rates.forecast(frame.bowl, frame.trace.start, frame.trace.alpha, _NEAR) if frame.bowl else 0.0


def _remaining(frame: Frame, steps: float) -> str:
    goal = "to converge" if not frame.live.step else ""
    if steps > frame.trace.capacity and (near := steps_to_get_near(frame)) > frame.trace.capacity:
        steps, goal = near, f"to get within {_NEAR:.1%}"
    left, noun = steps - frame.live.step, "more step" if frame.live.step else "step"
    count = counted(max(round(left), 1), noun) if left < 100 else f"about {roughly(left)} {noun}s"
    return f"{count} {goal}".strip()


def _alpha_and_limit(frame: Frame) -> tuple[str, str]:
    alpha, limit = frame.trace.alpha, frame.trace.limit or 0.0
    digits = digits_to_tell_apart(alpha, limit)
    return number(alpha, digits), number(limit, digits)


def _above_limit(frame: Frame) -> str:
    return "α = {} is above this data’s limit of {}.".format(*_alpha_and_limit(frame))


def _at_limit(frame: Frame) -> str:
    return f"α = {number(frame.trace.alpha)} is exactly this data’s limit: no step gets any closer."


def _safe_alpha(frame: Frame) -> Remedy | None:
    alpha = rates.automatic_alpha(frame.problem, frame.trace.run)
    if alpha == frame.trace.alpha:
        return None
    return Remedy(f"Use α = {number(alpha)}", lambda scene: edits.change_run(scene, alpha=None))


_EXPLAINERS = {
    Status.CONVERGED: _converged,
    Status.DESCENDING: _descending,
    Status.OSCILLATING: _oscillating,
    Status.DIVERGED: _diverged,
}
