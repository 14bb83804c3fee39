"""The title, chapters and page headings of a lecture on A4 sheets."""

from collections.abc import Iterable, Iterator

from thetalab_gui.export.printing.content import PrintedPage
from thetalab_gui.export.printing.sheets import CHAPTER, GAP, HEADING, TITLE, Sheets
from thetalab_gui.style.theme import LIGHT


def titled(title: str, kind: str) -> Sheets:
    """Sheets that begin with the lecture's title. `kind` says what they are."""
    sheets = Sheets(title)
    sheets.begin(f"{title} · {kind}")
    sheets.heading(kind, HEADING, LIGHT.hypothesis)
    sheets.heading(title, TITLE)
    return sheets


def under_headings(sheets: Sheets, pages: Iterable[PrintedPage]) -> Iterator[PrintedPage]:
    """Each page, once its heading and that of a new chapter are on the sheets and in the outline."""
    chapter = ""
    for page in pages:
        sheets.skip(2 * GAP)
        if page.chapter and page.chapter != chapter:
            sheets.skip(2.5 * GAP)
            sheets.bookmark(page.chapter)
            sheets.heading(page.chapter, CHAPTER, LIGHT.hypothesis)
            sheets.skip(GAP / 5)
            sheets.rule(LIGHT.hypothesis, 4)
            sheets.skip(GAP)
        chapter = page.chapter
        sheets.bookmark(page.heading, nested=bool(chapter))
        sheets.heading(page.heading, HEADING)
        sheets.skip(GAP / 2)
        yield page
