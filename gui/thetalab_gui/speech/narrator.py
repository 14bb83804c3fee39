"""Deciding what a screen reader says, and when: whatever has changed, once things have come to rest."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from thetalab.base.number_text import grouped
from thetalab_gui.controls.field import Field
from thetalab_gui.controls.slider import Slider
from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.speech.announcer import Announcer, report_focus
from thetalab_gui.speech.interfaces import Worded, WordedSlider, shown_text, worded
from thetalab_gui.speech.slider_values import QUANTITIES, SliderValue
from thetalab_gui.state import screen_reader
from thetalab_gui.state.store import Store
lazy from thetalab.base.spoken_text import spoken

_REST = 150  # milliseconds; longer than the gap between the repeats of a held key
_ARRIVAL = 800  # milliseconds; a reader that is introducing the window drops anything else
# Labels, by object name. Reading what they show means that nothing hidden from the class is given away.
_PAGE = ("page-question", "page-note", "prompt-1")
_NUMBERS = ("line-readout", "cost-readout")
_LAST = ("verdict", "hint")


class Narrator(QObject):
    """Listens to the Store and the focus. With no screen reader running it builds no text."""

    def __init__(self, centre: QWidget, store: Store) -> None:
        super().__init__(window := centre.window())
        self._window, self._centre, self._store = window, centre, store
        self.announcer = Announcer(window)
        self._sentences: list[str] = []  # messages that wait to be spoken
        self._known: dict[str, str] = {}  # each part of the window, as the listener last heard it
        self._known_focus: tuple[str, ...] = ()
        self._place: object = None
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._speak)
        store.changed.connect(self._follow)
        store.pointer_changed.connect(self._follow)
        store.notified.connect(self._queue)
        store.said.connect(self._queue)
        if hint := window.findChild(QLabel, "hint"):
            hint.installEventFilter(self)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A panel's cursor moves, and a hint appears, with no change to the Store."""
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.Show, QEvent.Type.Move):
            self._follow()
        return False

    def _follow(self) -> None:
        if not self._store.in_mid_gesture and screen_reader.is_listening():
            self._speak_after(_REST)

    def _queue(self, sentence: str) -> None:
        if screen_reader.is_listening() and sentence not in self._sentences:
            self._sentences.append(sentence)
            self._speak_after(_REST)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """This comes before the screen reader hears of the new focus, which it then reads by itself."""
        if not screen_reader.is_listening():
            return
        if isinstance(old, Panel):
            old.removeEventFilter(self)
        elif isinstance(old, Field):
            old.setAccessibleDescription("")
        if new is None or new.window() is not self._window:
            return
        if new is not QApplication.focusWidget():
            # The focus has been passed on again, but Qt is about to report this widget last.
            QTimer.singleShot(0, self, report_focus)
            return
        self._install_interfaces()
        if isinstance(new, Panel):
            new.installEventFilter(self)
        if interface := worded(new):  # the reader may hold an older text
            interface.send(QAccessible.Event.NameChanged)
            interface.send(QAccessible.Event.DescriptionChanged)
        elif name := new.accessibleName():
            new.setAccessibleName(spoken(name))
        if isinstance(new, Field) and new.text():  # Orca 43 drops the last character of any QLineEdit
            new.setAccessibleDescription(spoken(f"The value is {new.text()}. {new.toolTip()}"))
        self._known_focus = self._focus_reading()
        if old is None:
            self._speak_after(_ARRIVAL)

    def _speak_after(self, milliseconds: int) -> None:
        self.timer.start(max(milliseconds, self.timer.remainingTime()))

    def _install_interfaces(self) -> None:
        centre = self._centre
        for widget in (centre, *centre.findChildren(QWidget)):
            if worded(widget):
                continue
            if isinstance(widget, Slider) and (quantity := QUANTITIES.get(widget.objectName())):
                WordedSlider(widget, SliderValue(self._store, quantity))
            elif isinstance(widget, QLabel):
                Worded(widget, QAccessible.Role.StaticText)
            elif isinstance(widget, Panel) or widget is centre:
                # Not a pane, whose every label Orca reads each time that it gains focus.
                Worded(
                    widget, QAccessible.Role.Chart if isinstance(widget, Plot) else QAccessible.Role.Canvas
                )

    def _speak(self) -> None:
        gestures = self._store.gestures
        if any(gesture.by_hand and gesture.recorded for gesture in gestures):
            return  # the end of the drag starts the timer again
        sentences, self._sentences = self._sentences, []
        if not gestures:
            sentences += self._news()
        if sentences:
            ended = (each if each[-1] in ".?!:" else f"{each}." for each in map(spoken, sentences) if each)
            self.announcer.announce(" ".join(ended))

    def _news(self) -> list[str]:
        """What has changed since the last time, most important first."""
        document, known, parts = self._store.document, self._known, self._parts()
        place = (parts["title"], document.stage_index) if document.page else None
        turned, self._place = place != self._place and place is not None, place
        changed = [name for name, text in parts.items() if text and text != known.get(name)]
        if turned:  # a page is read whole, and a reveal without the question that has been heard
            whole = "title" in changed or not document.stage_index
            names = ["title", *_PAGE] if whole else ["page-note"]
            names += [name for name in _LAST if name in changed]
        elif known:  # a note is not read again for the sake of a live number in it
            names = [name for name in changed if name not in ("title", "page-question")]
            names = [name for name in names if name != "page-note" or not known[name]]
        else:
            names = ["hint"]
        self._known = parts | {"hint": parts["hint"] or known.get("hint", "")}  # a drag hides it for a while
        news = [parts[name] for name in names if parts[name]]

        before, self._known_focus = self._known_focus, self._focus_reading()
        fresh = [text for text in self._known_focus if text not in before]
        description = self._known_focus[:1]
        cursor = [text for text in fresh if text not in description]
        return (news if turned else cursor + news) or fresh

    def _parts(self) -> dict[str, str]:
        document, step = self._store.document, self._store.frame.step
        title = f"Page {document.page_index + 1} of {len(document.pages)}. {self._shown('page-title')}"
        return {
            "title": title if document.page else "",
            "step": f"Step {grouped(step)}." if step else "",
            **{name: self._shown(name) for name in (*_NUMBERS, *_PAGE, *_LAST)},
        }

    def _shown(self, name: str) -> str:
        label = self._window.findChild(QLabel, name)
        return shown_text(label) if label and label.isVisible() else ""

    def _focus_reading(self) -> tuple[str, ...]:
        """The description of the panel with focus, and then what its cursor is on."""
        panel = self._window.focusWidget()
        if isinstance(panel, Panel) and panel.isVisible():
            return panel.description(), *panel.cursor_reading()
        return ()
