"""The few buttons above the panels."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton

from thetalab.model.scene import LAYOUTS
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.state.store import Store


class Toolbar(ControlRow):
    def __init__(self, store: Store, actions: Mapping[str, QAction], contents: QMenu) -> None:
        super().__init__(store)
        self._actions = actions
        for name in ("undo", "redo", "clear"):
            self.add_button(actions[name])
        self.box.addStretch(1)
        self._layouts = [self.add_button(actions[f"layout {name}"]) for name in LAYOUTS]
        self.box.addStretch(1)
        self._reveal, self._lecture = self.add_button(actions["reveal"]), self.add_button(actions["lecture"])
        self._turning = [
            self.add_button(contents.menuAction()),
            *(self.add_button(actions[name]) for name in ("restore", "previous")),
        ]
        self._turning.append(self.add_button(actions["next"], widest="Reveal ▸"))
        self._turning[0].setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._editing = [self.add_button(actions[name]) for name in ("edit-pages", "leave-lecture")]
        self.add_button(actions["present"])
        for button in (self._reveal, self._lecture, self._turning[-1]):
            button.setProperty("primary", True)
        self._arranged_for: object = None

    def draw(self) -> None:
        state = (
            bool(self.store.document.pages),
            self._actions["edit-pages"].isChecked(),
            self._actions["reveal"].isEnabled(),
        )
        if state == self._arranged_for:
            return
        self._arranged_for = has_pages, editing, hidden_answers = state
        for buttons, wanted in (
            (self._layouts, editing or not has_pages),
            ([self._reveal], hidden_answers and not has_pages),
            ([self._lecture], not has_pages),
            (self._turning, has_pages and not editing),
            (self._editing, has_pages or editing),
        ):
            for button in buttons:
                button.setVisible(wanted)
