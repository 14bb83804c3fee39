"""The side panel in which a teacher writes a lecture."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from thetalab.lecture import pages
from thetalab.lecture.document import Document, Keeps
from thetalab_gui.controls.button import Look
from thetalab_gui.controls.key_routing import ChoiceBox, ListBox
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.lecture.note_tools import NoteTools
from thetalab_gui.lecture.question_editor import QuestionEditor
from thetalab_gui.state.store import Store

_KEEPS = {
    Keeps.NOTHING: "Drops the class’s changes",
    Keeps.LINE: "Keeps the class’s line and tries",
    Keeps.EVERYTHING: "Keeps all the class’s changes",
}
_KEEPS_TIP = (
    "What stays on screen at this reveal, if the class has changed the scene before it.\n"
    "Whatever the reveal itself changes comes first. Choose so that its note stays true."
)
_QUESTION_HINT = (
    "Ask the class something: a closing question stays on screen. "
    "For the answer, press Add reveal first, and then change the scene."
)
_REVEAL_HINT = "Change the scene to show the answer, and explain it here."
_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_LONGEST_TITLE = 120


class Editor(QScrollArea):
    """The list of pages and the fields of the current one. It scrolls when large text leaves it no room."""

    def __init__(self, store: Store, actions: Mapping[str, QAction]) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setObjectName("editor")
        self._store = store
        self._list = ListBox()
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._title, self._chapter = (
            QLineEdit(placeholderText=name, maxLength=_LONGEST_TITLE)
            for name in ("Title", "Chapter (optional)")
        )
        self._stage, self._keeps, self._question = ChoiceBox(), ChoiceBox(), QuestionEditor(store)
        self._keeps.addItems(list(_KEEPS.values()))
        self._keeps.setToolTip(_KEEPS_TIP)
        self._note = QPlainTextEdit(tabChangesFocus=True)
        self._tools = NoteTools(store, actions, self._note, self._question)
        self._rows = pages, stages, reveal, mode = [ControlRow(store) for _ in range(4)]
        self._reveal_row = reveal
        for name in ("add-page", "duplicate-page", "delete-page", "page-earlier", "page-later"):
            pages.add_button(actions[name], Look.OUTLINED if name == "add-page" else Look.FLAT)
        pages.box.insertStretch(1)
        stages.box.addWidget(self._stage, 1)
        stages.add_button(actions["add-reveal"], Look.OUTLINED)
        stages.add_button(actions["delete-reveal"])
        reveal.box.addWidget(self._keeps, 1)
        self._mode = mode.add_label("")
        self._mode.setObjectName("editor-mode")
        mode.box.addStretch(1)
        self._next = mode.add_button(actions["next"], Look.OUTLINED, widest="Reveal ▸")
        self._next.setObjectName("editor-next-button")
        mode.add_button(actions["try-page"])
        named = {
            "page-list": self._list,
            "title": self._title,
            "chapter": self._chapter,
            "stage": self._stage,
            "note": self._note,
            "keeps": self._keeps,
        }
        for name, widget in named.items():
            widget.setObjectName(f"editor-{name}")
            widget.setAccessibleName(name.replace("-", " ").capitalize())
        form = QWidget()
        column = QVBoxLayout(form)
        column.setContentsMargins(0, 0, 0, 0)
        # Alone, the list would count as having no height, and a wrapped warning would overlap other fields.
        around_list = QVBoxLayout()
        column.addLayout(around_list, 1)  # while empty, or older PySide keeps a wrapper of each item
        around_list.addWidget(self._list)
        for part in (pages, self._title, self._chapter, stages, self._tools, reveal, mode):
            column.addWidget(part, 2 if part is self._tools else 0)
        self.setWidget(form)
        self._connect()

    def _connect(self) -> None:
        self._list.currentRowChanged.connect(self._go_to)
        # The list shrinks to make room for a question's fields. Queued, so that no row moves under a click.
        self._list.verticalScrollBar().rangeChanged.connect(
            self._scroll_to_page, Qt.ConnectionType.QueuedConnection
        )
        self._stage.activated.connect(lambda index: self._go_to(self._store.document.page_index, index))
        self._title.textEdited.connect(
            lambda text: self._write(partial(pages.change_page, title=text), "title")
        )
        self._chapter.textEdited.connect(
            lambda text: self._write(partial(pages.change_page, chapter=text), "chapter")
        )
        self._note.textChanged.connect(
            lambda: self._write(partial(pages.change_stage, note=self._note.toPlainText()), "note")
        )
        self._keeps.activated.connect(
            lambda index: self._store.edit_document(partial(pages.change_stage, keeps=list(_KEEPS)[index]))
        )
        for widget in (
            self._title,
            self._chapter,
            self._note,
            self._tools.private_note,
            *self._question.text_boxes,
        ):
            widget.installEventFilter(self)
        self._store.changed.connect(self.draw)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Text shares the window's one undo history, so its own is kept from taking the keys."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and any(map(event.matches, _UNDO_KEYS))
        ):
            event.ignore()
            return True
        return False

    def begin_writing(self) -> None:
        box = self._note if self._store.document.stage_index else self._title
        self._tools.show_note()
        box.setFocus()
        box.selectAll()

    def restyle(self) -> None:
        self.setFixedWidth(self._store.theme.px(330))
        self._list.setMinimumHeight(self._store.theme.px(66))
        self._tools.restyle()
        self._question.restyle()
        for row in self._rows:
            row.restyle()

    def draw(self) -> None:
        if self.isHidden():
            return
        document = self._store.document
        page, stage = document.page, document.stage
        for widget in (self._list, self._note):
            widget.blockSignals(True)
        titles = [
            f"{index}.  {'⚠ ' * self._question.is_unfinished(each)}{each.title}"
            for index, each in enumerate(document.pages, 1)
        ]
        if titles != [self._list.item(row).text() for row in range(self._list.count())]:
            self._list.clear()
            self._list.addItems(titles)
        self._list.setCurrentRow(document.page_index)
        for box, text in (
            (self._title, page.title if page else ""),
            (self._chapter, page.chapter if page else ""),
        ):
            if box.text() != text:
                box.setText(text)
        if self._note.toPlainText() != (note := stage.note if stage else ""):
            self._note.setPlainText(note)
        self._question.draw()
        self._tools.draw()
        stages = len(page.stages) if page else 1
        if self._stage.count() != stages:
            self._stage.clear()
            self._stage.addItems(["Question", *(f"Reveal {n}" for n in range(1, stages))])
        self._stage.setCurrentIndex(document.stage_index)
        self._note.setPlaceholderText(_REVEAL_HINT if document.stage_index else _QUESTION_HINT)
        self._keeps.setCurrentIndex(list(_KEEPS).index(stage.keeps) if stage else 0)
        self._reveal_row.setVisible(document.stage_index > 0)
        trying = self._store.editing.trying
        self._mode.setText(
            "Trying it." if trying else "What you see is the page." if page else "Add a page to begin."
        )
        self._next.setVisible(trying)
        for part in (self._title, self._chapter, self._stage, self._note):
            part.setEnabled(page is not None)
        for widget in (self._list, self._note):
            widget.blockSignals(False)

    def _scroll_to_page(self) -> None:
        self._list.scrollTo(self._list.currentIndex())

    def _go_to(self, page_index: int, stage_index: int = 0) -> None:
        """Choosing a page or a stage here is the way to edit it, so a trial ends."""
        self._store.editing.asked_to_try = False
        self._store.edit_document(lambda now: pages.show_stage(pages.go_to(now, page_index, stage_index)))

    def _write(self, change: Callable[[Document], Document], what: str) -> None:
        self._store.edit_document(change, f"write the {what}")
