"""The main window: it builds the parts, lays them out and connects them."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeySequence,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QHBoxLayout, QLayout, QMainWindow, QMenu, QVBoxLayout, QWidget

from thetalab import examples
from thetalab.lecture.document import Document
from thetalab.model import edits
from thetalab.model.scene import PanelName, Scene
from thetalab_gui.commands import calculus, cost, descent, points, showing
from thetalab_gui.commands.appearance import PROJECTOR, Appearance
from thetalab_gui.commands.factory import CommandFactory
from thetalab_gui.controls.field import commit_typing
from thetalab_gui.controls.formulas import Formulas
from thetalab_gui.controls.key_routing import KeyRouter
from thetalab_gui.controls.parameters import Parameters
from thetalab_gui.controls.readout import Readout
from thetalab_gui.controls.toast import Toast
from thetalab_gui.controls.toolbar import Toolbar
from thetalab_gui.controls.transport import Transport
from thetalab_gui.export.commands import export_commands, panel_menu
from thetalab_gui.files.file_menu import FileMenu
from thetalab_gui.lecture.authoring import authoring_commands, set_editing
from thetalab_gui.lecture.navigation import Pages
from thetalab_gui.lecture.page_controls import PageControls
from thetalab_gui.lecture.page_view import PageView
from thetalab_gui.panels.base.range_commands import range_commands
from thetalab_gui.panels.panel_grid import PanelGrid
from thetalab_gui.pointing.attach import attach_pointing
from thetalab_gui.pointing.commands import pointing_commands
from thetalab_gui.practice.answer_card import AnswerCard
from thetalab_gui.practice.student_tools import StudentTools
from thetalab_gui.presenting.all_controls import AllControls
from thetalab_gui.presenting.presenter import Presenter, WindowParts
from thetalab_gui.speech.narrator import Narrator
from thetalab_gui.state.actions import Actions, Command
from thetalab_gui.state.gc_on_gui_thread import collect_as_it_changes
from thetalab_gui.state.player import Player
from thetalab_gui.state.store import Store
from thetalab_gui.state.worker import Worker
from thetalab_gui.style.theme import BODY
from thetalab_gui.style.widget_style import style_application
from thetalab_gui.window import help_dialogs, menus
from thetalab_gui.window.drops import accept_drop
from thetalab_gui.window.hints import Hints
from thetalab_gui.window.tab_order import arrange_tab_order
lazy from thetalab_gui.lecture.editor import Editor
lazy from thetalab_gui.window.manual import Manual


class Window(QMainWindow):
    """The app's main window, which owns the Store."""

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Theta Lab")
        self.store = store = Store(Document(edits.load(Scene(), *examples.nine())))
        collect_as_it_changes(store)
        KeyRouter(self)
        self.setAcceptDrops(True)
        self.appearance = Appearance(store, self)
        style_application(store.theme)
        self.player = Player(store)
        self.worker = Worker(self, store)
        self.files = FileMenu(self, store, self.worker)
        self.pages = Pages(store, self.player, self.files)
        self.presenter = Presenter(self, store)
        self._all_controls = AllControls(store, self)
        self._editing = False
        self._drawn = store.scene
        self._refreshed_for: object = None
        self._editor: Editor | None = None
        self._manual: Manual | None = None
        self._formulas = Formulas(store)

        self.commands, factory = (
            Actions(self, store, before=commit_typing),
            CommandFactory(store, self.player),
        )
        self.commands.add(
            *(
                each
                for topic in (descent, points, cost, showing, calculus)
                for each in topic.commands(factory)
            ),
            *self.files.commands(),
            *export_commands(self, store, self.worker),
            *self.pages.commands(),
            *self.presenter.commands(),
            *authoring_commands(store, self._write_page),
            *pointing_commands(store),
            *self.appearance.commands(),
            *self._own_commands(),
        )
        self.panel_grid = PanelGrid(store)
        self.commands.add(*range_commands(self.panel_grid.panels.values()))
        self.student = StudentTools(self, store, self.panel_grid, self.files.adopt, self.pages)
        self.commands.add(*self.student.commands())
        self.toolbar = Toolbar(store, self.commands, *self._build_menus())
        transport = Transport(self._all_controls, self.commands)
        self._rows = Parameters(self._all_controls, self.commands), transport
        centre = self._lay_out()
        attach_pointing(store, self.page_view, self.commands)
        self.hints = Hints(store, centre)
        self._toast = Toast(store, centre, self.panel_grid)
        self.narrator = Narrator(centre, store)
        self.resize(PROJECTOR)
        self.presenter.attach(
            WindowParts(
                self.commands,
                self.appearance,
                self.player,
                self.pages.reveal,
                self._all_controls,
                self.page_view,
                self._column,
                self._across,
            )
        )

        store.changed.connect(self._draw)
        store.restyled.connect(self._restyle)
        self.presenter.switched.connect(lambda: self._set_editing(self._editing))
        self.presenter.switched.connect(self._share_questions)
        self.player.switched.connect(self.commands.refresh)
        store.pointing.tool_changed.connect(self.commands.refresh)
        self.player.switched.connect(lambda: transport.show_playing(self.player.playing))
        self._restyle()
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.fit(self.size())
        self.hints.place_soon()

    def showEvent(self, event: QShowEvent) -> None:
        self._toast.watch_input(self.windowHandle())

    def focusNextPrevChild(self, forward: bool) -> bool:
        if centre := self.centralWidget():
            arrange_tab_order(centre)
        return super().focusNextPrevChild(forward)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.store.let_go()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_drop(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        accept_drop(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if accept_drop(event):
            self.files.receive(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        commit_typing()
        self.player.pause()
        self.presenter.leave()
        event.setAccepted(self.files.may_close())
        if event.isAccepted():
            self.worker.close()

    def _lay_out(self) -> QWidget:
        """Returns the central widget."""
        centre = QWidget()
        centre.setAccessibleName("Panels and controls")
        centre.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        # The editor goes beside the page alone, so that the sliders keep their length.
        panels = QWidget()
        self._column, self._across, self._page = QVBoxLayout(centre), QHBoxLayout(), QVBoxLayout(panels)
        self._column.addWidget(self.toolbar)
        self._column.addLayout(self._across, 1)
        self._page.setContentsMargins(0, 0, 0, 0)
        self._page.addWidget(self._formulas)
        self._page.addWidget(self.panel_grid, 1)
        self.page_view = PageView(self.store, self.pages.reveal, panels, self.commands["what-if"])
        self._across.addWidget(self.page_view, 1)
        self._across.addWidget(self.student.answers.card)
        self._controls = PageControls(self.store, Readout(self.store), *self._rows)
        self._column.addWidget(self._controls)
        self.setCentralWidget(centre)
        centre.setFocus()
        # Text follows the window's size, so the window's size must not follow the text.
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        centre.setMinimumSize(1, 1)
        self.setMinimumSize(800, 460)
        return centre

    def _own_commands(self) -> Iterator[Command]:
        yield Command("quit", "Quit", self.close, ("Ctrl+Q", QKeySequence.StandardKey.Quit))
        yield Command(
            "formulas",
            "Formulas",
            self._toggle_formulas,
            ("F3",),
            lambda: not self._formulas.isHidden(),
            tip="Show the formulas for the hypothesis, the cost and a step",
        )
        yield Command("guide", "Guide", partial(self._show_manual, "guide.md"), ("F1",))
        yield Command("glossary", "Glossary", partial(self._show_manual, "glossary.md"))
        yield Command("keys", "Keys and mouse", lambda: help_dialogs.show_keys(self, self.commands), ("?",))
        yield Command("hints", "Show the first hints again", lambda: self.hints.restart())
        yield Command("about", "About Theta Lab", lambda: help_dialogs.show_about(self))
        yield Command(
            "edit-pages",
            "Edit the pages",
            lambda: self._set_editing(not self._editing),
            ("F4",),
            lambda: self._editing,
            short="Edit",
        )
        for axis, name in enumerate("xy"):
            yield Command(f"name-{name}", f"Name the {name} axis…", partial(self._rename_axis, axis))

    def _toggle_formulas(self) -> None:
        self._formulas.toggle()
        self.hints.place_soon()

    def _show_manual(self, page: str) -> None:
        self._manual = self._manual or Manual(self, self.store)
        self._manual.show_page(page)
        self._manual.show()
        self._manual.activateWindow()

    def _rename_axis(self, axis: int) -> None:
        self.store.edit(partial(edits.show_panel, panel=PanelName.DATA))
        self.panel_grid.panels[PanelName.DATA].rename_axis(axis)

    def _set_editing(self, editing: bool) -> None:
        self._editing = editing
        set_editing(self.store, editing and not self.presenter.presenting)
        if editing and self._editor is None:  # built when first wanted, to keep start-up quick
            self._editor = Editor(self.store, self.commands)
            self._across.addWidget(self._editor)
        self._restyle()
        if self._editor:
            self._editor.draw()
        self._draw()

    def _share_questions(self) -> None:
        answers, shown = self.student.answers, self.presenter.class_window
        answers.set_presenting(self.presenter.presenting)
        if shown and not shown.findChild(AnswerCard):
            shown.across.addWidget(answers.add_card(shown.store, shown.panel_grid))

    def _write_page(self) -> None:
        self._set_editing(True)
        if self._editor:
            self._editor.begin_writing()

    def _build_menus(self) -> tuple[QMenu, QMenu, QMenu]:
        """Returns the toolbar's menus: the examples, the lecture's contents, and practice."""
        practice = QMenu("Practice", self)
        practice.menuAction().setObjectName("practice")
        self.commands.fill(practice, menus.PRACTICE)
        example_sets = QMenu("Examples", self)
        example_sets.menuAction().setObjectName("examples")
        self.commands.fill(example_sets, menus.EXAMPLE_SETS)
        contents = QMenu("Contents", self)
        contents.menuAction().setObjectName("contents")
        contents.aboutToShow.connect(partial(self.pages.list_contents, contents))
        for title, items in menus.MENU_BAR.items():
            menu = self.menuBar().addMenu(title)
            self.commands.fill(menu, items)
            if items is menus.FILE:
                self.files.extend_menu(menu)
                menu.insertMenu(self.commands["paste"], example_sets)
            elif items is menus.LECTURE:
                menu.insertMenu(self.commands["next"], contents)
        for name, panel in self.panel_grid.panels.items():
            common = [
                each for each in (f"fit {name}", f"ranges {name}", f"enlarge {name}") if each in self.commands
            ]
            self.commands.fill(panel.menu, (*panel.menu_items, "", *common, *panel_menu(name)))
        return example_sets, contents, practice

    def _draw(self) -> None:
        for row in self._rows:
            row.draw(self._all_controls.frame)
        self._controls.draw()
        document, history = self.store.document, self.store.undo_stack
        scene, place = document.scene, (len(document.pages), document.page_index, document.stage_index)
        # Refreshing every command is slow. In mid-gesture, or after a step or a zoom, only these can matter.
        state = scene.step > 0, history.can_undo, history.can_redo, place, self.store.editing.trying
        routine = self.store.in_mid_gesture or any(
            scene.differs_only_in(each, self._drawn) for each in ("step", "views")
        )
        if not routine or state != self._refreshed_for:
            self.commands.refresh()
            self.toolbar.draw()
            # In a lecture, the console's own bar takes the toolbar's place.
            replaced = self.presenter.presenting and bool(document.pages)
            self.toolbar.setVisible(not (replaced or self.store.theme.presenting))
        self._drawn, self._refreshed_for = scene, state

    def _restyle(self) -> None:
        theme = self.store.theme
        style_application(theme)
        self.menuBar().setFont(theme.font(BODY - 1))
        self._column.setContentsMargins(theme.px(6), theme.px(2), theme.px(6), theme.px(4))
        self._across.setSpacing(theme.px(8))
        self._column.setSpacing(theme.px(4))
        self._page.setSpacing(theme.px(4))
        for row in (self.toolbar, self._formulas, *self._rows):
            row.restyle()
        self.menuBar().setVisible(not theme.presenting)
        self._refreshed_for = None
        if self._editor:
            self._editor.restyle()
            self._editor.setVisible(self._editing and not self.presenter.presenting)
