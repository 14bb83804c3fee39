"""Moving through a lecture's pages, and making them. Each function returns a new Document."""

from dataclasses import replace
from typing import Any

from thetalab.lecture.document import Document, Page, Stage
from thetalab.lecture.reveals import revealed
from thetalab.model.frame import frame_of
from thetalab.model.scene import Scene
from thetalab.practice import goals
from thetalab.refusal import InputError


def go_to(document: Document, page_index: int, stage_index: int = 0) -> Document:
    """That stage as it was written, in the notation and at the speed that the reader has chosen."""
    live, scene = document.scene, document.pages[page_index].stages[stage_index].scene
    return replace(
        document,
        scene=replace(scene, notation=live.notation, speed=live.speed),
        page_index=page_index,
        stage_index=stage_index,
        solved=document.solved and page_index == document.page_index,
    )


def show_stage(document: Document) -> Document:
    """With the current stage on screen as it was written, and its goal not yet met."""
    return replace(go_to(document, document.page_index, document.stage_index), solved=False)


def restore(document: Document) -> Document:
    return replace(go_to(document, document.page_index), solved=False)


def has_reveal(document: Document) -> bool:
    return document.page is not None and document.stage_index + 1 < len(document.page.stages)


def has_next(document: Document) -> bool:
    return has_reveal(document) or document.page_index + 1 < len(document.pages)


def has_previous(document: Document) -> bool:
    return bool(document.page_index or document.stage_index)


def forward(document: Document) -> Document:
    """The next reveal or page. A reveal keeps those of the class's changes that its author chose."""
    if not has_reveal(document):
        return go_to(document, document.page_index + 1) if has_next(document) else document
    moved = go_to(document, document.page_index, document.stage_index + 1)
    keeps = _page(moved).stages[moved.stage_index].keeps
    asked, live = _as_read(document), document.scene
    scene = revealed(asked, replace(live, ink=asked.ink), moved.scene, keeps)
    # What has been drawn stays for the rest of the page, whatever else the reveal puts back.
    return replace(moved, scene=replace(scene, ink=moved.scene.ink.changed_as(asked.ink, live.ink)))


def back(document: Document) -> Document:
    if document.stage_index or not document.page_index:
        return go_to(document, document.page_index, max(document.stage_index - 1, 0))
    return go_to(document, document.page_index - 1, len(document.pages[document.page_index - 1].stages) - 1)


def before_moving(previous: Scene, shown: Scene) -> Scene:
    """The revealed scene, wound back to where its run and its camera set off from."""
    same_run = (previous.run, previous.problem, previous.kept) == (
        shown.run,
        shown.problem,
        shown.kept,
    )
    step = min(previous.step + 1, shown.step) if same_run else 0
    return replace(shown, step=step, views=replace(shown.views, camera=previous.views.camera))


def judged(document: Document) -> Document:
    """With its goal ticked if the live scene meets it. After a reveal the page itself would."""
    goal = document.page.goal if document.page and not document.stage_index else None
    return replace(document, solved=True) if goal and goals.met(goal, frame_of(document.scene)) else document


def is_changed(document: Document) -> bool:
    """Whether the live scene has moved away from the one that the page holds."""
    return (
        document.stage is not None
        and replace(_as_read(document), views=document.scene.views) != document.scene
    )


def add_page(document: Document) -> Document:
    """A copy of the live scene as a new page, after the current one."""
    chapter = document.page.chapter if document.page else ""
    return _inserted(document, Page(f"Page {len(document.pages) + 1}", (Stage("", document.scene),), chapter))


def duplicate_page(document: Document) -> Document:
    return replace(_inserted(document, _page(document)), stage_index=document.stage_index)


def delete_page(document: Document) -> Document:
    index = document.page_index
    pages = document.pages[:index] + document.pages[index + 1 :]
    rest = Document(document.scene, pages)
    return go_to(rest, min(index, len(pages) - 1)) if pages else rest


def move_page(document: Document, to: int) -> Document:
    pages, to = list(document.pages), min(max(to, 0), len(document.pages) - 1)
    pages.insert(to, pages.pop(document.page_index))
    return replace(document, pages=tuple(pages), page_index=to)


def change_page(document: Document, **changes: Any) -> Document:
    pages = list(document.pages)
    pages[document.page_index] = replace(_page(document), **changes)
    return replace(document, pages=tuple(pages))


def change_stage(document: Document, **changes: Any) -> Document:
    stages = list(_page(document).stages)
    stages[document.stage_index] = replace(stages[document.stage_index], **changes)
    return change_page(document, stages=tuple(stages))


def add_reveal(document: Document) -> Document:
    """A copy of the live scene as the next click of this page."""
    stages, index = _page(document).stages, document.stage_index + 1
    added = (*stages[:index], Stage("", document.scene), *stages[index:])
    return replace(change_page(document, stages=added), stage_index=index, solved=False)


def toggle_highlight(document: Document, selected: int | None) -> Document:
    """With the selected point highlighted at this stage, or with no highlight if it already is."""
    picked = _page(document).stages[document.stage_index].picked
    if selected is None and picked is None:
        raise InputError("Click a point or a row of the table first, and then highlight it.")
    return change_stage(document, picked=None if selected == picked else selected)


def delete_reveal(document: Document) -> Document:
    stages, index = _page(document).stages, document.stage_index
    shorter = change_page(replace(document, stage_index=0), stages=stages[:index] + stages[index + 1 :])
    return go_to(shorter, document.page_index, max(index - 1, 0))


def _as_read(document: Document) -> Scene:
    return show_stage(document).scene


def _inserted(document: Document, page: Page) -> Document:
    index = document.page_index + 1 if document.pages else 0
    return Document(document.scene, (*document.pages[:index], page, *document.pages[index:]), index)


def _page(document: Document) -> Page:
    if document.page is None:
        raise InputError("There is no page yet. Add this scene as a page first.")
    return document.page
