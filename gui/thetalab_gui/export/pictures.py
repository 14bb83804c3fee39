"""One still picture, as PNG, SVG or PDF."""

import re

from PySide6.QtCore import QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter
from PySide6.QtSvg import QSvgGenerator

from thetalab_gui.export.offscreen import OffscreenRenderer, PictureRequest
from thetalab_gui.export.qt_writers import RESOLUTION, MemoryBuffer, pdf_writer
from thetalab_gui.export.svg_text import with_outlined_text

_SHARPNESS = 2  # pixels of a PNG to each of the layout's
_POINTS_PER_PIXEL = 0.75
_TITLE = "Theta Lab"


def image(request: PictureRequest) -> QImage:
    with OffscreenRenderer(request) as renderer:
        return renderer.image(request.size or request.usual_size * _SHARPNESS)


def png(request: PictureRequest) -> bytes:
    memory = MemoryBuffer()
    QImageWriter(memory, b"png").write(image(request))
    return memory.contents()


def svg(request: PictureRequest) -> bytes:
    memory, size = MemoryBuffer(), request.size or request.usual_size
    box = QRect(0, 0, size.width(), size.height())
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version has no clipping
    generator.setOutputDevice(memory)
    generator.setResolution(RESOLUTION)
    generator.setSize(size)
    generator.setViewBox(box)
    generator.setTitle(_TITLE)
    with OffscreenRenderer(request) as renderer:
        generator.setDescription(renderer.description)
        with QPainter(generator) as painter:
            renderer.paint(painter, QRectF(box))
    return _tidied(memory.contents(), size)


def _tidied(drawing: bytes, size: QSize) -> bytes:
    # Qt gives the size in rounded millimetres, which viewers make a pixel too wide.
    pixels = b'width="%d" height="%d"' % (size.width(), size.height())
    drawing = re.sub(rb'width="[^"]*mm" height="[^"]*mm"', pixels, drawing, count=1)
    # A column's name may hold control characters, and XML may not.
    drawing = re.sub(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]", b"", drawing)
    return with_outlined_text(drawing.decode()).encode()


def pdf(request: PictureRequest) -> bytes:
    memory, points = MemoryBuffer(), QSizeF(request.size or request.usual_size) * _POINTS_PER_PIXEL
    paper = QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    writer = pdf_writer(memory, paper, _TITLE)
    with OffscreenRenderer(request) as renderer, QPainter(writer) as painter:
        renderer.paint(painter, QRectF(painter.viewport()))
    return memory.contents()


FORMATS = {".png": png, ".svg": svg, ".pdf": pdf}
