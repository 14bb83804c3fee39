"""The commands that make and change a lecture's pages."""

from collections.abc import Callable, Iterator
from functools import partial

from thetalab import lecture
from thetalab.document import Document
from thetalab_gui.actions import Command
from thetalab_gui.store import Store


def set_editing(store: Store, editing: bool) -> None:
    """While editing, the page is what is on screen. So editing begins from the page as it was written."""
    if editing and not store.editing.on:
        document = store.document
        if lecture.is_changed(document):
            store.edit_document(lambda _: lecture.go_to(document, document.page_index, document.stage_index))
            store.tell("This is the page as it was written. Undo brings back what you had on screen.")
        store.editing.mark_written()
    store.editing.on = editing


def authoring_commands(store: Store, show_editor: Callable[[], None]) -> Iterator[Command]:
    def changing(change: Callable[[Document], Document]) -> Callable[[], object]:
        return partial(store.edit_document, change)

    def adding(add: Callable[[Document], Document], noun: str) -> None:
        moves = store.editing.has_changes
        if store.edit_document(lambda _: store.editing.adding(add)):
            show_editor()
            if moves:
                store.tell(f"The new {noun} has your changes. What comes before it is as you wrote it.")

    def has_pages() -> bool:
        return bool(store.document.pages)

    yield Command(
        "add-page",
        "Add this scene as a page",
        partial(adding, lecture.add_page, "page"),
        ("Ctrl+M",),
        short="Add page",
    )
    yield Command(
        "add-reveal",
        "Add this scene as a reveal",
        partial(adding, lecture.add_reveal, "reveal"),
        enabled=has_pages,
        short="Add reveal",
        tip="The next click on this page will show the scene as it is now",
    )
    yield Command(
        "duplicate-page",
        "Duplicate the page",
        changing(lecture.duplicate_page),
        enabled=has_pages,
        short="Copy",
    )
    yield Command(
        "delete-page", "Delete the page", changing(lecture.delete_page), enabled=has_pages, short="Delete"
    )
    yield Command(
        "delete-reveal",
        "Delete this reveal",
        changing(lecture.delete_reveal),
        enabled=lambda: store.document.stage_index > 0,
        short="Delete reveal",
    )
    yield Command(
        "page-earlier",
        "Move the page earlier",
        changing(lambda d: lecture.move_page(d, d.page_index - 1)),
        enabled=lambda: store.document.page_index > 0,
        short="↑",
    )
    yield Command(
        "page-later",
        "Move the page later",
        changing(lambda d: lecture.move_page(d, d.page_index + 1)),
        enabled=lambda: store.document.page_index + 1 < len(store.document.pages),
        short="↓",
    )
