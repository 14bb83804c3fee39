"""The editor's part for what a stage says. The page beside it is the note's live preview."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QMenu, QPlainTextEdit, QSizePolicy, QTabWidget, QVBoxLayout, QWidget

from thetalab.lecture import live_values, notes, pages
from thetalab.lecture.document import PageLayout, Stage
from thetalab_gui.controls.key_routing import ChoiceBox
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.drawing.marked_text import typesetting_problem
from thetalab_gui.lecture.question_editor import QuestionEditor
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import TICK

_LAYOUTS = {
    PageLayout.ABOVE: "Text above the panels",
    PageLayout.BESIDE: "Text beside the panels",
    PageLayout.ALONE: "Text alone",
}
# What goes before and after the selection, and what stands in for an empty one.
_MARKUP = {
    "Bold": ("**", "word", "**"),
    "Highlight": ("==", "term", "=="),
    "List item": ("\n- ", "item", ""),
    "Formula in the line": ("$", r"\theta_1", "$"),
    "Formula on its own line": ("$$", r"h(x) = \theta_0 + \theta_1 x", "$$"),
}
_PRIVATE_HINT = "For you alone: what to drag, what to say. The class never sees it."
_LONGEST_PROBLEM = 200


class NoteTools(QWidget):
    """Tabs for the note, the private note and the answer; the markup's mistakes, layout and highlights."""

    def __init__(
        self, store: Store, actions: Mapping[str, QAction], note: QPlainTextEdit, question: QuestionEditor
    ) -> None:
        super().__init__()
        self._store, self._note, self._question = store, note, question
        self.private_note = QPlainTextEdit(tabChangesFocus=True, placeholderText=_PRIVATE_HINT)
        self._tabs, self._layout = QTabWidget(documentMode=True), ChoiceBox()
        self._tabs.addTab(note, "Note")
        self._tabs.addTab(self.private_note, "Private note")
        self._tabs.addTab(question, "Answer")
        self._tabs.tabBar().setDrawBase(False)
        # The text boxes take what room is left, or the editor would scroll to give them more.
        self._tabs.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._problem = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._layout.addItems(list(_LAYOUTS.values()))
        self._rows = text, marks = ControlRow(store), ControlRow(store)
        text.box.addWidget(self._layout, 1)
        self._insert = text.add_menu(self._insert_menu())
        self._use_markup = text.add_button(actions["use-markup"])
        for name in ("highlight-point", "leave-ghost", "clear-ghosts"):
            marks.add_button(actions[name])
        marks.box.addStretch(1)
        named = {
            "private-note": self.private_note,
            "note-tabs": self._tabs.tabBar(),
            "layout": self._layout,
            "insert": self._insert,
        }
        for name, widget in named.items():
            widget.setObjectName(f"editor-{name}")
            widget.setAccessibleName(name.replace("-", " ").capitalize())
        self._problem.setObjectName("editor-problem")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for part in (self._tabs, self._problem, text, marks):
            column.addWidget(part, 1 if part is self._tabs else 0)
        self._layout.activated.connect(
            lambda index: store.edit_document(partial(pages.change_page, layout=list(_LAYOUTS)[index]))
        )
        self.private_note.textChanged.connect(self._write_private_note)
        self._tabs.currentChanged.connect(self._make_room)
        # Or what is typed next would be taken for the window's shortcuts.
        self._tabs.tabBarClicked.connect(self._focus_tab, Qt.ConnectionType.QueuedConnection)

    def show_note(self) -> None:
        self._tabs.setCurrentWidget(self._note)

    def restyle(self) -> None:
        theme = self._store.theme
        self._make_room()
        self._problem.setFont(theme.font(TICK - 1))
        self._problem.setStyleSheet(f"color: {theme.colours.error}")
        for row in self._rows:
            row.restyle()

    def draw(self) -> None:
        if self._store.in_mid_gesture:
            return
        page, stage = self._store.document.page, self._store.document.stage
        self.setEnabled(page is not None)
        private = stage.private_note if stage else ""
        if self.private_note.toPlainText() != private:
            self.private_note.blockSignals(True)
            self.private_note.setPlainText(private)
            self.private_note.blockSignals(False)
        self._tabs.setTabText(1, "Private note •" if private else "Private note")
        self._tabs.setTabText(2, self._question.tab_text)
        if self._store.document.stage_index and self._tabs.currentWidget() is self._question:
            self.show_note()
        self._tabs.setTabEnabled(2, not self._store.document.stage_index)  # it is given before any reveal
        self._make_room()
        self._layout.setCurrentIndex(list(_LAYOUTS).index(page.layout) if page else 0)
        plain = stage is not None and stage.plain
        self._use_markup.setVisible(plain)
        self._insert.setVisible(not plain)
        problem = self._first_problem(stage) if stage else ""
        self._problem.setText(
            problem if len(problem) <= _LONGEST_PROBLEM else problem[:_LONGEST_PROBLEM] + "…"
        )
        self._problem.setVisible(bool(problem))

    def _focus_tab(self) -> None:
        self._tabs.currentWidget().setFocus()

    def _make_room(self) -> None:
        """The answer's fields take the place of the note's tools too."""
        asks, width = self._tabs.currentWidget() is self._question, self._tabs.width()
        for row in self._rows:
            row.setVisible(not asks)
        fields = max(self._question.sizeHint().height(), self._question.heightForWidth(width))
        bar = self._tabs.tabBar().sizeHint().height()
        self._tabs.setMinimumHeight(bar + fields if asks else self._store.theme.px(92))

    def _first_problem(self, stage: Stage) -> str:
        spans = notes.spans_of(notes.filled(notes.written(stage), self._store.frame))
        found = *notes.problems(stage), *(typesetting_problem(span, self._store.theme) for span in spans)
        return next(filter(None, found), "")

    def _write_private_note(self) -> None:
        change = partial(pages.change_stage, private_note=self.private_note.toPlainText())
        self._store.edit_document(change, "write the private note")

    def _insert_menu(self) -> QMenu:
        menu = QMenu("Insert", self)
        for name, parts in _MARKUP.items():
            menu.addAction(name, partial(self._wrap, *parts))
        values = menu.addMenu("Live value")
        for name in (*live_values.VALUES, "h(2)"):
            values.addAction(name, partial(self._wrap, f"{{{{{name}}}}}", "", ""))
        return menu

    def _wrap(self, before: str, example: str, after: str) -> None:
        """Put markup round the selection, and leave what is inside selected."""
        cursor = self._note.textCursor()
        start = cursor.selectionStart() + len(before)
        cursor.insertText(before + (cursor.selectedText() or example) + after)
        end = cursor.position() - len(after)
        cursor.setPosition(start)
        cursor.setPosition(end, cursor.MoveMode.KeepAnchor)
        self._note.setTextCursor(cursor)
        self.show_note()
        self._note.setFocus()
