"""A run as an animated GIF, paced like play."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import astuple, replace
from itertools import islice

import numpy as np
from PySide6.QtCore import QSize

from thetalab.base.number_text import grouped
from thetalab.geometry import pace
from thetalab.model import view_fitting
from thetalab.model.scene import Scene
from thetalab.refusal import InputError
from thetalab_gui.export import gif
from thetalab_gui.export.offscreen import OffscreenRenderer, PictureRequest
from thetalab_gui.style.theme import Theme

_TICK_MILLISECONDS = 50
_HOLD_MILLISECONDS = 3000
MOST_PIXELS = 3840 * 2160  # encoding takes about 45 bytes of memory for each


def timetable(scene: Scene) -> dict[int, int]:
    """The steps to show, from 0 to the scene's own, and each one's milliseconds."""
    tick = round(_TICK_MILLISECONDS / min(scene.speed, 1))  # slow play needs longer frames, not more
    shown: Counter[int] = Counter()
    position = 0.0
    while position < scene.step:
        shown[int(position)] += tick
        position = pace.advanced(position, tick / 1000 * scene.speed, scene.step)
    return {**shown, scene.step: _HOLD_MILLISECONDS}


class Animation:
    """`stills` paints, so it needs the GUI thread. `encoded` takes what it yields, on any thread."""

    def __init__(self, request: PictureRequest) -> None:
        if not request.scene.step:
            raise InputError("There is nothing to animate: the run has no steps.")
        if request.size and request.size.width() * request.size.height() > MOST_PIXELS:
            raise InputError(
                f"A GIF holds at most {grouped(MOST_PIXELS)} pixels, such as 3840x2160. Make it smaller."
            )
        self._request = request
        self._timetable = timetable(request.scene)
        self._samples = 0, sorted(self._timetable)[len(self._timetable) // 3], request.scene.step

    def __len__(self) -> int:
        return len(self._samples) + len(self._timetable)

    def stills(self) -> Generator[gif.Still]:
        """A few from all through the run, to choose the palette by, and then the run itself."""
        request, scene = self._request, self._request.scene
        # The cost curve may have followed θ away from the start. Axes hold still from here on.
        curve = view_fitting.reframed(scene, replace(scene, step=0)).views.curve
        scene = view_fitting.framed(replace(scene, views=replace(scene.views, curve=curve)))
        with OffscreenRenderer(request, animating=True) as renderer:
            for step in (*self._samples, *self._timetable):
                renderer.show(replace(scene, step=step))
                yield gif.Still(_pixels(renderer, request.size or request.usual_size), self._timetable[step])

    def encoded(self, stills: Iterator[gif.Still]) -> Iterator[bytes]:
        samples = [still.pixels for still in islice(stills, len(self._samples))]
        colours = Theme(dark=self._request.dark).colours
        named = [each for each in (*astuple(colours), *colours.series) if isinstance(each, str)]
        yield from gif.encoded(stills, gif.Palette(samples, [int(each[1:], 16) for each in named]))


def _pixels(renderer: OffscreenRenderer, size: QSize) -> gif.Pixels:
    image = renderer.image(size)
    opaque = np.frombuffer(image.constBits(), np.uint32).reshape(size.height(), size.width())
    return opaque & np.uint32(0xFFFFFF)
