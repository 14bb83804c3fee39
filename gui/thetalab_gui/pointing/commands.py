"""The commands that choose a tool, and that erase or keep what has been drawn."""

from collections.abc import Iterator
from functools import partial

from thetalab.lecture import kept_ink
from thetalab.model import ink
from thetalab_gui.state.actions import Command, MenuItems
from thetalab_gui.state.pointing import Tool
from thetalab_gui.state.store import Store

MENU: MenuItems = (*Tool, "no-tool", "", "keep-ink", "erase-ink")
_TOOLS = {
    Tool.PEN: ("Pen", "P", "Draw on the panels and on the page’s text"),
    Tool.ERASER: ("Eraser", "Shift+P", "Rub out the pen strokes that you touch"),
    Tool.LASER: ("Laser", "Shift+L", "Point with a red dot, changing nothing"),
    Tool.SPOTLIGHT: ("Spotlight", "Shift+S", "Dim all but a circle, changing nothing"),
}


def pointing_commands(store: Store) -> Iterator[Command]:
    pointing = store.pointing

    def in_hand(tool: Tool) -> bool:
        return pointing.tool is tool

    def toggle(tool: Tool) -> None:
        pointing.choose(None if in_hand(tool) else tool)

    def keep() -> None:
        store.edit_document(kept_ink.keep)
        store.notify("The drawing is now part of this page.")

    for tool, (text, key, tip) in _TOOLS.items():
        yield Command(tool.value, text, partial(toggle, tool), (key,), partial(in_hand, tool), tip=tip)
    yield Command(
        "no-tool",
        "Stop pointing or drawing",
        partial(pointing.choose, None),
        enabled=lambda: pointing.tool is not None,
        short="Done",
        tip="Go back to moving points and lines (Esc)",
    )
    yield Command(
        "keep-ink",
        "Keep the drawing with this page",
        keep,
        enabled=lambda: kept_ink.differs_from_page(store.document),
        short="Keep with page",
        tip="Make the pen strokes part of this page, so that they are saved with it",
    )
    yield Command(
        "erase-ink",
        "Erase the whole drawing",
        partial(store.edit, ink.erase_all),
        ("Shift+E",),
        enabled=lambda: bool(store.scene.ink),
        short="Erase all",
    )
