"""Seeded random use of files: no work and no file's contents are lost without a question.

Each piece of work holds a number of its own, a mark, which is looked for in the bytes on the disk.
"""

import os
import random
import re
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QFileDialog

from thetalab import saving
from thetalab.lecture import pages
from thetalab.lecture.document import Document
from thetalab.model import edits
from thetalab.runs.run import Run

SEEDS = int(os.environ.get("THETALAB_SEEDS", "4"))
ACTIONS = 60


def marks_in(*contents):
    return {float(each) for content in contents for each in re.findall(rb"\b0\.\d{3}7313\b", content)}


class User:
    def __init__(self, launch, folder, seed):
        self.launch, self.folder, self.random = launch, folder, random.Random(seed)
        self.clerk = launch()
        self.made = []  # each mark, with the document whose undoing gives it up
        self.given_up = set()

    @property
    def document(self):
        return self.clerk.store.document

    def files(self):
        return {path: marks_in(path.read_bytes()) for path in self.folder.glob("*.thetalab")}

    def on_disk(self):
        return marks_in(*(path.read_bytes() for path in self.folder.rglob("*.thetalab")))

    def make(self):
        mark, store = float(f"0.{len(self.made):03}7313"), self.clerk.store
        kind = self.random.choice(["point", "run", "title"])
        if kind == "title" and self.document.pages:
            title = f"{self.document.page.title} {mark}"
            store.edit_document(lambda document: pages.change_page(document, title=title))
        elif kind == "run" and len(store.scene.kept) < 3:
            store.edit(lambda scene: replace(scene, kept=(*scene.kept, Run(alpha=mark))))
        else:
            store.edit(lambda scene: edits.add_point(scene, mark, 1))
        self.made.append((mark, self.document))

    def undo(self):
        if self.clerk.store.undo_stack.can_undo:
            self.given_up |= {mark for mark, document in self.made if document is self.document}
            self.clerk.store.undo()

    def add_page(self):
        self.clerk.store.edit_document(pages.add_page)
        self.made += [(mark, self.document) for mark in marks_in(saving.dumps(Document(self.clerk.scene)))]

    def open(self):
        if paths := sorted(self.files()):
            self.clerk.window.files.open(self.random.choice(paths))

    def command(self):
        names = ["save"] * 3 + ["save-as", "next", "previous", "leave-lecture"] * 2
        names += ["lecture", "restore", "example Three points", "new", "recover", "redo"]
        name = self.random.choice(names)
        self.clerk.window.commands[name].trigger()
        self.clerk.window.player.finish()
        return name

    def quit(self):
        self.clerk.window.close()

    def crash(self):
        self.clerk.window.files._saver._autosave.leave_copy()  # as a kill leaves it, a second later
        self.clerk.window.files._saver.close()
        self.clerk.window.hide()

    def answer(self):
        """Returns what was answered."""
        clerk = self.clerk
        if isinstance(clerk.dialog, QFileDialog):
            clerk.name_file(self.folder / self.random.choice("ab"))
            return "a name"
        question = clerk.question
        text = self.random.choice([each.text().replace("&", "") for each in clerk.dialog.buttons()])
        if text == "Don’t save":
            at_stake = marks_in(saving.dumps(self.document))
            self.given_up |= at_stake.difference(*self.files().values())
        elif text == "Replace":
            self.given_up |= self.files()[self.folder / re.search("“(.*)”", question)[1]]
        before = self.on_disk()
        clerk.answer(text)
        if text == "Discard":
            self.given_up |= before - self.on_disk()
        return f"{question} {text}"

    def act(self, log):
        weights = {self.make: 7, self.command: 14, self.undo: 3, self.add_page: 2, self.open: 3}
        weights |= {self.quit: 0.6, self.crash: 0.3}
        (action,) = self.random.choices(list(weights), list(weights.values()))
        files = self.files()
        log.append(action() or action.__name__)
        self.finish(log)
        for path, marks in files.items():
            assert marks - self.given_up <= self.files()[path], "; ".join(log)

    def finish(self, log):
        """Answer every question. If the window has gone, all must be on the disk, and another starts."""
        self.clerk.rest()
        while self.clerk.dialog:
            log.append(self.answer())
        if not self.clerk.window.isVisible():
            assert {mark for mark, _ in self.made} - self.given_up <= self.on_disk(), "; ".join(log)
            self.clerk = self.launch()
            self.finish(log)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_is_lost_without_a_question(launch, tmp_path, seed):
    user, log = User(launch, tmp_path, seed), []
    for _ in range(ACTIONS):
        user.act(log)
    user.crash()
    user.finish(log)
