"""The command line of `thetalab export`. An option that was not given is None."""

import argparse
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import QSize

from thetalab import saving
from thetalab.base.number_text import grouped, parse_count
from thetalab.cli.arguments import Parser, add_descent_options, typed, with_true_minus
from thetalab.cli.table_arguments import TABLE_OPTIONS, add_table_options
from thetalab.csv_export import SHEETS
from thetalab.model.scene import LAYOUTS, PanelName
from thetalab.refusal import InputError
from thetalab_gui.export.pictures import FORMATS
from thetalab_gui.export.printing.styles import STYLES

_SUFFIXES = (*FORMATS, ".gif", ".csv")
_SHORTEST_SIDE, _LONGEST_SIDE, _MOST_OBLONG = 200, 8000, 4


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    options = _parser().parse_intermixed_args(with_true_minus(arguments))
    if len(options.paths) != (1 if options.lecture else 2):
        raise InputError("Give FILE and OUT, or --lecture and OUT.")
    options.file, options.out = None if options.lecture else options.paths[0], Path(options.paths[-1])
    if options.out.suffix.lower() not in _SUFFIXES:
        raise InputError(f"OUT must end in one of {', '.join(_SUFFIXES)}, and “{options.out.name}” does not.")
    if options.file and _are_one_file(options.file, options.out):
        raise InputError(f"“{options.out.name}” is the file being read. Give OUT another name.")
    options.is_table = bool(options.file) and not saving.is_saved(Path(options.file))
    if not options.is_table:
        refuse_unused(options, TABLE_OPTIONS, "a saved scene or a lecture")
    return options


def given(options: argparse.Namespace, names: Iterable[str]) -> list[str]:
    values = {name.replace("_", "-"): getattr(options, name) for name in names}
    return [f"--{'no-' * (value is False)}{name}" for name, value in values.items() if value is not None]


def refuse_unused(options: argparse.Namespace, names: Iterable[str], subject: str) -> None:
    if unused := given(options, names):
        raise InputError(f"{unused[0]} does not apply to {subject}.")


def _parser() -> Parser:
    parser = Parser(
        prog="thetalab export",
        usage="%(prog)s (FILE | --lecture) OUT [options]",
        description="Write a picture, an animation, a table or a printed lecture, with no display. "
        "A saved file keeps its own run, apart from the options that are given.",
    )
    parser.add_argument(
        "paths",
        metavar="FILE OUT",
        nargs="*",
        help=f"FILE is a table or a {saving.SUFFIX} file. OUT ends in {', '.join(_SUFFIXES)}; "
        "a lecture's .pdf is the whole lecture",
    )
    parser.add_argument("--lecture", action="store_true", help="the built-in lecture, in place of FILE")
    parser.add_argument(
        "--page", metavar="N", type=typed(parse_count), help="one page of a lecture, fully revealed"
    )
    parser.add_argument("--csv", choices=list(SHEETS), help="what a .csv holds; default: points")
    lecture = parser.add_argument_group("a whole lecture as a .pdf")
    lecture.add_argument("--style", choices=list(STYLES), help="default: handout")
    lecture.add_argument("--title", metavar="TEXT", help="default: the title of the first page")
    picture = parser.add_argument_group("the picture")
    either = picture.add_mutually_exclusive_group().add_argument
    either("--panel", choices=[panel.value for panel in PanelName], help="one panel alone")
    either("--layout", type=str.lower, choices=[name.lower() for name in LAYOUTS], help="a set of panels")
    picture.add_argument("--size", metavar="WxH", type=typed(_parse_size), help="in pixels, as in 1920x1080")
    picture.add_argument("--dark", action="store_true", default=None, help="the dark theme")
    add_descent_options(parser)
    add_table_options(parser)
    return parser


def _parse_size(text: str) -> QSize:
    match = re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text)
    if not match:
        raise InputError("A size is a width and a height, as in 1920x1080.")
    shorter, longer = sorted(map(int, match.groups()))
    if shorter < _SHORTEST_SIDE or longer > min(_LONGEST_SIDE, _MOST_OBLONG * shorter):
        raise InputError(
            f"Each side must be from {_SHORTEST_SIDE} to {grouped(_LONGEST_SIDE)} pixels, "
            f"and at most {_MOST_OBLONG} times the other."
        )
    return QSize(int(match[1]), int(match[2]))


def _are_one_file(source: str, out: Path) -> bool:
    """Links and another case of the same name count."""
    try:
        return out.samefile(source)
    except OSError:
        return False
