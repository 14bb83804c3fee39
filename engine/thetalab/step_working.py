"""The next step worked by hand: each method's rule, with this step's numbers."""

from dataclasses import replace

from thetalab.descent import ADAM_DECAY, MOMENTUM, adam_ratio
from thetalab.formula import Block, Fraction, Line, Role, Sum, Text, over
from thetalab.frame import Frame, Move
from thetalab.numbers import added, as_shown, bracketed, digits_to_check, grouped, number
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
    update = {Method.MOMENTUM: _momentum, Method.ADAM: _adam}.get(frame.scene.run.method, _plain)
    return tuple(derivatives), tuple(update(frame, moving))


def _partial(frame: Frame, subscript: str) -> Fraction | Text:
    """A few points give only an estimate of J’s derivative, so that has a name of its own."""
    return Text(f"g{subscript}") if len(frame.batch) else over("∂J", frame.name(f"∂θ{subscript}"))


def _derivative(frame: Frame, j: int) -> Line:
    value = Text(f" = {number(frame.move.slopes[j], _SLOPE_DIGITS)}", Role.PATH)
    partial = _partial(frame, _SUBSCRIPTS[j])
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
        Text(frame.name(f"{target} := ")),
        Text(number(theta, digits), Role.HYPOTHESIS),
        Text(f" − {number(alpha, digits)}·"),
        Text(bracketed(direction, max(digits, _SLOPE_DIGITS)), Role.PATH),
        Text(" = "),
        Text(number(after), Role.HYPOTHESIS),
    )


def _plain(frame: Frame, moving: tuple[int, ...]) -> list[Line]:
    run, move = frame.scene.run, frame.move
    together = run.update is Update.SIMULTANEOUS and len(moving) == 2
    subscript = "" if len(moving) == 2 else "₁"
    lines: list[Line] = [(Text(frame.name(f"θ{subscript} := θ{subscript} − α ")), _partial(frame, subscript))]
    for j in moving:
        target = f"temp{j}" if together else f"θ{_SUBSCRIPTS[j]}"
        lines.append(_assignment(frame, target, j, move.slopes[j], move))
    if len(moving) == 1:
        return lines
    note = "Then θ₀ := temp0 and θ₁ := temp1" if together else "θ₁’s derivative is taken at the new θ₀"
    lines.append((Text(frame.name(note), Role.QUIET),))
    other = Update.SEQUENTIAL if together else Update.SIMULTANEOUS
    if run.method is Method.BATCH and any(kept.update is other for kept in frame.scene.kept):
        rival = frame.move_of(replace(run, update=other))
        lines.append(
            (Text(frame.name(f"The {other} update uses the {'new' if together else 'old'} θ₀:"), Role.QUIET),)
        )
        lines.append(_assignment(frame, "θ₁", 1, rival.slopes[1], rival))
    return lines


def _momentum(frame: Frame, moving: tuple[int, ...]) -> list[Line]:
    move, before = frame.move, frame.trace.memory(frame.live.step)
    lines: list[Line] = [
        (Text(f"v := {MOMENTUM}·v + "), _partial(frame, ""), Text(frame.name(",   θ := θ − α·v")))
    ]
    for j in moving:
        lines.append(_velocity(j, before[j], move.slopes[j], move.memory[j]))
        lines.append(_assignment(frame, f"θ{_SUBSCRIPTS[j]}", j, move.memory[j], move))
    return lines


def _velocity(j: int, before: float, slope: float, after: float) -> Line:
    digits = digits_to_check(after, lambda n: MOMENTUM * as_shown(before, n) + as_shown(slope, n))
    return (
        Text(f"v{_SUBSCRIPTS[j]} := {MOMENTUM}·{bracketed(before, digits)}"),
        Text(f"{added(slope, digits)} = {number(after)}", Role.PATH),
    )


def _adam(frame: Frame, moving: tuple[int, ...]) -> list[Line]:
    move, slope = frame.move, _partial(frame, "")
    lines: list[Line] = [
        (Text(f"v := {MOMENTUM}·v + {1 - MOMENTUM:.1f}·"), slope),
        (Text(f"s := {ADAM_DECAY}·s + {1 - ADAM_DECAY:.3f}·("), slope, Text(")²")),
        (
            Text(frame.name("θ := θ − α ")),
            over(f"v/(1 − {MOMENTUM}ᵗ)", f"√(s/(1 − {ADAM_DECAY}ᵗ)) + ε"),
            Text(f",  t = {grouped(frame.live.step + 1)}", Role.QUIET),
        ),
    ]
    for j in moving:
        ratio = adam_ratio(move.memory[j], move.memory[2 + j], move.memory[4])
        lines.append(_assignment(frame, f"θ{_SUBSCRIPTS[j]}", j, ratio, move))
    return lines
