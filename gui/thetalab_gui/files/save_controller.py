"""Keeping work safe: saving it, asking before it is replaced, and offering it back after a crash."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from thetalab.base.atomic_write import WriteError
from thetalab.lecture import pages
from thetalab.lecture.document import Document
from thetalab.model.scene import Scene
from thetalab.refusal import InputError
from thetalab_gui.controls.prompts import Answer, ButtonRole, ask, ask_to_replace, choose_destination
from thetalab_gui.files import recent
from thetalab_gui.files.autosave import Autosave
from thetalab_gui.files.lecture_scratch import LectureScratch
from thetalab_gui.files.recovery_folder import RecoveryFolder, abandoned
from thetalab_gui.files.unsaved_changes import Stamp, UnsavedChanges
from thetalab_gui.state.store import Store
lazy from thetalab import saving

Then = Callable[[], object]
_UNTITLED = "Untitled"
_SKETCHES = "Made during a lecture"
_MENTIONED = "sketches-mentioned"  # the time of the newest copy that a window has pointed to


class SaveController:
    """Saves the document, asks before unsaved work is replaced, and offers recovery copies."""

    def __init__(self, window: QWidget, store: Store) -> None:
        self._window, self._store = window, store
        self._work = UnsavedChanges(store)
        self._sketches = LectureScratch(store, self._work)
        self._autosave: Autosave | None = None
        self._sketch_autosave: Autosave | None = None
        store.changed.connect(self._follow)
        self._refresh()

    def start(self) -> None:
        """Until this is called, no recovery copy is kept."""
        self._autosave = Autosave(self._window, self._store)
        self._sketch_autosave = Autosave(self._window, self._store, of_sketches=True)

    def close(self) -> None:
        self._leave_sketches()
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
            Answer("&Save", ButtonRole.AcceptRole, partial(self.save, then)),
            Answer("&Don’t save", ButtonRole.DestructiveRole, then),
        )

    def show(self, document: Document, name: str = "", can_be_had_again: bool = True) -> None:
        """Replace the document, without asking."""
        self._store.edit_document(lambda _: document)
        self._work.begin(name, can_be_had_again)
        self._refresh()

    def show_saved(self, document: Document, path: Path, stamp: Stamp) -> None:
        self.show(document)
        self._work.keep_at(path, stamp)
        self._refresh()

    def note_loaded(self, scene: Scene) -> None:
        self._work.note_loaded(scene)

    def return_to(self, document: Document) -> None:
        origin = self._work.origin_of(document)
        if origin is self._work.origin or origin.holds_lecture:
            # It grew into a lecture, whose file it must not be saved over.
            is_work = self._work.made_by_hand(document.scene, origin.safe_scenes())
            self.show(replace(document), can_be_had_again=not is_work)
        else:
            self._store.edit_document(lambda _: document)

    def save(self, then: Then | None = None) -> None:
        path = self._work.origin.path
        if path is None:
            self.save_as(then)
            return
        write, save_as = partial(self._write, path, then), partial(self.save_as, then)
        if self._work.changed_elsewhere:
            reason = f"“{path.name}” has changed since this window read or saved it."
            ask_to_replace(self._window, reason, write, save_as)
        elif self._work.origin.holds_lecture and not self._store.document.pages:
            reason = f"“{path.name}” holds a lecture, and this scene has no pages."
            ask_to_replace(self._window, reason, write, save_as)
        else:
            write()

    def save_as(self, then: Then | None = None) -> None:
        start = self._work.origin.path or recent.folder() / f"{self._name}{saving.SUFFIX}"
        kinds = {saving.SUFFIX: "Theta Lab files"}
        choose_destination(self._window, "Save as", start, kinds, lambda path: self._write(path, then))

    def offer_at_start(self) -> None:
        """Ask about what a crash has left. Sketches are mentioned once, since a class may be watching."""
        if self._offer(abandoned(sketches=False)) or not (found := next(abandoned(sketches=True), None)):
            return
        written = str(found[1].stat().st_mtime_ns)
        if QSettings().value(_MENTIONED) != written:
            QSettings().setValue(_MENTIONED, written)
            self._store.notify(
                "What you made during a lecture was kept. It is in File ▸ Recover unsaved work."
            )

    def offer_recovery(self) -> bool:
        """Whether there was anything to offer."""
        self._leave_sketches()
        return self._offer(_waiting())

    @property
    def _name(self) -> str:
        return self._work.origin.name or _UNTITLED

    def _leave_sketches(self) -> None:
        if self._sketch_autosave:
            self._refresh()
            self._sketch_autosave.leave_copy()
            self._sketches.mark_handed_over()

    def _write(self, path: Path, then: Then | None) -> None:
        try:
            saving.save(_to_hand_on(self._store.document), path)
        except WriteError as error:
            advice = "Your work is still here: save it under another name or in another folder."
            self._store.refuse(InputError(f"{error} {advice}"))
            return
        except InputError as error:
            advice = "Your work is still here: remove some pages or points, then save again."
            self._store.refuse(InputError(f"{error} {advice}"))
            return
        self._work.written_to(path)
        recent.remember(path)
        self._refresh()
        if self._sketches.on_screen:
            self._store.notify(f"Saved the pages in “{path.name}”. To save this scene too, add it as a page.")
        else:
            self._store.notify(f"Saved “{path.name}”.")
        if then:
            then()

    def _offer(self, copies: Iterator[tuple[RecoveryFolder, Path]]) -> bool:
        if not (found := next(copies, None)):
            return False
        recovery, copy = found

        def discard() -> None:
            recovery.empty()
            self._offer(copies)

        when = datetime.fromtimestamp(copy.stat().st_mtime)
        if recovery.of_sketches:
            cause = "These are the points, runs and tries that you made on its pages."
        else:
            cause = "Theta Lab stopped before this work was saved."
        ask(
            self._window,
            f"Recover “{copy.stem}”?",
            f"{cause} The copy is from {when.day} {when:%B, %H:%M}.",
            Answer(
                "&Recover", ButtonRole.AcceptRole, lambda: self.guard(partial(self._recover, recovery, copy))
            ),
            Answer("&Discard", ButtonRole.DestructiveRole, discard),
            way_out="Later",
        )
        return True

    def _recover(self, recovery: RecoveryFolder, copy: Path) -> None:
        try:
            document = saving.load(copy)
        except InputError as error:
            self._store.refuse(error)
            return
        self.show(document)
        self._store.undo_stack.forget()  # undoing past it would drop the only copy
        assert self._autosave
        self._autosave.take_over(recovery)
        self._work.begin(copy.stem, can_be_had_again=False)
        self._store.edit_document(lambda now: now)  # so that the title and the Undo button follow
        more = " More is waiting in File ▸ Recover unsaved work." if next(_waiting(), None) else ""
        self._store.notify(f"Recovered. Save it to keep it.{more}")

    def _follow(self) -> None:
        self._work.follow()
        self._sketches.follow()
        if not self._store.in_mid_gesture:
            self._refresh()

    def _refresh(self) -> None:
        unsaved, name = self.unsaved, self._work.origin.name.replace("[*]", "[*][*]")
        title = f"{name or _UNTITLED}[*] — Theta Lab" if name or unsaved else "Theta Lab[*]"
        # Either call goes to the window manager even when nothing has changed.
        if (title, unsaved) != (self._window.windowTitle(), self._window.isWindowModified()):
            self._window.setWindowTitle(title)
            self._window.setWindowModified(unsaved)
        if (path := str(self._work.origin.path or "")) != self._window.windowFilePath():
            self._window.setWindowFilePath(path)  # exports start beside it
        if self._autosave and unsaved:
            self._autosave.keep(self._store.document, self._name)
        elif self._autosave:
            self._autosave.drop()
        if self._sketch_autosave and (sketches := self._sketches.collected()):
            self._sketch_autosave.keep(sketches, _SKETCHES)
        elif self._sketch_autosave:
            self._sketch_autosave.drop()


def _waiting() -> Iterator[tuple[RecoveryFolder, Path]]:
    return chain(abandoned(sketches=False), abandoned(sketches=True))


def _to_hand_on(document: Document) -> Document:
    """What Save writes: a scene as it is, or a lecture's pages alone, open at the first."""
    return Document(pages.go_to(document, 0).scene, document.pages) if document.pages else document
