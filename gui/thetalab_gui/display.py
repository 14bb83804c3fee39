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
        raise _missing_library(error) from error


def check_display() -> None:
    check_qt()
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or platform not in ("", "xcb"):
        return
    if not platform and os.environ.get("WAYLAND_DISPLAY"):
        return
    display = os.environ.get("DISPLAY")
    if not display:
        raise DisplayError("There is no display: DISPLAY is not set. `fit` and `export` work without one.")
    from PySide6.QtCore import QLibraryInfo

    try:
        ctypes.CDLL(
            str(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so"))
        )
    except OSError as error:
        raise _missing_library(error) from error
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server whose last client leaves resets itself, and would refuse Qt a moment later.
    if xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None))):
        raise DisplayError(f"The display {display} does not answer. Check DISPLAY.")


def _missing_library(error: Exception) -> DisplayError:
    return DisplayError(f"Qt cannot start: {error}. `python3 run.py` installs it on Debian and Ubuntu.")
