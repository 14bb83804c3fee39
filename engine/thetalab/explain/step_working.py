"""The next step worked by hand: the derivatives, then the method's rule with this step's numbers."""

from dataclasses import replace

from thetalab.base.formula import BATCH_SUM, EQUALS, SUM, Formula, Line, Live, Role, over, remark, symbols
from thetalab.base.number_text import number
from thetalab.explain.cost_working import error_term
from thetalab.maths.descent import Memory
from thetalab.methods.worked_step import DERIVATIVE_DIGITS, DERIVATIVE_ROOM, Step
from thetalab.model.frame import Frame
from thetalab.model.notation import Notation
from thetalab.runs.run import Update

_MOST_NAMED = 6  # points of a batch


def step_working(frame: Frame) -> tuple[Formula, Formula]:
    """The derivatives, then the update."""
    step = _step(frame)
    derivatives = [_derivative(frame, step, j) for j in step.moving]
    if len(frame.batch):
        derivatives.insert(0, _about_batch(sorted(frame.batch.tolist()), len(frame.scene.points)))
    rule, update = frame.scene.run.method.record.working(step)
    return (*derivatives, *rule), update


def _about_batch(batch: list[int], m: int) -> Line:
    wording = "This step’s batch, B, is points {}" if len(batch) > 1 else "This step’s batch, B, is point {}"
    chosen, more = [number(index + 1) for index in batch[:_MOST_NAMED]], ["…"] * (len(batch) > _MOST_NAMED)
    longest = [number(m)] * len(chosen)
    return remark(wording.format(", ".join(chosen + more)), wording.format(", ".join(longest + more)))


def _step(frame: Frame) -> Step[Memory]:
    run, move = frame.scene.run, frame.move
    step = Step(
        alpha=frame.trace.alpha,
        theta=frame.theta,
        derivatives=move.derivatives,
        after=move.after,
        state=frame.trace.memory(frame.live.step),
        state_after=move.memory,
        moving=(1,) if frame.problem.through_origin else (0, 1),
        sampled=bool(len(frame.batch)),
        sequential=run.update is Update.SEQUENTIAL,
        rival=None,
        weights=frame.scene.notation is Notation.WEIGHT,
        in_notation=frame.in_scaled_notation,
    )
    other = Update.SIMULTANEOUS if step.sequential else Update.SEQUENTIAL
    if run.method.record.plain_batch and any(kept.update is other for kept in frame.scene.kept):
        rival = frame.move_of(replace(run, update=other))
        return replace(step, rival=replace(step, derivatives=rival.derivatives, after=rival.after))
    return step


def _derivative(frame: Frame, step: Step[Memory], j: int) -> Line:
    value = EQUALS, Live(number(step.derivatives[j], DERIVATIVE_DIGITS), Role.PATH, DERIVATIVE_ROOM)
    if frame.scene.hilly:
        return step.partial(j), *value
    times_x = [symbols("·x′⁽ⁱ⁾" if frame.problem.scaled else "·x⁽ⁱ⁾", role=Role.DATA)] if j else []
    mean = (over("1", str(len(frame.batch))), BATCH_SUM) if len(frame.batch) else (over("1", "m"), SUM)
    return symbols(step.partial(j), " = ", *mean, error_term(frame, "(", ")"), *times_x), *value
