"""Entering and leaving presenter mode, on one screen or two."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import cast

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QBoxLayout, QMainWindow, QWidget

from thetalab_gui.commands.appearance import Appearance
from thetalab_gui.controls.field import commit_typing
from thetalab_gui.controls.key_routing import give_keys_to_window
from thetalab_gui.lecture.reveal import Reveal
from thetalab_gui.presenting import screens
from thetalab_gui.presenting.all_controls import AllControls
from thetalab_gui.presenting.awake import display_awake
from thetalab_gui.presenting.blank import Blank
from thetalab_gui.presenting.class_window import ClassWindow
from thetalab_gui.presenting.console import ConsoleBar, ConsoleColumn
from thetalab_gui.presenting.keys import LectureKeys
from thetalab_gui.presenting.page_list import Overview
from thetalab_gui.presenting.page_pictures import PagePictures
from thetalab_gui.presenting.pointer import large_pointer
from thetalab_gui.presenting.strip import Strip
from thetalab_gui.state.actions import Actions, Command
from thetalab_gui.state.player import Player
from thetalab_gui.state.store import Store

_SETTLING = 400  # milliseconds for which a desktop may report screens and window states that will not last
_ARRANGING = 3000  # the same, just after the windows have been put on their screens


@dataclass(frozen=True)
class WindowParts:
    """What presenting needs of the main window."""

    commands: Actions
    appearance: Appearance
    player: Player
    reveal: Reveal
    all_controls: AllControls
    page_view: QWidget
    column: QBoxLayout  # the console's bar goes at its top
    across: QBoxLayout  # the console's column goes at its right


class Presenter(QObject):
    """With one screen the main window is the class's view. With two it is the console, and so keeps
    the menus, dialogs and messages from the class, which gets a ClassWindow."""

    switched = Signal()

    def __init__(self, window: QMainWindow, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store
        self.presenting = False
        self.class_window: ClassWindow | None = None
        self._in_window = False  # whether the class's view is an ordinary window
        self._shows_controls = False
        self._placed_on: list[str] = []  # the screens' names
        # What undoes presenting as a whole, and what undoes the present arrangement of windows.
        self._session, self._arrangement = ExitStack(), ExitStack()
        self._blank = self._own_blank = Blank(window)
        self._elapsed, self._arranged = QElapsedTimer(), QElapsedTimer()
        self._settling = QTimer(self, singleShot=True)
        self._settling.timeout.connect(self._follow_desktop)
        if isinstance(application := QApplication.instance(), QApplication):
            application.screenAdded.connect(self._screens_changed)
            application.screenRemoved.connect(self._screen_removed)

    def attach(self, parts: WindowParts) -> None:
        """Call once, when the window has been built."""
        self._parts = parts
        self._keys = LectureKeys(self._window, self._store, parts.commands)
        self._own_blank.switched.connect(parts.commands.refresh)
        self._store.changed.connect(self._follow_lecture)

    def commands(self) -> Iterator[Command]:
        live = partial(Command, enabled=lambda: self.presenting)
        two = partial(Command, enabled=lambda: self.class_window is not None)
        # Clickers send Shift+F5 and a full stop as often as F5 and B.
        yield Command(
            "present",
            "Present",
            partial(self._toggle, in_window=False),
            ("F5", "Shift+F5"),
            tip="Full screen for the class, with a console for you if there are two screens",
        )
        yield Command(
            "present-in-window",
            "Present in a window",
            partial(self._toggle, in_window=True),
            ("Ctrl+F5",),
            tip="The class’s view as an ordinary window, to share in a call",
        )
        yield Command(
            "swap-screens",
            "Swap the screens",
            self._swap,
            ("F7",),
            enabled=lambda: self.class_window is not None and not self._in_window,
            short="Swap screens",
        )
        yield Command(
            "overview",
            "Overview of the pages",
            self._toggle_overview,
            ("O",),
            enabled=lambda: self.presenting and bool(self._store.document.pages),
            short="Overview",
        )
        yield live(
            "blank",
            "Blank the screen",
            self._toggle_blank,
            ("B", "."),
            checked=lambda: not self._blank.isHidden(),
            short=lambda: "Blank" if self._blank.isHidden() else "The screen is blank",
        )
        yield live(
            "all-controls",
            "Show the class every control",
            self._toggle_controls,
            checked=lambda: self._shows_controls,
            short="Controls",
        )
        yield two(
            "class-dark",
            "Dark theme for the class",
            lambda: self._class_appearance.toggle_dark(),
            checked=lambda: self.class_window is not None and self.class_window.store.theme.dark,
        )
        yield two("class-larger", "Larger text for the class", lambda: self._class_appearance.zoom_by(1))
        yield two("class-smaller", "Smaller text for the class", lambda: self._class_appearance.zoom_by(-1))
        yield two("restart-timer", "Restart the timer", self._elapsed.start, short="Restart timer")
        yield live("leave", "Stop presenting", self.leave, ("Esc",), short="Leave")

    def leave(self) -> None:
        if self.presenting:
            self.presenting = self._shows_controls = False
            self._settling.stop()
            self._arrangement.close()
            self._session.close()
            self._announce()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange:
            by_the_app = not event.spontaneous() and not cast(QWidget, watched).isFullScreen()
            self._settling.start(0 if by_the_app else max(_SETTLING, _ARRANGING - self._arranged.elapsed()))
        return False

    def _toggle(self, in_window: bool) -> None:
        was_presenting = self.presenting
        self.leave()
        if was_presenting:
            return
        self.presenting, self._in_window = True, in_window
        self._session.enter_context(display_awake())
        if not in_window:
            self._session.callback(self._restorer())
        self._elapsed.start()
        self._arrange()

    def _restorer(self) -> Callable[[], None]:
        """What puts the main window back. It sets the size itself, as quitting saves that at once."""
        window = self._window
        state, geometry, screen = window.windowState(), window.normalGeometry(), window.screen().name()

        def restore() -> None:
            window.setWindowState(Qt.WindowState.WindowNoState)
            if any(each.name() == screen for each in QApplication.screens()):
                window.setGeometry(geometry)
            else:
                window.resize(geometry.size())
            window.setWindowState(state)

        return restore

    def _arrange(self) -> None:
        """Set the windows up for the screens that there are now. A blank screen stays blank."""
        was_blank = not self._blank.isHidden()
        commit_typing()
        self._store.let_go()
        self._arrangement.close()
        self._settling.stop()
        self._arranged.start()
        self._placed_on = screens.names()
        give_keys_to_window(self._window)
        if self._in_window or len(self._placed_on) > 1:
            self._set_up_console()
            self._set_up_class_window()
        else:
            self._set_up_one_screen()
        self._arrangement.callback(self._close_overview)
        self._arrangement.callback(self._blank.cover, False)
        self._window.activateWindow()
        if was_blank:
            self._toggle_blank()
        self._announce()

    def _set_up_one_screen(self) -> None:
        window, parts, undo = self._window, self._parts, self._arrangement.callback
        screens.fill(window, window.screen())
        self._watch(window)
        parts.appearance.present(True)
        undo(parts.appearance.present, False)
        QApplication.setOverrideCursor(large_pointer(window.screen().size().height() / 720))
        undo(QApplication.restoreOverrideCursor)
        undo(_discard, Strip(self._store, parts.commands, parts.page_view))
        self._add_pictures()

    def _set_up_console(self) -> None:
        window, parts, undo = self._window, self._parts, self._arrangement.callback
        undo(window.setObjectName, window.objectName())
        window.setObjectName("presenter-console")
        parts.appearance.fit_console(True)
        undo(parts.appearance.fit_console, False)
        if not self._in_window:
            screens.fill(window, screens.for_console())
            self._watch(window)
        self._add_pictures()
        bar = ConsoleBar(self._store, parts.commands, self._elapsed)
        column = ConsoleColumn(self._store, self._pictures)
        parts.column.insertWidget(0, bar)
        parts.across.addWidget(column)
        column.draw()
        undo(_discard, bar)
        undo(_discard, column)

    def _set_up_class_window(self) -> None:
        parts = self._parts
        window = self.class_window = ClassWindow(self._store, parts.reveal, parts.commands)
        self._arrangement.callback(self._close_class_window, window)
        self.destroyed.connect(window.deleteLater)
        window.addActions([*parts.commands.values(), *self._keys.digits])
        window.closed.connect(self.leave)
        appearance = self._class_appearance = Appearance(window.store, window, like=parts.appearance)
        appearance.present(True)
        window.resized.connect(lambda: appearance.fit(window.size()))
        self._blank = Blank(window)
        self._blank.switched.connect(parts.commands.refresh)
        parts.player.switched.connect(self._show_playing)
        self._show_playing()
        window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        if self._in_window:
            window.resize(window.size().boundedTo(window.screen().availableSize() * 0.7))
            window.show()
        else:
            screens.fill(window, screens.for_class())
            self._watch(window)
        window.setCursor(large_pointer(window.screen().size().height() / 720))
        Strip(window.store, parts.commands, window.page_view)

    def _close_class_window(self, window: ClassWindow) -> None:
        self._parts.player.switched.disconnect(self._show_playing)
        self.class_window, self._blank = None, self._own_blank
        _discard(window)

    def _add_pictures(self) -> None:
        self._pictures = PagePictures(self._parts.commands, self)
        self._arrangement.callback(self._pictures.deleteLater)

    def _watch(self, window: QWidget) -> None:
        window.installEventFilter(self)
        self._arrangement.callback(window.removeEventFilter, self)

    def _screen_removed(self, screen: QScreen) -> None:
        """Even if it is back at once under the same name, its window has been moved off it."""
        if screen.name() in self._placed_on:
            self._placed_on = []
        self._screens_changed()

    def _screens_changed(self) -> None:
        if self.presenting:
            self._settling.start(_SETTLING)

    def _follow_desktop(self) -> None:
        """Follow screens that have come or gone, and leave if the system has ended full screen."""
        if self._in_window:
            return
        if self._placed_on != screens.names():
            self._arrange()
        elif not all(each.isFullScreen() for each in (self._window, self.class_window) if each):
            self.leave()

    def _swap(self) -> None:
        screens.swap()
        self._arrange()

    def _announce(self) -> None:
        self._parts.all_controls.switch(self._shows_controls or self.class_window is not None)
        if self.class_window:
            self.class_window.all_controls.switch(self._shows_controls)
            self.class_window.draw()
        self._follow_lecture()
        self.switched.emit()

    def _follow_lecture(self) -> None:
        self._keys.switch(self.presenting and bool(self._store.document.pages))

    def _show_playing(self) -> None:
        if self.class_window:
            self.class_window.transport.show_playing(self._parts.player.playing)

    def _toggle_controls(self) -> None:
        self._shows_controls = not self._shows_controls
        self._announce()

    def _toggle_blank(self) -> None:
        """With a console the teacher can go on working behind the black, so other keys do not end it."""
        self._store.let_go()
        covered = self._blank.isHidden()
        self._blank.cover(covered, until_any_key=covered and self.class_window is None)

    def _toggle_overview(self) -> None:
        """It opens where the teacher is: on the console, or on a whiteboard that has just been touched."""
        if self._close_overview():
            return
        board = self.class_window
        if board and board.isActiveWindow() and self._blank.isHidden():
            Overview(board.store, self._pictures, board)
        else:
            Overview(self._store, self._pictures, self._window)

    def _close_overview(self) -> bool:
        """Returns whether it was open."""
        windows = filter(None, (self._window, self.class_window))
        showing = [each for window in windows for each in window.findChildren(Overview) if each.isVisible()]
        for overview in showing:
            overview.dismiss()
        return bool(showing)


def _discard(widget: QWidget) -> None:
    """Deleting must wait, since the widget's own button may be why it is going."""
    widget.hide()
    widget.deleteLater()
