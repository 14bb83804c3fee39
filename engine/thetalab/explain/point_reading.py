"""A point and its row of the working, as sentences for a screen reader."""

from thetalab.base.number_text import grouped, in_full
from thetalab.explain import cost_working, gradient_working
from thetalab.explain.cost_working import Digits
from thetalab.model.frame import Frame
from thetalab.model.scene import Option


def cell_readings(frame: Frame, index: int, digits: Digits | None = None) -> list[str]:
    """The point's x and y, each with its column's name. With `digits`, also its worked cells."""
    x, y = map(in_full, frame.scene.points[index])
    cells = [f"x = {x}", f"y = {y}"]
    if digits is not None and frame.scene.has(Option.LINE):
        working = gradient_working if gradient_working.is_wanted(frame) else cost_working
        columns = working.worked_columns(frame, index, index + 1, digits)
        cells += [f"{column.heading} = {column.cells[0]}" for column in columns]
    return cells


def point_reading(frame: Frame, index: int, digits: Digits | None = None) -> str:
    cells = ", ".join(cell_readings(frame, index, digits))
    return f"Point {grouped(index + 1)} of {grouped(len(frame.scene.points))}: {cells}."
