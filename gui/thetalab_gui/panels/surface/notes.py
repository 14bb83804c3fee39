"""What must be said on any picture of J(θ0, θ1), so that it is not taken for something else."""

from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.measures import Measure
from thetalab_gui.drawing.pixel_painter import PixelPainter


def paint_surface_notes(painter: PixelPainter, frame: Frame) -> None:
    if frame.scene.hilly:
        painter.note("Not linear regression", painter.colours.error, bold=True)
    if frame.problem.scaled:
        painter.note("x is scaled", painter.colours.path, bold=True)
    if frame.measure is not Measure.SQUARED:
        painter.note("This is J, the squared error")
    if frame.problem.through_origin:
        painter.note(frame.in_scaled_notation("θ₀ is locked at 0"))
    if not frame.scene.has(Option.CONTOURS):
        painter.note("Hidden: each try leaves a mark")
    elif frame.scene.has(Option.FOG):
        painter.note("In fog")
    elif frame.bowl and not frame.bowl.data.variance_x:
        painter.note("A trough: no single lowest point")
    elif frame.bowl and frame.bowl.data.variance_x < 1e-3 * frame.bowl.data.mean_square_x:
        painter.note("Rings too thin to see" + ("" if frame.problem.through_origin else ": scale x"))
