"""Rewriting a note's LaTeX: into the other notation, with live numbers, and as plain text."""

import re

from thetalab.model.notation import Notation

_THETA = r"(?:\\theta(?![A-Za-z])|θ)"
_TO_WEIGHTS = [
    (re.compile(pattern), name)
    for pattern, name in (
        (rf"(?<![A-Za-z\\])h_(?:{_THETA}|\{{{_THETA}\}})", "f_{w,b}"),
        (r"(?<![A-Za-z\\])h(?=\(|\\left|\\big)", "f"),
        (rf"{_THETA}\s*_(?:0|\{{0\}})", "{b}"),
        (rf"{_THETA}\s*_(?:1|\{{1\}})", "{w}"),
        (rf"{_THETA}(?=\s*_)", "{w}"),
        (rf"\({_THETA}\)|{_THETA}", "(b, w)"),
    )
]
_SYMBOLS = {
    **{"theta": "θ", "alpha": "α", "Delta": "Δ", "partial": "∂", "sum": "Σ", "nabla": "∇", "infty": "∞"},
    **{"cdot": "·", "times": "×", "approx": "≈", "le": "≤", "ge": "≥", "ne": "≠", "to": "→", "ldots": "…"},
    **{"coloneqq": ":=", "quad": " ", "qquad": " ", ",": " ", ";": " ", " ": " ", "!": "", "\\": "; "},
    **dict.fromkeys(("left", "right", "big", "Big", "text", "mathrm", "mathbf", "displaystyle", "boxed"), ""),
}
_FRACTION = re.compile(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}")
_SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|(\w))")
_SCRIPTS = {"_": ("0123456789ij=", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ₌"), "^": ("0123456789()im", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾ⁱᵐ")}


def in_notation(latex: str, notation: Notation) -> str:
    """The formula, which was written with θ and h, in the chosen notation."""
    latex = latex.replace("₀", "_0").replace("₁", "_1")
    for pattern, name in _TO_WEIGHTS if notation is Notation.WEIGHT else ():
        latex = pattern.sub(name, latex)
    return latex


def number_as_latex(text: str) -> str:
    """A number that `number_text` wrote, as one group."""
    if text.isalpha():
        return rf"\text{{{text}}}"
    text = re.sub(r"\s", r"\\,", text.replace("−", "-"))
    return "{" + re.sub(r"e(-?\d+)", r"\\times 10^{\1}", text) + "}"


def spelled(latex: str) -> str:
    """The formula as plain text, for a screen reader: \\frac{1}{2m} is 1/(2m)."""
    text, before = re.sub(r"\\(?:text)?color\{\w+\}", "", latex), ""
    text = re.sub(r"\\([A-Za-z]+|.)", lambda match: _SYMBOLS.get(match[1], match[0]), text)
    while text != before:  # from the innermost braces outwards
        before = text
        text = _FRACTION.sub(lambda match: "/".join(map(_bracketed, match.groups())) + " ", text)
        text = _SCRIPT.sub(_script, text)
        if text == before:
            text = re.sub(r"(?<![a-z}])\{([^{}]*)\}|(?<=frac\{)\{([^{}]*)\}", r"\1\2", text)
    return " ".join(re.sub(r"[\\{}]", " ", text).replace("-", "−").split())


def _bracketed(text: str) -> str:
    text = text.replace("∂ ", "∂").strip()
    return text if re.fullmatch(r"[\d.]+|[∂Δd]?[^\W\d](_?\d)?", text) else f"({text})"


def _script(match: re.Match[str]) -> str:
    text, (letters, small) = match[2] or match[3] or "", _SCRIPTS[match[1]]
    return text.translate(str.maketrans(letters, small)) if {*text} <= {*letters} else f"{match[1]}({text})"
