"""The commands that make and change a lecture's pages."""

from collections.abc import Callable, Iterator

from thetalab import lecture
from thetalab.document import Document
from thetalab_gui.actions import Command
from thetalab_gui.store import Store


def authoring_commands(store: Store, show_editor: Callable[[], None]) -> Iterator[Command]:
    def changing(change: Callable[[Document], Document], then_write: bool = False) -> Callable[[], None]:
        def run() -> None:
            if store.edit_document(change) and then_write:
                show_editor()

        return run

    def has_pages() -> bool:
        return bool(store.document.pages)

    yield Command(
        "add-page",
        "Add this scene as a page",
        changing(lecture.add_page, True),
        ("Ctrl+M",),
        short="Add page",
    )
    yield Command(
        "add-reveal",
        "Add this scene as a reveal",
        changing(lecture.add_reveal, True),
        enabled=has_pages,
        short="Add reveal",
        tip="The next click on this page will show the scene as it is now",
    )
    yield Command(
        "store-scene",
        "Put this scene on the page",
        changing(lambda d: lecture.change_stage(d, scene=d.scene)),
        enabled=has_pages,
        short="Use this scene",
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
