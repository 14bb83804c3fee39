"""The window's own panels, built again off screen, so that an export never touches what the user sees."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self

import shiboken6
from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QRegion
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView, QVBoxLayout, QWidget

from thetalab.lecture.document import Document, Page, Stage
from thetalab.model.scene import PanelName, Scene
from thetalab.refusal import InputError
from thetalab_gui.controls.readout import Readout
from thetalab_gui.export.caption import PictureCaption, shows_descent
from thetalab_gui.panels.base.items import paint_items
from thetalab_gui.panels.base.plot import Plot
from thetalab_gui.panels.panel_grid import PanelGrid
from thetalab_gui.state.gc_on_gui_thread import collect_as_it_changes
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import PRESENTING_SCALE, Theme, tint

_VIEW, _PANEL = QSize(1280, 720), QSize(960, 720)
_MARGIN = 6
_MOST_ROOMY_PANELS = 4  # more than this leave no room for a presenter's larger text


@dataclass(frozen=True)
class PictureRequest:
    """What a picture shows: one panel, or else the whole view with its readout."""

    scene: Scene
    panel: PanelName | None = None
    dark: bool = False
    size: QSize | None = None
    picked: int | None = None  # the point that is highlighted, with its row and its term of the sum
    figure: bool = False  # for a printed lecture: laid out at exactly `size`, with no readout or caption
    coming: Scene | None = None  # a later stage, whose lines of a derivation show faintly

    @property
    def usual_size(self) -> QSize:
        return _PANEL if self.panel else _VIEW

    @property
    def layout_size(self) -> QSize:
        """The asked shape at about the usual size, so that more pixels mean sharper text and not smaller."""
        if self.size is None:
            return self.usual_size
        if self.figure:
            return self.size
        return self.size.scaled(self.usual_size, Qt.AspectRatioMode.KeepAspectRatioByExpanding)


@contextmanager
def _refusing_faults() -> Iterator[None]:
    """A window carries on after a fault in drawing, but a file with marks missing must not be written."""
    faults: list[BaseException] = []
    report, sys.excepthook = sys.excepthook, lambda _kind, error, _trace: faults.append(error)
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        faults.append(error)
    finally:
        sys.excepthook = report
    if faults:
        report(type(faults[0]), faults[0], faults[0].__traceback__)
        raise InputError("Nothing was exported, because Theta Lab failed to draw a picture.")


class OffscreenRenderer:
    """A context manager, for the GUI thread alone."""

    @_refusing_faults()
    def __init__(self, request: PictureRequest, animating: bool = False) -> None:
        self._panel, self._coming = request.panel, request.coming
        document = self._document(request.scene)
        scale = PRESENTING_SCALE if len(document.scene.visible_panels) <= _MOST_ROOMY_PANELS else 1.0
        self._store = Store(
            document, Theme(dark=request.dark, scale=scale, exporting=True, animating=animating)
        )
        collect_as_it_changes(self._store)  # a collection in the middle of a call into Qt could deadlock
        self._view = QWidget()
        self._view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self._view.setFixedSize(request.layout_size)
        self._store.setParent(self._view)
        self._grid = PanelGrid(self._store, only=document.scene.visible_panels)
        column = QVBoxLayout(self._view)
        column.setContentsMargins(*[_MARGIN] * 4)
        column.addWidget(self._grid, 1)
        self._parts: list[QWidget] = [*self._grid.panels.values(), self._grid.legend]
        if not (request.panel or request.figure):
            self._parts.append(Readout(self._store))
            column.addWidget(self._parts[-1])
        descends = shows_descent(request.scene)
        captioned = (descends or request.panel) and not request.figure
        self._caption = PictureCaption(self._store, request.panel, descends) if captioned else None
        if self._caption:
            self._parts.append(self._caption)
            column.addWidget(self._caption)
        self._view.show()
        self._store.select(request.picked)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Now, since the garbage collector may run on another thread.
        shiboken6.delete(self._view)
        gc.collect(1)

    @property
    def description(self) -> str:
        shown = self._store.scene.visible_panels
        parts = [panel.description() for name, panel in self._grid.panels.items() if name in shown]
        return " ".join(filter(None, [*parts, self._caption.texts()[0] if self._caption else ""]))

    @_refusing_faults()
    def show(self, scene: Scene) -> None:
        """Go on to another scene with the same panels."""
        self._store.edit_document(lambda _: self._document(scene))

    @_refusing_faults()
    def paint(self, painter: QPainter, target: QRectF) -> None:
        painter.save()
        painter.fillRect(target, tint(self._store.theme.colours.paper))
        painter.translate(target.topLeft())
        painter.scale(target.width() / self._view.width(), target.height() / self._view.height())
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for part in self._parts:
            if part.isVisible():
                painter.save()
                painter.translate(part.mapTo(self._view, QPoint()))
                _render(part, painter)
                painter.restore()
        painter.restore()

    def image(self, size: QSize) -> QImage:
        image = QImage(size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self.paint(painter, QRectF(image.rect()))
        return image

    def _document(self, scene: Scene) -> Document:
        pages = (Page("", (Stage("", self._coming),)),) if self._coming else ()
        return Document(replace(scene, enlarged=self._panel or scene.enlarged), pages)


def _render(part: QWidget, painter: QPainter) -> None:
    if not isinstance(part, QGraphicsView):
        part.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
        return
    # Item by item: in an SVG, a view's own `render` misplaces clips and a scene's carries them over.
    # A scene with no index sorts its items only when it is asked for those in a rectangle.
    touching, upwards = Qt.ItemSelectionMode.IntersectsItemBoundingRect, Qt.SortOrder.AscendingOrder
    for item in part.scene().items(QRectF(part.rect()), touching, upwards):
        if not item.flags() & QGraphicsItem.GraphicsItemFlag.ItemHasNoContents:
            painter.save()
            # Only a plot's ViewBox clips what is in it.
            painter.setClipRect(
                part.mapping.area if isinstance(part, Plot) and item.isClipped() else part.rect()
            )
            paint_items(painter, [item])
            painter.restore()
