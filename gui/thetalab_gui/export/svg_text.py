"""Text in an SVG as outlines, so that it looks the same in a viewer that lacks our fonts.

Each `<text>` stays over its outlines, unpainted, to be searched, selected and read aloud.
"""

import html
import re

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QPainterPath, QTextLayout

from thetalab_gui.style.typeface import font_of

_TEXT = re.compile(r"<text ([^>]*)>([^<]*)</text>")
_ATTRIBUTE = re.compile(r'([\w:-]+)="([^"]*)"')
_COMMANDS = {
    QPainterPath.ElementType.MoveToElement: "M",
    QPainterPath.ElementType.LineToElement: "L",
    QPainterPath.ElementType.CurveToElement: "C",
    QPainterPath.ElementType.CurveToDataElement: " ",
}


def with_outlined_text(drawing: str) -> str:
    """`drawing` is as QSvgGenerator writes it."""
    glyphs: dict[tuple[str, str, float, int], tuple[str, str]] = {}  # each one's id and outline

    def outlined(element: re.Match[str]) -> str:
        style = dict(_ATTRIBUTE.findall(element[1]))
        font = font_of(style["font-family"].split(",")[0], round(float(style["font-size"])))
        font.setWeight(QFont.Weight(int(style["font-weight"])))
        font.setItalic(style["font-style"] == "italic")
        layout = QTextLayout(html.unescape(element[2]), font)
        layout.beginLayout()
        line = layout.createLine()
        layout.endLayout()
        uses = []
        for run in layout.glyphRuns():
            raw, corner = run.rawFont(), QPointF(float(style["x"]), float(style["y"]) - line.ascent())
            for index, place in zip(run.glyphIndexes(), run.positions(), strict=True):
                key = raw.familyName(), raw.styleName(), raw.pixelSize(), index
                if key not in glyphs:
                    glyphs[key] = f"glyph{len(glyphs)}", _path_data(raw.pathForGlyph(index))
                at = corner + place
                uses.append(f'<use xlink:href="#{glyphs[key][0]}" x="{at.x():.2f}" y="{at.y():.2f}"/>')
        return (
            f'<g fill="{style["fill"]}" fill-opacity="{style["fill-opacity"]}" stroke="none">'
            f"{''.join(uses)}</g>"
            f'<text fill="#000" fill-opacity="0" stroke="none" xml:space="preserve" x="{style["x"]}"'
            f' y="{style["y"]}" font-size="{style["font-size"]}">{element[2]}</text>'
        )

    drawing = _TEXT.sub(outlined, drawing)
    paths = "".join(f'<path id="{name}" fill-rule="nonzero" d="{data}"/>\n' for name, data in glyphs.values())
    return drawing.replace("</defs>", paths + "</defs>", 1)


def _path_data(path: QPainterPath) -> str:
    elements = map(path.elementAt, range(path.elementCount()))
    return "".join(f"{_COMMANDS[each.type]}{each.x:.2f},{each.y:.2f}" for each in elements)
