"""Batch, stochastic and mini-batch descent: θ := θ − α·gradient, over all, one or some of the points."""

from thetalab.base.formula import Formula, Line, remark
from thetalab.maths.descent import Memory, simultaneous
from thetalab.methods.record import MethodRecord, Sample
from thetalab.methods.worked_step import Step
from thetalab.regression.bowl import Bowl
from thetalab.regression.problem import Problem


def alpha_without_overshoot(problem: Problem, bowl: Bowl) -> float:
    return 0.9 / (bowl.curvatures[1] or 1.0)


def _alpha_for_any_point(problem: Problem, bowl: Bowl) -> float:
    """The point with the largest x makes the steepest bowl that a step can meet."""
    farthest = max(abs(problem.scaling.feature(x)) for x in problem.points.extent[:2])
    return 0.5 / (farthest**2 + (not bowl.locked) or 1.0)


def _working(step: Step[Memory]) -> tuple[Formula, Formula]:
    together = not step.sequential and len(step.moving) == 2
    lines: list[Line] = [(step.descent(j, step.partial(j)),) for j in step.in_rule]
    temps = ("temp_b", "temp_w") if step.weights else ("temp0", "temp1")
    for j in step.moving:
        lines.append(step.assignment(temps[j] if together else step.parameter(j), j, step.derivatives[j]))
    if len(step.moving) == 1:
        return (), tuple(lines)
    if together:
        note, other = f"Then θ₀ := {temps[0]} and θ₁ := {temps[1]}", "The sequential update uses the new θ₀:"
    else:
        note, other = "θ₁’s derivative is taken at the new θ₀", "The simultaneous update uses the old θ₀:"
    lines.append(remark(step.in_notation(note)))
    if step.rival:
        lines.append(remark(step.in_notation(other)))
        lines.append(step.rival.assignment(step.parameter(1), 1, step.rival.derivatives[1]))
    return (), tuple(lines)


BATCH = MethodRecord[Memory](
    label="batch",
    rule=simultaneous,
    start=(),
    sample=Sample.ALL,
    linear=True,
    plain_batch=True,
    limit=2,
    automatic_alpha=alpha_without_overshoot,
    working=_working,
    bounded=False,
    coasts=False,
    restless=False,
)


def _sampling(label: str, sample: Sample) -> MethodRecord[Memory]:
    return MethodRecord(
        label=label,
        rule=simultaneous,
        start=(),
        sample=sample,
        linear=False,
        plain_batch=False,
        limit=None,
        automatic_alpha=_alpha_for_any_point,
        working=_working,
        bounded=False,
        coasts=False,
        restless=False,
    )


STOCHASTIC = _sampling("stochastic", Sample.ONE)
MINIBATCH = _sampling("mini-batch", Sample.BATCH_SIZE)
