"""The commands for a student who works alone, and the windows that they open."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from PySide6.QtWidgets import QApplication, QWidget

from thetalab.lecture.document import Document
from thetalab_gui.lecture.navigation import Pages
from thetalab_gui.panels.panel_grid import PanelGrid
from thetalab_gui.practice.page_answers import PageAnswers
from thetalab_gui.practice.record_keeper import RecordKeeper
from thetalab_gui.state.actions import Command
from thetalab_gui.state.store import Store
lazy from thetalab_gui.practice.compare_window import CompareWindow
lazy from thetalab_gui.practice.practice_window import PracticeWindow
lazy from thetalab_gui.practice.results_dialog import ResultsDialog


class StudentTools:
    """Each window is imported and built when it is first wanted, to keep start-up quick."""

    def __init__(
        self,
        window: QWidget,
        store: Store,
        grid: PanelGrid,
        adopt: Callable[[Document], None],
        turning: Pages,
    ) -> None:
        """`adopt` shows a document that has no file."""
        self._window, self._store, self._adopt = window, store, adopt
        self.keeper = RecordKeeper(window)
        self.answers = PageAnswers(store, grid, self.keeper, turning)

    def commands(self) -> Iterator[Command]:
        yield Command(
            "practise",
            "Practice questions",
            lambda: self.practice.bring_up(),
            ("F6",),
            tip="Endless questions, marked as you go. Your work here stays as it is",
        )
        yield Command(
            "compare-my-run",
            "Compare with my run…",
            lambda: self.compare.bring_up(),
            tip="Find the bug in your own gradient descent, from the θ₀ and θ₁ that it prints",
        )
        yield Command(
            "continue-lecture",
            "Continue the lecture",
            partial(self.answers.continue_lecture, self._adopt),
            enabled=lambda: bool(self.answers.left_at or not self._store.document.pages),
            short=lambda: f"Resume page {self.answers.left_at + 1}",
            tip="Go to the page that you were last on",
        )
        yield Command("my-results", "My results…", self._show_results)

    @cached_property
    def practice(self) -> PracticeWindow:
        return PracticeWindow(self._window, self._store, self.keeper, self._show_results)

    @cached_property
    def compare(self) -> CompareWindow:
        return CompareWindow(self._window, self._store)

    def _show_results(self) -> None:
        ResultsDialog(QApplication.activeWindow() or self._window, self._store, self.keeper).open()
