"""Descent with momentum: θ follows a fading sum of its derivatives."""

from thetalab.base.digits import as_shown, digits_to_check
from thetalab.base.formula import EQUALS, Formula, Line, Live, Role, Symbols, Text, symbols
from thetalab.base.number_text import added, bracketed, number
from thetalab.maths.descent import MOMENTUM, Velocity, momentum
from thetalab.methods.plain import alpha_without_overshoot
from thetalab.methods.record import MethodRecord, Sample
from thetalab.methods.worked_step import AVERAGE_ROOM, FACTOR_ROOM, Step


def _working(step: Step[Velocity]) -> tuple[Formula, Formula]:
    lines: list[Line] = []
    for each in step.in_rule:
        v = step.own("v", each)
        velocity = symbols(f"{v} := {MOMENTUM}·{v} + ", step.partial(each), Symbols(r",\quad", ", "))
        lines.append((symbols(velocity, step.descent(each, symbols(v, role=Role.PATH))),))
    for j in step.moving:
        before, after = ((each.v0, each.v1)[j] for each in (step.state, step.state_after))
        lines.append(_velocity(step.own("v", j), before, step.derivatives[j], after))
        lines.append(step.assignment(step.parameter(j), j, after))
    return (), tuple(lines)


def _velocity(name: str, before: float, derivative: float, after: float) -> Line:
    kept = as_shown(MOMENTUM)
    digits = digits_to_check(after, lambda n: kept * as_shown(before, n) + as_shown(derivative, n))
    return (
        Text(f"{name} := "),
        Live(f"{MOMENTUM}·{bracketed(before, digits)}", Role.PLAIN, f"0.9·{FACTOR_ROOM}", 1.0),
        Live(added(derivative, digits), Role.PATH, " − 0.00000e−00"),
        EQUALS,
        Live(number(after), Role.PATH, AVERAGE_ROOM),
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
