"""The strip above the panels that shows the formulas for h, J and the update."""

from typing import NamedTuple

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from thetalab.model.notation import Notation, primed, translate
from thetalab_gui.drawing import maths
from thetalab_gui.state.store import Store
from thetalab_gui.style.theme import FORMULA, HAIR, TICK, tint

_HEIGHT, _MARGIN, _GAP = 88, 12, 28


class _Formula(NamedTuple):
    name: str
    latex: str
    plain: str  # for a screen reader


def _formulas(locked: bool, scaled: bool, notation: Notation) -> tuple[_Formula, ...]:
    """The three formulas, written with θ and translated later. Descent moves θ′ while x is scaled."""
    terms = [(r"\theta_0", "θ₀"), (r"\theta_1 x", "θ₁x")][locked:]
    if notation is Notation.WEIGHT:
        terms.reverse()
    line, plain_line = map(" + ".join, zip(*terms, strict=True))
    moving, prime = ([1] if locked else [0, 1]), r"^\prime" * scaled
    arguments = ", ".join(rf"\theta_{j}" for j in moving)
    updates = [
        rf"{theta} := {theta} - \textcolor{{path}}{{\alpha}} \frac{{\partial J}}{{\partial {theta}}}"
        for theta in (rf"\theta_{j}{prime}" for j in moving)
    ]
    plain_updates = ", ".join(f"{theta} := {theta} − α ∂J/∂{theta}" for theta in ("θ₀", "θ₁")[locked:])
    return (
        _Formula("Hypothesis", rf"\textcolor{{hypothesis}}{{h_\theta(x)}} = {line}", f"h(x) = {plain_line}"),
        _Formula(
            "Cost",
            rf"\textcolor{{error}}{{J({arguments})}} = \frac{{1}}{{2m}} \sum_{{i=1}}^{{m}}"
            r" \left(\textcolor{hypothesis}{h_\theta(x^{(i)})} - y^{(i)}\right)^2",
            "J = 1/(2m) Σ (h(x) − y)²",
        ),
        _Formula(
            "One step of batch gradient descent",
            r"\qquad ".join(updates),
            primed(plain_updates) if scaled else plain_updates,
        ),
    )


class Formulas(QWidget):
    """Hidden until it is asked for, so that it takes no room from the plots and no time from start-up."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._shown: tuple[bool, bool, Notation] | None = None
        self.setObjectName("formulas")
        self.setAccessibleName("Formulas")
        self.hide()
        store.changed.connect(self._draw)

    def toggle(self) -> None:
        self.setVisible(self.isHidden())
        self._draw()

    def restyle(self) -> None:
        self.setFixedHeight(self._store.theme.px(_HEIGHT))

    def _draw(self) -> None:
        if self.isHidden():
            return
        problem, notation = self._store.scene.problem, self._store.scene.notation
        if (shown := (problem.through_origin, problem.scaled, notation)) != self._shown:
            self._shown = shown
            text = ". ".join(f"{each.name}: {each.plain}" for each in _formulas(*shown))
            self.setAccessibleDescription(translate(text, notation))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        theme, (locked, scaled, notation) = self._store.theme, self._shown
        formulas, px = _formulas(locked, scaled, notation), theme.px
        names = [maths.words(each.name, TICK, theme, theme.colours.quiet) for each in formulas]
        for size in range(FORMULA - 1, 7, -1):
            typeset = [maths.latex(each.latex, size, theme, notation=notation) for each in formulas]
            widths = [max(name.width, each.width) for name, each in zip(names, typeset, strict=True)]
            spare = self.width() - 2 * px(_MARGIN) - sum(widths)
            if spare >= 2 * px(_GAP):
                break
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(theme.colours.paper))
            painter.setPen(theme.pen(theme.colours.border, HAIR))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            gap = min(spare / 2, max(spare / 3, px(_GAP)))
            left = px(_MARGIN) + spare / 2 - gap
            for name, each, width in zip(names, typeset, widths, strict=True):
                name.paint(painter, left, px(20))
                each.paint(painter, left, px(57))
                left += width + gap
