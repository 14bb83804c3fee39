"""The few buttons above the panels."""

from collections.abc import Mapping

from PySide6.QtGui import QAction

from thetalab.scene import LAYOUTS
from thetalab_gui.controls.row import Row
from thetalab_gui.store import Store


class Toolbar(Row):
    def __init__(self, store: Store, actions: Mapping[str, QAction]) -> None:
        super().__init__(store)
        for name in ("undo", "redo", "clear"):
            self.add_button(actions[name])
        self.box.addStretch(1)
        for name in LAYOUTS:
            self.add_button(actions[f"layout {name}"])
        self.box.addStretch(1)
        self._reveal = self.add_button(actions["reveal"])
        self._reveal.setProperty("primary", True)
        policy = self._reveal.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._reveal.setSizePolicy(policy)
        actions["reveal"].enabledChanged.connect(self._reveal.setVisible)
        self._reveal.setVisible(actions["reveal"].isEnabled())
