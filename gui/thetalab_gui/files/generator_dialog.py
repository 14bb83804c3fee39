"""The dialog that makes up points."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from thetalab import examples
from thetalab.base.number_text import added, number, parse_count, parse_number
from thetalab.refusal import InputError
from thetalab_gui.files.data_dialog import DataDialog
from thetalab_gui.style.theme import Theme

# For each argument of `examples.generated`: its label, its first value and its parser.
_SETTINGS: dict[str, tuple[str, str, Callable[[str], Any]]] = {
    "slope": ("Slope", "0.8", parse_number),
    "noise": ("Noise", "1", parse_number),
    "outliers": ("Outliers", "0", parse_count),
    "m": ("Points (m)", "30", parse_count),
    "seed": ("Seed", "1", parse_count),
}


class Generator(DataDialog):
    """The dialog that makes up points."""

    def __init__(self, window: QWidget, theme: Theme, typed: dict[str, str]) -> None:
        """What is typed goes into `typed`, so that next time one setting can be changed alone."""
        super().__init__(window, theme, "Make up points")
        self._typed = typed
        self._fields = {name: QLineEdit(typed.get(name, first)) for name, (_, first, _) in _SETTINGS.items()}
        for name, field in self._fields.items():
            field.setObjectName(name)
            field.textEdited.connect(self._generate)
            self.form.addRow(_SETTINGS[name][0], field)
        self._fields["slope"].setFocus()
        self._fields["slope"].selectAll()
        self._generate()

    def _generate(self) -> None:
        self._typed.update({name: field.text() for name, field in self._fields.items()})
        try:
            values = {name: self._value(name) for name in _SETTINGS}
            data = examples.generated(**values)
        except InputError as error:
            self.offer(None, str(error), complaint=True)
            return
        self.offer(
            data,
            f"Made-up points about y = {number(examples.INTERCEPT)}{added(values['slope'])}x, with noise of "
            f"standard deviation {number(values['noise'])}. The same seed always gives the same points.",
        )

    def _value(self, name: str) -> Any:
        label, _, parse = _SETTINGS[name]
        try:
            return parse(self._typed[name])
        except InputError as error:
            raise InputError(f"{label}: {error}") from error
