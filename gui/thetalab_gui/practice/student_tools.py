"""The commands for a student who works alone, and the windows that they open."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from PySide6.QtWidgets import QApplication, QWidget

from thetalab.lecture.document import Document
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
        answer_waits: Callable[[], bool],
    ) -> None:
        """`adopt` shows a document that has no file. `answer_waits` is true while a reveal plays."""
        self._window, self._store, self._adopt = window, store, adopt
        self.keeper = RecordKeeper(window)
        self.answers = PageAnswers(store, grid, self.keeper, answer_waits)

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
