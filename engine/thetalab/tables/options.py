"""What a caller may pass, and the refusal that asks for it."""

from collections.abc import Callable
from typing import Literal, get_args

from thetalab.refusal import InputError

DecimalMark = Literal["point", "comma"]
DateOrder = Literal["day-first", "month-first"]
CHOICES: dict[str, tuple[str, ...]] = {"decimal": get_args(DecimalMark), "dates": get_args(DateOrder)}

Progress = Callable[[float], object]
"""Called often with the fraction done. Whatever it raises ends the work and reaches the caller."""


def no_progress(fraction: float) -> None:
    """Stands in when nobody is watching."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Progress for one stage of the work."""
    return lambda fraction: progress(start + (end - start) * fraction)


class AmbiguityError(InputError):
    """The table reads two ways. Ask again with the keyword `option` set to one of `choices`."""

    def __init__(self, question: str, option: Literal["decimal", "dates"]) -> None:
        self.question = question
        self.option = option
        self.choices = CHOICES[option]
        super().__init__(f"{question} Say which with --{option} {'|'.join(self.choices)}.")


def check_choice(option: str, value: str | None) -> None:
    if value is not None and value not in CHOICES[option]:
        raise InputError(f"The {option} option is {' or '.join(CHOICES[option])}, not {quoted(value)}.")


def quoted(text: str) -> str:
    """Someone's text, made safe for a one-line message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:41]).strip()
    return f'"{shown}"' if len(text) <= 40 else f'"{shown[:-1]}…"'
