"""Parts that set a goal, such as a cost to get below. The live scene meets one; nothing is entered."""

from collections.abc import Iterator
from dataclasses import replace

from thetalab.base.number_text import counted, digits_to_tell_apart, number
from thetalab.model.frame import Frame
from thetalab.model.scene import MOST_TRIES, Control
from thetalab.practice.question import Ask, Part
from thetalab.practice.solution import Solution
from thetalab.runs.trace import Status, Trace

_HORIZON = 2000  # steps for which each α is tried
_TRIES_TO_ADD = 5
_MOVE = "Move the line, or click in a plot of the cost."
_HINTS = {
    Ask.COST_BELOW: (_MOVE, "Turn and lift the line until its errors are small, above and below it alike."),
    Ask.TRIES: (_MOVE, "Each line at which you let go leaves a mark."),
    Ask.DIVERGES: ("Raise α and press Play.", "A run diverges once each step lands higher than the last."),
    Ask.CONVERGES_WITHIN: (
        "Change α and press Play.",
        "If the steps fall short of the bottom, raise α. If they overshoot it, lower α.",
    ),
    Ask.DEEPEST_VALLEY: ("Click a start in a plot of the cost, and press Play.",),
}
MET = 1  # the entry for a goal that has been met


def task(part: Part) -> str:
    """What the student is asked to do."""
    count = round(part.target)
    usual = {
        Ask.COST_BELOW: f"Get J below {number(part.target)} by hand.",
        Ask.TRIES: f"Find the cost of {counted(count, 'different line')}.",
        Ask.DIVERGES: "Find an α that diverges, and run it.",
        Ask.CONVERGES_WITHIN: f"Find an α that converges within {counted(count, 'step')}, and run it.",
        Ask.DEEPEST_VALLEY: "Find a start that ends in the deepest valley, and run it.",
    }
    return part.prompt or usual[part.ask]


def solution(part: Part, frame: Frame) -> Solution:
    return Solution(task(part), MET, hints=_HINTS[part.ask])


def met(part: Part, frame: Frame) -> bool:
    if frame.problem.blank:
        return False
    live = frame.live
    arrived = live.step > 0 and live.status is Status.CONVERGED
    match part.ask:
        case Ask.COST_BELOW:
            return live.step == 0 and live.cost < part.target
        case Ask.TRIES:
            return len(frame.scene.tries) >= part.target
        case Ask.DIVERGES:
            return live.status is Status.DIVERGED
        case Ask.CONVERGES_WITHIN:
            return arrived and 0 < frame.trace.end(live.step)[0] <= part.target
    return arrived and frame.theta in frame.problem.minima[:1]


def usual_target(ask: Ask, frame: Frame) -> float:
    """A target that takes some work and can be reached, if the scene has one."""
    if ask is Ask.TRIES:
        return float(min(len(frame.scene.tries) + _TRIES_TO_ADD, MOST_TRIES))
    if frame.problem.blank:
        return 1.0
    if ask is Ask.COST_BELOW:
        least, now = _least_cost(frame), frame.live.cost
        room = (now - least) / 10
        target = least + (min(room, least / 4) if least > room / 1000 else room)
        rounded = (float(f"{target:.{digits}g}") for digits in range(2, 16))
        return min(next((each for each in rounded if least < each < now), now or 1.0), 1e60)
    if ask is Ask.CONVERGES_WITHIN and (fewest := _fewest_steps(frame, _HORIZON)):
        own = _steps_to_converge(frame.trace, _HORIZON) or _HORIZON
        return float(max(fewest, min(fewest + fewest // 2 + 2, own - 1)))
    return 1.0


def warnings_for(part: Part, frame: Frame) -> Iterator[str]:
    """Why the goal cannot be met from this scene, or needs no work."""
    scene = frame.scene
    if frame.problem.blank:
        yield "This question needs points, and the page has none."
        return
    played = Frame(replace(scene, step=frame.trace.stop_by(_HORIZON)))
    if met(part, frame):
        yield "The page meets this target already."
    elif met(part, played):
        yield "Pressing Play meets this target, with nothing changed."
    elif reason := _out_of_reach(part, frame):
        yield reason
    if part.ask in (Ask.DIVERGES, Ask.CONVERGES_WITHIN) and Control.ALPHA not in scene.controls:
        yield "The page has no control for α. Show it under Lecture, Controls on this page."
    if part.ask is Ask.DEEPEST_VALLEY and Control.STEPS not in scene.controls:
        yield "The page has no controls for a run. Show them under Lecture, Controls on this page."


def _out_of_reach(part: Part, frame: Frame) -> str:
    scene = frame.scene
    match part.ask:
        case Ask.COST_BELOW if part.target <= (least := _least_cost(frame)):
            lowest = number(least, digits_to_tell_apart(least, part.target) if least != part.target else 4)
            return f"This target cannot be met: the lowest J is {lowest}."
        case Ask.TRIES if not scene.leaves_marks:
            return "Tries count only while the cost curve or the contours are hidden. Hide one first."
        case Ask.DIVERGES if not any(each.diverges() for each in _traces(frame, (4.0, 1e3))):
            return "This target cannot be met: a larger α does not make this run diverge."
        case Ask.CONVERGES_WITHIN if part.target <= _HORIZON:
            fewest = _fewest_steps(frame, _HORIZON)
            if not fewest:
                return f"No α was found that converges from this start in {counted(_HORIZON, 'step')}."
            if fewest > part.target:
                return f"The best α found takes {counted(fewest, 'step')}, so this target is too low."
        case Ask.DEEPEST_VALLEY if not scene.hilly:
            return "This cost has only one valley. Choose the hilly landscape in the Explore menu."
    return ""


def _least_cost(frame: Frame) -> float:
    minima, problem = frame.problem.minima, frame.problem
    if minima:
        return float(problem.surface.cost(*minima[0]))
    return problem.bowl.cost(problem.points.moments.mean_y * (not problem.through_origin), 0.0)


def _traces(frame: Frame, shares: tuple[float, ...]) -> Iterator[Trace]:
    """The scene's run with α at each share of its limit, or of its own α where it has no limit."""
    scene = frame.scene
    unit = frame.trace.limit or 4 * frame.trace.alpha
    return (Trace(frame.problem, replace(scene.run, alpha=min(share * unit, 1e9))) for share in shares)


def _steps_to_converge(trace: Trace, most: int) -> int | None:
    step = trace.stop_by(most)
    return step if step and trace.status(step) is Status.CONVERGED else None


def _fewest_steps(frame: Frame, most: int) -> int | None:
    shares = (0.1, 0.25, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99)
    return min(
        filter(None, (_steps_to_converge(each, most) for each in _traces(frame, shares))), default=None
    )
