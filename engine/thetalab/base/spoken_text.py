"""Text with mathematics in it, rewritten as the words that a teacher would say."""

import re
import unicodedata
from collections.abc import Callable

from thetalab.base.number_text import THIN_SPACE

_BELOW, _ABOVE = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ₊₌", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁱʲᵐⁿᵗ⁻"
_PARAMETER = rf"(?:θ[{_BELOW}]?|[a-z])′?"
_INDICES = {"0": "zero", "1": "one", "2": "two"}
_WORDS = {
    **{"θ": "theta", "α": "alpha", "β": "beta", "ε": "epsilon", "σ": "sigma", "μ": "mu", "Δ": "delta"},
    **{":=": "becomes", "≔": "becomes", "=": "equals", "≈": "is about", "≠": "is not", "→": "to"},
    **{"≤": "is at most", "≥": "is at least", "<": "is less than", ">": "is more than"},
    **{"−": "minus", "+": "plus", "±": "plus or minus", "·": "times", "×": "times", "½": "one half"},
    **{"Σ": "the sum of", "√": "the square root of", "∇": "the gradient of", "∂": "partial", "∞": "infinity"},
    **{
        "sqrt": "the square root of",
        "′": "prime",
        "ᵀ": "transpose",
        "∈": "in",
        "ȳ": "y bar",
        "ŷ": "y hat",
        "\u0304": "bar",
    },
    **dict.fromkeys("✓✗☐▸◂●○•{}", ""),
}
_SYMBOLS = re.compile("|".join(map(re.escape, _WORDS)))
_INNERMOST = re.compile(r"\(([^()]*)\)")
_PROSE_WORD = re.compile(r"\b(?!over|zero|open|close|bracket|squared|error|cancelled)[A-Za-z]{4}")
_OPEN, _CLOSE = "\ue000", "\ue001"  # stand for brackets that have been dealt with


def _plain(script: str) -> str:
    return unicodedata.normalize("NFKC", script)


def _index(match: re.Match[str]) -> str:
    index = _plain(match[match.lastindex or 0])
    return f" {_INDICES.get(index, index)} "


# In order: each rule sees what those before it have left.
_RULES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(pattern), words)
    for pattern, words in (
        (rf"(?<=\d){THIN_SPACE}(?=\d)", ""),
        (r"(?<=\d)e([−-]?\d+)\b", lambda match: f" × 10 to the {match[1].replace('-', '−')}"),
        (r"(?<=[^\s.?!:,;])[ \t]*\n", ". "),
        (r"(?<=[a-z]{3}) · (?=[A-Z])", ". "),
        (r"\b([hf])_(?:θ|[({](?:θ|w, ?b)[)}])", r"\1"),
        (r"\((∂[^()\s]*)\)", r" \1 "),
        (r" ?/ ?∂", "/∂"),
        (r"(\w)\u0338", r" cancelled \1 "),
        (r"(?<=[+,]) …", " and so on"),
        (r"(?<=[m)]) (?=Σ)", " × "),
        (rf"∂(\w)/∂({_PARAMETER})", r" the partial derivative of \1 with respect to \2"),
        (rf"∂/∂({_PARAMETER})", r" the partial derivative with respect to \1 of "),
        (rf"\bd([A-Za-z])/d({_PARAMETER})", r" the derivative of \1 with respect to \2"),
        (r"Σ ?ᵢ₌₁ᵐ", " the sum from i = 1 to m of "),
        (rf"⁽([{_ABOVE}]+)⁾", _index),
        (r"(?<![A-Za-z])([hfJ])\(", r" \1 of ("),
        (r"\|([^|]+)\|", r" the absolute value of (\1) "),
        (rf"[{_BELOW}]+", _index),
        (r"(?<=θ)\d", _index),
        (r"(?<![A-Za-z]{2})_(?:\(([^()]*)\)|([bw])\b)", _index),
        (rf"²(?![{_ABOVE}])(?<![{_ABOVE}]²)", " squared "),
        (rf"[{_ABOVE}]+", lambda match: f" to the {_plain(match[0])} "),
        (r"\^", " to the "),
        (r"(?<![A-Za-z]{2})/|/(?![A-Za-z])", " over "),
        (r"(?<=[\d)])(?=\()", " × "),
        (r"(?<=\d)(?=[xm]\b)", " "),
    )
]


def spoken(text: str) -> str:
    """The text in words: "θ₀ = −2" is "theta zero equals minus 2". Prose is left as it is."""
    for pattern, words in _RULES:
        text = pattern.sub(words, text)
    count = 1
    while count:
        text, count = _INNERMOST.subn(_bracketed, text)
    text = _SYMBOLS.sub(lambda match: f" {_WORDS[match[0]]} ", text).replace(_OPEN, "(").replace(_CLOSE, ")")
    return re.sub(r" (?=[,.;:?!)’](?!\d))|(?<=\() ", "", " ".join(text.split()))


def _bracketed(match: re.Match[str]) -> str:
    """Brackets are spoken only round a sum or a product, where they change the meaning."""
    inside = match[1].strip()
    if re.search(
        r"\b(?!over|zero|open|close|bracket|squared|error|cancelled)[A-Za-z]{4}", inside
    ):  # an aside
        return f"{_OPEN}{inside}{_CLOSE}"
    is_compound = re.search(r"[^\s,] *(?:[+−·×]| over )", inside)
    return f" open bracket {inside} close bracket " if is_compound else f" {inside} "
