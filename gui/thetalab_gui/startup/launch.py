"""The `thetalab` command. Qt is imported late, so that `fit` never loads it."""

import ctypes
import gc
import io
import sys
from collections.abc import Sequence
from typing import Any

from thetalab.cli.arguments import Parser, printable
from thetalab.refusal import InputError
from thetalab_gui.startup.display_check import DisplayError, check_qt
from thetalab_gui.startup.quick_import import import_pyqtgraph
lazy from thetalab.cli.fit import fit
lazy from thetalab.cli.questions import questions
lazy from thetalab_gui.export.cli import export
lazy from thetalab_gui.export.practice.question_sheet import question_sheet
lazy from thetalab_gui.startup.application import run

_ERROR_ICON = 0x10  # MB_ICONERROR


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file an old code page, which has no θ.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        if arguments and arguments[0] == "fit":
            fit(arguments[1:])
            return 0
        if arguments and arguments[0] == "export":
            _load_qt()
            export(arguments[1:])
            return 0
        if arguments and arguments[0] == "questions":
            questions(arguments[1:], _question_sheet)
            return 0
        return _open_window(arguments)
    except (InputError, DisplayError) as error:
        print(printable(f"thetalab: {error}"), file=sys.stderr)
        if sys.platform == "win32" and sys.__stderr__ is None:  # double-clicked, so there is no console
            ctypes.windll.user32.MessageBoxW(None, str(error), "Theta Lab", _ERROR_ICON)
        return 2 if isinstance(error, InputError) else 1


def _load_qt() -> None:
    check_qt()
    import_pyqtgraph()


def _question_sheet(exercises: Sequence[Any], title: str, seed: int) -> bytes:
    _load_qt()
    return question_sheet(exercises, title, seed)


def _open_window(arguments: Sequence[str]) -> int:
    parser = Parser(
        prog="thetalab",
        description="Linear regression, its cost function and gradient descent, in linked panels.",
        epilog="With no window: `thetalab fit FILE`, `thetalab export FILE OUT` and "
        "`thetalab questions OUT`. Each has a --help.",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", metavar="FILE", nargs="?", help="a table, or a saved .thetalab file")
    source.add_argument("--lecture", action="store_true", help="open the built-in lecture")
    options = parser.parse_args(arguments)
    gc.disable()  # start-up makes little garbage, and the window then collects for itself
    _load_qt()
    return run(options.file, options.lecture)
