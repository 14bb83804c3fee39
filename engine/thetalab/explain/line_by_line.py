"""Edits that go through the derivation, the algorithm or the normal equation a line at a time."""

from dataclasses import replace

from thetalab.explain.algorithm import listing
from thetalab.explain.derivation import derivation
from thetalab.explain.normal_equation import normal_equation
from thetalab.model import edits
from thetalab.model.frame import frame_of
from thetalab.model.scene import PanelName, Scene

PANELS = (PanelName.DERIVATION, PanelName.ALGORITHM, PanelName.NORMAL_EQUATION)


def panel_in(scene: Scene) -> PanelName | None:
    """The first of those panels that is on screen."""
    return next((each for each in PANELS if each in scene.visible_panels), None)


def move(scene: Scene, panel: PanelName | None, forward: bool) -> Scene:
    """One line on or back. An argument stops at its ends."""
    if panel is PanelName.ALGORITHM:
        return _move_in_loop(scene, forward)
    argument = (derivation if panel is PanelName.DERIVATION else normal_equation)(frame_of(scene))
    stage = max(argument.stage + (1 if forward else -1), 1)
    return _showing(scene, panel, stage if stage < argument.stages else None)


def to_first(scene: Scene, panel: PanelName | None) -> Scene:
    return _showing(scene, panel, 1)


def show_all(scene: Scene, panel: PanelName | None) -> Scene:
    return _showing(scene, panel, None)


def _showing(scene: Scene, panel: PanelName | None, line: int | None) -> Scene:
    if panel is PanelName.ALGORITHM:
        return replace(scene, algorithm_line=line)
    if panel is PanelName.DERIVATION:
        return replace(scene, derivation_lines=line)
    return replace(scene, normal_lines=line) if panel is PanelName.NORMAL_EQUATION else scene


def _move_in_loop(scene: Scene, forward: bool) -> Scene:
    """θ moves as the loop goes round from its last line to its first."""
    last = listing(frame_of(scene)).recipes[0].line_count
    line = min(scene.algorithm_line or 0, last)
    if forward and line == last:
        return replace(edits.step_by(scene, 1), algorithm_line=1)
    if not forward and line <= 1 and scene.step:
        return replace(edits.step_by(scene, -1), algorithm_line=last)
    return replace(scene, algorithm_line=line + 1 if forward else max(line - 1, 0) or None)
