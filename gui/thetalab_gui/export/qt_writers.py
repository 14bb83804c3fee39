"""Qt's writers, aimed at memory: on a full disk they fail without a word, so Python writes the files."""

import sys
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPageSize, QPdfWriter
from PySide6.QtWidgets import QApplication

from thetalab.base.atomic_write import replacing
from thetalab_gui import VERSION
from thetalab_gui.style.typeface import WINDOWS_PLATFORM

RESOLUTION = 96  # dots to an inch, as on a screen
# Qt's offscreen platform has no fonts on Windows, whose own platform needs no display.
_PLATFORM = WINDOWS_PLATFORM if sys.platform == "win32" else "offscreen"


def start_qt() -> None:
    """Start Qt with no display, if nothing else has started it."""
    if not QApplication.instance():
        QApplication(["thetalab", "-platform", _PLATFORM])


class MemoryBuffer(QBuffer):
    """A device in memory for Qt's writers."""

    def __init__(self) -> None:
        super().__init__()
        self.open(QBuffer.OpenModeFlag.WriteOnly)

    def contents(self) -> bytes:
        return bytes(self.data().data())


def pdf_writer(memory: MemoryBuffer, paper: QPageSize, title: str) -> QPdfWriter:
    writer = QPdfWriter(memory)
    writer.setResolution(RESOLUTION)
    writer.setPageSize(paper)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator(f"Theta Lab {VERSION}")
    return writer


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines(chunks)
