"""A student's results as a one-page PDF to hand in."""

from datetime import date

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPageSize, QPainter

from thetalab.base.number_text import grouped
from thetalab.practice.record import Record, Result, ResultsRow, total
from thetalab_gui.export.qt_writers import MemoryBuffer, pdf_writer
from thetalab_gui.style.theme import LIGHT, Theme, tint

# In tenths of a millimetre, on A4.
_PAPER_WIDTH, _LEFT, _TOP, _WIDTH = 2100, 150, 160, 1800
_SMALL, _BODY, _TITLE, _ROW, _COUNT_WIDTH = 32, 39, 62, 68, 285
_MOST_ROWS = 13  # in each of the two tables, so that both fit the page
_NOTE = "“Right in the end” took a hint or another try. The counts are from the student’s own computer."


def results_sheet(record: Record, name: str, day: date) -> bytes:
    """The PDF's bytes."""
    memory = MemoryBuffer()
    writer = pdf_writer(memory, QPageSize(QPageSize.PageSizeId.A4), "Theta Lab results")
    with QPainter(writer) as painter:
        painter.scale(*[writer.width() / _PAPER_WIDTH] * 2)
        _write(painter, QRectF(_LEFT, _TOP, _WIDTH, 90), "Theta Lab results", _TITLE, bold=True)
        who = " ".join(name.split()) or "Name: " + "_" * 30
        _write(painter, QRectF(_LEFT, _TOP + 95, _WIDTH - 300, _ROW), who, _BODY)
        box = QRectF(_LEFT + _WIDTH - 250, _TOP + 95, 250, _ROW)
        _write(painter, box, day.isoformat(), _BODY, side=Qt.AlignmentFlag.AlignRight)
        top = _TOP + 220.0
        for title, in_lecture in (("Practice", False), ("Lecture questions", True)):
            if rows := record.rows(in_lecture):
                top = _table(painter, top, title, rows) + _ROW
        _write(painter, QRectF(_LEFT, top, _WIDTH, _ROW), _NOTE, _SMALL, colour=LIGHT.quiet)
    return memory.contents()


def _table(painter: QPainter, top: float, title: str, rows: list[ResultsRow]) -> float:
    """Returns its bottom."""
    if len(rows) > _MOST_ROWS:
        rows = [*rows[: _MOST_ROWS - 1], total(rows[_MOST_ROWS - 1 :], "Other topics")]
    lines = [(row.topic, *map(grouped, row.counts)) for row in (*rows, total(rows, "Total"))]
    topic_width = _WIDTH - len(Result) * _COUNT_WIDTH
    for n, (topic, *cells) in enumerate([(title, *(each.heading for each in Result)), *lines]):
        is_edge = n in (0, len(lines))
        _write(painter, QRectF(_LEFT, top, topic_width, _ROW), topic, _BODY, bold=is_edge)
        for column, text in enumerate(cells):
            box = QRectF(_LEFT + topic_width + column * _COUNT_WIDTH, top, _COUNT_WIDTH, _ROW)
            _write(painter, box, text, _BODY if n else _SMALL, is_edge, Qt.AlignmentFlag.AlignRight)
        top += _ROW
        heavy = n in (0, len(rows))
        painter.fillRect(
            QRectF(_LEFT, top, _WIDTH, 3 if heavy else 1), tint(LIGHT.rule if heavy else LIGHT.border)
        )
    return top


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    bold: bool = False,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    colour: str = LIGHT.text,
) -> None:
    face = Theme().face(size, bold)
    painter.setFont(face.font)
    painter.setPen(tint(colour))
    painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter, face.elided(text, box.width()))
