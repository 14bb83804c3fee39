"""The moment of a run, or of a page, that an export shows."""

from thetalab import edits, framing, lecture
from thetalab.document import Document
from thetalab.frame import Frame
from thetalab.scene import Scene


def taken_to(scene: Scene, step: int | None = None) -> Scene:
    """The scene as the window would show it at that step, or else at the end of its run."""
    scene = framing.framed(scene)
    return framing.reframed(scene, edits.go_to_step(scene, Frame(scene).end if step is None else step))


def with_its_run(scene: Scene) -> Scene:
    """A run is exported as far as it has been taken, and whole if it has not begun."""
    return scene if scene.step else taken_to(scene)


def revealed(document: Document, page_index: int) -> Scene:
    """A page after its last reveal, in the notation that the reader has chosen."""
    return lecture.go_to(document, page_index, len(document.pages[page_index].stages) - 1).scene
