"""Adam: each parameter moves by its mean derivative over that derivative's typical size."""

import math
from decimal import Decimal

from thetalab.base.digits import as_shown, digits_to_check
from thetalab.base.formula import Formula, Fraction, Line, Live, Role, over, remark, root, symbols
from thetalab.base.number_text import grouped, number
from thetalab.maths.descent import ADAM_DECAY, ADAM_EPSILON, MOMENTUM, Averages, adam
from thetalab.methods.record import MethodRecord, Sample
from thetalab.methods.worked_step import Step, running_average
from thetalab.regression.bowl import Bowl
from thetalab.regression.problem import Problem

_NOTE = "v averages the derivative, and s its square; t = {}"


def alpha_as_distance(problem: Problem, bowl: Bowl) -> float:
    """Each parameter moves by about α, so α is a distance in θ."""
    return bowl.y_scale / max(1.0, math.sqrt(bowl.data.mean_square_x)) / 4


def _working(step: Step[Averages]) -> tuple[Formula, Formula]:
    """The rule goes under the derivatives, since that block is the shorter."""
    rule: list[Line] = []
    for each in step.in_rule:
        v, s = step.own("v", each), step.own("s", each)
        ratio = over(f"{v}/(1 − {MOMENTUM}ᵗ)", symbols(root(f"{s}/(1 − {ADAM_DECAY}ᵗ)"), " + ε"))
        rule.append((step.descent(each, symbols(ratio, role=Role.PATH)),))
    note = remark(_NOTE.format(grouped(int(step.state_after.steps))), _NOTE.format("00000"))
    lines: list[Line] = []
    for j in step.moving:
        means = [(each.mean0, each.mean1)[j] for each in (step.state, step.state_after)]
        squares = [(each.square0, each.square1)[j] for each in (step.state, step.state_after)]
        lines += [
            running_average(step.own("v", j), MOMENTUM, means[0], step.derivatives[j], 1, means[1]),
            running_average(step.own("s", j), ADAM_DECAY, squares[0], step.derivatives[j], 2, squares[1]),
            _assignment(step, j, means[1], squares[1]),
        ]
    return (*rule, note), tuple(lines)


def _assignment(step: Step[Averages], j: int, mean: float, square: float) -> Line:
    t = step.state_after.steps
    inputs = step.theta[j], step.alpha, mean, square, 1 - MOMENTUM**t, 1 - ADAM_DECAY**t

    def worked_with(digits: int) -> Decimal:
        theta, alpha, v, s, v_share, s_share = (as_shown(each, digits) for each in inputs)
        return theta - alpha * (v / v_share) / ((s / s_share).sqrt() + as_shown(ADAM_EPSILON))

    digits = digits_to_check(step.after[j], worked_with)
    v, s, v_share, s_share = (number(each, digits) for each in inputs[2:])
    epsilon = number(ADAM_EPSILON)
    ratio = Fraction(
        (Live(f"{v}/{v_share}", Role.PATH, "−0.00000e−00/0.000000", 0.5),),
        (Live(f"√({s}/{s_share}) + {epsilon}", Role.PATH, f"√(0.0000000/0.0000000) + {epsilon}", 0.5),),
    )
    return step.update(step.parameter(j), j, digits, ratio)


RECORD = MethodRecord(
    label="Adam",
    rule=adam,
    start=Averages(),
    sample=Sample.ALL,
    linear=False,
    plain_batch=False,
    limit=None,
    automatic_alpha=alpha_as_distance,
    working=_working,
    bounded=True,
    coasts=True,
    restless=True,
)
