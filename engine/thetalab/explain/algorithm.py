"""Gradient descent as a short program, with the numbers of its next step."""

from dataclasses import replace
from typing import NamedTuple

from thetalab.base.digits import as_shown
from thetalab.base.formula import Line, Role, Text, spelled
from thetalab.base.number_text import bracketed, number
from thetalab.explain.argument import Names, checked, names_in, partial
from thetalab.explain.step_working import step_working
from thetalab.methods.worked_step import DERIVATIVE_DIGITS
from thetalab.model.frame import Frame, NextStep
from thetalab.model.notation import theta_text
from thetalab.model.scene import Option, Scene
from thetalab.runs.run import Update
from thetalab.runs.trace import Status

OPENING: Line = (Text("repeat until convergence {"),)
CLOSING: Line = (Text("}"),)
_NAMES = {
    Update.SIMULTANEOUS: "Simultaneous: gradient descent",
    Update.SEQUENTIAL: "Sequential: another algorithm",
}


class Instruction(NamedTuple):
    """One line of the loop. Its numbers and its remark are known once it has run."""

    code: Line
    numbers: Line = ()
    remark: str = ""


class Recipe(NamedTuple):
    """One way of updating θ, as the algorithm's box shows it."""

    name: str  # empty when it needs no telling apart
    instructions: tuple[Instruction, ...]
    result: Line = ()

    @property
    def line_count(self) -> int:
        """The lines that can be lit: the opening is line 1, and the instructions follow."""
        return 1 + len(self.instructions)


class Listing(NamedTuple):
    """The lines of an algorithm as they are shown."""

    recipes: tuple[Recipe, ...]
    glossary: tuple[tuple[Line, str], ...]  # symbols, and what each means

    def spelled(self, reached: int) -> str:
        """As it would be typed, with the numbers of the lines up to that one."""
        lines = []
        for recipe in self.recipes:
            lines += [recipe.name, spelled(OPENING)]
            for line, (code, numbers, remark) in enumerate(recipe.instructions, 2):
                lines += [spelled(code + numbers), remark] if line <= reached else [spelled(code)]
            lines.append(spelled(CLOSING + (recipe.result if reached >= recipe.line_count else ())))
        lines += [f"{spelled(symbol)} {meaning}".strip() for symbol, meaning in self.glossary]
        return "\n".join(filter(None, lines))


def has_two_updates(scene: Scene) -> bool:
    """Whether the order of the assignments can matter."""
    return scene.run.method.record.plain_batch and not scene.problem.through_origin


def listing(frame: Frame) -> Listing:
    scene, names = frame.scene, names_in(frame)
    becomes = (Text(":="),), "means “becomes”: work out the right side, and store it."
    if not (scene.run.method.record.plain_batch or frame.problem.blank):
        derivatives, update = step_working(frame)
        return Listing((Recipe("", tuple(map(Instruction, (*derivatives, *update)))),), (becomes,))
    if scene.has(Option.BOTH_UPDATES) and has_two_updates(scene):
        moral = "Both aim for the same minimum. " if frame.bowl and frame.bowl.minimum else ""
        moral += "Only the first takes both derivatives at one point."
        return Listing(tuple(_recipe(frame, names, each, named=True) for each in Update), (((), moral),))
    first, sequential = names.parameter(names.moving[0]), scene.run.update is Update.SEQUENTIAL
    glossary = [becomes, ((Text(f"∂/∂{first}"),), f"is how steeply J rises when only {first} grows.")]
    if not (names.locked or sequential):
        glossary.append(((Text(_temp(names, 0)),), f"holds the new {first} until both are worked out."))
    recipe = _recipe(frame, names, scene.run.update, named=sequential and not names.locked)
    return Listing((recipe,), tuple(glossary))


def loop_test(frame: Frame) -> str:
    """How "until convergence" comes out at this step."""
    if frame.problem.blank:
        return ""
    return {Status.CONVERGED: "converged: stop", Status.DIVERGED: "diverged"}.get(
        frame.live.status, "not converged yet"
    )


def _temp(names: Names, j: int) -> str:
    return f"temp{j}" if names.h == "h" else f"temp_{'bw'[j]}"


def _recipe(frame: Frame, names: Names, update: Update, named: bool) -> Recipe:
    run = frame.scene.run
    move = None
    if not frame.problem.blank:
        move = frame.move if update is run.update else frame.move_of(replace(run, update=update))
    if names.locked:
        return Recipe("", (_descend(frame, names, move, 1, names.theta1),))
    work0, work1 = (_descend(frame, names, move, j, _temp(names, j)) for j in (0, 1))
    store0, store1 = (_store(frame, names, move, j) for j in (0, 1))
    sequential = update is Update.SEQUENTIAL
    if named:
        remark = f"This uses the new {names.theta0}." if sequential else f"This uses the old {names.theta0}."
        work1 = work1._replace(remark=remark)
    result: Line = ()
    if move:
        after = frame.in_scaled_notation(theta_text(move.after, False, frame.theta_digits))
        result = (Text(f"   {after}", Role.HYPOTHESIS),)
    order = (work0, store0, work1, store1) if sequential else (work0, work1, store0, store1)
    return Recipe(_NAMES[update] if named else "", order, result)


def _descend(frame: Frame, names: Names, move: NextStep | None, j: int, target: str) -> Instruction:
    parameter, arguments = names.parameter(j), ", ".join(map(names.parameter, names.moving))
    code = (
        Text(f"{target} := "),
        Text(parameter, Role.HYPOTHESIS),
        Text(" − α"),
        partial("", parameter),
        Text(f"J({arguments})"),
    )
    if move is None:
        return Instruction(code)
    theta, alpha, derivative, least = (
        frame.theta[j],
        frame.trace.alpha,
        move.derivatives[j],
        DERIVATIVE_DIGITS,
    )
    digits, ending = checked(
        move.after[j],
        lambda n: as_shown(theta, n) - as_shown(alpha, n) * as_shown(derivative, max(n, least)),
        Role.HYPOTHESIS,
        frame.theta_digits[j],
        scale=theta,
    )
    numbers = (
        Text(" = "),
        Text(number(theta, digits), Role.HYPOTHESIS),
        Text(f" − {number(alpha, digits)}·"),
        Text(bracketed(derivative, max(digits, least)), Role.PATH),
    )
    return Instruction(code, (*numbers, *ending))


def _store(frame: Frame, names: Names, move: NextStep | None, j: int) -> Instruction:
    code = Text(names.parameter(j), Role.HYPOTHESIS), Text(f" := {_temp(names, j)}")
    if move is None:
        return Instruction(code)
    return Instruction(
        code, (Text(" = "), Text(number(move.after[j], frame.theta_digits[j]), Role.HYPOTHESIS))
    )
