"""Frames to GIF bytes, one at a time: one shared palette, and only what has changed. Any thread will do."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

Pixels = NDArray[np.uint32]  # 0xRRGGBB
_UNCHANGED = 255  # the palette's transparent entry
_LEAVE_IN_PLACE = 1  # GIF's disposal method


class Still(NamedTuple):
    """One frame of a GIF, and how long it shows."""

    pixels: Pixels
    milliseconds: int


class Palette:
    """Pillow's own matching drops two bits of each channel, which turns white paper grey."""

    def __init__(self, samples: Sequence[Pixels], exact: Sequence[int]) -> None:
        colours, counts = np.unique(np.concatenate(samples), return_counts=True)
        # By the root of their area, or the backgrounds would leave nothing for the edges of text.
        weighted = _channels(np.repeat(colours, np.sqrt(counts).astype(np.intp)))
        chosen = Image.fromarray(weighted[None]).quantize(_UNCHANGED - len(exact), kmeans=1).getpalette()
        found = np.array(chosen, np.uint8).reshape(-1, 3)
        self._entries = np.concatenate([_channels(np.array(exact, np.uint32)), found])[:_UNCHANGED]
        self._nearest = np.full(1 << 24, _UNCHANGED, np.uint8)

    def table(self) -> bytes:
        return self._entries.tobytes().ljust(3 * 256, b"\0")

    def indices(self, colours: Pixels) -> NDArray[np.uint8]:
        if (new := np.unique(colours[self._nearest[colours] == _UNCHANGED])).size:
            differences = _channels(new).astype(np.int32)[:, None] - self._entries
            self._nearest[new] = np.einsum("ijk,ijk->ij", differences, differences).argmin(axis=1)
        return self._nearest[colours]


def encoded(stills: Iterable[Still], palette: Palette) -> Iterator[bytes]:
    shown = None
    for pixels, milliseconds in stills:
        changed = np.ones(pixels.shape, bool) if shown is None else pixels != shown
        rows, columns = _extent(changed, across=1), _extent(changed, across=0)
        changed = changed[rows, columns]
        indices = np.full(changed.shape, _UNCHANGED, np.uint8)
        indices[changed] = palette.indices(pixels[rows, columns][changed])
        patch = Image.fromarray(indices)
        patch.putpalette(palette.table())
        if shown is None:
            yield b"".join(GifImagePlugin.getheader(patch, info={"loop": 0, "optimize": False})[0])
        options = {"duration": milliseconds, "disposal": _LEAVE_IN_PLACE}
        if shown is not None:
            options["transparency"] = _UNCHANGED
        yield b"".join(GifImagePlugin.getdata(patch, (columns.start, rows.start), **options))
        shown = pixels
    yield b";"


def _extent(changed: NDArray[np.bool_], across: int) -> slice:
    """From the first change to the last. A frame with none still needs one pixel to carry its delay."""
    places = np.flatnonzero(changed.any(axis=across)).tolist() or [0]
    return slice(places[0], places[-1] + 1)


def _channels(colours: Pixels) -> NDArray[np.uint8]:
    return np.stack([colours >> 16, colours >> 8, colours], axis=-1).astype(np.uint8)
