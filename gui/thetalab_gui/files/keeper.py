"""Keeping work safe: saving it, asking before it is replaced, and offering it back after a crash."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from thetalab.document import Document
from thetalab.refusal import InputError
from thetalab_gui.files import recent
from thetalab_gui.files.autosave import Autosave
from thetalab_gui.files.prompts import Answer, Role, ask, choose_file
from thetalab_gui.files.shelf import Shelf, abandoned
from thetalab_gui.files.work import Work
from thetalab_gui.store import Store

Then = Callable[[], object]
_UNTITLED = "Untitled"


class Keeper:
    def __init__(self, window: QWidget, store: Store) -> None:
        self._window, self._store = window, store
        self._work = Work(store)
        self._autosave: Autosave | None = None
        store.changed.connect(self._follow)
        self._refresh()

    def start(self) -> None:
        """Until this is called, no recovery copy is kept."""
        self._autosave = Autosave(self._window, self._store)

    def close(self) -> None:
        if self._autosave:
            self._autosave.close()

    @property
    def unsaved(self) -> bool:
        return self._work.unsaved

    def guard(self, then: Then) -> None:
        """Do what would lose the present work, once it is saved or given up."""
        if not self.unsaved:
            then()
            return
        name = self._work.origin.name
        ask(
            self._window,
            f"Save your changes to “{name}”?" if name else "Save your work?",
            "Changes that you do not save will be lost.",
            Answer("&Save", Role.AcceptRole, partial(self.save, then)),
            Answer("&Don’t save", Role.DestructiveRole, then),
        )

    def show(self, document: Document, name: str = "", path: Path | None = None) -> None:
        """Replace the document, without asking, by one that is safe in `path` or can be had again."""
        self._store.edit_document(lambda _: document)
        self._work.begin(name, can_be_had_again=True)
        if path:
            self._work.keep_at(path)
        self._refresh()

    def return_to(self, document: Document) -> None:
        if self._work.came_from_elsewhere(document):
            self._store.edit_document(lambda _: document)
        else:  # it grew into the present work, whose file it must not be saved over
            self.show(replace(document))

    def save(self, then: Then | None = None) -> None:
        path = self._work.origin.path
        if path is None:
            self.save_as(then)
        elif self._work.changed_elsewhere:
            self._ask_to_replace(path, "has changed since this window read or saved it", then)
        else:
            self._write(path, then)

    def save_as(self, then: Then | None = None) -> None:
        from thetalab.saving import SUFFIX

        def chosen(path: Path) -> None:
            # The dialog adds no suffix to a name with a dot in it, so it has not checked the full name.
            whole = path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX)
            if whole != path and whole.exists():
                self._ask_to_replace(whole, "already exists", then)
            else:
                self._write(whole, then)

        start = self._work.origin.path or recent.folder() / f"{self._name}{SUFFIX}"
        dialog = choose_file(self._window, "Save as", start.parent, f"Theta Lab files (*{SUFFIX})", chosen)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        dialog.selectFile(start.name)
        dialog.open()

    def offer_recovery(self) -> bool:
        """Whether there was anything to offer."""
        return self._offer(abandoned())

    @property
    def _name(self) -> str:
        return self._work.origin.name or _UNTITLED

    def _ask_to_replace(self, path: Path, reason: str, then: Then | None) -> None:
        ask(
            self._window,
            f"“{path.name}” {reason}.",
            "Replacing it loses what it holds now.",
            Answer("Save &as…", Role.AcceptRole, partial(self.save_as, then)),
            Answer("&Replace", Role.DestructiveRole, partial(self._write, path, then)),
        )

    def _write(self, path: Path, then: Then | None) -> None:
        from thetalab import saving

        try:
            saving.save(self._store.document, path)
        except InputError as error:
            self._store.refuse(InputError(f"{error} Your work is still here: save it somewhere else."))
            return
        self._work.keep_at(path)
        recent.remember(path)
        self._refresh()
        self._store.tell(f"Saved “{path.name}”.")
        if then:
            then()

    def _offer(self, copies: Iterator[tuple[Shelf, Path]]) -> bool:
        if not (found := next(copies, None)):
            return False
        shelf, copy = found

        def discard() -> None:
            shelf.empty()
            self._offer(copies)

        when = datetime.fromtimestamp(copy.stat().st_mtime)
        ask(
            self._window,
            f"Recover “{copy.stem}”?",
            f"Theta Lab stopped before this work was saved. The copy is from {when.day} {when:%B, %H:%M}.",
            Answer("&Recover", Role.AcceptRole, lambda: self.guard(partial(self._recover, shelf, copy))),
            Answer("&Discard", Role.DestructiveRole, discard),
            way_out="Later",
        )
        return True

    def _recover(self, shelf: Shelf, copy: Path) -> None:
        from thetalab import saving

        try:
            document = saving.load(copy)
        except InputError as error:
            self._store.refuse(error)
            return
        self.show(document)
        self._store.history.forget()  # undoing past it would drop the only copy
        assert self._autosave
        self._autosave.take_over(shelf)
        self._work.begin(copy.stem, can_be_had_again=False)
        self._store.edit_document(lambda now: now)  # so that the title and the Undo button follow
        more = " More is waiting in File ▸ Recover unsaved work." if next(abandoned(), None) else ""
        self._store.tell(f"Recovered. Save it to keep it.{more}")

    def _follow(self) -> None:
        self._work.follow()
        if not self._store.in_mid_gesture:
            self._refresh()

    def _refresh(self) -> None:
        unsaved, name = self.unsaved, self._work.origin.name.replace("[*]", "[*][*]")
        title = f"{name or _UNTITLED}[*] — Theta Lab" if name or unsaved else "Theta Lab[*]"
        # Either call goes to the window manager even when nothing has changed.
        if (title, unsaved) != (self._window.windowTitle(), self._window.isWindowModified()):
            self._window.setWindowTitle(title)
            self._window.setWindowModified(unsaved)
        if self._autosave and unsaved:
            self._autosave.keep(self._store.document, self._name)
        elif self._autosave:
            self._autosave.drop()
