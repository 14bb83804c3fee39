"""A set of practice questions as a printable PDF, with its key on sheets of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QSizeF

from thetalab.model.scene import Option
from thetalab.practice.exercises import DEFINITIONS, Exercise
from thetalab_gui.export.printing.figure import Figure
from thetalab_gui.export.printing.figure_blocks import figure_block
from thetalab_gui.export.printing.sheets import BODY, CHAPTER, GAP, SMALL, Sheets
from thetalab_gui.export.qt_writers import start_qt
from thetalab_gui.style.theme import LIGHT

_PICTURE = QSizeF(1040, 780)  # in tenths of a millimetre
_LINES_TO_WORK = 2
_BLANK = "_" * 14


def question_sheet(exercises: Sequence[Exercise], title: str, seed: int) -> bytes:
    """The PDF's bytes. It starts Qt, with no display, if nothing else has."""
    start_qt()
    sheets = Sheets(title)
    sheets.begin(f"Questions, set {seed}")
    sheets.bookmark("Questions")
    sheets.heading(title, CHAPTER)
    sheets.write(f"{DEFINITIONS} All the data is made up.", SMALL, LIGHT.quiet)
    for place, each in enumerate(exercises, 1):
        with sheets.together():
            _set_question(place, each, sheets)
    sheets.begin(f"Key, set {seed}")
    sheets.bookmark("Key")
    sheets.heading(f"Key: {title}", CHAPTER)
    for place, each in enumerate(exercises, 1):
        _set_key(place, each, sheets)
    return b"".join(sheets.pdf())


def _letters(exercise: Exercise) -> Iterator[str]:
    count = len(exercise.solutions)
    return (f"({chr(ord('a') + index)}) " if count > 1 else "" for index in range(count))


def _set_question(place: int, exercise: Exercise, sheets: Sheets) -> None:
    pictured = exercise.kind.needs_picture
    sheets.skip(1.5 * GAP)
    sheets.heading(f"Question {place}", BODY, LIGHT.hypothesis)
    sheets.write(exercise.question.text)
    if pictured:
        sheets.skip(GAP / 2)
        # A line cannot be moved on paper, so the student draws their own.
        scene = replace(exercise.scene, options=exercise.scene.options - {Option.LINE})
        sheets.add(figure_block(Figure(scene, tells_outcome=False), _PICTURE))
    for letter, solution in zip(_letters(exercise), exercise.solutions, strict=True):
        blank = "" if solution.choices or pictured else f"   {_BLANK}"
        sheets.skip(GAP / 2)
        sheets.write(letter + solution.prompt + blank)
        sheets.write("\n".join(f"○  {choice}" for choice in solution.choices))
        sheets.write(solution.tolerance_text, SMALL, LIGHT.quiet)
        if not pictured:
            sheets.room_to_write(_LINES_TO_WORK)


def _set_key(place: int, exercise: Exercise, sheets: Sheets) -> None:
    written: set[str] = set()
    sheets.skip(1.5 * GAP)
    for letter, solution in zip(_letters(exercise), exercise.solutions, strict=True):
        working = [line for line in solution.working if line not in written]
        written.update(working)
        sheets.skip(GAP / 2)
        with sheets.together():
            sheets.heading(f"Question {place} {letter}".rstrip() + f":  {solution.answer}", BODY)
            sheets.write("\n".join(working))
            for each in [] if solution.choices else solution.wrong:
                sheets.write(
                    f"If they wrote {solution.text_of(each.value)}: {each.sentence}", SMALL, LIGHT.quiet
                )
