"""Keeping an exception in a handler from reaching Qt, which would end the process with no traceback."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any


def guarded(handler: Callable[..., None]) -> Callable[..., None]:
    """Hands the exception to `sys.excepthook`. For an item's `paint`, and any event that an export sends."""

    @wraps(handler)
    def safely(*arguments: Any) -> None:
        try:
            handler(*arguments)
        except Exception:
            sys.excepthook(*sys.exc_info())

    return safely
