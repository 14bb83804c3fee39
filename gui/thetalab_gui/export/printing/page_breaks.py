"""Breaking a column of blocks into sheets that are evenly full, much as TeX breaks lines."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from thetalab_gui.export.printing.pdf import Bookmark

_LEAST_FILL = 0.6
_COST_OF_SLACK, _COST_OF_UNDERFILL = 2.0, 40.0  # in sheets
_GAP_STRETCH = 0.6


class Break(Enum):
    """What it costs to start a sheet at a block, in sheets."""

    WELCOME = 0.0  # at a heading
    FAIR = 0.06  # between stages or paragraphs
    POOR = 0.4  # within a paragraph
    LAST_RESORT = 100.0  # under a heading, or between a text and its figure


@dataclass(frozen=True)
class PrintBlock:
    """Something that stays on one sheet. It may be given a little less or more than its height."""

    height: float
    paint: Callable[[QPainter, QRectF], None]
    gap: float = 0.0  # above it, unless it starts a sheet
    before: Break = Break.FAIR
    shrink: float = 0.0
    stretch: float = 0.0
    fills: bool = False  # whether it shares out what is left once the others have stretched
    bookmarks: tuple[Bookmark, ...] = ()


def broken(blocks: Sequence[PrintBlock], room: float) -> list[Sequence[PrintBlock]]:
    """The blocks of each sheet. All breaks are chosen together, so the last sheet is as full as the rest."""
    best = [(0.0, 0)] + [(math.inf, 0)] * len(blocks)  # by where a sheet ends: the cost, and where it starts
    for start, first in enumerate(blocks):
        natural, shrink, stretch = -first.gap, 0.0, -_GAP_STRETCH * first.gap
        for end in range(start + 1, len(blocks) + 1):
            block = blocks[end - 1]
            natural += block.gap + block.height
            shrink += block.shrink
            stretch += block.stretch + _GAP_STRETCH * block.gap
            if natural - shrink > room and end > start + 1:
                break
            underfill = max(_LEAST_FILL - (natural + stretch) / room, 0)
            cost = 1 + _COST_OF_SLACK * (1 - natural / room) ** 2 + _COST_OF_UNDERFILL * underfill
            best[end] = min(best[end], (best[start][0] + first.before.value + cost, start))
    sheets, end = [], len(blocks)
    while end:
        sheets.append(blocks[best[end][1] : end])
        end = best[end][1]
    return sheets[::-1]


def placed(blocks: Sequence[PrintBlock], column: QRectF) -> list[QRectF]:
    """The box of each of a sheet's blocks, shrunk or stretched towards filling the column."""
    gaps = [0.0, *(each.gap for each in blocks[1:])]
    slack = column.height() - sum(gaps) - sum(each.height for each in blocks)
    gives = [each.stretch if slack > 0 else -each.shrink for each in blocks]
    gap_give = _GAP_STRETCH if slack > 0 else 0.0
    total = sum(gives) + gap_give * sum(gaps)
    share, top, boxes = min(slack / total, 1) if total else 0, column.top(), []
    left_over = max(slack - share * total, 0) / max(sum(each.fills for each in blocks), 1)
    for block, gap, give in zip(blocks, gaps, gives, strict=True):
        top += gap * (1 + share * gap_give)
        height = block.height + share * give + block.fills * left_over
        boxes.append(QRectF(column.left(), top, column.width(), height))
        top = boxes[-1].bottom()
    return boxes
