"""Accessible interfaces that present widgets in words. Each works out its text only when it is asked."""

from typing import Any

import shiboken6
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QAccessibleWidget, QLabel, QWidget

from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.speech.slider_values import SliderValue
lazy from thetalab.base.spoken_text import spoken

# Qt deletes an interface with its widget. Until then Python must not.
_installed: list[Worded] = []


class Worded(QAccessibleWidget):
    """A widget whose name and description are given in words. Making one replaces Qt's own for the widget."""

    def __init__(self, widget: QWidget, role: QAccessible.Role) -> None:
        super().__init__(widget, role)
        self._widget = widget
        self._passing = ""
        QAccessible.deleteAccessibleInterface(
            QAccessible.uniqueId(QAccessible.queryAccessibleInterface(widget))
        )
        QAccessible.registerAccessibleInterface(self)
        _installed[:] = [*filter(shiboken6.isValid, _installed), self]

    def text(self, kind: QAccessible.Text) -> str:
        widget = self._widget
        if kind == QAccessible.Text.Name:
            return spoken(shown_text(widget) if isinstance(widget, QLabel) else widget.accessibleName())
        if kind == QAccessible.Text.Description:
            cursor = widget.cursor_reading() if isinstance(widget, Panel) and widget.isVisible() else ()
            return self._passing or spoken(
                " ".join((widget.accessibleDescription() or widget.toolTip(), *cursor))
            )
        return ""

    def send(self, event: QAccessible.Event) -> None:
        QAccessible.updateAccessibility(QAccessibleEvent(self._widget, event))

    def send_as_description(self, words: str) -> None:
        """The event carries the words, so the widget's true description is back as soon as it has gone."""
        self._passing = words
        self.send(QAccessible.Event.DescriptionChanged)
        self._passing = ""


class WordedSlider(Worded):
    """A slider whose value is the quantity that it sets, where Qt would give the handle's position."""

    def __init__(self, widget: QWidget, value: SliderValue) -> None:
        self._value = value
        super().__init__(widget, QAccessible.Role.Slider)

    def text(self, kind: QAccessible.Text) -> str:
        return spoken(self._value.text()) if kind == QAccessible.Text.Value else super().text(kind)

    def interface_cast(self, kind: QAccessible.InterfaceType) -> Any:
        """Returns a C++ pointer. For "no such interface" it must be a null one: None crashes PySide."""
        is_value = kind == QAccessible.InterfaceType.ValueInterface
        return shiboken6.VoidPtr(shiboken6.getCppPointer(self._value)[0] if is_value else 0)


def worded(widget: QWidget | None) -> Worded | None:
    """The widget's interface, if it is one of these."""
    return next((each for each in _installed if each._widget is widget), None)


def shown_text(label: QLabel) -> str:
    """The label's text, or the wording that it has been given for a screen reader."""
    return label.accessibleName() or label.text()
