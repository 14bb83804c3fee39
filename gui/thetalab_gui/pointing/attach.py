"""Giving a view the tools and touch."""

from PySide6.QtWidgets import QWidget

from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.pointing.overlay import Overlay
from thetalab_gui.pointing.tool_bar import ToolBar
from thetalab_gui.pointing.window_input import WindowInput
from thetalab_gui.state.actions import Actions
from thetalab_gui.state.store import Store


def attach_pointing(store: Store, view: QWidget, commands: Actions | None = None) -> None:
    """Call before `view`, which holds the panels and any page's text, is shown. `commands` adds the bar."""
    WindowInput(store, Overlay(store, view), view)
    for panel in view.findChildren(Panel):
        panel.ink.stretch_while_moving(panel.viewport())
    if commands is not None:
        ToolBar(store, commands, view)
