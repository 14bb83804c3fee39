"""The File menu, and every way for data to come in. Readers and dialogs are imported when first used."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget

from thetalab.examples import EXAMPLES, Example
from thetalab.lecture.document import Document
from thetalab.model import edits
from thetalab.refusal import InputError
from thetalab.regression.points import Points
from thetalab_gui.controls.prompts import Answer, ButtonRole, ask, choose_file
from thetalab_gui.files import recent
from thetalab_gui.files.save_controller import SaveController
from thetalab_gui.files.unsaved_changes import Stamp, stamp_of
from thetalab_gui.state.actions import Command, MenuItems
from thetalab_gui.state.store import Store
from thetalab_gui.state.worker import Worker
lazy from thetalab import saving
lazy from thetalab_gui.files.generator_dialog import Generator
lazy from thetalab_gui.files.import_dialog import Preview
lazy from thetalab_gui.files.table_import import Reading, Request, read

MENU: MenuItems = ("new", "open", "open-preview", "paste", "recover", "", "save", "save-as")
EXAMPLE_MENU: MenuItems = ("", "generate")
_TABLES = "*.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods"


class FileMenu:
    """The File menu's commands, and the opening of whatever is dropped or pasted."""

    def __init__(self, window: QWidget, store: Store, worker: Worker) -> None:
        self._window, self._store, self._worker = window, store, worker
        self._saver = SaveController(window, store)
        self._generator_settings: dict[str, str] = {}
        self._agreed_to_close = False

    def commands(self) -> Iterator[Command]:
        yield Command("new", "New", self._new, ("Ctrl+N",))
        yield Command("open", "Open…", partial(self._choose, False), ("Ctrl+O",))
        yield Command(
            "open-preview",
            "Open with preview…",
            partial(self._choose, True),
            ("Ctrl+Shift+O",),
            tip="Choose a table’s columns or encoding yourself",
        )
        yield Command("paste", "Paste a table", self._paste, ("Ctrl+V",))
        yield Command("recover", "Recover unsaved work…", self._recover)
        yield Command("save", "Save", self._saver.save, ("Ctrl+S",))
        yield Command("save-as", "Save as…", self._saver.save_as, ("Ctrl+Shift+S",))
        yield Command("generate", "Make up points…", self._generate, ("Ctrl+G",))
        for name, example in EXAMPLES.items():
            yield Command(f"example {name}", name, partial(self._use_example, example))

    def extend_menu(self, menu: QMenu) -> None:
        """Add to the File menu what changes while the app runs."""
        files = QMenu("Open recent", menu)
        files.setObjectName("recent")
        files.aboutToShow.connect(partial(recent.fill, files, self.open))
        menu.insertMenu(next(each for each in menu.actions() if each.objectName() == "paste"), files)

    def start(self) -> None:
        """Once, just before the window first shows."""
        window, geometry = self._window, QSettings().value("geometry")
        if isinstance(geometry, QByteArray):
            window.restoreGeometry(geometry)
            # Full screen belongs to presenting, which has ended.
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
        self._saver.start()
        QTimer.singleShot(0, window, self._saver.offer_at_start)

    @property
    def closing_would_lose_work(self) -> bool:
        return not self._agreed_to_close and (self._saver.unsaved or bool(self._worker.unwritten))

    def may_close(self) -> bool:
        """During an export or with unsaved work, it asks and says no. The answer closes the window."""
        if not self._agreed_to_close and (unwritten := self._worker.unwritten):
            ask(
                self._window,
                f"“{unwritten[0].name}” is still being exported.",
                "If you quit now, it will not be written.",
                Answer("&Quit anyway", ButtonRole.DestructiveRole, partial(self._saver.guard, self._close)),
                way_out="Keep exporting",
            )
            return False
        if not self._agreed_to_close and self._saver.unsaved:
            self._saver.guard(self._close)
            return False
        QSettings().setValue("geometry", self._window.saveGeometry())
        self._saver.close()
        return True

    def adopt(self, document: Document) -> None:
        """Show a document that has no file of its own, such as the built-in lecture."""
        self._saver.guard(partial(self._saver.show, document))

    def return_to(self, document: Document) -> None:
        """Show an earlier document again, with the file that it had."""
        self._saver.guard(partial(self._saver.return_to, document))

    def open(self, path: Path, preview: bool = False) -> None:
        path = path.absolute()
        if saving.is_saved(path):
            use = partial(self._use_saved, path, stamp_of(path))
            self._worker.start("Opening…", lambda _: saving.load(path), use)
        else:
            self._read(path, preview)

    def _new(self) -> None:
        self.adopt(Document(edits.load(self._store.scene, Points())))

    def _close(self) -> None:
        self._agreed_to_close = True
        self._window.close()

    def _recover(self) -> None:
        if not self._saver.offer_recovery():
            self._store.notify("There is nothing to recover.")

    def _choose(self, preview: bool) -> None:
        kinds = f"Tables and Theta Lab files (*{saving.SUFFIX} {_TABLES});;All files (*)"
        dialog = choose_file(
            self._window, "Open", recent.folder(), kinds, partial(self.open, preview=preview)
        )
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def _paste(self) -> None:
        self.receive(QApplication.clipboard().mimeData() or QMimeData())

    def receive(self, data: QMimeData) -> None:
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if len(paths) > 1:
            self._store.refuse(InputError("Open one file at a time."))
        elif paths:
            self.open(paths[0])
        elif data.text():
            self._read(data.text(), preview=False)
        else:
            self._store.refuse(InputError("There is no table to paste. Copy two columns of numbers first."))

    def _read(self, content: Path | str, preview: bool) -> None:
        def done(reading: Reading) -> None:
            if preview or reading.needs_preview:
                self._preview(reading)
            else:
                self._use_table(reading)

        self._worker.start("Reading the table…", partial(read, Request(content), None), done)

    def _preview(self, reading: Reading) -> None:
        dialog = Preview(self._window, self._store, reading)
        dialog.accepted.connect(lambda: self._use_table(dialog.reading))
        dialog.open()

    def _generate(self) -> None:
        dialog = Generator(self._window, self._store.theme, self._generator_settings)
        dialog.accepted.connect(lambda: self._use(dialog.data) if dialog.data else None)
        dialog.open()

    def _use_saved(self, path: Path, stamp: Stamp, document: Document) -> None:
        recent.remember(path)

        def show() -> None:
            if stamp_of(path) != stamp:  # the answer to the question may have been to save into it
                self.open(path)
                return
            self._saver.show_saved(document, path, stamp)
            if document.page_index:
                page = document.page_index + 1
                self._store.notify(f"It was saved on page {page}. Lecture ▸ First page goes to the start.")

        self._saver.guard(show)

    def _use_table(self, reading: Reading) -> None:
        content = reading.request.content
        if reading.data is None:
            self._store.refuse(InputError(reading.message))
            return
        if isinstance(content, Path):
            recent.remember(content)
        self._use(reading.data, content.stem if isinstance(content, Path) else "", reading.message)

    def _use_example(self, example: Callable[[], Example]) -> None:
        self._use(example())

    def _use(self, data: Example, name: str = "", summary: str = "") -> None:
        def load() -> None:
            scene = edits.open_data(self._store.scene, *data)
            self._saver.note_loaded(scene)
            if self._store.document.pages:
                self._store.halt()
                self._store.edit(lambda _: scene)
            else:
                self._saver.show(Document(scene), name)
            if summary:
                self._store.notify(summary)

        # In a lecture only the live scene changes, as it does at every turn of a page.
        if self._store.document.pages:
            load()
        else:
            self._saver.guard(load)
