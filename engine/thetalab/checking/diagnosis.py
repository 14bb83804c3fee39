"""The result of a check, as a student reads it."""

import html
import sys
import textwrap
from dataclasses import dataclass

UNKNOWN = "unknown"
SIGNATURE = "signature"  # the function could not be checked, so it is neither right nor wrong
_LOOKS = {None: ("✓", "#2e8b57"), SIGNATURE: ("?", "#808080")}
INTEGERS = "integers"
INTEGERS_SENTENCE = (
    "Decimals are cut off. Look for //, int(), or an array of integers: "
    "np.array([0, 0]) holds only whole numbers, and np.zeros(2) holds decimals."
)
_WIDTH = 78
_PLAIN = str.maketrans(
    {"θ": "theta", "₀": "0", "₁": "1", "α": "alpha", "∂": "d", "−": "-", "·": "*", "½": "1/2", "²": "^2"}
    | {"’": "'", "“": '"', "”": '"', "…": "...", "\u202f": " "}
)


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """What a check found. It is true when the code is right, so that it can be asserted."""

    mistake: str | None
    sentence: str
    case: tuple[str, ...] = ()  # the smallest case that shows the mistake, line by line
    notes: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return self.mistake is None

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        case = "\n".join(f"    {line}" for line in self.case)
        paragraphs = [textwrap.fill(each, _WIDTH) for each in (self.sentence, *self.notes)]
        text = "\n\n".join(filter(None, [paragraphs[0], case, *paragraphs[1:]]))
        # A student's exception may hold control characters, which a terminal would obey.
        text = "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)
        try:
            text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
        except UnicodeEncodeError:  # printing would raise, as it does into a file on Windows
            return text.translate(_PLAIN).encode("ascii", "replace").decode()
        return text

    __repr__ = __str__

    def _repr_html_(self) -> str:
        """For a notebook. The classes stop MathJax from reading a $ in a student's text."""
        case, (sign, colour) = html.escape("\n".join(self.case)), _LOOKS.get(self.mistake, ("✗", "#d9622b"))
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="padding: 0.1em 1em; '
            f'border-left: 4px solid {colour}"><p><b>{sign} {html.escape(self.sentence)}</b></p>'
            + (f"<pre>{case}</pre>" if case else "")
            + "".join(f"<p>{html.escape(note)}</p>" for note in self.notes)
            + "</div>"
        )
