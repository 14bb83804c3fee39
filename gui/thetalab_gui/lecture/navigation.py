"""Turning pages. A reveal is animated, where a new page simply appears."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QMenu

from thetalab.lecture import pages, what_if
from thetalab.lecture.document import Document
from thetalab.model.scene import Scene
from thetalab_gui.files.file_menu import FileMenu
from thetalab_gui.lecture.reveal import Reveal
from thetalab_gui.state.actions import Command
from thetalab_gui.state.player import Player
from thetalab_gui.state.store import Store
lazy from thetalab import saving


class Pages:
    """The commands that open a lecture and turn its pages."""

    def __init__(self, store: Store, player: Player, files: FileMenu) -> None:
        self._store, self._files = store, files
        self.reveal = Reveal(store, player)

    def commands(self) -> Iterator[Command]:
        store = self._store

        def when(test: Callable[[Document], object]) -> Callable[[], bool]:
            return lambda: bool(test(store.document))

        has_pages = when(lambda document: document.pages)
        yield Command("lecture", "Open the built-in lecture", self.open_built_in, ("F2",), short="Lecture")
        yield Command(
            "next",
            "Next reveal or page",
            self.forward,
            ("PgDown",),
            enabled=has_pages,
            short=lambda: "Reveal ▸" if pages.has_reveal(store.document) else "Next ▸",
        )
        yield Command(
            "previous",
            "Previous reveal or page",
            partial(store.edit_document, pages.back),
            ("PgUp",),
            enabled=when(pages.has_previous),
            short="◂ Back",
        )
        yield Command(
            "first-page",
            "First page",
            partial(store.edit_document, partial(pages.go_to, page_index=0)),
            ("Ctrl+Home",),
            enabled=has_pages,
        )
        yield Command(
            "restore",
            "Restore this page",
            partial(store.edit_document, store.editing.restored),
            ("0",),
            enabled=has_pages,
            short="Restore",
            tip="Put this page back as it was when you came to it",
        )
        yield Command(
            "what-if",
            "Try another start or α",
            self._toggle_what_if,
            ("Shift+W",),
            checked=lambda: has_pages() and what_if.has_controls(store.scene),
            enabled=when(lambda document: document.pages and what_if.may_run(document)),
            short="What if?",
            tip="Show the controls for a start, α and the steps. Space runs it",
        )
        yield Command(
            "leave-lecture",
            "Close the lecture",
            self._close,
            enabled=has_pages,
            short="Close",
        )

    def open_built_in(self) -> None:
        document = saving.built_in()
        self._files.adopt(
            replace(document, scene=replace(document.scene, notation=self._store.scene.notation))
        )

    def list_contents(self, menu: QMenu) -> None:
        """Fill the menu afresh, with a submenu for each chapter."""
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        document = self._store.document
        for chapter, members in groupby(enumerate(document.pages), key=lambda each: each[1].chapter):
            holder = menu.addMenu(_as_menu_text(chapter)) if chapter else menu
            for index, page in members:
                action = holder.addAction(
                    f"{index + 1}.  {_as_menu_text(self._store.frame.in_notation(page.title))}"
                )
                action.setCheckable(True)
                action.setChecked(index == document.page_index)
                action.triggered.connect(
                    lambda _=False, index=index: self._store.edit_document(
                        partial(pages.go_to, page_index=index)
                    )
                )

    def _toggle_what_if(self) -> None:
        if stage := self._store.document.stage:
            self._store.edit(partial(what_if.toggle_controls, written=stage.scene))

    def _close(self) -> None:
        before = self._store.undo_stack.latest(lambda document: not document.pages)
        self._files.return_to(before or Document(Scene(self._store.scene.points)))

    def forward(self) -> None:
        store = self._store
        if self.reveal.finish():
            return
        if not pages.has_next(store.document):
            store.notify("That is the end of the lecture.")
            return
        target = pages.forward(store.document)
        if target.stage_index and not store.editing.on:
            self.reveal.play(target)
        else:
            store.edit_document(lambda _: target)


def _as_menu_text(text: str) -> str:
    return " ".join(text.split())[:80].replace("&", "&&")
