"""The student's record, kept with the app's settings on their own computer."""

from collections.abc import Callable
lazy import secrets

from PySide6.QtCore import QObject, QSettings, Signal
lazy import msgspec

lazy from thetalab.practice.record import Record

SETTING = "student-record"
_SEEDS = 1_000_000


class RecordKeeper(QObject):
    """Reads the record afresh for each change, so that two windows do not undo each other's."""

    cleared = Signal()

    def read(self) -> Record:
        settings = QSettings()
        text = str(settings.value(SETTING, ""))
        try:
            return msgspec.json.decode(text, type=Record)
        except msgspec.DecodeError:
            if text:  # perhaps a later version's, so it is set aside and not lost
                settings.setValue(f"{SETTING}-unread", text)
            return self._write(Record(secrets.randbelow(_SEEDS)))

    def change(self, change: Callable[[Record], Record]) -> Record:
        return self._write(change(self.read()))

    def clear(self) -> None:
        for name in (SETTING, f"{SETTING}-unread"):
            QSettings().remove(name)
        self.cleared.emit()

    def _write(self, record: Record) -> Record:
        QSettings().setValue(SETTING, msgspec.json.encode(record).decode())
        return record
