"""Saying in one line why Qt cannot start, where Qt would abort and blame the wrong library."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

lazy from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler


class DisplayError(Exception):
    """Qt cannot be loaded. The message names what is missing."""


def check_qt() -> None:
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        raise DisplayError(_cannot_load(error)) from error


@contextmanager
def exiting_if_qt_fails() -> Iterator[None]:
    """For making the application: a fatal message from Qt becomes one line and exit status 1."""
    warnings: list[str] = []

    def handle(kind: QtMsgType, _context: object, message: str) -> None:
        warnings.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(f"thetalab: {_missing_library() or _no_display(warnings[0])}", file=sys.stderr, flush=True)
            os._exit(1)  # Qt aborts as soon as this returns, so no exception could get out

    previous = qInstallMessageHandler(handle)
    try:
        yield
    finally:
        qInstallMessageHandler(previous)
    for warning in warnings:
        print(warning, file=sys.stderr)


def _missing_library() -> str | None:
    """Qt blames libxcb-cursor whatever its X11 plugin lacks. The system's loader names the right one."""
    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
    try:
        if sys.platform == "linux":
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return _cannot_load(error)
    return None


def _no_display(qt_message: str) -> str:
    reason = qt_message.partition("\n")[0].strip(" .")
    return (
        f"There is no display to open the window on (Qt says: {reason}). "
        "`fit`, `export` and `questions` work without one."
    )


def _cannot_load(error: Exception) -> str:
    if sys.platform == "win32":
        advice = "It needs 64-bit Windows 10 or 11. If this is the portable build, unpack its whole folder."
    elif sys.platform == "darwin":
        advice = "The manual’s page on installing says which versions of macOS it needs."
    else:
        advice = "`python3 run.py` installs what it needs on Debian and Ubuntu."
    return f"Qt cannot start: {str(error).rstrip('.')}. {advice}"
