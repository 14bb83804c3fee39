"""A set of practice questions as a printable PDF, with its key on sheets of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtWidgets import QApplication

from thetalab.model.scene import Option
from thetalab.practice.exercises import DEFINITIONS, Exercise
from thetalab_gui.export.cli import _PLATFORM
from thetalab_gui.export.handout import _Sheets
from thetalab_gui.export.offscreen import OffscreenRenderer, PictureRequest
from thetalab_gui.export.qt_writers import MemoryBuffer, pdf_writer
from thetalab_gui.style.theme import LIGHT

# In tenths of a millimetre.
_SMALL, _BODY, _TITLE, _GAP = 33, 39, 62, 40
_LINE = 1.4 * _BODY
_PICTURE_HEIGHT, _ROOM_TO_WORK = 780, 110
_PICTURE = QSize(960, 720)
_BLANK = "_" * 14


def question_sheet(exercises: Sequence[Exercise], title: str, seed: int) -> bytes:
    """The PDF's bytes. It starts Qt, with no display, if nothing else has."""
    if not QApplication.instance():
        QApplication(["thetalab", "-platform", _PLATFORM])
    memory = MemoryBuffer()
    writer = pdf_writer(memory, QPageSize(QPageSize.PageSizeId.A4), title)
    with QPainter(writer) as painter:
        sheets = _Sheets(writer, painter)
        sheets.begin(f"Questions, set {seed}")
        sheets.write(title, _TITLE, LIGHT.text, bold=True)
        sheets.write(f"{DEFINITIONS} All the data is made up.", _SMALL, LIGHT.quiet)
        for place, each in enumerate(exercises, 1):
            _set_question(place, each, sheets, painter)
        sheets.begin(f"Key, set {seed}")
        sheets.write(f"Key: {title}", _TITLE, LIGHT.text, bold=True)
        for place, each in enumerate(exercises, 1):
            _set_key(place, each, sheets)
    return memory.contents()


def _letters(exercise: Exercise) -> Iterator[str]:
    count = len(exercise.solutions)
    return (f"({chr(ord('a') + index)}) " if count > 1 else "" for index in range(count))


def _set_question(place: int, exercise: Exercise, sheets: _Sheets, painter: QPainter) -> None:
    pictured, solutions = exercise.kind.needs_picture, exercise.solutions
    lines = 3 + sum(2 + len(each.choices) for each in solutions)
    room = 0 if pictured else _ROOM_TO_WORK
    sheets.skip(_GAP)
    sheets.take(
        0, with_next=lines * _LINE + len(solutions) * room + pictured * _PICTURE_HEIGHT
    )  # on one sheet
    sheets.write(f"Question {place}", _BODY, LIGHT.hypothesis, bold=True)
    sheets.write(exercise.question.text, _BODY, LIGHT.text)
    if pictured:
        sheets.skip(_GAP / 3)
        # A line cannot be moved on paper, so the student draws their own.
        scene = replace(exercise.scene, options=exercise.scene.options - {Option.LINE})
        box = sheets.take(_PICTURE_HEIGHT)
        box.setWidth(_PICTURE_HEIGHT * _PICTURE.width() / _PICTURE.height())
        (panel,) = scene.panels
        with OffscreenRenderer(PictureRequest(scene, panel, size=_PICTURE)) as renderer:
            renderer.paint(painter, box)
    for letter, solution in zip(_letters(exercise), solutions, strict=True):
        blank = "" if solution.choices or pictured else f"   {_BLANK}"
        sheets.skip(_GAP / 3)
        sheets.write(letter + solution.prompt + blank, _BODY, LIGHT.text)
        sheets.write("\n".join(f"○  {choice}" for choice in solution.choices), _BODY, LIGHT.text)
        sheets.write(solution.tolerance_text, _SMALL, LIGHT.quiet)
        sheets.skip(room)


def _set_key(place: int, exercise: Exercise, sheets: _Sheets) -> None:
    written: set[str] = set()
    sheets.skip(_GAP / 2)
    for letter, solution in zip(_letters(exercise), exercise.solutions, strict=True):
        working = [line for line in solution.working if line not in written]
        written.update(working)
        wrong = [] if solution.choices else solution.wrong
        sheets.skip(_GAP / 2)
        sheets.take(0, with_next=(1 + len(working) + len(wrong)) * _LINE)
        sheets.write(
            f"Question {place} {letter}".rstrip() + f":  {solution.answer}", _BODY, LIGHT.text, bold=True
        )
        sheets.write("\n".join(working), _BODY, LIGHT.text)
        for each in wrong:
            sheets.write(
                f"If they wrote {solution.text_of(each.value)}: {each.sentence}", _SMALL, LIGHT.quiet
            )
