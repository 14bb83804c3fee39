"""Making the pen strokes on screen part of a lecture's page."""

from dataclasses import replace

from thetalab.lecture import pages
from thetalab.lecture.document import Document


def differs_from_page(document: Document) -> bool:
    """Whether strokes have been drawn or erased since the stage was shown."""
    return document.stage is not None and document.stage.scene.ink != document.scene.ink


def keep(document: Document) -> Document:
    """With those changes, and no others, written to this stage and to the reveals that follow it."""
    if document.page is None or document.stage is None:
        return document
    index, stages = document.stage_index, document.page.stages
    written, shown = document.stage.scene.ink, document.scene.ink
    inks = [shown, *(stage.scene.ink.changed_as(written, shown) for stage in stages[index + 1 :])]
    changed = (
        replace(stage, scene=replace(stage.scene, ink=ink))
        for stage, ink in zip(stages[index:], inks, strict=True)
    )
    return pages.change_page(document, stages=(*stages[:index], *changed))
