"""The Qt application, and the window in it."""

import gc
import signal
import sys
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from thetalab_gui.commands.appearance import PROJECTOR
from thetalab_gui.startup.display_check import exiting_if_qt_fails
from thetalab_gui.startup.error_dialog import ErrorReporter
from thetalab_gui.style.theme import BODY, Theme
from thetalab_gui.window.main_window import Window

_TITLE_BAR = 40


def prepare(application: QApplication) -> None:
    application.setOrganizationName("ThetaLab")
    application.setApplicationName("ThetaLab")
    application.setApplicationDisplayName("Theta Lab")
    application.setStyle("Fusion")  # the one style that takes the theme's colours on every system
    application.setFont(Theme().font(BODY))
    icon = QPixmap()
    icon.loadFromData((files("thetalab_resources") / "icon.svg").read_bytes())
    application.setWindowIcon(QIcon(icon))


def run(file: str | None, lecture: bool) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(0.0005)  # or the window waits its turn behind the worker at every call into Qt
    with exiting_if_qt_fails():
        application = QApplication(sys.argv[:1])
    prepare(application)
    window = Window()
    sys.excepthook = ErrorReporter(window).report
    window.resize(window.size().boundedTo(window.screen().availableSize()))
    if PROJECTOR.height() + _TITLE_BAR > window.screen().availableSize().height():
        window.setWindowState(
            Qt.WindowState.WindowMaximized
        )  # or its title bar pushes the controls off screen
    window.files.start()
    window.show()
    if file:
        window.files.open(Path(file))
    elif lecture:
        window.pages.open_built_in()
    gc.freeze()  # what start-up made lives for ever, and searching it for garbage would stutter a drag
    return application.exec()
