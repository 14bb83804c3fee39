"""The next step worked by hand: each method's rule, with this step's numbers."""

from dataclasses import replace
from decimal import Decimal

from thetalab.descent import ADAM_DECAY, ADAM_EPSILON, MOMENTUM
from thetalab.digits import as_shown, digits_to_check
from thetalab.formula import Block, Fraction, Line, Role, Sum, Text, over
from thetalab.frame import Frame, Move
from thetalab.notation import Notation
from thetalab.numbers import added, bracketed, grouped, number
from thetalab.run import Method, Update
from thetalab.working import error_term

_SUBSCRIPTS = "₀₁"
# One more digit than elsewhere, so that the sums below can be checked from them.
_SLOPE_DIGITS = 5


def step_working(frame: Frame) -> tuple[Block, Block]:
    """The derivatives, then the update."""
    moving = (1,) if frame.problem.through_origin else (0, 1)
    derivatives = [_derivative(frame, j) for j in moving]
    if len(frame.batch):
        chosen = ", ".join(number(index + 1) for index in sorted(frame.batch.tolist())[:6])
        more = ", …" if len(frame.batch) > 6 else ""
        noun = "points" if len(frame.batch) > 1 else "point"
        derivatives.insert(0, (Text(f"This step’s batch, B, is {noun} {chosen}{more}", Role.QUIET),))
    if frame.scene.run.method is Method.ADAM:  # its rule goes with the shorter block
        return (*derivatives, *_adam_rule(frame, moving)), tuple(_adam(frame, moving))
    update = _momentum if frame.scene.run.method is Method.MOMENTUM else _plain
    return tuple(derivatives), tuple(update(frame, moving))


def _in_rule(frame: Frame, moving: tuple[int, ...]) -> tuple[int | None, ...]:
    """The parameter that each line of the rule is for. None is the whole of θ; b and w get one each."""
    return (None,) if len(moving) == 2 and frame.scene.notation is Notation.THETA else moving


def _theta(frame: Frame, j: int | None) -> str:
    return frame.name("θ" if j is None else f"θ{_SUBSCRIPTS[j]}")


def _own(frame: Frame, letter: str, j: int | None) -> str:
    """The name of something that each parameter has one of: v₀, or v_b."""
    if j is None:
        return letter
    return letter + (_SUBSCRIPTS[j] if frame.scene.notation is Notation.THETA else f"_{'bw'[j]}")


def _partial(frame: Frame, j: int | None) -> Fraction | Text:
    """A few points give only an estimate of J’s derivative, so that has a name of its own."""
    return Text(_own(frame, "g", j)) if len(frame.batch) else over("∂J", f"∂{_theta(frame, j)}")


def _derivative(frame: Frame, j: int) -> Line:
    value = Text(f" = {number(frame.move.slopes[j], _SLOPE_DIGITS)}", Role.PATH)
    partial = _partial(frame, j)
    if frame.scene.hilly:
        return partial, value
    times_x = [Text("·x′⁽ⁱ⁾" if frame.problem.scaled else "·x⁽ⁱ⁾", Role.DATA)] if j else []
    mean = (over("1", str(len(frame.batch))), Sum("i∈B", "")) if len(frame.batch) else (over("1", "m"), Sum())
    return partial, Text(" = "), *mean, *error_term(frame, "(", ")"), *times_x, value


def _assignment(frame: Frame, target: str, j: int, direction: float, move: Move) -> Line:
    theta, alpha, after = frame.theta[j], frame.trace.alpha, move.after[j]
    digits = digits_to_check(
        after, lambda n: as_shown(theta, n) - as_shown(alpha, n) * as_shown(direction, max(n, _SLOPE_DIGITS))
    )
    return (
        Text(f"{target} := "),
        Text(number(theta, digits), Role.HYPOTHESIS),
        Text(f" − {number(alpha, digits)}·"),
        Text(bracketed(direction, max(digits, _SLOPE_DIGITS)), Role.PATH),
        Text(" = "),
        Text(number(after), Role.HYPOTHESIS),
    )


def _plain(frame: Frame, moving: tuple[int, ...]) -> list[Line]:
    run, move = frame.scene.run, frame.move
    together = run.update is Update.SIMULTANEOUS and len(moving) == 2
    lines: list[Line] = [
        (Text(f"{_theta(frame, j)} := {_theta(frame, j)} − α "), _partial(frame, j))
        for j in _in_rule(frame, moving)
    ]
    temps = ("temp0", "temp1") if frame.scene.notation is Notation.THETA else ("temp_b", "temp_w")
    for j in moving:
        lines.append(_assignment(frame, temps[j] if together else _theta(frame, j), j, move.slopes[j], move))
    if len(moving) == 1:
        return lines
    note = (
        f"Then θ₀ := {temps[0]} and θ₁ := {temps[1]}"
        if together
        else "θ₁’s derivative is taken at the new θ₀"
    )
    lines.append((Text(frame.name(note), Role.QUIET),))
    other = Update.SEQUENTIAL if together else Update.SIMULTANEOUS
    if run.method is Method.BATCH and any(kept.update is other for kept in frame.scene.kept):
        rival = frame.move_of(replace(run, update=other))
        lines.append(
            (Text(frame.name(f"The {other} update uses the {'new' if together else 'old'} θ₀:"), Role.QUIET),)
        )
        lines.append(_assignment(frame, _theta(frame, 1), 1, rival.slopes[1], rival))
    return lines


def _momentum(frame: Frame, moving: tuple[int, ...]) -> list[Line]:
    move, before = frame.move, frame.trace.memory(frame.live.step)
    lines: list[Line] = []
    for each in _in_rule(frame, moving):
        v, theta = _own(frame, "v", each), _theta(frame, each)
        lines.append(
            (
                Text(f"{v} := {MOMENTUM}·{v} + "),
                _partial(frame, each),
                Text(f",   {theta} := {theta} − α·{v}"),
            )
        )
    for j in moving:
        lines.append(_velocity(_own(frame, "v", j), before[j], move.slopes[j], move.memory[j]))
        lines.append(_assignment(frame, _theta(frame, j), j, move.memory[j], move))
    return lines


def _velocity(name: str, before: float, slope: float, after: float) -> Line:
    digits = digits_to_check(after, lambda n: as_shown(MOMENTUM) * as_shown(before, n) + as_shown(slope, n))
    return (
        Text(f"{name} := {MOMENTUM}·{bracketed(before, digits)}"),
        Text(f"{added(slope, digits)} = {number(after)}", Role.PATH),
    )


def _adam_rule(frame: Frame, moving: tuple[int, ...]) -> list[Line]:
    lines: list[Line] = []
    for j in _in_rule(frame, moving):
        v, s, theta = _own(frame, "v", j), _own(frame, "s", j), _theta(frame, j)
        ratio = over(f"{v}/(1 − {MOMENTUM}ᵗ)", f"√({s}/(1 − {ADAM_DECAY}ᵗ)) + ε")
        lines.append((Text(f"{theta} := {theta} − α "), ratio))
    note = f"v averages the derivative, and s its square; t = {grouped(frame.live.step + 1)}"
    return [*lines, (Text(note, Role.QUIET),)]


def _adam(frame: Frame, moving: tuple[int, ...]) -> list[Line]:
    move, before = frame.move, frame.trace.memory(frame.live.step)
    lines: list[Line] = []
    for j in moving:
        slope = move.slopes[j]
        lines.append(_average(_own(frame, "v", j), MOMENTUM, before[j], slope, 1, move.memory[j]))
        lines.append(_average(_own(frame, "s", j), ADAM_DECAY, before[2 + j], slope, 2, move.memory[2 + j]))
        lines.append(_adam_assignment(frame, j))
    return lines


def _average(name: str, decay: float, before: float, slope: float, power: int, after: float) -> Line:
    """One of Adam's running averages, of the slope to that power."""
    kept = as_shown(decay)
    digits = digits_to_check(
        after, lambda n: kept * as_shown(before, n) + (1 - kept) * as_shown(slope, n) ** power
    )
    new = bracketed(slope, digits) if power == 1 else f"({number(slope, digits)})²"
    return (
        Text(f"{name} := {kept}·{bracketed(before, digits)} + {1 - kept}·"),
        Text(f"{new} = {number(after)}", Role.PATH),
    )


def _adam_assignment(frame: Frame, j: int) -> Line:
    memory, after = frame.move.memory, frame.move.after[j]
    shares = 1 - MOMENTUM ** memory[4], 1 - ADAM_DECAY ** memory[4]
    inputs = frame.theta[j], frame.trace.alpha, memory[j], memory[2 + j], *shares

    def worked_with(digits: int) -> Decimal:
        theta, alpha, v, s, v_share, s_share = (as_shown(each, digits) for each in inputs)
        return theta - alpha * (v / v_share) / ((s / s_share).sqrt() + as_shown(ADAM_EPSILON))

    digits = digits_to_check(after, worked_with)
    theta, alpha, v, s, v_share, s_share = (number(each, digits) for each in inputs)
    return (
        Text(f"{_theta(frame, j)} := "),
        Text(theta, Role.HYPOTHESIS),
        Text(f" − {alpha}·"),
        Fraction(
            (Text(f"{v}/{v_share}", Role.PATH),),
            (Text(f"√({s}/{s_share}) + {number(ADAM_EPSILON)}", Role.PATH),),
        ),
        Text(" = "),
        Text(number(after), Role.HYPOTHESIS),
    )
