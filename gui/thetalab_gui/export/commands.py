"""The Export menu."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from thetalab_gui.actions import Command, MenuItems
from thetalab_gui.files.worker import Worker
from thetalab_gui.store import Store

MENU: MenuItems = ()


def panel_menu(name: str) -> MenuItems:
    return ()


def export_commands(window: QWidget, store: Store, worker: Worker) -> Iterator[Command]:
    yield from ()
