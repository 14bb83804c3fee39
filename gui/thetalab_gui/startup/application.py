"""The Qt application, and the window in it."""

import ctypes
import gc
import os
import signal
import sys
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon, QPixmap, QSessionManager
from PySide6.QtWidgets import QApplication

from thetalab_gui.commands.appearance import PROJECTOR
from thetalab_gui.controls.field import commit_typing
from thetalab_gui.startup.display_check import exiting_if_qt_fails
from thetalab_gui.startup.error_dialog import ErrorReporter
from thetalab_gui.style.theme import BODY, Theme
from thetalab_gui.style.typeface import WINDOWS_PLATFORM
from thetalab_gui.window.main_window import Window

_TITLE_BAR = 40


class Application(QApplication):
    """The Qt application. It passes on the files that macOS sends as events, not as arguments."""

    file_requested = Signal(str)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_requested.emit(event.file())
            return True
        return super().event(event)


def prepare(application: QApplication) -> None:
    # Or Qt takes an opaque widget that has moved to have nothing over it, and paints it over a message.
    os.environ["QT_NO_FAST_MOVE"] = "1"
    # Above 64 pixels, as in the readout on a 4K screen, Qt would work out each letter afresh on every frame.
    os.environ["QT_MAX_CACHED_GLYPH_SIZE"] = "256"
    application.setOrganizationName("ThetaLab")
    application.setApplicationName("ThetaLab")
    application.setApplicationDisplayName("Theta Lab")
    application.setDesktopFileName("thetalab")  # Wayland's app id
    if sys.platform == "win32" and not hasattr(sys, "frozen"):  # or the taskbar shows Python's icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("ThetaLab.ThetaLab")
    application.setStyle("Fusion")  # the one style that takes the theme's colours on every system
    application.setFont(Theme().font(BODY))
    # By default, Tab on macOS stops only at text boxes and lists.
    application.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    icon = QPixmap()
    icon.loadFromData((files("thetalab_resources") / "icon.svg").read_bytes())
    application.setWindowIcon(QIcon(icon))


def ask_before_shutdown(window: Window, session: QSessionManager) -> None:
    """Stops a shutdown or a log-out that would lose work, and asks what Quit asks."""
    commit_typing()
    if window.files.closing_would_lose_work and session.allowsInteraction():
        session.cancel()
        if not QApplication.activeModalWidget():  # the question may be open already
            window.close()


def run(file: str | None, lecture: bool) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(0.0005)  # or the window waits its turn behind the worker at every call into Qt
    if sys.platform == "win32":
        os.environ.setdefault("QT_QPA_PLATFORM", WINDOWS_PLATFORM)
    with exiting_if_qt_fails():
        application = Application(sys.argv)  # on macOS, Qt sends no event for a file that is among these
    prepare(application)
    window = Window()
    sys.excepthook = ErrorReporter(window).report
    application.file_requested.connect(lambda name: window.files.open(Path(name)))
    application.commitDataRequest.connect(lambda session: ask_before_shutdown(window, session))
    window.resize(window.size().boundedTo(window.screen().availableSize()))
    # On a small screen the title bar would push the controls off the bottom.
    if PROJECTOR.height() + _TITLE_BAR > window.screen().availableSize().height():
        window.setWindowState(Qt.WindowState.WindowMaximized)
    window.files.start()
    window.show()
    if file:
        window.files.open(Path(file))
    elif lecture:
        window.pages.open_built_in()
    gc.freeze()  # what start-up made lives for ever, and searching it for garbage would stutter a drag
    return application.exec()
