"""Which step of a run, or stage of a page, an export shows."""

from thetalab.lecture import pages
from thetalab.lecture.document import Document
from thetalab.model import edits, view_fitting
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene


def taken_to(scene: Scene, step: int | None = None) -> Scene:
    """The scene as the window would show it at that step, or else at the end of its run."""
    scene = view_fitting.framed(scene)
    return view_fitting.reframed(scene, edits.go_to_step(scene, Frame(scene).end if step is None else step))


def with_its_run(scene: Scene) -> Scene:
    """A run is exported as far as it has been taken, and whole if it has not begun."""
    return scene if scene.step else taken_to(scene)


def revealed(document: Document, page_index: int) -> Scene:
    """A page after its last reveal, in the notation that the reader has chosen."""
    return pages.go_to(document, page_index, len(document.pages[page_index].stages) - 1).scene
