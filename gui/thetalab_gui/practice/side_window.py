"""A window with panels and a Store of its own, so that nothing done in it touches the main window's work."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QMainWindow, QVBoxLayout, QWidget

from thetalab.model import edits
from thetalab.model.scene import PanelName
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.controls.toast import Toast
from thetalab_gui.panels.panel_grid import PanelGrid
from thetalab_gui.practice.card import Card, add_button
from thetalab_gui.state.store import Store


class SideWindow(QMainWindow):
    """A bar over the panels and a card. It opens over the main window, at its size and in its theme."""

    def __init__(self, main: QWidget, main_store: Store, store: Store, title: str) -> None:
        super().__init__(main)
        self.setWindowTitle(title)
        self.main_store, self.store = main_store, store
        self.panel_grid, self.bar = PanelGrid(store), ControlRow(store)
        centre = QWidget()
        centre.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._column, self.across = QVBoxLayout(centre), QHBoxLayout()
        self._column.addWidget(self.bar)
        self._column.addLayout(self.across, 1)
        self.left = QVBoxLayout()
        self.left.addWidget(self.panel_grid, 1)
        self.across.addLayout(self.left, 1)
        self.setCentralWidget(centre)
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setMinimumSize(main.minimumSize())
        self.setGeometry(main.geometry())
        self._toast = Toast(store, centre, self.panel_grid)
        add_button(self.bar, "back-to-lab", "◂ Back to the lab", self.close)
        close = QAction(self)
        close.setShortcuts(QKeySequence.StandardKey.Close)
        close.triggered.connect(self.close)
        self.addAction(close)
        for name, panel in self.panel_grid.panels.items():
            panel.menu.addAction("Fit the view", partial(self._refit, name))
        main_store.restyled.connect(self.restyle)

    def bring_up(self) -> None:
        self.restyle()
        self.show()
        self.raise_()
        self.activateWindow()

    def restyle(self, still: bool = False) -> None:
        """With `still`, the plots have no handles or buttons."""
        self.store.set_theme(replace(self.main_store.theme, presenting=False, exporting=still))
        px = self.store.theme.px
        self._column.setContentsMargins(px(6), px(6), px(6), px(6))
        self._column.setSpacing(px(6))
        self.bar.restyle()
        for card in self.findChildren(Card):
            card.restyle()

    def showEvent(self, event: QShowEvent) -> None:
        self._toast.watch_input(self.windowHandle())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.store.let_go()
        super().changeEvent(event)

    def _refit(self, name: PanelName) -> None:
        self.store.edit(lambda scene: edits.refit(scene, panel=name))
