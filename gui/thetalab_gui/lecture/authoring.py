"""The commands that make and change a lecture's pages."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from thetalab.lecture import pages
from thetalab.lecture.document import Document
from thetalab.model import edits
from thetalab_gui.state.actions import Command
from thetalab_gui.state.store import Store


def set_editing(store: Store, is_open: bool) -> None:
    """Open or close the editor. It opens on the page as it was written."""
    if is_open == store.editing.is_open:
        return
    store.editing.is_open, store.editing.asked_to_try = is_open, False
    if is_open:
        _show_stage(store)
        store.editing.arrive()


def _show_stage(store: Store) -> None:
    if store.document.pages:
        changed = pages.is_changed(store.document)
        store.edit_document(pages.show_stage if changed or store.document.solved else lambda same: same)
        if changed:
            store.notify("This is the page as it was written. Undo brings back what you had on screen.")


def _toggle_trying(store: Store) -> None:
    store.editing.asked_to_try = not store.editing.trying
    if store.editing.asked_to_try:
        store.edit_document(pages.restore)
    else:
        store.edit_document(pages.show_stage)


def _stage_commands(store: Store) -> Iterator[Command]:
    yield Command(
        "highlight-point",
        "Highlight the selected point",
        partial(store.edit_document, lambda document: pages.toggle_highlight(document, store.selected)),
        checked=lambda: (stage := store.document.stage) is not None and stage.picked is not None,
        enabled=lambda: store.editing.on and bool(store.document.pages),
        short="Highlight",
        tip="Light the selected point, its row and its term of the sum at this stage",
    )
    yield Command(
        "leave-ghost",
        "Leave a ghost of the line",
        partial(store.edit, edits.leave_ghost),
        short="Ghost",
        tip="Leave a faint copy of the line, which stays when the line moves",
    )
    yield Command(
        "clear-ghosts",
        "Remove the ghosts",
        partial(store.edit, partial(replace, ghosts=())),
        enabled=lambda: bool(store.scene.ghosts),
        short="No ghosts",
    )
    yield Command(
        "use-markup",
        "Use markup in this note",
        partial(store.edit_document, partial(pages.change_stage, plain=False)),
        enabled=lambda: (stage := store.document.stage) is not None and stage.plain,
        short="Use markup",
        tip="This note is from an older file, and is shown as typed. Allow bold, lists and maths in it",
    )


def authoring_commands(store: Store, show_editor: Callable[[], None]) -> Iterator[Command]:
    def changing(change: Callable[[Document], Document]) -> Callable[[], object]:
        return partial(store.edit_document, change)

    def adding(add: Callable[[Document], Document]) -> None:
        store.editing.asked_to_try = False
        if store.edit_document(add):
            show_editor()

    def has_pages() -> bool:
        return bool(store.document.pages)

    yield from _stage_commands(store)
    yield Command(
        "add-page",
        "Add a page",
        partial(adding, pages.add_page),
        ("Ctrl+M",),
        short="Add page",
        tip="Start a new page from a copy of what is on screen",
    )
    yield Command(
        "add-reveal",
        "Add a reveal",
        partial(adding, pages.add_reveal),
        enabled=has_pages,
        short="Add reveal",
        tip="Copy what is on screen as this page’s next click, then change it to show the answer",
    )
    yield Command(
        "try-page",
        "Try this page",
        partial(_toggle_trying, store),
        ("Shift+F4",),
        checked=lambda: store.editing.trying,
        enabled=lambda: has_pages() and store.editing.is_open,
        short="Try it",
        tip="Play this page and its question as a student would, without changing it",
    )
    yield Command(
        "duplicate-page",
        "Duplicate the page",
        changing(pages.duplicate_page),
        enabled=has_pages,
        short="Copy",
    )
    yield Command(
        "delete-page", "Delete the page", changing(pages.delete_page), enabled=has_pages, short="Delete"
    )
    yield Command(
        "delete-reveal",
        "Delete this reveal",
        changing(pages.delete_reveal),
        enabled=lambda: store.document.stage_index > 0,
        short="Delete reveal",
    )
    yield Command(
        "page-earlier",
        "Move the page earlier",
        changing(lambda d: pages.move_page(d, d.page_index - 1)),
        enabled=lambda: store.document.page_index > 0,
        short="↑",
    )
    yield Command(
        "page-later",
        "Move the page later",
        changing(lambda d: pages.move_page(d, d.page_index + 1)),
        enabled=lambda: store.document.page_index + 1 < len(store.document.pages),
        short="↓",
    )
