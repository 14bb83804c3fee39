"""Letting the class try a start or an α of its own on a page."""

from dataclasses import replace

from thetalab.lecture.document import Document, PageLayout
from thetalab.model.scene import Control, Option, Scene

CONTROLS = frozenset({Control.THETA, Control.ALPHA, Control.STEPS})


def may_run(document: Document) -> bool:
    """Whether a descent can be run. A page that is not about descent keeps its answer from a stray key."""
    page = document.page
    if page is None:
        return True
    scenes = document.scene, *(stage.scene for stage in page.stages)
    return page.layout is not PageLayout.ALONE and any(map(_shows_descent, scenes))


def has_controls(scene: Scene) -> bool:
    return scene.controls >= CONTROLS


def toggle_controls(scene: Scene, written: Scene) -> Scene:
    """With the controls for a start, α and the steps, or without those that this has added."""
    without = written.controls - CONTROLS if has_controls(written) else written.controls
    return replace(scene, controls=without if has_controls(scene) else scene.controls | CONTROLS)


def keeping_paths(before: Scene, after: Scene) -> Scene:
    """The edited scene, in which a new start or α leaves the kept runs as far along as they were."""
    if not after.kept or after.kept[: len(before.kept)] != before.kept:
        return replace(after, kept_step=0) if after.kept_step else after
    if before.kept and after.run != before.run and before.step > after.kept_step:
        return replace(after, kept_step=before.step)
    return after


def _shows_descent(scene: Scene) -> bool:
    has_control = Control.STEPS in scene.controls or Control.ALPHA in scene.controls
    return bool(
        has_control or scene.step or scene.kept or scene.has(Option.NEXT_STEP) or scene.has(Option.COMPASS)
    )
