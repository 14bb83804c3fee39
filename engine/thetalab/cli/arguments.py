"""The argument handling that every command shares."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from thetalab.base.number_text import MINUS, parse_count, parse_number
from thetalab.refusal import InputError


class _StoreOnce(argparse.Action):
    """Refuses an option that is given twice, where argparse would drop the first without a word."""

    _seen = False

    def __call__(
        self, parser: Any, options: argparse.Namespace, values: Any, option: str | None = None
    ) -> None:
        if option and self._seen:
            if self.dest in ("x", "y"):
                raise InputError(f"Theta Lab fits one x and one y, so give {option} only once.")
            raise InputError(f"Give {option} only once.")
        self._seen = True
        setattr(options, self.dest, values)


class Parser(argparse.ArgumentParser):
    """Reports a mistake as an InputError, so that it is one line like any other bad input. Use it once."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.register("action", None, _StoreOnce)

    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def typed[Value](parse: Callable[[str], Value]) -> Callable[[str], Value]:
    """An argparse type that keeps the parser's own explanation."""

    def convert(text: str) -> Value:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return convert


def add_descent_options(parser: Parser) -> Callable[..., object]:
    """Adds options that are None unless given. Returns the function that adds more to their group."""
    group, number = parser.add_argument_group("the descent"), typed(parse_number)
    add, either = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add("--alpha", metavar="A", type=number, help="the learning rate; default: automatic")
    add("--steps", metavar="N", type=typed(parse_count), help="run exactly N steps; default: until converged")
    add("--start", metavar=("T0", "T1"), type=number, nargs=2, help="default: 0 0")
    add("--through-origin", action="store_true", default=None, help="lock theta0 at 0")
    either(
        "--scale",
        action="store_true",
        default=None,
        help="descend on standardised x; default: only if alpha and the steps are not given and it is needed",
    )
    either("--no-scale", dest="scale", action="store_false", default=None, help="never scale x")
    return add


def with_true_minus(arguments: Sequence[str]) -> list[str]:
    """argparse takes -1e-7 and -3/14 for options, but not once they start with a real minus sign."""
    return [re.sub(r"^-(?=[.,]?\d[-+\d.,/eE]*$)", MINUS, argument) for argument in arguments]


def printable(line: str) -> str:
    """The line with a plain space for each control character, which a terminal would obey, or thin space."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
