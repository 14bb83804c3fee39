"""What must be said on any picture of J(θ0, θ1), so that it is not taken for something else."""

from thetalab.model.frame import Frame
from thetalab.model.scene import Option
from thetalab.regression.measures import Measure
from thetalab_gui.drawing.pixel_painter import PixelPainter


def paint_surface_notes(ink: PixelPainter, frame: Frame) -> None:
    if frame.scene.hilly:
        ink.note("Not linear regression", ink.colours.error, bold=True)
    if frame.problem.scaled:
        ink.note("x is scaled", ink.colours.path, bold=True)
    if frame.measure is not Measure.SQUARED:
        ink.note("This is J, the squared error")
    if frame.problem.through_origin:
        ink.note(frame.in_scaled_notation("θ₀ is locked at 0"))
    if not frame.scene.has(Option.CONTOURS):
        ink.note("Hidden: each try leaves a mark")
    elif frame.bowl and not frame.bowl.data.variance_x:
        ink.note("A trough: no single lowest point")
    elif frame.bowl and frame.bowl.data.variance_x < 1e-3 * frame.bowl.data.mean_square_x:
        ink.note("Rings too thin to see" + ("" if frame.problem.through_origin else ": scale x"))
