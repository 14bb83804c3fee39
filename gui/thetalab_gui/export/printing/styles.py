"""The styles in which a lecture can be printed."""

from thetalab.lecture.document import Document
from thetalab.refusal import InputError
from thetalab_gui.export.printing.content import printed_pages
from thetalab_gui.export.printing.handout import handout
from thetalab_gui.export.printing.pdf import Chunks
from thetalab_gui.export.printing.slides import slides
from thetalab_gui.export.printing.worksheet import worksheet

STYLES = {"handout": handout, "worksheet": worksheet, "slides": slides}
BUILT_IN_TITLE = "Linear regression and gradient descent"


def lecture_pdf(document: Document, style: str, title: str) -> Chunks:
    if not document.pages:
        raise InputError("Only a lecture can be printed, and there are no pages here.")
    return STYLES[style](printed_pages(document), title)
