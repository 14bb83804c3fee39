"""Layout and wiring."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QLayout, QMainWindow, QVBoxLayout, QWidget

from thetalab import edits, examples
from thetalab.document import Document
from thetalab.scene import Panel, Scene
from thetalab_gui import help_boxes
from thetalab_gui.actions import Actions, Command
from thetalab_gui.chrome import dress_application
from thetalab_gui.commands import SceneCommands
from thetalab_gui.controls.parameters import Parameters
from thetalab_gui.controls.readout import Readout
from thetalab_gui.controls.toast import Toast
from thetalab_gui.controls.toolbar import Toolbar
from thetalab_gui.controls.transport import Transport
from thetalab_gui.export.commands import export_commands, panel_menu
from thetalab_gui.files.session import Files
from thetalab_gui.files.worker import Worker
from thetalab_gui.look import PROJECTOR, Look
from thetalab_gui.menus import FILE, MENU_BAR
from thetalab_gui.player import Player
from thetalab_gui.stage import Stage
from thetalab_gui.store import Store
from thetalab_gui.theme import BODY


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Theta Lab")
        self.store = store = Store(Document(edits.load(Scene(), *examples.nine())))
        self.player = Player(store)
        self.look = Look(store)
        self.stage = Stage(store)
        self.worker = Worker(self, store)
        self.files = Files(self, store, self.worker)
        self.commands = Actions(self, store)
        for source in (
            SceneCommands(store, self.player),
            self.look.commands(),
            self.files.commands(),
            export_commands(self, store, self.worker),
            self._own_commands(),
        ):
            self.commands.add(source)
        self._build_menus()

        self.toolbar = Toolbar(store, self.commands)
        self.readout = Readout(store)
        self._rows = Parameters(store, self.commands), Transport(store, self.commands)
        self.toast = Toast(store, self.stage)
        centre = QWidget(focusPolicy=Qt.FocusPolicy.ClickFocus)
        self._column = QVBoxLayout(centre)
        for part in (self.toolbar, self.stage, self.readout, *self._rows):
            self._column.addWidget(part, 1 if part is self.stage else 0)
        self.setCentralWidget(centre)
        # Text follows the window's size, so the window's size must not follow the text.
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        centre.setMinimumSize(1, 1)
        self.setMinimumSize(800, 560)
        self.resize(PROJECTOR)

        store.changed.connect(self._draw)
        store.restyled.connect(self._restyle)
        self.player.switched.connect(self.commands.refresh)
        self._restyle()
        self._draw()
        centre.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.look.fit(self.size())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.pause()
        event.setAccepted(self.files.may_close())
        if event.isAccepted():
            self.worker.close()

    def _own_commands(self) -> Iterator[Command]:
        yield Command("quit", "Quit", self.close, ("Ctrl+Q", QKeySequence.StandardKey.Quit))
        yield Command(
            "keys", "Keys and mouse", lambda: help_boxes.show_keys(self, self.commands), ("?", "F1")
        )
        yield Command("about", "About Theta Lab", lambda: help_boxes.show_about(self))
        for axis, name in enumerate("xy"):
            yield Command(f"name-{name}", f"Name the {name} axis…", partial(self._rename_axis, axis))

    def _rename_axis(self, axis: int) -> None:
        self.store.edit(partial(edits.show_panel, panel=Panel.DATA))
        self.stage.panels[Panel.DATA].rename_axis(axis)

    def _build_menus(self) -> None:
        for title, items in MENU_BAR.items():
            menu = self.menuBar().addMenu(title)
            self.commands.fill(menu, items)
            if items is FILE:
                self.files.extend_menu(menu)
        for name, panel in self.stage.panels.items():
            common = [each for each in (f"fit {name}", f"enlarge {name}") if each in self.commands]
            self.commands.fill(panel.menu, (*panel.menu_items, "", *common, *panel_menu(name)))

    def _draw(self) -> None:
        for row in self._rows:
            row.draw(self.store.frame)
        self.commands.refresh()

    def _restyle(self) -> None:
        theme = self.store.theme
        dress_application(theme)
        self.menuBar().setFont(theme.font(BODY - 1))
        self._column.setContentsMargins(theme.px(6), theme.px(3), theme.px(6), theme.px(5))
        self._column.setSpacing(theme.px(4))
        for row in (self.toolbar, *self._rows):
            row.restyle()
