"""How the run is going and why, in words. Every claim is read from the run's own steps."""

from typing import NamedTuple

from thetalab.base.number_text import counted, digits_to_tell_apart, number, roughly
from thetalab.explain import remedies
from thetalab.explain.remedies import Advice, Remedy
from thetalab.explain.sentences import Headline, Label, Reason
from thetalab.methods.record import Sample
from thetalab.model.frame import Frame
from thetalab.model.scene import Control, Option
from thetalab.regression.bowl import hypothesis
from thetalab.runs import learning_rate
from thetalab.runs.run import Update
from thetalab.runs.trace import Status

# A run too long to hold is told by how long it takes to get this near to the minimum.
_NEAR = 1e-3
# Two lines look alike when they are nowhere further apart than this share of y's range: about 3 pixels.
_UNSEEN = 0.01


class Verdict(NamedTuple):
    """What is said about a run, and the remedies on offer."""

    headline: str = ""
    reason: str = ""
    remedy: Remedy | None = None
    second_remedy: Remedy | None = None
    status: Status | None = None  # None before the first step

    @property
    def text(self) -> str:
        return _joined(self.headline, self.reason)


def verdict(frame: Frame, dragging: bool = False) -> Verdict:
    """While `dragging` reshapes the run, it leaves out what would take whole trial runs on every frame."""
    if frame.problem.blank:
        found = Verdict(Headline.NO_POINTS, Reason.ADD_A_POINT)
    elif frame.live.step:
        found = _during_the_run(frame, dragging)._replace(status=frame.live.status)
    elif Control.STEPS in frame.scene.controls:
        found = _before_the_run(frame, dragging)
    else:
        found = Verdict(reason=_about_the_data(frame))
    return found._replace(
        headline=frame.in_notation(str(found.headline)), reason=frame.in_notation(str(found.reason))
    )


def caveat(frame: Frame) -> str:
    """What to say beside the line of a run that has stepped and not converged. Otherwise empty."""
    if not (frame.bowl and frame.live.step) or frame.live.status is Status.CONVERGED:
        return ""
    best = frame.problem.bowl.minimum
    if best is None or not frame.scene.has(Option.MINIMUM):
        return Reason.NOT_CONVERGED.value
    equation = frame.equation_of(best)
    return (
        Reason.SAME_DIGITS.value if equation == frame.equation else Reason.BEST_LINE.format(equation=equation)
    )


def steps_to_get_near(frame: Frame) -> float:
    return (
        learning_rate.forecast(frame.bowl, frame.trace.start, frame.trace.alpha, _NEAR) if frame.bowl else 0.0
    )


def _before_the_run(frame: Frame, dragging: bool) -> Verdict:
    trace, remark = frame.trace, _about_the_data(frame)
    if frame.scene.hilly:
        return Verdict(Headline.HILLS, Reason.THREE_VALLEYS)
    if frame.scene.has(Option.MINIMUM) and frame.live.status is Status.CONVERGED:
        return Verdict(Headline.AT_MINIMUM, remark or _at_the_minimum(frame))
    if frame.scene.has(Option.LIMIT) and (trace.linear or not dragging) and trace.diverges():
        return _diverging(frame, Headline.WILL_DIVERGE)
    if frame.scene.has(Option.LIMIT) and trace.swings_for_ever():
        return _swinging(frame, Headline.WILL_OSCILLATE)
    play = Reason.PLAY.format(method=trace.run.label)
    if dragging and not trace.run.method.record.plain_batch:
        return Verdict(Headline.READY, remark or play)
    cause, remedy = _advice(frame)
    reason = _joined(_steps_left(frame), cause or _luck(frame) or remark)
    return Verdict(Headline.READY, reason or play, remedy)


def _during_the_run(frame: Frame, dragging: bool) -> Verdict:
    trace, step, status = frame.trace, frame.live.step, frame.live.status
    if status is Status.CONVERGED:
        return _converged(frame)
    if status is Status.DIVERGED:
        end, reason = trace.end(step)
        over = reason is Status.DIVERGED and step >= end
        found = _diverging(frame, Headline.DIVERGED if over else Headline.DIVERGING)
    elif frame.scene.has(Option.LIMIT) and trace.diverges(step):
        found = _diverging(frame, Headline.WILL_DIVERGE)
    elif frame.scene.has(Option.LIMIT) and trace.swings_for_ever():
        found = _swinging(frame, Headline.FOR_EVER)
    elif step == trace.capacity:
        found = _out_of_steps(frame)
    else:
        found = _on_its_way(frame, dragging)
    return found._replace(headline=_naming_the_run(frame, found.headline))


def _converged(frame: Frame) -> Verdict:
    steps = counted(frame.trace.end(frame.live.step)[0], "step")
    if frame.names_starts and not frame.names_methods:
        headline = Headline.CONVERGED_FROM.format(steps=steps, start=frame.name_of(frame.live))
    else:
        headline = _naming_the_run(frame, Headline.CONVERGED.format(steps=steps))
    if not frame.scene.hilly:
        return Verdict(headline, _luck(frame) or _about_the_data(frame) or _at_the_minimum(frame))
    if not frame.minima:
        return Verdict(headline)
    return Verdict(headline, Reason.DEEPEST if frame.theta == frame.minima[0] else Reason.LOCAL)


def _diverging(frame: Frame, headline: str) -> Verdict:
    if not frame.scene.has(Option.LIMIT):
        return Verdict(headline, Reason.STEPS_GROW)
    reason = _with_alpha_and_limit(frame, Reason.ABOVE_LIMIT) if frame.limit else Reason.STEPS_GROW
    return Verdict(headline, reason, remedies.safe_alpha(frame))


def _swinging(frame: Frame, headline: str) -> Verdict:
    reason = Reason.AT_LIMIT.format(alpha=number(frame.trace.alpha))
    return Verdict(headline, reason, remedies.safe_alpha(frame))


def _out_of_steps(frame: Frame) -> Verdict:
    headline = Headline.STOPPED.format(steps=counted(frame.trace.capacity, "step"))
    offers = filter(None, (remedies.carry_on(frame), _advice(frame).remedy))
    reason = _steps_left(frame) or Reason.RUN_IS_FULL
    return Verdict(headline, reason, next(offers, None), next(offers, None))


def _on_its_way(frame: Frame, dragging: bool) -> Verdict:
    """A run that has neither ended nor been seen to diverge. There is room for two sentences at most."""
    headline, explanation = _last_step(frame)
    cause, remedy = Advice() if dragging and not frame.trace.linear else _advice(frame)
    if _looks_like_the_best_line(frame):
        left = "" if cause else _steps_left(frame)
        return Verdict(Headline.LOOKS_BEST, left or _joined(Reason.NOT_CONVERGED, cause), remedy)
    if cause:
        return Verdict(headline, _joined(_steps_left(frame), cause), remedy)
    if explanation:
        return Verdict(headline, _luck(frame) or explanation)
    return Verdict(headline, _joined(_steps_left(frame), _luck(frame) or _about_the_data(frame)))


def _last_step(frame: Frame) -> tuple[str, str]:
    """A headline for what the last step did, and its explanation if it needs one."""
    trace, step, method = frame.trace, frame.live.step, frame.trace.run.method.record
    if trace.noisy:
        return Headline.ABOVE_START if trace.cost_rose(step, since=0) else Headline.NOISY, Reason.SOME_POINTS
    if frame.live.status is Status.DESCENDING:
        whole_batch = method.sample is Sample.BATCH_SIZE and frame.bowl
        return Headline.DESCENDING, Reason.ALL_POINTS if whole_batch else ""
    if trace.cost_rose(step, since=step - 1):
        move, gradient = trace.move_to(step), trace.surface.gradient(*trace.theta(step - 1))
        set_off_uphill = move[0] * gradient[0] + move[1] * gradient[1] > 0
        return Headline.ROSE, Reason.CARRIED if method.coasts and set_off_uphill else Reason.OVERSHOT
    if not trace.turns_back(step):
        return Headline.ABOVE_START, ""
    plain = method.plain_batch and trace.run.update is Update.SIMULTANEOUS
    if plain and frame.limit and not (trace.above_limit or trace.at_limit):
        return Headline.OSCILLATING, _with_alpha_and_limit(frame, Reason.UNDER_LIMIT)
    return Headline.OSCILLATING, Reason.TURNS_BACK


def _looks_like_the_best_line(frame: Frame) -> bool:
    best = frame.bowl and frame.minima and frame.problem.bowl.minimum
    if not best:
        return False
    left, right, bottom, top = frame.scene.points.extent
    gap = max(abs(hypothesis(frame.line, x) - hypothesis(best, x)) for x in (left, right))
    return gap <= _UNSEEN * (top - bottom)


def _at_the_minimum(frame: Frame) -> str:
    trace = frame.trace
    restless = trace.run.method.record.restless or trace.noisy or trace.unstable
    return Reason.MAY_LEAVE if restless else Reason.STAYS_PUT


def _luck(frame: Frame) -> str:
    """For a run that converges only because it starts exactly on the valley's floor."""
    trace = frame.trace
    risky = frame.scene.has(Option.LIMIT) and (trace.unstable or trace.at_limit)
    if not risky or trace.end()[1] is not Status.CONVERGED:
        return ""
    return (Reason.LUCKY_ABOVE if trace.unstable else Reason.LUCKY_AT).format(alpha=number(trace.alpha))


def _about_the_data(frame: Frame) -> str:
    bowl, data = frame.bowl, frame.scene.points.moments
    if bowl is None:
        return ""
    if bowl.minimum is None:
        return Reason.X_ALL_ZERO if bowl.locked else Reason.ONE_POINT if data.m == 1 else Reason.X_ALL_EQUAL
    if frame.live.cost == 0:
        return Reason.PERFECT_FIT
    if data.variance_y == 0 and data.m > 1 and not bowl.locked and frame.minima:
        return Reason.Y_ALL_EQUAL
    return ""


def _may_look_ahead(frame: Frame) -> bool:
    """What is yet to come tells where the minimum is and which α is good, so hiding either hides it."""
    return frame.scene.has(Option.LIMIT) and frame.scene.has(Option.MINIMUM)


def _advice(frame: Frame) -> Advice:
    return remedies.advice(frame) if _may_look_ahead(frame) else Advice()


def _steps_left(frame: Frame) -> str:
    """How many steps it still needs. Empty if that is hidden or unknown."""
    if not _may_look_ahead(frame):
        return ""
    trace, step = frame.trace, frame.live.step
    total = trace.forecast(exact_within=2 * step + 200)
    if total is None:
        end, reason = trace.end(step)
        total = end if reason is Status.CONVERGED else 0
    if total <= step:
        return ""
    if total > trace.capacity and (near := steps_to_get_near(frame)) > trace.capacity:
        return (Reason.OVER_TO_GO if step else Reason.NEEDS_OVER).format(count=roughly(near - step))
    if total - step >= 100:
        return (Reason.ABOUT_TO_GO if step else Reason.NEEDS_ABOUT).format(count=roughly(total - step))
    steps = counted(max(round(total - step), 1), "step")
    return (Reason.TO_GO if step else Reason.NEEDS).format(steps=steps)


def _naming_the_run(frame: Frame, headline: str) -> str:
    if len(frame.runs) == 1:
        return headline
    label = Label.OF_START if frame.names_starts and not frame.names_methods else Label.OF_RUN
    return label.format(headline=headline.removesuffix("."), name=frame.name_of(frame.live))


def _with_alpha_and_limit(frame: Frame, sentence: str) -> str:
    alpha, limit = frame.trace.alpha, frame.trace.limit or 0.0
    digits = digits_to_tell_apart(alpha, limit)
    return sentence.format(alpha=number(alpha, digits), limit=number(limit, digits))


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
