"""Keeping the display awake by the system's own means. Where they fail, the display sleeps as usual."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

lazy from PySide6.QtDBus import QDBusConnection, QDBusMessage

_CONTINUOUS, _SYSTEM_REQUIRED, _DISPLAY_REQUIRED = 0x80000000, 0x1, 0x2  # for SetThreadExecutionState
_SCREEN_SAVER = "org.freedesktop.ScreenSaver"
_CONNECTION = "thetalab-awake"


@contextmanager
def display_awake() -> Iterator[None]:
    """The system also lets go by itself if the app dies."""
    hold = {"win32": _execution_state, "darwin": _caffeinate}.get(sys.platform, _inhibit)()
    with suppress(OSError):
        next(hold, None)
    try:
        yield
    finally:
        next(hold, None)


def _execution_state() -> Iterator[None]:
    request = vars(ctypes)["windll"].kernel32.SetThreadExecutionState
    request(ctypes.c_uint(_CONTINUOUS | _SYSTEM_REQUIRED | _DISPLAY_REQUIRED))
    yield
    request(ctypes.c_uint(_CONTINUOUS))


def _caffeinate() -> Iterator[None]:
    with subprocess.Popen(["/usr/bin/caffeinate", "-d", "-i", "-w", str(os.getpid())]) as process:
        yield
        process.terminate()


def _inhibit() -> Iterator[None]:
    """A desktop ends the request when its sender leaves the bus, so it has a connection of its own."""
    if address := os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
        path = "/org/freedesktop/ScreenSaver"
        message = QDBusMessage.createMethodCall(_SCREEN_SAVER, path, _SCREEN_SAVER, "Inhibit")
        message.setArguments(["Theta Lab", "Presenting"])
        QDBusConnection.connectToBus(address, _CONNECTION).send(message)
        yield
        QDBusConnection.disconnectFromBus(_CONNECTION)
