"""Which screen the class sees, and putting a window on a screen."""

from PySide6.QtCore import QRect, QSettings, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

_SETTING = "class-screen"


def connected() -> list[QScreen]:
    """The screens, the primary one first. Those that mirror each other count as one."""
    corners: dict[tuple[int, int], QScreen] = {}
    for screen in QGuiApplication.screens():
        corners.setdefault((screen.geometry().x(), screen.geometry().y()), screen)
    return list(corners.values())


def names() -> list[str]:
    """The screens' names. Keep these, not a QScreen: PySide ties that to a widget that has asked for it."""
    return [each.name() for each in connected()]


def for_class() -> QScreen:
    """The one that was chosen last, or else the last one, which is not the laptop's own."""
    screens, chosen = connected(), QSettings().value(_SETTING)
    return next((each for each in screens if each.name() == chosen), screens[-1])


def for_console() -> QScreen:
    """The first that the class does not see. There must be two."""
    return next(each for each in connected() if each is not for_class())


def swap() -> None:
    """Give the class the next screen, and remember it."""
    screens = connected()
    QSettings().setValue(_SETTING, screens[(screens.index(for_class()) + 1) % len(screens)].name())


def fill(window: QWidget, screen: QScreen) -> None:
    """Show the window full screen there."""
    on_wayland = QGuiApplication.platformName().startswith("wayland")
    # When a screen goes, sway shows its workspace in place of ours. Only a new window comes to the front.
    if window.screen() is not screen or not window.isVisible() or (on_wayland and window.isFullScreen()):
        # X11 goes by the window's place and Wayland by its screen, and neither moves one that is showing.
        size = window.normalGeometry().size() if window.isFullScreen() else window.size()
        window.hide()
        if on_wayland and window.windowHandle():
            # Sway does not tell a hidden surface that it has left its screen, so Qt would go on reporting
            # that screen after the move. A new surface has no such past.
            window.windowHandle().destroy()
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setScreen(screen)
        window.setGeometry(QRect(screen.geometry().topLeft(), size.boundedTo(screen.size())))
    window.showFullScreen()
