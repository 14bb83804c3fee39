"""What a part's answer would be if the student's earlier answers were right."""

from thetalab.base.arrays import Floats
from thetalab.maths.cost import Theta, errors
from thetalab.model.frame import Frame
from thetalab.practice.quantities import is_plain_descent
from thetalab.practice.question import Ask, Part, Value
from thetalab.practice.solution import bowl_of, data_of

Own = dict[Ask, dict[int, float]]  # a student's numbers, by what was asked and about which point
_DERIVATIVES = (Ask.DERIVATIVE0, Ask.DERIVATIVE1)


def followed(part: Part, frame: Frame, own: Own) -> Value | None:
    """The answer from the student's own numbers, or None if it cannot depend on them."""
    if not own:
        return None
    match part.ask:
        case Ask.ERROR:
            return float(_errors(frame, own)[part.point])
        case Ask.SUM_OF_SQUARES:
            return float((_errors(frame, own) ** 2).sum())
        case Ask.COST:
            total = _given(own, Ask.SUM_OF_SQUARES, float((_errors(frame, own) ** 2).sum()))
            return total / (2 * len(frame.scene.points))
        case Ask.DERIVATIVE0 | Ask.DERIVATIVE1:
            return _derivative(_DERIVATIVES.index(part.ask), frame, own)
        case Ask.NEXT_THETA0 | Ask.NEXT_THETA1 | Ask.PLACE_NEXT if is_plain_descent(frame):
            after = Theta(_stepped(0, frame, own), _stepped(1, frame, own))
            if part.ask is Ask.PLACE_NEXT:
                return Theta(_given(own, Ask.NEXT_THETA0, after[0]), _given(own, Ask.NEXT_THETA1, after[1]))
            return after.theta0 if part.ask is Ask.NEXT_THETA0 else after.theta1
        case Ask.SIGN:
            derivative = _given(own, Ask.DERIVATIVE1, frame.gradient[1])
            return 1 + (derivative > 0) - (derivative < 0)
        case Ask.BEST_THETA0 if Ask.BEST_THETA1 in own:
            return bowl_of(frame).best_theta0(_given(own, Ask.BEST_THETA1, 0.0))
    return None


def _given(own: Own, ask: Ask, otherwise: float) -> float:
    return next(iter(own.get(ask, {}).values()), otherwise)


def _errors(frame: Frame, own: Own) -> Floats:
    x, y = data_of(frame)
    error = errors(frame.theta, x, y)
    for point, height in own.get(Ask.HEIGHT, {}).items():
        error[point] = height - y[point]
    for point, value in own.get(Ask.ERROR, {}).items():
        error[point] = value
    return error.clip(-1e150, 1e150)  # so that a square is finite


def _derivative(index: int, frame: Frame, own: Own) -> float:
    return float((_errors(frame, own) * data_of(frame)[0] ** index).mean())


def _stepped(index: int, frame: Frame, own: Own) -> float:
    if frame.problem.through_origin and not index:
        return 0.0
    return frame.theta[index] - frame.trace.alpha * _given(
        own, _DERIVATIVES[index], _derivative(index, frame, own)
    )
