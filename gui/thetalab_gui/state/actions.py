"""Commands, defined once, and the Qt actions that menus, buttons and keys share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from thetalab_gui.state.mac_keys import keys_on_this_system
from thetalab_gui.state.store import Store

# Command names, "" for a separator, and (title, items) for a submenu.
MenuItems = Sequence["str | tuple[str, MenuItems]"]


@dataclass(frozen=True)
class Command:
    """One thing that a menu entry, a button or a key does."""

    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    tip: str = ""
    short: str | Callable[[], str] = ""  # on a button


class Actions(dict[str, QAction]):
    """The QAction of each Command, by name."""

    def __init__(self, window: QWidget, store: Store, before: Callable[[], None]) -> None:
        """`before` is called ahead of every command."""
        super().__init__()
        self._window, self._store, self._before = window, store, before
        self.commands: dict[str, Command] = {}
        self._states: dict[str, object] = {}

    def add(self, *commands: Command) -> None:
        for command in commands:
            action = self[command.name] = QAction(self._window)
            action.setObjectName(command.name)
            self.commands[command.name] = command
            action.setCheckable(command.checked is not None)
            sequences = (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
                for key in keys_on_this_system(command.keys)
            )
            action.setShortcuts(
                list({each.toString(): each for group in sequences for each in group}.values())
            )
            action.triggered.connect(lambda _=False, command=command: self._run(command))
            # On the window too, so that keys still work while the menus are hidden.
            self._window.addAction(action)
        self.refresh()

    def fill(self, menu: QMenu, items: MenuItems) -> None:
        menu.setToolTipsVisible(True)
        for item in items:
            if isinstance(item, tuple):
                self.fill(menu.addMenu(item[0]), item[1])
            elif item:
                menu.addAction(self[item])
            else:
                menu.addSeparator()

    def refresh(self) -> None:
        """Touches only what has changed, since it runs on every frame."""
        frame = self._store.frame
        for name, command in self.commands.items():
            checked, enabled = (
                bool(command.checked and command.checked()),
                not command.enabled or command.enabled(),
            )
            short = command.short if isinstance(command.short, str) else command.short()
            state = checked, enabled, short, frame.scene.notation
            if state != self._states.get(name):
                self._states[name], action = state, self[name]
                action.setText(frame.in_notation(command.text))
                action.setIconText(frame.in_notation(short or command.text.replace("&", "")))
                action.setChecked(checked)
                action.setEnabled(enabled)
                key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                action.setToolTip(
                    frame.in_notation(command.tip or command.text.replace("&", ""))
                    + (f" ({key})" if key else "")
                )

    def _run(self, command: Command) -> None:
        try:
            self._before()
            command.run()
        finally:
            if command.checked:  # Qt has flipped the tick itself, even if the command was refused
                self._states.pop(command.name, None)
                self.refresh()
