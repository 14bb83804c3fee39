"""The nudge that is given to θ on the cost curve: its edits, and the chord that it makes."""

import math
from dataclasses import replace

from thetalab.base.number_text import parse_number, round_above, round_below
from thetalab.model import edits, view_fitting
from thetalab.model.frame import Frame
from thetalab.model.scene import Option, PanelName, Scene
from thetalab.regression.chord import Chord
from thetalab.regression.measures import Measure


def chord_of(frame: Frame) -> Chord | None:
    """The chord, when there is a nudge and a curve of J to draw it on."""
    scene = frame.scene
    if scene.nudge is None or frame.problem.blank:
        return None
    if frame.measure is not Measure.SQUARED or not scene.has(Option.CURVE):
        return None
    cut = frame.cost_curve
    return Chord(cut, frame.theta[cut.varied], scene.nudge, frame.gradient[cut.varied])


def toggle_nudge(scene: Scene) -> Scene:
    """The first nudge is a round number, large enough to see on the cost curve."""
    if scene.nudge is not None:
        return replace(scene, nudge=None)
    if scene.measure is not Measure.SQUARED and not scene.hilly:
        scene = edits.set_measure(scene, Measure.SQUARED)
    size = round_below(view_fitting.view_of(scene, PanelName.CURVE).width / 3.5)
    return replace(
        edits.show_panel(scene, PanelName.CURVE), nudge=size, options=scene.options | {Option.CURVE}
    )


def type_nudge(scene: Scene, text: str) -> Scene:
    return replace(scene, nudge=parse_number(text))


def step_nudge(scene: Scene, larger: bool) -> Scene:
    """The next of 1, 2 and 5 times a power of ten, on the same side of θ."""
    if scene.nudge is None:
        return scene
    size = round_above(1.001 * abs(scene.nudge)) if larger else round_below(0.999 * abs(scene.nudge))
    return replace(scene, nudge=math.copysign(size, scene.nudge))
