"""The working's formulas: as large as they fit, and holding still while their numbers change."""

from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QScrollBar, QWidget

from thetalab.base.formula import Formula, Fraction, Line, Live
from thetalab_gui.drawing import maths
from thetalab_gui.panels.working.arrangement import Arrangement, PartPlace, arranged, live_pieces
from thetalab_gui.panels.working.size_floor import SizeFloor
from thetalab_gui.style.theme import FORMULA, Theme, tint

_SMALLEST, _TINIEST = 11, 5  # pixels: before the lines scroll, and in a panel too narrow for them
_WIDTH_IN_SIZES = 23  # a panel that is wider than this has larger text, to be read from further back
_WORTH_BREAKING = 1.12  # how much larger the text must be, for lines to be broken
_MARGIN, _OVERHANG = 12, 4  # pixels within the room and beyond it, which text takes sooner than shrink
_SCROLL_BAR = 13
_TIGHTEST = 0.65  # how far a number is squeezed, sooner than widen its place while it is moving

Blocks = tuple[Formula, ...]
Setting = tuple[int, bool, bool]  # the size in pixels; whether blocks go side by side; whether lines break


class WorkedFormulas:
    """Typeset blocks of lines. They scroll if they are too tall at the least size that is allowed."""

    def __init__(self, panel: QWidget) -> None:
        self.scroll = QScrollBar(Qt.Orientation.Vertical, panel)
        self.scroll.setAccessibleName("Lines of the working")
        self.scroll.hide()
        self.blocks: Blocks = ()
        self.area = QRectF()
        self.arrangement: Arrangement | None = None
        self.holds_still = False  # whether a drag or a run is under way
        self._widest: dict[str, str] = {}  # by room, the text that has outgrown it
        self._floor = SizeFloor()
        self._arranged_for: object = None

    def narrow(self) -> None:
        """Take back the room that long numbers were given."""
        self._widest.clear()

    def fit(self, blocks: Blocks, room: QRectF, theme: Theme, context: object) -> Setting:
        """The best way to set the blocks. Within one `context`, larger text never makes them smaller."""
        shape = self.shape(blocks)
        least = self._floor.least((shape, context), theme.scale)
        setting = _best_setting(shape, theme, room.width(), room.height(), least)
        self._floor.remember(theme.scale, setting[0])
        return setting

    def measure(self, blocks: Blocks, theme: Theme, setting: Setting) -> Arrangement:
        return arranged(self.shape(blocks), theme, setting[0] / theme.scale, *setting[1:])

    def has_width_for(self, blocks: Blocks, room: QRectF, theme: Theme, setting: Setting) -> bool:
        each = self.measure(blocks, theme, setting)
        return each.width <= room.width() - (_SCROLL_BAR if each.height > room.height() else _MARGIN)

    def show(self, blocks: Blocks, arrangement: Arrangement | None, room: QRectF, theme: Theme) -> None:
        self.blocks, self.arrangement = blocks, arrangement
        if (arrangement, room) == self._arranged_for:
            return
        self._arranged_for = arrangement, room
        height = arrangement.height if arrangement else 0
        hidden = max(round(height - room.height()), 0)
        bar = _SCROLL_BAR if hidden and not theme.exporting else 0
        self.area = QRectF(room.left(), room.top(), room.width() - bar, min(height, room.height()))
        self.scroll.setMaximum(hidden)
        self.scroll.setPageStep(round(room.height()))
        self.scroll.setSingleStep(theme.px(FORMULA))
        self.scroll.setGeometry(QRectF(self.area.right(), room.top(), bar, room.height()).toRect())
        self.scroll.setVisible(bool(bar))

    @property
    def corner(self) -> QPointF:
        return QPointF(round(self.area.left()), round(self.area.top()) - self.scroll.value())

    def terms(self) -> list[tuple[QRectF, int]]:
        """Where each point's term is."""
        em = self.arrangement.em if self.arrangement else 0
        return [
            (QRectF(left - 2, baseline - 0.85 * em, width + 4, 1.1 * em).translated(self.corner), piece.point)
            for piece, (left, baseline, width) in self._live()
            if piece.point is not None
        ]

    def paint_still(self, painter: QPainter, theme: Theme) -> None:
        if self.arrangement:
            x, y = self.corner.x(), self.corner.y()
            for bar in self.arrangement.bars:
                painter.fillRect(bar.translated(x, y), tint(theme.colours.text))
            for piece, left, baseline in self.arrangement.still:
                piece.paint(painter, x + left, y + baseline)

    def paint_live(self, painter: QPainter, theme: Theme, lit: int | None) -> None:
        if not self.arrangement:
            return
        for box, point in [] if lit is None else self.terms():
            if point == lit:
                painter.fillRect(box, tint(theme.colours.highlight))
        x, y = self.corner.x(), self.corner.y()
        for piece, (left, baseline, width) in self._live():
            typeset = self.arrangement.typeset(piece)
            if typeset.width <= width + 1:
                typeset.paint(painter, x + left + piece.align * (width - typeset.width), y + baseline)
                continue
            painter.save()
            painter.translate(x + left, y + baseline)
            painter.scale(width / typeset.width, 1)
            typeset.paint(painter, 0, 0)
            painter.restore()

    def _live(self) -> Iterator[tuple[Live, PartPlace]]:
        return zip(live_pieces(self.blocks), self.arrangement.places if self.arrangement else (), strict=True)

    def shape(self, blocks: Blocks) -> Blocks:
        """The blocks with the widest text that each place has had, in place of the present one."""
        widest, squeeze = self._widest, _TIGHTEST if self.holds_still else 1
        for piece in live_pieces(blocks):
            known = widest.get(piece.room, piece.room)
            if len(piece.text) >= len(known) - 2 and squeeze * _width(piece.shown) > _width(known):
                widest[piece.room] = piece.shown

        def blank(line: Line) -> Line:
            return tuple(
                Live(widest.get(piece.room, piece.room), piece.role, "")
                if isinstance(piece, Live)
                else Fraction(*map(blank, piece))  # type: ignore[arg-type]  # a half holds no fraction
                if isinstance(piece, Fraction)
                else piece
                for piece in line
            )

        return tuple(tuple(map(blank, block)) for block in blocks)


@lru_cache(maxsize=256)
def _width(text: str) -> float:
    return maths.live(text, FORMULA, Theme()).width


@lru_cache(maxsize=16)
def _best_setting(shape: Blocks, theme: Theme, width: float, height: float, least: int) -> Setting:
    usual = FORMULA * theme.scale
    largest, smallest = round(min(max(usual, width / _WIDTH_IN_SIZES), 1.5 * usual)), max(least, _SMALLEST)
    options = []
    for side_by_side in (False, True) if len(shape) > 1 else (False,):
        for broken in False, True:
            size = max(largest, smallest)
            while True:
                each = arranged(shape, theme, size / theme.scale, side_by_side, broken)
                across, down = (width - _MARGIN) / each.width, height / each.height
                if size <= smallest:  # from here it scrolls, and shrinks only for the width
                    across, down = (width - _SCROLL_BAR * (down < 1) + _OVERHANG) / each.width, 1.0
                if min(across, down) >= 1 or size <= _TINIEST:
                    break
                guess = min(size - 1, int(size * min(across, down)) + 1)
                size = max(guess, smallest if size > smallest else _TINIEST)
            shown = min(height / each.height, 1.0)
            merit = min(size, smallest), shown, size / (_WORTH_BREAKING if broken else 1), not side_by_side
            options.append((merit, (size, side_by_side, broken)))
    return max(options)[1]
