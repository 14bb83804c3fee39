"""Endless practice questions. A seed and a place in the series always give the same one."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from thetalab.model.frame import Frame
from thetalab.model.scene import Scene
from thetalab.practice.kinds import MAKERS, Kind
from thetalab.practice.marking import is_clean, solve
from thetalab.practice.question import Question
from thetalab.practice.solution import Solution
from thetalab.refusal import InputError

DEFINITIONS = " ".join(Kind.COST.formulas)


class Exercise(NamedTuple):
    """A practice question, with a Solution for each part. `after` is shown once it is answered."""

    kind: Kind
    question: Question
    scene: Scene
    after: Scene
    solutions: tuple[Solution, ...]


def exercise(seed: int, index: int, kinds: Sequence[Kind] = tuple(Kind)) -> Exercise:
    """The question at `index`, from 0. The kinds take turns, in the order given."""
    kind = kinds[index % len(kinds)]
    random = Random(f"{seed} {index}")
    while True:
        question, scene, after = MAKERS[kind](random)
        solutions = _clean_solutions(question, Frame(scene))
        if solutions:
            return Exercise(kind, question, scene, after, solutions)


def _clean_solutions(question: Question, frame: Frame) -> tuple[Solution, ...]:
    """Empty if a mistake gives a right answer, two mistakes agree, or the choices tie."""
    solutions = []
    for part in question.parts:
        try:
            solutions.append(solve(part, frame))
        except InputError:
            return ()
        if not is_clean(solutions[-1], frame):
            return ()
    return tuple(solutions)
