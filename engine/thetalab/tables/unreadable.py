"""Names for the files and columns that the reader cannot use."""

import re
from collections.abc import Sequence

from thetalab.base.limits import quoted
from thetalab.refusal import InputError
from thetalab.tables.cells import kind_of

_SIGNATURES = {
    "MATLAB": rb"MATLAB \d\.\d MAT-file",
    "SPSS": rb"\$FL[23]@",
    "Stata": rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00",
    "NumPy": rb"\x93NUMPY|PK\x03\x04.{26}[^\0]{1,200}\.npy",
    "Numbers": rb"PK\x03\x04.*Index(/Document\.iwa|\.zip)",
}
_MARKUP = re.compile(r"\s*<(?:\?xml|!|[A-Za-z][^<>]*>)")
_TIME = re.compile(r"(?i)-?(?:\d+ days?,? )?\d+:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[ap]m)?")
_AMOUNT = re.compile(r"[-+−]?[\d.,]*\d ?(?:[^\W\d]|[°'\"])[\w°'\"/^. ]{0,14}")
_HOLDS_TIMES = "The column {} holds times, such as {}. To use it, write them as numbers, such as minutes."
_HOLDS_UNITS = "The column {} holds numbers with units, such as {}. To use it, move the unit to its name."
_OTHER_FORMAT = "Theta Lab cannot read {} files. Open it where it was made and save it as CSV."


def check_format(data: bytes) -> None:
    for name, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(_OTHER_FORMAT.format(name))


def check_markup(text: str) -> None:
    if _MARKUP.match(text) and re.search(r"(?:</[^<>]+|/|--)>\s*$", text[-200:]):
        raise InputError(_OTHER_FORMAT.format("XML or HTML"))


def why_unreadable(name: str, cells: Sequence[str]) -> str | None:
    """A sentence on a column of times, or of numbers with units."""
    cells = [cell for cell in cells if kind_of(cell) != "missing"]
    for form, sentence in ((_TIME, _HOLDS_TIMES), (_AMOUNT, _HOLDS_UNITS)):
        found = [cell for cell in cells if kind_of(cell) == "text" and form.fullmatch(cell)]
        if 2 * len(found) > len(cells):
            return sentence.format(quoted(name), quoted(found[0]))
    return None
