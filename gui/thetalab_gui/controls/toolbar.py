"""The row above the panels: undo and the data, the layout tabs, and the lecture."""

from collections.abc import Mapping

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from thetalab.model.scene import LAYOUTS
from thetalab_gui.controls.button import Look
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.state.store import Store
from thetalab_gui.style.icons import Icon


class Toolbar(ControlRow):
    """The buttons above the panels. Which ones show depends on whether a lecture is open or being edited."""

    spacing = 2

    def __init__(
        self, store: Store, actions: Mapping[str, QAction], examples: QMenu, contents: QMenu, practice: QMenu
    ) -> None:
        super().__init__(store)
        self._actions = actions
        self.add_button(actions["undo"], Look.ICON, Icon.UNDO)
        self.add_button(actions["redo"], Look.ICON, Icon.REDO)
        self.add_menu(examples)
        self.add_button(actions["clear"])
        self.box.addStretch(1)
        self._layouts = self.add_tabs(actions[f"layout {name}"] for name in LAYOUTS)
        self._turning = [
            self.add_menu(contents),
            self.add_button(actions["restore"]),
            self.add_button(actions["previous"]),
            self.add_button(actions["next"], Look.OUTLINED, widest="Reveal ▸"),
        ]
        gap = ControlRow(store)  # a button in it comes and goes without moving Next from under the pointer
        gap.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._continue = gap.add_button(actions["continue-lecture"], Look.OUTLINED)
        self.box.addWidget(gap, 1)
        self._reveal = self.add_button(actions["reveal"], Look.OUTLINED)
        self.add_button(actions["formulas"], icon=Icon.SUM)
        self._practice = self.add_menu(practice)
        self._editing = [self.add_button(actions[name]) for name in ("edit-pages", "leave-lecture")]
        self._lecture = self.add_button(actions["lecture"], icon=Icon.BOOK)
        self.add_button(actions["present"], icon=Icon.PRESENT)
        self._arranged_for: object = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.draw()

    def restyle(self) -> None:
        super().restyle()
        self._arranged_for = None
        self.draw()

    def draw(self) -> None:
        state = (
            bool(self.store.document.pages),
            self._actions["edit-pages"].isChecked(),
            self._actions["reveal"].isEnabled(),
            self._actions["continue-lecture"].isEnabled(),
            self.width(),
        )
        if state == self._arranged_for:
            return
        self._arranged_for = has_pages, editing, hidden_answers, was_further, width = state
        shown: dict[QWidget, bool] = {
            self._layouts: editing or not has_pages,
            self._reveal: hidden_answers and not has_pages,
            self._lecture: not has_pages,
            self._practice: not editing,
            **dict.fromkeys(self._turning, has_pages and not editing),
            **dict.fromkeys(self._editing, has_pages or editing),
        }
        for part, wanted in shown.items():
            part.setVisible(wanted)
        # Large text leaves no room for these two, which are also in the Lecture menu.
        if self.sizeHint().width() > width:
            self._practice.hide()
        fits = 2 * self._continue.sizeHint().width() <= width - self.sizeHint().width()
        self._continue.setVisible(was_further and has_pages and not editing and fits)
