"""Leaving out what cannot be seen, so that drawing costs the same at any size. No number comes from here."""

from typing import NamedTuple

import numpy as np

from thetalab.base.arrays import Flags, Floats, Indices


def joined(curve: Floats) -> Floats:
    """The curve's segments, as four rows: x and y of each start, x and y of each end."""
    return np.concatenate([curve[:, :-1], curve[:, 1:]])


def first_in_each_cell(places: Floats, low: float, high: float, cell: float) -> Flags:
    """Which places are the first in their square of a grid. All must lie between `low` and `high`."""
    side = int((high - low) / cell) + 2
    column, row = ((places - low) / cell).astype(np.intp)
    cells, order = row * side + column, np.arange(len(row))
    owners = np.empty(side * side, np.intp)
    owners[cells[::-1]] = order[::-1]
    first: Flags = owners[cells] == order
    return first


def clipped(segments: Floats, low: float, high: float) -> Floats:
    """The parts of the segments with both coordinates between `low` and `high`."""
    if not segments.size or (low <= segments.min() and segments.max() <= high):
        return segments
    # Work from the nearer end: from 1e30 away, the window is smaller than a rounding error.
    ends = segments.reshape(2, 2, -1)
    reach = np.maximum(*np.abs(ends).swapaxes(0, 1))
    start, end = np.where(reach[0] > reach[1], ends[::-1], ends)
    change = end - start
    change[change == 0] = 1e-300
    with np.errstate(over="ignore", invalid="ignore"):
        to_low, to_high = (low - start) / change, (high - start) / change
        enter = np.maximum(np.maximum(*np.minimum(to_low, to_high)), 0.0)
        leave = np.minimum(np.minimum(*np.maximum(to_low, to_high)), 1.0)
        seen = (enter < leave) & (np.minimum(*reach) < 1e12 * (high - low))
        return np.concatenate([start + change * enter, start + change * leave]).compress(seen, axis=1)


class Envelope(NamedTuple):
    """A long series reduced to a line, with a band where it swings faster than can be drawn."""

    indices: Floats
    values: Floats
    band: Floats | None = None  # two rows: the least and the greatest near each index


def envelope(values: Floats, edges: Indices) -> Envelope:
    """The values at the edges, which must rise; or, if they swing between edges, the means there."""
    last = len(values) - 1
    firsts = np.minimum(edges[: edges.searchsorted(last) + 1], last)
    if firsts[-1] - firsts[0] < len(firsts):
        return Envelope(firsts.astype(float), values[firsts])
    within, at_edges = values[: firsts[-1] + 1], values[firsts]
    lows, highs = np.minimum.reduceat(within, firsts), np.maximum.reduceat(within, firsts)
    before, after = at_edges[:-1], at_edges[1:]
    least, most = np.minimum(before, after) * (1 - 1e-9), np.maximum(before, after) * (1 + 1e-9)
    if (lows[:-1] >= least).all() and (highs[:-1] <= most).all():
        return Envelope(firsts.astype(float), at_edges)
    counts = np.append(firsts[1:] - firsts[:-1], 1)
    return Envelope(
        firsts + (counts - 1) / 2, np.add.reduceat(within, firsts) / counts, np.array([lows, highs])
    )
