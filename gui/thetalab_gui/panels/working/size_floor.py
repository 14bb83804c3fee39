"""The rule that larger text never makes a fitted size smaller, though it leaves a panel less room."""


class SizeFloor:
    """Remembers the size, in pixels, that the same content had at each of the theme's scales."""

    def __init__(self) -> None:
        self._content: object = None
        self._sizes: dict[float, int] = {}

    def least(self, content: object, scale: float) -> int:
        """The largest size that it had at a smaller scale."""
        if content != self._content:
            self._content, self._sizes = content, {}
        return max((size for seen, size in self._sizes.items() if seen < scale), default=0)

    def remember(self, scale: float, size: int) -> None:
        self._sizes[scale] = size
