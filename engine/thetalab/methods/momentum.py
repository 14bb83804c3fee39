"""Descent with momentum: θ follows a fading sum of its derivatives."""

from thetalab.base.digits import as_shown, digits_to_check
from thetalab.base.formula import Formula, Line, Role, Text
from thetalab.base.number_text import added, bracketed, number
from thetalab.maths.descent import MOMENTUM, Velocity, momentum
from thetalab.methods.plain import alpha_without_overshoot
from thetalab.methods.record import MethodRecord, Sample
from thetalab.methods.worked_step import Step


def _working(step: Step[Velocity]) -> tuple[Formula, Formula]:
    lines: list[Line] = []
    for each in step.in_rule:
        v, theta = step.own("v", each), step.parameter(each)
        update = Text(f",   {theta} := {theta} − α·{v}")
        lines.append((Text(f"{v} := {MOMENTUM}·{v} + "), step.partial(each), update))
    for j in step.moving:
        before, after = ((each.v0, each.v1)[j] for each in (step.state, step.state_after))
        lines.append(_velocity(step.own("v", j), before, step.derivatives[j], after))
        lines.append(step.assignment(step.parameter(j), j, after))
    return (), tuple(lines)


def _velocity(name: str, before: float, derivative: float, after: float) -> Line:
    kept = as_shown(MOMENTUM)
    digits = digits_to_check(after, lambda n: kept * as_shown(before, n) + as_shown(derivative, n))
    return (
        Text(f"{name} := {MOMENTUM}·{bracketed(before, digits)}"),
        Text(f"{added(derivative, digits)} = {number(after)}", Role.PATH),
    )


RECORD = MethodRecord(
    label="momentum",
    rule=momentum,
    start=Velocity(),
    sample=Sample.ALL,
    linear=True,
    plain_batch=False,
    limit=2 * (1 + MOMENTUM),
    automatic_alpha=alpha_without_overshoot,
    working=_working,
    bounded=False,
    coasts=True,
    restless=False,
)
