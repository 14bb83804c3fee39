"""Numbers as people write them.

A cell is judged by its shape, which is the cell with its digits turned to 9s. A million cells have few
shapes, so the patterns run a few times and the rest is done a batch at a time.
"""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import chain

import numpy as np

from thetalab.base.arrays import Floats
from thetalab.tables.options import DecimalMark

# Ends a number that a workbook stored as a number. Its point is certain, and says nothing of typed cells.
STORED = "\f"

_SIGNS = "$€£¥₹₩₽₺₪¢%"
_CODES = r"US\$|[RACS]\$|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|kr\.?|zł|Kč"
_MINUSES = "−–‒﹣－"
_SPACES = " \u00a0\u202f\u2009"
_GROUPERS = _SPACES + "'’"
_UNIT = rf"(?:{_CODES}|[{_SIGNS}])"
_SIGN = rf"[-+{_MINUSES}]"
# A footnote or a statistician's flag. Letters that are also units, such as h and m, are left out.
MARK = r" ?(?:[*†‡#]{1,3}|(?:\[[\w ]{1,16}\])+|\([a-zA-Z]\))| (?:[abcefnpruz]|[bde][depu]{1,2})"
MARKED = re.compile(rf"(?m)(?<=[\d.%)])(?:{MARK})$")
_GAP = rf"[{_SPACES}]{{0,20}}"


def _pattern(mark: str, marked_thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|9{{1,3}}(?:[{_GROUPERS}]999)+|{marked_thousands}"
    digits = rf"(?:(?:{whole})(?:{mark}\d+|\.)?|{mark}\d+)(?:[eEdD]{_SIGN}?\d+)?"
    amount = rf"(?:{_UNIT}{_GAP}{digits}|{digits}(?:{_GAP}{_UNIT})?)"
    signed = rf"(?:{_SIGN}{_GAP})?{amount}|{_UNIT}{_GAP}{_SIGN}{digits}|{amount}-"
    accountants_negative = rf"\({amount}\)|{_UNIT}{_GAP}\({digits}\)"
    return re.compile(f"{signed}|{accountants_negative}", re.ASCII)


_PATTERNS: dict[DecimalMark, re.Pattern[str]] = {
    "point": _pattern(r"\.", r"9{1,3}(?:,999)+|9{1,2}(?:,99)+,999"),  # the second is India's grouping
    "comma": _pattern(",", r"9{1,3}(?:\.999)+"),
}
_DECORATION = dict.fromkeys(_SIGNS + _GROUPERS + ")", "") | dict.fromkeys(_MINUSES + "(", "-")
_TO_PYTHON = {"point": {",": ""}, "comma": {".": "", ",": "."}}
_FULL_WIDTH = {chr(ord(letter) + 0xFEE0): letter for letter in "0123456789.,+%"}
# A lone 0 before the mark stays in the shape: unlike 1,234, 0,234 cannot be thousands.
_LONE_ZERO = re.compile(rb"0(?=[.,])(?<![\d.,]0)")
_TO_SHAPE = bytes.maketrans(b"0123456789\1", b"99999999990")
_PARTED = re.compile("[.,]9")
_LONGEST_NUMBER = 400


def shape_of(text: str) -> str:
    spelled = _respell(text, _FULL_WIDTH).encode(errors="replace").replace(b"\1", b"?")
    return _LONE_ZERO.sub(b"\1", spelled).translate(_TO_SHAPE).decode()


def _respell(text: str, spellings: dict[str, str]) -> str:
    """Like str.translate, which is ten times slower once the text holds one letter outside ASCII."""
    for old, new in spellings.items():
        text = text.replace(old, new)
    return text


@lru_cache(maxsize=4096)
def readings(shape: str) -> tuple[DecimalMark, ...]:
    """The decimal marks under which this is a number. Both come back only if they give different values."""
    if shape.endswith(STORED):
        return ("point",)
    shape = MARKED.sub("", shape) if len(shape) <= _LONGEST_NUMBER else ""
    marks = tuple(mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(shape))
    is_whole_pounds_or_dollars = shape.lstrip("-(").startswith(("$", "£")) and "," in shape
    return marks[:1] if is_whole_pounds_or_dollars or not _PARTED.search(shape) else marks


def count_shapes(batches: Iterable[str]) -> Counter[str]:
    """How often each shape of number occurs in batches that hold one cell a line."""
    counts = Counter(chain.from_iterable(shape_of(batch).split("\n") for batch in batches))
    return Counter({shape: count for shape, count in counts.items() if readings(shape)})


def proven_marks(shapes: Counter[str]) -> Counter[DecimalMark]:
    """How many cells can be read with only the one mark, or only the other."""
    proof: Counter[DecimalMark] = Counter()
    for shape, count in shapes.items():
        if len(readings(shape)) == 1 and _PARTED.search(shape) and not shape.endswith(STORED):
            proof[readings(shape)[0]] += count
    return proof


def settle_mark(shapes: Counter[str], commas_nearby: bool, answer: DecimalMark | None) -> DecimalMark | None:
    """The mark for cells such as 1,234 and 1.234, or None when the column does not settle it."""
    doubtful = Counter({shape: count for shape, count in shapes.items() if len(readings(shape)) == 2})
    if not doubtful:
        return "point"
    proof = proven_marks(shapes)
    if not proof:
        digits = {re.sub(r"[^9.]", "", shape) for shape in shapes}
        is_beside_whole = "999" in digits or digits - {"9"} == {"99", "9.999"}  # as 1.200 is beside 850
        is_open = commas_nearby or is_beside_whole or any("," in shape or "€" in shape for shape in doubtful)
        return answer or (None if is_open else "point")
    [(mark, witnesses)] = proof.most_common(1)
    # One slip of the finger must not make a whole column a thousand times larger.
    enlarged = sum(count for shape, count in doubtful.items() if ("," in shape) == (mark == "point"))
    shows_thousands = any(re.search(r"9[.,]999[.,]9", shape) for shape in shapes)
    return mark if len(proof) == 1 and (shows_thousands or enlarged <= 4 * witnesses) else answer


def is_bare(batch: str) -> bool:
    """Whether the cells hold only the signs with which a program writes numbers."""
    return not batch.encode(errors="replace").translate(None, b"0123456789.eE+-\n" + STORED.encode())


def parse_numbers(batch: str, mark: DecimalMark) -> Floats:
    """One value for each line of the batch, NaN where there is no number. `mark` settles doubtful cells."""
    if mark == "point" and is_bare(batch):
        with suppress(ValueError):
            return np.array(batch.split("\n"), dtype=np.float64)
    shapes = shape_of(batch).split("\n")
    marks = {s: mark if mark in readings(s) else readings(s)[0] for s in set(shapes) if readings(s)}
    for pattern, plain in ((MARKED, ""), (_CODES, ""), (r"(?m)^(.+)-$", r"-\1")):
        if any(re.search(pattern, shape) for shape in marks):
            batch = re.sub(pattern, plain, batch)
    batch = _respell(batch, _FULL_WIDTH | _DECORATION | {"d": "e", "D": "e"})
    spelled = {each: _respell(batch, _TO_PYTHON[each]).split("\n") for each in set(marks.values())}
    cells = {shape: spelled[each] for shape, each in marks.items()}
    return np.array([float(cells[s][row]) if s in cells else np.nan for row, s in enumerate(shapes)])
