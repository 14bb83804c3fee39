"""Drawing and erasing pen strokes in a Scene, and which axes a stroke belongs to."""

from dataclasses import replace

from thetalab.geometry.strokes import Ink, Stroke
from thetalab.model.frame import Frame
from thetalab.model.scene import PanelName, Scene


def draw(scene: Scene, strokes: tuple[Stroke, ...]) -> Scene:
    return replace(scene, ink=Ink((*scene.ink.strokes, *strokes)))


def erase(scene: Scene, strokes: set[Stroke]) -> Scene:
    return replace(scene, ink=scene.ink.without(strokes))


def erase_all(scene: Scene) -> Scene:
    return replace(scene, ink=Ink())


def axes_of(frame: Frame, plot: PanelName) -> str:
    """A name for what the plot's coordinates mean. A ring round θ would be wrong once x has been scaled."""
    scene = frame.scene
    surface = "hills" if scene.hilly else "scaled" if scene.scaled else "plain"
    if plot is PanelName.DATA:
        return "x, y"
    if plot is PanelName.HISTORY:
        return "step, J on the hills" if scene.hilly else "step, J"
    if plot is PanelName.CURVE:
        return f"{surface} theta{frame.cost_curve.varied}, {frame.measure.value} error"
    return f"{surface} theta0, theta1"
