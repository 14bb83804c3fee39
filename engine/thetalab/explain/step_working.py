"""The next step worked by hand: the derivatives, then the method's rule with this step's numbers."""

from dataclasses import replace

from thetalab.base.formula import Formula, Line, Role, Sum, Text, over
from thetalab.base.number_text import number
from thetalab.explain.cost_working import error_term
from thetalab.maths.descent import Memory
from thetalab.methods.worked_step import DERIVATIVE_DIGITS, Step
from thetalab.model.frame import Frame
from thetalab.model.notation import Notation
from thetalab.runs.run import Update


def step_working(frame: Frame) -> tuple[Formula, Formula]:
    """The derivatives, then the update."""
    step = _step(frame)
    derivatives = [_derivative(frame, step, j) for j in step.moving]
    if len(frame.batch):
        chosen = ", ".join(number(index + 1) for index in sorted(frame.batch.tolist())[:6])
        more = ", …" if len(frame.batch) > 6 else ""
        noun = "points" if len(frame.batch) > 1 else "point"
        derivatives.insert(0, (Text(f"This step’s batch, B, is {noun} {chosen}{more}", Role.QUIET),))
    rule, update = frame.scene.run.method.record.working(step)
    return (*derivatives, *rule), update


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
    value = Text(f" = {number(step.derivatives[j], DERIVATIVE_DIGITS)}", Role.PATH)
    if frame.scene.hilly:
        return step.partial(j), value
    times_x = [Text("·x′⁽ⁱ⁾" if frame.problem.scaled else "·x⁽ⁱ⁾", Role.DATA)] if j else []
    mean = (over("1", str(len(frame.batch))), Sum("i∈B", "")) if len(frame.batch) else (over("1", "m"), Sum())
    return step.partial(j), Text(" = "), *mean, *error_term(frame, "(", ")"), *times_x, value
