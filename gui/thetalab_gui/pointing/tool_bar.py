"""The small bar that shows which tool is in hand, and offers to keep or erase the drawing."""

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QMenuBar, QWidget

from thetalab.lecture import kept_ink
from thetalab_gui.controls.button import HEIGHT, Look
from thetalab_gui.pointing.floating_bar import FloatingBar
from thetalab_gui.state.actions import Actions
from thetalab_gui.state.pointing import Tool
from thetalab_gui.state.store import Store

_HEIGHT_IN_MENU_BAR = 24


class ToolBar(FloatingBar):
    """The bar at the top right. While presenting it leaves the tools to the strip and the console."""

    spacing = 2

    def __init__(self, store: Store, commands: Actions, view: QWidget) -> None:
        super().__init__(store, view.window(), "tool-bar")
        self._view, self._leave = view, commands["leave"]  # which is enabled only while presenting
        self._shown: object = None
        self._buttons = {
            name: self.add_button(commands[name], Look.OUTLINED if name == "keep-ink" else Look.FLAT)
            for name in ("keep-ink", "erase-ink", *Tool, "no-tool")
        }
        for name, button in self._buttons.items():
            button.setObjectName(f"tool-bar-{name}")
        view.installEventFilter(self)
        store.changed.connect(self._draw)
        self._leave.enabledChanged.connect(self._draw)
        store.pointing.tool_changed.connect(self._draw)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._place()
        return False

    def _place(self) -> None:
        """In the empty end of the menu bar where the window has one, so that it hides nothing."""
        window = self._view.window()
        corner, menus = self._view.mapTo(window, QPoint(self._view.width(), 0)), window.findChild(QMenuBar)
        self.move(corner.x() - self.width(), 0 if menus and menus.isVisible() else corner.y())

    def _wanted(self) -> list[str]:
        store, tool = self.store, self.store.pointing.tool
        draws, presenting = tool in (Tool.PEN, Tool.ERASER), self._leave.isEnabled()
        names = (
            ["keep-ink"] if (draws or not presenting) and kept_ink.differs_from_page(store.document) else []
        )
        if store.scene.ink and (draws or names):
            names.append("erase-ink")
        return [*names, *Tool, "no-tool"] if tool and not presenting else names

    def _draw(self) -> None:
        names, theme = self._wanted(), self.store.theme
        if (names, theme) == self._shown:
            return
        self._shown = names, theme
        if names:
            self.box.setContentsMargins(theme.px(3), 1, theme.px(3), 1)
            self.restyle()
            for name, button in self._buttons.items():
                button.setVisible(name in names)
                button.setFixedHeight(theme.px(HEIGHT if theme.presenting else _HEIGHT_IN_MENU_BAR))
            self.adjustSize()
            self._place()
            self.raise_()
        self.setVisible(bool(names))
