"""What the class sees, in a window of its own."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QMainWindow, QVBoxLayout, QWidget

from thetalab_gui.commands.appearance import PROJECTOR
from thetalab_gui.controls.formulas import Formulas
from thetalab_gui.controls.parameters import Parameters
from thetalab_gui.controls.readout import Readout
from thetalab_gui.controls.transport import Transport
from thetalab_gui.lecture.page_controls import PageControls
from thetalab_gui.lecture.page_view import PageView
from thetalab_gui.lecture.reveal import Reveal
from thetalab_gui.panels.panel_grid import PanelGrid
from thetalab_gui.pointing.attach import attach_pointing
from thetalab_gui.presenting.all_controls import AllControls
from thetalab_gui.state.actions import Actions
from thetalab_gui.state.store import Store
from thetalab_gui.state.store_view import StoreView
from thetalab_gui.style.theme import BODY, tint


class ClassWindow(QMainWindow):
    """A second view of a Store: the page, its panels and its controls, with no menus or messages."""

    resized = Signal()
    closed = Signal()

    def __init__(self, source: Store, reveal: Reveal, commands: Actions) -> None:
        super().__init__()
        self.setObjectName("class-view")
        self.setWindowTitle("The class’s view")
        self.store = store = StoreView(source, self)
        self._commands = commands
        self.all_controls = AllControls(store, self)
        self._formulas, self.panel_grid = Formulas(store), PanelGrid(store)
        self.transport = Transport(self.all_controls, commands)
        self._rows = Parameters(self.all_controls, commands), self.transport
        self._controls = PageControls(store, Readout(store), *self._rows)
        centre, panels = QWidget(), QWidget()
        self._column, self._page = QVBoxLayout(centre), QVBoxLayout(panels)
        self._page.setContentsMargins(0, 0, 0, 0)
        self._page.addWidget(self._formulas)
        self._page.addWidget(self.panel_grid, 1)
        self.page_view = PageView(store, reveal, panels, commands["what-if"])
        self.across = QHBoxLayout()  # a question's card goes at its right
        self.across.addWidget(self.page_view, 1)
        self._column.addLayout(self.across, 1)
        self._column.addWidget(self._controls)
        self.setCentralWidget(centre)
        attach_pointing(store, self.page_view)
        centre.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        centre.setFocus()
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        centre.setMinimumSize(1, 1)
        self.setMinimumSize(640, 360)
        self.resize(PROJECTOR)
        store.changed.connect(self.draw)
        store.restyled.connect(self._restyle)
        commands["formulas"].toggled.connect(self._follow_formulas)
        self._restyle()
        self._follow_formulas()
        self.draw()

    def draw(self) -> None:
        for row in self._rows:
            row.draw(self.all_controls.frame)
        self._controls.draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.store.let_go()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _follow_formulas(self) -> None:
        if self._formulas.isHidden() == self._commands["formulas"].isChecked():
            self._formulas.toggle()

    def _restyle(self) -> None:
        """The application's palette and font are the console's, so this window sets its own."""
        theme, roles = self.store.theme, QPalette.ColorRole
        colours, palette = theme.colours, QPalette()
        for colour, uses in (
            (colours.window, (roles.Window, roles.Button)),
            (colours.text, (roles.WindowText, roles.Text, roles.ButtonText)),
            (colours.paper, (roles.Base, roles.HighlightedText)),
            (colours.hypothesis, (roles.Highlight,)),
            (colours.border, (roles.Mid,)),
            (colours.quiet, (roles.PlaceholderText,)),
        ):
            for use in uses:
                palette.setColor(use, tint(colour))
        self.setPalette(palette)
        self.setFont(theme.font(BODY))
        self._column.setContentsMargins(theme.px(6), theme.px(2), theme.px(6), theme.px(4))
        for layout in (self._column, self._page):
            layout.setSpacing(theme.px(4))
        for row in (self._formulas, *self._rows):
            row.restyle()
