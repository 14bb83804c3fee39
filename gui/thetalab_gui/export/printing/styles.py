"""The styles in which a lecture can be printed."""

from thetalab import saving
from thetalab.geometry.strokes import PAGE_TEXT
from thetalab.lecture.document import Document
from thetalab.model.frame import Frame
from thetalab.refusal import InputError
from thetalab_gui.export.printing.content import printed_pages
from thetalab_gui.export.printing.handout import handout
from thetalab_gui.export.printing.pdf import Chunks
from thetalab_gui.export.printing.slides import slides
from thetalab_gui.export.printing.worksheet import worksheet

STYLES = {"handout": handout, "worksheet": worksheet, "slides": slides}
_BUILT_IN_TITLE = "Linear regression and gradient descent"


def usual_title(document: Document) -> str:
    """That of the first page, as with slides."""
    if document.pages == saving.built_in().pages:
        return _BUILT_IN_TITLE
    return " ".join(Frame(document.scene).in_notation(document.pages[0].title).split())


def omissions(document: Document) -> str:
    """A sentence about any pen strokes that a printed lecture leaves out."""
    kept = {each for page in document.pages for stage in page.stages for each in stage.scene.ink.strokes}
    if any(each.surface == PAGE_TEXT for each in kept) or not kept.issuperset(document.scene.ink.strokes):
        return "Some pen strokes were left out: only those on a panel, and kept with their page, are printed."
    return ""


def lecture_pdf(document: Document, style: str, title: str) -> Chunks:
    if not document.pages:
        raise InputError("Only a lecture can be printed, and there are no pages here.")
    return STYLES[style](printed_pages(document), title)
