"""The tool in hand and where it points, which every view of a Store shows. It is neither undone nor saved."""

from enum import StrEnum
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from thetalab.geometry.strokes import Stroke


class Tool(StrEnum):
    """The tools for pointing and drawing."""

    PEN = "pen"
    ERASER = "eraser"
    LASER = "laser"
    SPOTLIGHT = "spotlight"


class PointerPlace(NamedTuple):
    """A surface, and a place in the coordinates that a stroke on it would have."""

    surface: str
    x: float
    y: float


class Pointing(QObject):
    """With no tool, the mouse edits the scene as usual."""

    tool_changed = Signal()
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tool: Tool | None = None
        self.place: PointerPlace | None = None
        self.unfinished: tuple[Stroke, ...] = ()  # the line being drawn: a stroke for each surface crossed

    def choose(self, tool: Tool | None) -> None:
        if tool is not self.tool:
            self.tool = tool
            self.tool_changed.emit()
            self.move(self.place if tool else None)

    def move(self, place: PointerPlace | None, unfinished: tuple[Stroke, ...] = ()) -> None:
        self.place, self.unfinished = place, unfinished
        self.moved.emit()
