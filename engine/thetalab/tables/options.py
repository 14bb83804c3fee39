"""What a caller may pass, and the refusal that asks for it."""

from collections.abc import Callable, Sequence
from typing import Literal, get_args

from thetalab.refusal import InputError

DecimalMark = Literal["point", "comma"]
DateOrder = Literal["day-first", "month-first"]
CHOICES: dict[str, tuple[str, ...]] = {"decimal": get_args(DecimalMark), "dates": get_args(DateOrder)}

Progress = Callable[[float], object]
"""Called often with the fraction done. Whatever it raises ends the work and reaches the caller."""


def no_progress(fraction: float) -> None:
    """Stands in when nobody is watching."""


_ADVICE = {
    "columns": "Choose with --x and --y.",
    "rows": "Choose with --rows {}.",
    "sheet": "Choose with --sheet.",
    "encoding": "If it is text, name its encoding with --encoding.",
}


class AmbiguityError(InputError):
    """The file reads more than one way. `question` says why, and names no command-line option."""

    def __init__(self, question: str, option: str, choices: Sequence[str] = (), listing: str = "") -> None:
        self.question, self.option, self.choices = question, option, CHOICES.get(option, tuple(choices))
        advice = _ADVICE.get(option, f"Say which with --{option} {'|'.join(self.choices)}.")
        advice = advice.format(" or ".join(self.choices))
        super().__init__(" ".join(filter(None, [question, listing, advice])))
