"""Many points drawn as one picture of their density, in which a lone outlier is still a clear dot."""

from functools import cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtGui import QPen

from thetalab.geometry.density import Density
from thetalab.regression.bowl import Theta
from thetalab.regression.points import Points
from thetalab_gui.drawing.plot_painter import PlotPainter, ViewTransform
from thetalab_gui.panels.base.items import Image
from thetalab_gui.panels.data.errors import ERROR_NAME
from thetalab_gui.style.theme import tint

MOST_DRAWN_SINGLY = 1000
_CELL = 2  # pixels
_THICK = 14  # cells with points in them, to a column
_MOST_KEPT = 5


class DensityImage:
    """The opacity of each cell of a `Density`, and the errors of its columns."""

    def __init__(self, density: Density) -> None:
        self.density = density
        self._columns = density.columns()
        counts = density.counts[::-1]
        # Thick enough that a line cannot hide it, and that it could hide a line.
        self.is_thick = np.count_nonzero(counts) > _THICK * len(self._columns[0])
        fullest = max(int(counts.max()), 2)
        darkness = np.append(0, 170 + 85 * np.log(np.arange(1, fullest + 1)) / np.log(fullest)).astype(
            np.uint8
        )
        cells = darkness[counts]
        for _ in range(2):  # spread each cell to its neighbours, down the rows and then across
            spread = cells.copy()
            np.maximum(spread[1:], cells[:-1], out=spread[1:])
            np.maximum(spread[:-1], cells[1:], out=spread[:-1])
            cells = spread.T
        self.opacity = np.ascontiguousarray(cells)

    def draw(self, image: Image, colour: str) -> None:
        image.draw(self.opacity, _fading(colour), self.density.window)

    def paint_errors(self, canvas: PlotPainter, line: Theta) -> None:
        """All the error segments of a column of cells, as one."""
        x, lowest, highest = self._columns
        on_line = line.theta0 + line.theta1 * x
        low, high = np.minimum(lowest, on_line), np.maximum(highest, on_line)
        canvas.bars(canvas.uprights(x, low, high), QPen(tint(canvas.colours.error, 0.55), 1), ERROR_NAME)


class DensityCache:
    """The latest few density images. Counting visits every point, so zooming back out reuses one."""

    def __init__(self) -> None:
        self._recent: list[DensityImage] = []

    def showing(self, points: Points, mapping: ViewTransform, scale: float) -> DensityImage:
        columns, rows = (
            max(int(side / _CELL / scale), 4) for side in (mapping.area.width(), mapping.area.height())
        )
        fits = (each for each in self._recent if each.density.serves(points, mapping.view, columns, rows))
        image = next(fits, None) or DensityImage(Density.of(points, mapping.view, columns, rows))
        if image.density.points is not points:
            image = DensityImage(image.density.edited_to(points))
        others = [each for each in self._recent if each is not image and each.density.points is points]
        self._recent = [image, *others][:_MOST_KEPT]
        return image


@cache
def _fading(colour: str) -> NDArray[np.uint8]:
    """The colour at each opacity."""
    table: NDArray[np.uint8] = pg.ColorMap(None, [tint(colour, 0.0), tint(colour)]).getLookupTable(
        nPts=256, alpha=True
    )
    return table
