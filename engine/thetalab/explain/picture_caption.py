"""The line under an exported picture, which says what the controls would have said on screen."""

from thetalab.base.number_text import grouped, number
from thetalab.model.frame import Frame
from thetalab.runs.run import Run
from thetalab.runs.trace import Status


def run_caption(frame: Frame) -> str:
    """The method, α, the step and how the run stands. With kept runs, their legend gives each α."""
    if frame.problem.blank:
        return ""
    live, runs = frame.live, frame.runs
    alpha = f"α = {number(live.trace.alpha)}"
    if len(runs) > 1:
        shared = [alpha] if len({run.trace.alpha for run in runs}) == 1 else []
        unsettled = sum(run.status is not Status.CONVERGED for run in runs)
        state = f"not converged: {unsettled} of {len(runs)} runs" if unsettled else "all converged"
        return " · ".join([*shared, f"step {grouped(frame.step)}", state])
    states = {Status.CONVERGED: "converged", Status.DIVERGED: "diverged"}
    method = [] if live.trace.run.label == Run().label else [live.trace.run.label]
    return " · ".join(
        [*method, alpha, f"step {grouped(live.step)}", states.get(live.status, "not converged")]
    )


def cost_caption(frame: Frame) -> str:
    """J, for a picture that has no readout."""
    symbol, score = frame.headline_score
    return "" if frame.problem.blank else f"{symbol} = {number(score)}"
