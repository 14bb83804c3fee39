"""Finding out why a window could not open, before Qt aborts and blames the wrong library."""

import ctypes
import os
import sys
from pathlib import Path


class DisplayError(Exception):
    """The message names the missing library or display."""


def check_qt() -> None:
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        raise _cannot_load(error) from error


def check_display() -> None:
    check_qt()
    if sys.platform != "linux":
        return
    platform, wayland = os.environ.get("QT_QPA_PLATFORM"), os.environ.get("WAYLAND_DISPLAY")
    if platform == "wayland":
        _check_wayland(wayland or "wayland-0")
    elif not platform and wayland:
        try:
            _check_wayland(wayland)
        except DisplayError:
            if not os.environ.get("DISPLAY"):
                raise
            _check_x11()  # Qt falls back on it too
    elif not platform or platform == "xcb":
        _check_x11()


def _check_wayland(display: str) -> None:
    import socket

    if sys.platform == "win32":  # for mypy there, which knows no AF_UNIX
        return
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), display)))
        except OSError as error:
            raise _no_answer(display, "WAYLAND_DISPLAY") from error


def _check_x11() -> None:
    display = os.environ.get("DISPLAY")
    if not display:
        raise DisplayError("There is no display: DISPLAY is not set. `fit` and `export` work without one.")
    from PySide6.QtCore import QLibraryInfo

    plugins = QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)
    try:
        ctypes.CDLL(str(Path(plugins, "platforms", "libqxcb.so")))
    except OSError as error:
        raise _cannot_load(error) from error
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server whose last client leaves resets itself, and would refuse Qt a moment later.
    if xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None))):
        raise _no_answer(display, "DISPLAY")


def _no_answer(display: str, variable: str) -> DisplayError:
    return DisplayError(f"The display {display} does not answer. Check {variable}.")


def _cannot_load(error: Exception) -> DisplayError:
    return DisplayError(f"Qt cannot start: {error}. `python3 run.py` installs it on Debian and Ubuntu.")
