"""The Qt application, and the window in it."""

import signal
import sys
from importlib.resources import files
from pathlib import Path

from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from thetalab_gui.mishaps import Mishaps
from thetalab_gui.window import Window


def prepare(application: QApplication) -> None:
    application.setOrganizationName("ThetaLab")
    application.setApplicationName("ThetaLab")
    application.setStyle("Fusion")  # the one style that takes the theme's colours on every system
    icon = QPixmap()
    icon.loadFromData((files("thetalab_resources") / "icon.svg").read_bytes())
    application.setWindowIcon(QIcon(icon))


def run(file: str | None, lecture: bool) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(sys.argv[:1])
    prepare(application)
    window = Window()
    sys.excepthook = Mishaps(window).report
    window.resize(window.size().boundedTo(window.screen().availableSize()))
    window.files.start()
    window.show()
    if file:
        window.files.open(Path(file))
    elif lecture:
        window.pages.open_built_in()
    return application.exec()
