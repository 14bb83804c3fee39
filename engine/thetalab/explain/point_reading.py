"""A point and its row of the working, as sentences for a screen reader."""

from thetalab.base.number_text import grouped, in_full
from thetalab.explain.cost_working import Digits, worked_columns
from thetalab.model.frame import Frame
from thetalab.model.scene import Option


def point_reading(frame: Frame, index: int, digits: Digits | None = None) -> str:
    """The point's number, x and y. With `digits`, also its worked cells as the table shows them."""
    points = frame.scene.points
    cells = [f"{name} = {in_full(value)}" for name, value in zip("xy", points[index], strict=True)]
    if digits is not None and frame.scene.has(Option.LINE):
        columns = worked_columns(frame, index, index + 1, digits)
        cells += [f"{column.heading} = {column.cells[0]}" for column in columns]
    return f"Point {grouped(index + 1)} of {grouped(len(points))}: {', '.join(cells)}."
