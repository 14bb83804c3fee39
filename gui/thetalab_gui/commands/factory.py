"""Making a command out of an edit."""

from collections.abc import Callable
from dataclasses import dataclass

from thetalab.model.scene import Scene
from thetalab_gui.state.actions import Command
from thetalab_gui.state.player import Player
from thetalab_gui.state.store import Edit, Store

Test = Callable[[Scene], object]


@dataclass(frozen=True)
class CommandFactory:
    """Makes Commands from edits of the Scene."""

    store: Store
    player: Player

    def command(
        self,
        name: str,
        text: str,
        change: Edit,
        *keys: str,
        halts: bool = False,
        checked: Test | None = None,
        needs: Test | None = None,
        tip: str = "",
        short: str = "",
    ) -> Command:
        """A playing run carries on through the edit, unless it `halts`."""

        def run() -> None:
            if halts:
                self.player.pause()
            self.store.edit(change)

        return Command(
            name, text, run, keys, checked and self.when(checked), needs and self.when(needs), tip, short
        )

    def when(self, test: Test) -> Callable[[], bool]:
        return lambda: bool(test(self.store.scene))
