"""Choosing how to draw a run's path, so that its steps stay distinct however many there are.

`steps_to_draw` picks the steps. The caller maps them to pixels, in two dimensions or three, and
`path_marks` then says which are joined, dotted and given arrowheads. No number shown comes from here.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from thetalab.base.arrays import Flags, Floats, Indices, distinct
from thetalab.geometry.thinning import joined
from thetalab.geometry.view import View
from thetalab.runs.run_state import RunState
from thetalab.runs.trace import MOST_STEPS, Status

_ALL_SHOWN = 200
# Later steps are sampled in pairs, an even one and the next, so that a zigzag keeps both of its sides.
_LATER = 2 * distinct(np.geomspace(_ALL_SHOWN / 2, MOST_STEPS / 2, 200).astype(np.intp))
_SAMPLED: Indices = distinct(np.arange(_ALL_SHOWN), [_LATER, _LATER + 1])
_FIRST_HOPS = 4  # these and the latest may be bowed, and in a noisy run are bold
_FIRST_NOISY = 30  # hops of a noisy run that are joined
_MOST_HEADS, _MOST_THIN = 8, 60
_ALONG_ARC = np.linspace(0, 1, 11)
# In pixels, at scale 1.
_LEAST_MOVE = 2.5
_NO_GAP, _CLEAR_GAP, _THIN_GAP = 1.0, 3.0, 4.0  # between a hop and the one that it doubles back on
_BOW = 9.0  # between one arc and the next
_DOT_GAP = 10.0
_LEAST_HEADED, _HEAD_GAP = 28.0, 60.0


class PathMarks(NamedTuple):
    """A path in pixels. Lines are segments: see `thinning.joined`."""

    steps: Indices
    places: Floats  # of the steps
    dotted: Flags  # places with room for a marker
    crowded: Flags  # places to mark with a speck
    bold: Floats  # hops that stand clear of the others
    thin: Floats  # a well-spaced choice of the crowded hops
    arcs: Floats  # hops that retrace the one before, bowed to one side so that they show
    heads: Floats  # the segments that carry an arrowhead


@lru_cache(maxsize=16)
def steps_to_draw(run: RunState, view: View) -> Indices:
    """At most about 600 steps, rising. A diverging run stops at the step that takes it out of the view."""
    path = run.trace.path(run.step)
    first, last = 0, path.shape[1] - 1
    diverged = run.status is Status.DIVERGED
    if last and (diverged or last > _ALL_SHOWN):
        low, high = np.array([[[view.left], [view.bottom]], [[view.right], [view.top]]])
        beyond = np.concatenate([path < low, path > high])
        if beyond.any():
            unseen = (beyond[:, :-1] & beyond[:, 1:]).any(axis=0)  # hops with both ends past one edge
            first, last = int(unseen.argmin()), last - int(unseen[::-1].argmin())
            if diverged and (outside := beyond[:, first + 1 :].any(axis=0)).any():
                last = first + 1 + int(outside.argmax())
    count = last - first
    if count <= _ALL_SHOWN:
        return np.arange(first, last + 1)
    return first + np.append(_SAMPLED[: _SAMPLED.searchsorted(count - 1)], (count - 1, count))


def path_marks(
    steps: Indices, places: Floats, noisy: bool, scale: float = 1.0, bows: bool = True
) -> PathMarks:
    """`places` has the pixels of the steps in two rows. `noisy` is the trace's. `bows` allows arcs."""
    if len(steps) > 12:
        moves = np.minimum(np.abs(places[:, 1:] - places[:, :-1]), 1e3)
        travelled = ((moves[0] + moves[1]).cumsum() / (_LEAST_MOVE * scale)).astype(np.intp)
        moved = np.ones(len(steps), bool)
        np.not_equal(travelled[1:-1], travelled[:-2], out=moved[2:-1])
        steps, places = steps[moved], places.compress(moved, axis=1)
    segments = joined(places)
    across, down = (segments[2:] - segments[:2]) / scale
    lengths, single = np.hypot(across, down) + 1e-9, steps[1:] - steps[:-1] == 1
    back = across[1:] * across[:-1] + down[1:] * down[:-1] < -0.5 * lengths[1:] * lengths[:-1]
    dotted, crowded = np.zeros((2, len(steps)), bool)
    dotted[1:] = single & (lengths > _DOT_GAP)
    if not (noisy or back.any()):  # the usual path, which never turns sharply
        heads, none = segments.compress(_headed(lengths), axis=1)[:, :_MOST_HEADS], segments[:, :0]
        return PathMarks(steps, places, dotted, crowded, segments, none, none, heads)
    in_full, bowed = np.zeros((2, len(lengths)), bool)
    in_full[: _FIRST_HOPS if bows else 1] = in_full[-1:] = True
    if noisy:
        bold, thin = in_full, steps[1:] <= steps[0] + _FIRST_NOISY
    else:
        bold, thin, retraced = _sort_hops(across, down, lengths, single, back)
        if bows:
            bowed = in_full & retraced & (lengths > _DOT_GAP) & (lengths < 1e4)
        bold[-1] = True
        bold &= ~bowed
    crowded[1:] = ~(bold | bowed)
    arcs, arc_heads = _arcs(segments, bowed.nonzero()[0].tolist(), lengths)
    heads = np.concatenate([arc_heads, segments.compress(_headed(lengths * bold), axis=1)], axis=1)
    lines = segments.compress(bold, axis=1), segments.compress(thin & crowded[1:], axis=1)[:, :_MOST_THIN]
    return PathMarks(steps, places, dotted & ~crowded, crowded, *lines, arcs, heads[:, :_MOST_HEADS])


def _sort_hops(
    across: Floats, down: Floats, lengths: Floats, single: Flags, back: Flags
) -> tuple[Flags, Flags, Flags]:
    """Which hops stand clear, which of the rest to draw thinly, and which retrace the one before."""
    bold, (thin, retraced) = np.ones(len(lengths), bool), np.zeros((2, len(lengths)), bool)
    area = np.abs(across[1:] * down[:-1] - down[1:] * across[:-1])
    gaps = area / (lengths[1:] + lengths[:-1])  # between a hop and the one before, half-way along
    bold[1:] = ~back | (single[1:] & (gaps > _CLEAR_GAP))
    # Momentum takes several hops to come back, so the rest of a swing goes with the hop that turned.
    turned = np.zeros(len(lengths), np.intp)
    turned[1:] = np.maximum.accumulate(back * np.arange(1, len(lengths)))
    first_across, first_down = across[turned], down[turned]
    along, aside = across * first_across + down * first_down, across * first_down - down * first_across
    bold &= bold[turned] | (np.abs(aside) > 0.25 * along)
    sideways = np.floor(np.minimum(gaps * back / _THIN_GAP, 1).cumsum())
    thin[2:] = sideways[1:] != sideways[:-1]
    retraced[1:] = back & single[1:] & (gaps < _NO_GAP)
    return bold, thin, retraced


def _headed(lengths: Floats) -> Flags:
    """Each long hop, and one now and then along a line of short ones."""
    headed = lengths > _LEAST_HEADED
    crept = np.rint((lengths * ~headed).cumsum() / _HEAD_GAP)
    headed[1:] |= crept[1:] != crept[:-1]
    return headed


def _arcs(segments: Floats, bowed: list[int], lengths: Floats) -> tuple[Floats, Floats]:
    """The arcs' segments, and an early one of each long arc, clear of the minimum that it passes.

    Each bows to its right, the longer ones further, so swings that grow spiral out and others spiral in.
    """
    if not bowed:
        return segments[:, :0], segments[:, :0]
    starts, moves = segments[:2, bowed], segments[2:, bowed] - segments[:2, bowed]
    sizes = lengths[bowed]
    inside = ((moves.T @ moves > 0) & (sizes < sizes[:, None])).sum(axis=1)  # shorter hops the same way
    bows = np.minimum(_BOW * (1.4 + inside), 0.45 * sizes)
    sides = np.array([-moves[1], moves[0]]) * (bows / sizes)
    curves = (
        starts[..., None]
        + moves[..., None] * _ALONG_ARC
        + sides[..., None] * 4 * _ALONG_ARC * (1 - _ALONG_ARC)
    )
    arcs = np.concatenate([curves[..., :-1], curves[..., 1:]])
    return arcs.reshape(4, -1), arcs[:, sizes > _LEAST_HEADED, 2]
