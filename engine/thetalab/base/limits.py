"""Limits on what users give: how many points, how large a value, and how much text a message repeats."""

MOST_POINTS = 2_000_000
LARGEST_VALUE = 1e15
_LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    """Someone's text, made short and safe for a one-line message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[: _LONGEST_QUOTE + 1]).strip()
    return f'"{shown}"' if len(text) <= _LONGEST_QUOTE else f'"{shown[:-1]}…"'
