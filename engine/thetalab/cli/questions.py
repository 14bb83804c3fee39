"""`thetalab questions`: a set of practice questions, as a PDF with its key or as GIFT for Moodle."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path

from thetalab.base.atomic_write import replacing
from thetalab.base.number_text import counted, parse_count
from thetalab.cli.arguments import Parser, printable, typed
from thetalab.practice.exercises import Exercise, exercise
from thetalab.practice.gift import gift
from thetalab.practice.kinds import Kind
from thetalab.refusal import InputError

MOST_QUESTIONS = 1000
LARGEST_SEED = 2**32 - 1
_LONGEST_TITLE = 200  # Moodle cuts a question's name at 255


def questions(arguments: Sequence[str], as_pdf: Callable[[Sequence[Exercise], str, int], bytes]) -> None:
    """Runs the command. `as_pdf(exercises, title, seed)` comes from the caller, because it needs Qt."""
    parser = Parser(prog="thetalab questions", description="Write practice questions and their answers.")
    add = parser.add_argument
    add("out", metavar="OUT", type=Path, help="a .pdf to print, with its key, or a .gift for Moodle")
    add("--count", metavar="N", type=typed(parse_count), help="default: one of each kind")
    add("--seed", metavar="S", type=typed(parse_count), help="the same seed gives the same set; default: any")
    add("--kinds", metavar="K,K", type=typed(_kinds), help=f"some of {', '.join(Kind)}; default: all")
    add("--title", metavar="TEXT", default="Linear regression practice", help="default: %(default)s")
    options = parser.parse_args(arguments)

    suffix, title = options.out.suffix.lower(), printable(options.title).strip()
    if suffix not in (".pdf", ".gift"):
        raise InputError("The file’s name must end in .pdf or .gift.")
    possible = [kind for kind in Kind if suffix == ".pdf" or not kind.needs_picture]
    kinds = options.kinds or possible
    if impossible := [kind for kind in kinds if kind not in possible]:
        raise InputError(f"A “{impossible[0]}” question needs a picture, so write it to a PDF.")
    count = len(kinds) if options.count is None else options.count
    seed = secrets.randbelow(100_000) if options.seed is None else options.seed
    if not 1 <= count <= MOST_QUESTIONS:
        raise InputError(f"--count must be from 1 to {MOST_QUESTIONS}.")
    if seed > LARGEST_SEED:
        raise InputError(f"--seed must be from 0 to {LARGEST_SEED}.")
    if len(title) > _LONGEST_TITLE:
        raise InputError(f"--title can have at most {_LONGEST_TITLE} characters.")

    exercises = [exercise(seed, index, kinds) for index in range(count)]
    with replacing(options.out) as scratch:
        is_pdf = suffix == ".pdf"
        scratch.write_bytes(
            as_pdf(exercises, title, seed) if is_pdf else "".join(gift(exercises, title)).encode()
        )
    print(f"Wrote {counted(count, 'question')}. --seed {seed} gives the same set again.")


def _kinds(text: str) -> list[Kind]:
    try:
        return [Kind(name.strip()) for name in text.split(",")]
    except ValueError as error:
        raise InputError(f"The kinds are {', '.join(Kind)}.") from error
