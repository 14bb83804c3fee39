"""Practice questions in GIFT, the plain-text format that Moodle imports."""

import re
from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from thetalab.practice.exercises import DEFINITIONS, Exercise
from thetalab.practice.question import Value
from thetalab.practice.solution import Solution


def gift(exercises: Iterable[Exercise], title: str) -> Iterator[str]:
    """One Moodle question for each part. The exercises must need no picture."""
    for place, each in enumerate(exercises, 1):
        for letter, solution in zip(ascii_lowercase, each.solutions, strict=False):
            name = f"{title} {place}{letter if len(each.solutions) > 1 else ''}"
            text = _lines(DEFINITIONS, each.question.text, solution.prompt, solution.tolerance_text)
            opening, answers = ("{", _choices(solution)) if solution.choices else ("{#", _numbers(solution))
            working = _lines(*solution.working)
            lines = [
                f"::{_escaped(name)}::[plain]{text} {opening}",
                *answers,
                f"####{working}",
                "}",
            ]
            yield "\n".join(lines) + "\n\n"


def _choices(solution: Solution) -> Iterator[str]:
    feedback = {each.value: each.sentence for each in solution.wrong} | {solution.right: "Right."}
    for index, text in enumerate(solution.choices):
        sign = "=" if index == solution.right else "~"
        yield f"{sign}{_escaped(text)}#{_escaped(feedback.get(index, 'That is not right.'))}"


def _numbers(solution: Solution) -> Iterator[str]:
    def answer(credit: int, value: Value, feedback: str) -> str:
        assert not isinstance(value, tuple)
        return f"=%{credit}%{round(value, 8) + 0.0:.12g}:{solution.margin:g}#{_escaped(feedback)}"

    yield answer(100, solution.right, "Right.")
    yield from (answer(0, each.value, each.sentence) for each in solution.wrong)


def _lines(*lines: str) -> str:
    return "\\n".join(_escaped(line) for line in lines if line)


def _escaped(text: str) -> str:
    """The text on one line, with a backslash before each character that GIFT would obey."""
    plain = "".join(letter if letter.isprintable() else " " for letter in text)
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", plain)
