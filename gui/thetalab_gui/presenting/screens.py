"""Which screen the class sees, and putting a window on a screen."""

from PySide6.QtCore import QEvent, QObject, QRect, QSettings, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

_SETTING = "class-screen"
_MAPPING = 250  # milliseconds from a window's first painting until the compositor has surely placed it


def connected() -> list[QScreen]:
    """The screens, the primary one first. Those that mirror each other count as one."""
    corners: dict[tuple[int, int], QScreen] = {}
    for screen in QGuiApplication.screens():
        corners.setdefault((screen.geometry().x(), screen.geometry().y()), screen)
    return list(corners.values())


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
    if window.screen() is not screen or not window.isVisible():
        # X11 goes by the window's place and Wayland by its screen, and neither moves one that is showing.
        size = window.normalGeometry().size() if window.isFullScreen() else window.size()
        window.hide()
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setScreen(screen)
        window.setGeometry(QRect(screen.geometry().topLeft(), size.boundedTo(screen.size())))
        if QGuiApplication.platformName().startswith("wayland"):
            window.show()
            _LateFill(window, screen)
            return
    window.showFullScreen()


def is_filling(window: QWidget) -> bool:
    """Whether the window is full screen, or is about to be."""
    return window.isFullScreen() or window.findChild(_LateFill) is not None


def stop_filling(window: QWidget) -> None:
    """Drop a `fill` that has yet to take effect."""
    for late in window.findChildren(_LateFill):
        late.cancel()


class _LateFill(QObject):
    """Waits until the window is on show. Sway may never draw one that opens full screen on another screen."""

    def __init__(self, window: QWidget, screen: QScreen) -> None:
        super().__init__(window)
        self._window, self._screen = window, screen
        self._timer = QTimer(self, singleShot=True, interval=_MAPPING)
        self._timer.timeout.connect(self._fill)
        window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Expose:
            self._timer.start()
        return False

    def cancel(self) -> None:
        self._window.windowHandle().removeEventFilter(self)
        self._timer.stop()
        self.setParent(None)

    def _fill(self) -> None:
        if self._screen in QGuiApplication.screens():
            self._window.windowHandle().setScreen(self._screen)
        self._window.showFullScreen()
        self.cancel()
