"""Compare with my run: a student's table of θ, drawn over the right run. No code of theirs is run."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QDir, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from thetalab import tables
from thetalab.base.limits import quoted
from thetalab.base.number_text import counted, grouped, in_full, parse_number
from thetalab.checking import RunComparison, compare_run
from thetalab.checking.run_table import load_printed, read_run
from thetalab.model.frame import Frame
from thetalab.model.scene import Option, PanelName, Scene
from thetalab.refusal import InputError
from thetalab.regression.points import Points
from thetalab_gui.controls.button import Look
from thetalab_gui.controls.prompts import choose_file
from thetalab_gui.controls.row import ControlRow
from thetalab_gui.practice.card import Card, TextBox, add_button, unbroken
from thetalab_gui.practice.held_store import HeldStore
from thetalab_gui.practice.run_marks import RunMarks, scene_of
from thetalab_gui.practice.side_window import SideWindow
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import TICK, TITLE

_WIDTH = 400
_HOW = "Have your program print θ₀ and θ₁ at each step. Paste the rows here, or open them from a file."
_EXAMPLE = "step, theta0, theta1\n0, 0, 0\n1, 0.3333, 0.7667\n…"
_FILES = "Tables (*.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods);;All files (*)"


class CompareWindow(SideWindow):
    """The window that compares a student's run with the right one."""

    store: HeldStore

    def __init__(self, main: QWidget, main_store: Store) -> None:
        super().__init__(main, main_store, HeldStore(), "Compare with my run")
        self.setObjectName("compare-window")
        self.store.refusal = "To change the data, go back to the lab."
        self.comparison: RunComparison | None = None
        self._file: Path | None = None  # used until something is pasted
        self._marks = RunMarks(self.panel_grid)
        self.bar.box.addStretch(1)
        self._data = self.bar.add_label("")
        self._data.setObjectName("compare-data")
        self._card = card = Card(self.store, "compare-card", _WIDTH)
        card.add_text("compare-title", TITLE, bold=True).say("Compare with my run")
        self._how = card.add_text("compare-how")
        self._rows = QPlainTextEdit(tabChangesFocus=True, placeholderText=_EXAMPLE)
        self._rows.textChanged.connect(self._forget_file)
        self._alpha = TextBox("compare-alpha", "such as 0.01")
        self._alpha.returnPressed.connect(self._compare)
        self._rows.setObjectName("compare-rows")
        self._rows.setAccessibleName("Your run’s rows")
        self._alpha.setAccessibleName("Your α")
        self._rows.setAccessibleDescription(_HOW)
        row = ControlRow(self.store)
        row.add_label("Your α")
        row.box.addWidget(self._alpha, 1)
        add_button(row, "compare", "Compare", self._compare, Look.FILLED)
        card.column.addWidget(self._rows)
        card.column.addWidget(row)
        self._headline = card.add_text("compare-headline", TITLE, bold=True)
        self._diagnosis, self._case = card.add_text("diagnosis"), card.add_text("diagnosis-case")
        self._notes = card.add_text("compare-notes", TICK, "quiet")
        add_button(card.footer, "open-run", "Open a file…", self._choose_file, Look.OUTLINED)
        card.footer.box.addStretch(1)
        self.across.addWidget(card)

    def bring_up(self) -> None:
        self._start()
        super().bring_up()
        self._rows.setFocus()

    def restyle(self, still: bool = False) -> None:
        super().restyle(still=True)
        self._rows.setFixedHeight(self.store.theme.px(124))

    def open(self, path: Path) -> None:
        self._rows.clear()
        self._file = path
        self._rows.setPlaceholderText(f"The rows are in {quoted(path.name)}. Compare reads it again.")
        self._compare()

    def _start(self) -> Scene:
        """Show the lab's present data with no run on it, and return that."""
        lab = self.main_store.scene
        points, frame = lab.points, Frame(replace(lab, hilly=False))
        data = f"Your program must use the lab’s data: {counted(len(points), 'point')}."
        if frame.problem.scaled:
            points = Points.of(frame.problem.scaling.feature(points.xy[0]), points.xy[1])
            data = f"{data} {frame.scaling_text}"
        scene = Scene(
            points,
            "x′" if frame.problem.scaled else lab.x_name,
            lab.y_name,
            notation=lab.notation,
            options=frozenset({Option.CURVE, Option.CONTOURS, Option.MINIMUM}),
            panels=frozenset({PanelName.DATA, PanelName.CONTOUR}),
            controls=frozenset(),
        )
        self.comparison = self._marks.comparison = None
        self.store.show_scene(scene)
        self._data.setText(data)
        self._how.say(_HOW)
        for text in (self._headline, self._diagnosis, self._case, self._notes):
            text.say("")
        return scene

    def _choose_file(self) -> None:
        choose_file(self, "Open my run", self._file or Path(QDir.homePath()), _FILES, self.open).open()

    def _forget_file(self) -> None:
        self._file = None
        self._rows.setPlaceholderText(_EXAMPLE)

    def _compare(self) -> None:
        scene, text = self._start(), self._rows.toPlainText()
        try:
            if not scene.points:
                raise InputError(
                    "The lab has no points. Open the data that your program used, and come back."
                )
            if not (self._file or text.strip()):
                raise InputError("Paste your rows first, or open a file.")
            table = read_run(tables.load_file(self._file) if self._file else load_printed(text))
            if table.alpha:
                self._alpha.setText(in_full(table.alpha))
            if not self._alpha.text().strip():
                self._alpha.setFocus()
                raise InputError("Which α did your program use? Type it above, and press Enter.")
            x, y = scene.points.xy
            found = compare_run(x, y, table.rows, parse_number(self._alpha.text()), table.stride)
            with np.errstate(all="ignore"):
                self._show(found, scene_of(found, scene), table.notes)
        except InputError as error:
            self._diagnosis.say(str(error))
        self._alpha.setAccessibleDescription(f"{self._headline.text()} {self._diagnosis.text()}")
        self._card.announce(self._alpha.accessibleDescription())
        QTimer.singleShot(0, self, lambda: self._card.scroller.ensureWidgetVisible(self._diagnosis))

    def _show(self, found: RunComparison, scene: Scene, notes: tuple[str, ...]) -> None:
        self.comparison = self._marks.comparison = found
        self.store.show_scene(scene)
        if found.first_difference is None:
            self._headline.say(f"✓ Your run matches, through step {grouped(found.steps[-1])}.", "minimum")
        else:
            self._headline.say(
                f"✗ Your run first differs at step {grouped(found.first_difference)}.", "error"
            )
        self._diagnosis.say(found.diagnosis.sentence)
        self._case.say(
            "\n".join(unbroken(line) if line.endswith(".") else line for line in found.diagnosis.case)
        )
        self._notes.say(" ".join((*notes, *found.diagnosis.notes)))
