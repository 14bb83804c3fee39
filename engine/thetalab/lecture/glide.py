"""The animation that carries the line and any moved points from one stage to the next."""

from dataclasses import replace

import numpy as np

from thetalab.model import edits
from thetalab.model.animations import Motion
from thetalab.model.frame import Frame
from thetalab.model.scene import Option, Scene
from thetalab.regression.bowl import Theta

SECONDS = 0.7
_MOST_POINTS = 10_000
_MOST_MOVED = 50  # any more are other data, which simply appears


def glide(first: Scene, last: Scene) -> Motion | None:
    """The motion from what `first` shows to `last`, or None if nothing can glide.

    It changes only the line and those points. If the class changes either meanwhile, it ends at once.
    """
    moves, start, end = _moves(first, last), _line_to_leave(first, last), last.run.start
    if not moves and start is None:
        return None
    # A try is marked when the line gets there.
    tries_meanwhile = tuple(each for each in last.tries if each.line != end or each in first.tries)
    share, expected = 0.0, last

    def advance(scene: Scene, seconds: float) -> tuple[Scene, bool]:
        nonlocal share, expected
        has_line = (scene.run.start, scene.step) == (expected.run.start, expected.step)
        share = min(share + seconds / SECONDS, 1.0) if has_line and scene.points == expected.points else 1.0
        if share == 1 and scene == expected:
            return last, True
        eased = share * share * (3 - 2 * share)
        for index, old in moves.items() if len(scene.points) >= len(last.points) else ():
            scene = edits.move_point(scene, index, *_between(old, last.points[index], eased))
        if start is not None and has_line:
            scene = edits.set_line(scene, Theta(*_between(start, end, eased)))
        expected = replace(scene, tries=last.tries if share == 1 else tries_meanwhile)
        return expected, share == 1

    return advance


def _between(first: tuple[float, float], last: tuple[float, float], share: float) -> tuple[float, float]:
    return first[0] * (1 - share) + last[0] * share, first[1] * (1 - share) + last[1] * share


def _moves(first: Scene, last: Scene) -> dict[int, tuple[float, float]]:
    """Where each point that has moved was."""
    if last.hilly or not 0 < len(first.points) == len(last.points) <= _MOST_POINTS:
        return {}
    moved = np.flatnonzero((first.points.xy != last.points.xy).any(axis=0)).tolist()
    same_axes = (first.x_name, first.y_name) == (last.x_name, last.y_name)
    return {index: first.points[index] for index in moved} if same_axes and len(moved) <= _MOST_MOVED else {}


def _line_to_leave(first: Scene, last: Scene) -> Theta | None:
    """The line on screen, if the reveal sets another. A run that is only played again starts at once."""
    comparable = first.hilly == last.hilly and first.has(Option.LINE) and last.has(Option.LINE)
    if not comparable or last.step or last.kept or first.run.start == last.run.start:
        return None
    return Frame(first).line
