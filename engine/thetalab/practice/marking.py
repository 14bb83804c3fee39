"""Marking a student's answers to a question on a Scene."""

import math
import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from thetalab.base.number_text import in_full, number, parse_number, round_below
from thetalab.maths.cost import Theta
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene
from thetalab.practice import arithmetic, choices, goals, quantities
from thetalab.practice.follow_through import Own, followed
from thetalab.practice.question import Ask, Form, Part, Question, Value
from thetalab.practice.solution import Solution, Wrong, bowl_of, data_of
from thetalab.refusal import InputError

Entry = str | int | Theta  # typed text, the index of a choice, or the θ that was placed
Move = tuple[int, Entry | None]  # a part, and what was entered for it; None asks for a hint
_SOLVERS = quantities.SOLVERS | choices.SOLVERS
_OPERATION = re.compile(r"[\d)]\s*[-+−*×·^(]\s*[\d(.]")
_NEED_EVERY_POINT = {
    *(Ask.SUM_OF_SQUARES, Ask.COST, Ask.DERIVATIVE0, Ask.DERIVATIVE1),
    *(Ask.NEXT_THETA0, Ask.NEXT_THETA1, Ask.BEST_THETA0, Ask.BEST_THETA1, Ask.ALPHA_LIMIT),
}


class Outcome(StrEnum):
    """How an answer was marked."""

    RIGHT = "right"
    FOLLOWS = "follows"  # right, given the student's own wrong answer to an earlier part
    WRONG = "wrong"
    UNREADABLE = "unreadable"  # it is not recorded


class Mark(NamedTuple):
    """The response to one entry. Its message gives the right answer only once that has been found."""

    outcome: Outcome
    message: str
    value: Value | None = None
    mistake: Wrong | None = None

    @property
    def earns_credit(self) -> bool:
        return self.outcome in (Outcome.RIGHT, Outcome.FOLLOWS)


def solve(part: Part, frame: Frame) -> Solution:
    """The part worked on that frame. Raises InputError if the frame lacks what it asks about."""
    solution = _SOLVERS.get(part.ask, goals.solution)(part, frame)
    amount, right = part.tolerance.amount, solution.right
    if part.ask.form is Form.CHOICE:
        margin, text = 0.0, ""
    elif part.ask.form is Form.GOAL:
        margin, text = 0.0, "It is ticked as soon as you have done it."
    elif isinstance(right, Theta):
        bottom, top = frame.scene.points.extent[2:]
        margin = (
            round_below(amount * (top - bottom or bowl_of(frame).y_scale))
            if part.tolerance.relative
            else amount
        )
        text = f"Your line counts if it is within {number(margin)} of the right one, all across the data."
    elif part.tolerance.relative:
        margin, text = amount * abs(right), f"An answer within {in_full(100 * amount)}% counts as right."
    else:
        margin, text = amount, f"An answer within {in_full(amount)} counts as right."
    return solution._replace(
        prompt=part.prompt or solution.prompt,
        hints=part.hints or solution.hints,
        margin=margin,
        tolerance_text=text,
    )


def distance(first: Value, second: Value, frame: Frame) -> float:
    """How far apart two answers are. For two θ, it is the widest gap between their lines across the data."""
    if not isinstance(first, Theta) or not isinstance(second, Theta):
        return math.inf if isinstance(first, Theta) or isinstance(second, Theta) else abs(first - second)
    ends = (frame.problem.scaling.feature(x) for x in frame.scene.points.extent[:2])
    return max(abs(first.theta0 - second.theta0 + (first.theta1 - second.theta1) * x) for x in ends)


def is_clean(solution: Solution, frame: Frame) -> bool:
    """Whether no entry could be near two of the right answer and the mistakes' answers."""
    values = [solution.right, *(each.value for each in solution.wrong)]
    return all(distance(*two, frame) > 2.001 * solution.margin for two in combinations(values, 2))


class Progress(NamedTuple):
    """What a student has done on one part."""

    marks: tuple[Mark, ...] = ()
    hints_shown: int = 0

    @property
    def done(self) -> bool:
        return any(each.earns_credit for each in self.marks)


@dataclass(frozen=True)
class Attempt:
    """A student's work on one question. `scene` is the Scene as it was asked, before any θ was placed."""

    question: Question
    scene: Scene
    moves: tuple[Move, ...] = ()
    shown: bool = False  # whether the student has asked for the answers
    _progress: tuple[Progress, ...] = ()

    @cached_property
    def frame(self) -> Frame:
        return Frame(self.scene)

    @cached_property
    def solutions(self) -> tuple[Solution, ...]:
        return tuple(solve(part, self.frame) for part in self.question.parts)

    @property
    def text(self) -> str:
        """The question's own text, or else the points that its answer is worked from, if they are few."""
        needs_points = any(part.ask in _NEED_EVERY_POINT for part in self.question.parts)
        if self.question.text or not needs_points or len(self.scene.points) > arithmetic.MOST_TERMS:
            return self.question.text
        return arithmetic.points_line(*data_of(self.frame), self.frame.problem.scaled)

    @property
    def progress(self) -> tuple[Progress, ...]:
        return self._progress or (Progress(),) * len(self.question.parts)

    @property
    def done(self) -> bool:
        return all(each.done for each in self.progress)

    @property
    def closed(self) -> bool:
        return self.shown or self.done

    def with_answer_shown(self) -> Attempt:
        return replace(self, shown=True)

    def replayed(self, moves: tuple[Move, ...], shown: bool) -> Attempt:
        """The attempt after those moves, less any for a part that it does not have."""
        attempt = self
        for index, entry in moves:
            if 0 <= index < len(self.question.parts):
                attempt = attempt.with_hint(index) if entry is None else attempt.answered(index, entry)[0]
        return attempt.with_answer_shown() if shown else attempt

    def hints(self, index: int) -> tuple[str, ...]:
        """The hints that have been asked for so far."""
        return self.solutions[index].hints[: self.progress[index].hints_shown]

    def with_hint(self, index: int) -> Attempt:
        shown = min(self.progress[index].hints_shown + 1, len(self.solutions[index].hints))
        return self._with(index, None, self.progress[index]._replace(hints_shown=shown))

    def answered(self, index: int, entry: Entry) -> tuple[Attempt, Mark]:
        """The attempt after that entry, and its mark. An unreadable entry leaves the attempt as it was."""
        try:
            mark = self._mark(index, self._read(index, entry))
        except _Unreadable as error:
            return self, Mark(Outcome.UNREADABLE, str(error))
        before = self.progress[index]
        return self._with(index, entry, before._replace(marks=(*before.marks, mark))), mark

    def _with(self, index: int, entry: Entry | None, progress: Progress) -> Attempt:
        each = (*self.progress[:index], progress, *self.progress[index + 1 :])
        return replace(self, moves=(*self.moves, (index, entry)), _progress=each)

    def _read(self, index: int, entry: Entry) -> Value:
        match self.question.parts[index].ask.form, entry:
            case Form.NUMBER, str():
                if not entry.strip():
                    raise _Unreadable("Type a number first.")
                if _OPERATION.search(entry):  # the arithmetic is part of the question
                    raise _Unreadable("Work that out, and type the result as one number or one fraction.")
                try:
                    return parse_number(entry)
                except InputError as error:
                    raise _Unreadable(str(error)) from error
            case Form.GOAL, goals.MET:
                return goals.MET
            case Form.CHOICE, int() if 0 <= entry < len(self.solutions[index].choices):
                return entry
            case Form.PLACED, Theta() if all(map(math.isfinite, entry)):
                return entry
        raise _Unreadable("That is not an answer to this question.")

    def _mark(self, index: int, value: Value) -> Mark:
        part, solution = self.question.parts[index], self.solutions[index]

        def near(target: Value) -> bool:
            margin = solution.margin
            if part.ask.form is Form.NUMBER and part.tolerance.relative and not isinstance(target, Theta):
                margin = part.tolerance.amount * abs(target)
            return distance(value, target, self.frame) <= margin * (1 + 1e-9)

        if near(solution.right):
            plain = {Form.CHOICE: "Right.", Form.GOAL: "Done."}
            message = plain.get(part.ask.form) or f"Right: {solution.answer}."
            return Mark(Outcome.RIGHT, message, value)
        from_own = followed(part, self.frame, self._own(index))
        if from_own is not None and near(from_own):
            message = f"{solution.text_of(value)} follows rightly from your earlier answer, so it counts."
            return Mark(Outcome.FOLLOWS, message, value)
        matches = [each for each in solution.wrong if near(each.value)]
        if not matches:
            has_hint = self.progress[index].hints_shown < len(solution.hints)
            message = "Not yet. Try again, or take a hint." if has_hint else "Not yet. Try again."
            return Mark(Outcome.WRONG, message, value)
        mistake = min(matches, key=lambda each: distance(value, each.value, self.frame))
        others = zip(self.question.parts, self.progress, strict=True)
        if any(each.ask in (Ask.HEIGHT, Ask.ERROR) and not work.done for each, work in others):
            mistake = mistake._replace(terms=None)  # one of them could be that part's answer
        return Mark(Outcome.WRONG, mistake.sentence, value, mistake)

    def _own(self, index: int) -> Own:
        """The student's latest numbers for the parts before this one."""
        own: Own = {}
        for part, progress in zip(self.question.parts[:index], self.progress, strict=False):
            if progress.marks and isinstance(value := progress.marks[-1].value, float):
                own.setdefault(part.ask, {})[part.point] = value
        return own


class _Unreadable(Exception):
    """An entry that is no answer at all."""
