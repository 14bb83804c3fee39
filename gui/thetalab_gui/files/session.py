"""Opening files in the window."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from thetalab import edits
from thetalab.document import Document
from thetalab.points import Points
from thetalab.refusal import InputError
from thetalab.tables import read_table
from thetalab_gui.actions import Command, MenuItems
from thetalab_gui.files.worker import Worker
from thetalab_gui.store import Store

MENU: MenuItems = ("open",)
EXAMPLE_MENU: MenuItems = ()


class Files:
    def __init__(self, window: QWidget, store: Store, worker: Worker) -> None:
        self._window, self._store = window, store

    def commands(self) -> Iterator[Command]:
        yield Command("open", "Open…", self._choose, ("Ctrl+O",))

    def extend_menu(self, menu: QMenu) -> None:
        """Add to the File menu what changes while the app runs."""

    def start(self) -> None:
        """Once, just before the window first shows."""

    def may_close(self) -> bool:
        return True

    def adopt(self, document: Document) -> None:
        """Show a document that has no file of its own, such as the built-in lecture."""
        self._store.edit_document(lambda _: document)

    def open(self, path: Path) -> None:
        try:
            table = read_table(path)
        except InputError as error:
            self._store.refuse(error)
            return
        self._store.edit(
            lambda scene: edits.load(scene, Points.of(table.x, table.y), table.x_name, table.y_name)
        )
        self._store.tell(table.summary)

    def _choose(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open")
        if name:
            self.open(Path(name))
