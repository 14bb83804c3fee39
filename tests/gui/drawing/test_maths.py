"""The fonts that come with the app, and mathematics set in them."""

import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QImage, QPainter, QPainterPath, QTextLayout

from thetalab.model.notation import Notation
from thetalab.refusal import InputError
from thetalab_gui.drawing import maths
from thetalab_gui.drawing.text_painter import LEFT, write
from thetalab_gui.style.theme import BODY, Theme

pytestmark = pytest.mark.usefixtures("app")
THEME = Theme()
LEFT_END, BASELINE = 20, 100


def picture(paint):
    image = QImage(900, 200, QImage.Format.Format_RGBX8888)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        paint(painter)
    return np.array(image.constBits()).reshape(200, 900, 4)[..., :3]


def drawn(typeset):
    return picture(lambda painter: typeset.paint(painter, LEFT_END, BASELINE))


def extent(typeset):
    """Left, right, ascent and descent of what is really painted."""
    rows, columns = np.nonzero(drawn(typeset).min(axis=2) < 200)
    return (
        columns.min() - LEFT_END,
        columns.max() + 1 - LEFT_END,
        BASELINE - rows.min(),
        rows.max() + 1 - BASELINE,
    )


def outline_height(letter, font):
    path = QPainterPath()
    path.addText(0, 0, font, letter)
    return path.boundingRect().height()


def test_the_interface_font_is_ours_with_letters_as_tall_as_dejavus():
    font, dejavu = THEME.font(10 * BODY), QFont("DejaVu Sans")
    dejavu.setPixelSize(10 * BODY)
    assert (QFontInfo(font).family(), QFontInfo(font).styleName()) == ("Source Sans 3", "Regular")
    assert QFontInfo(THEME.font(BODY, bold=True)).styleName() == "Bold"
    for letter in "x", "H":
        heights = (outline_height(letter, each) for each in (font, dejavu))
        assert next(heights) >= 0.99 * next(heights), letter
    assert QFontMetricsF(font).height() < 1.2 * font.pixelSize()


def test_our_symbols_need_no_font_from_the_system():
    layout = QTextLayout("θ₀′ α ◇ ★ ȳ x⁽ⁱ⁾ θⱼ ∂ Σ √ ≈ ∈ − × → 1\u202f000", THEME.font(BODY))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    assert {run.rawFont().familyName() for run in layout.glyphRuns()} == {"Source Sans 3", "DejaVu Sans"}
    assert all(all(run.glyphIndexes()) for run in layout.glyphRuns())


def test_arabic_is_drawn_and_measured_joined():
    name, face = "السعر (دولار)", THEME.face(40)
    plain = QFont("DejaVu Sans")
    plain.setPixelSize(face.font.pixelSize())

    def by_qt(painter):
        painter.setFont(plain)
        painter.drawText(LEFT_END, round(BASELINE + face.drop), name)

    ours = picture(lambda painter: write(painter, face, "#000000", [(LEFT_END, BASELINE, name)], LEFT))
    first, second = ((each.mean(axis=2) < 128).sum(axis=0) for each in (ours, picture(by_qt)))
    assert np.corrcoef(first[:400], second[:400])[0, 1] > 0.9
    assert face.width(name) < 0.9 * sum(map(face.width, name))


@pytest.mark.parametrize("source", [r"\frac{1}{2m}\sum_{i=1}^m y^{(i)}", r"\theta_j := \sqrt{x}", "x"])
def test_a_formula_is_painted_where_it_is_measured(source):
    formula = maths.latex(source, 40, THEME)
    assert extent(formula) == pytest.approx((0, formula.width, formula.ascent, formula.descent), abs=3)


@pytest.mark.parametrize("theme", [THEME, Theme(dark=True)])
def test_a_role_takes_the_themes_colour(theme):
    pixels = drawn(maths.latex(r"\textcolor{hypothesis}{h} - y", 60, theme))
    for colour in theme.colours.hypothesis, theme.colours.text:
        assert (pixels == QColor(colour).getRgb()[:3]).all(axis=2).sum() > 50


def test_both_routes_write_the_other_notation():
    for route, ours, theirs in (
        (maths.latex, r"h_\theta(x) = \theta_1 x + \theta_{0}", "f_{w,b}(x) = {w} x + {b}"),
        (maths.live, "h(x) = θ₁x + θ₀", "f(x) = wx + b"),
    ):
        assert (
            drawn(route(ours, 30, THEME, notation=Notation.WEIGHT)) == drawn(route(theirs, 30, THEME))
        ).all()


@pytest.mark.parametrize(("text", "source"), [("θ₁", r"\theta_1"), ("x⁽ⁱ⁾", "x^{(i)}"), ("0.25x", "0.25x")])
def test_live_text_is_set_as_latex_sets_it(text, source):
    (left, right, *height), formula = extent(maths.live(text, 40, THEME)), maths.latex(source, 40, THEME)
    assert (right - left, *height) == pytest.approx(formula[:3], abs=4)


def test_live_digits_are_of_one_width():
    assert len({maths.live(f"J = {digit}.{digit * 3}", 23, THEME)[:3] for digit in "0123456789"}) == 1


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (" ", "is empty"),
        (r"\frac{1}", "cannot be typeset"),
        ("x^", "cannot be typeset"),
        ("{x", "do not match"),
        (r"\thetta", r"unknown command, \\thetta"),
        (r"\textcolor{pink}{x}", "no colour “pink”"),
        ("x+" * 600, "longer than"),
        (r"\sqrt{\rule{1em}{99999em}}", "more than 100"),
        (r"\overbrace{x\hspace{99999em}y}", "more than 100"),
        (r"\left(\rule{1em}{99999em}\right)", "more than 100"),
        (r"x\rule{1em}{90em}", "too large to show"),
    ],
    ids=lambda text: text[:20],
)
def test_a_formula_that_cannot_be_set_says_why(source, cause):
    with pytest.raises(InputError, match=cause):
        maths.latex(source, BODY, THEME)


def test_the_first_frame_does_not_wait_for_ziamath(tmp_path):
    program = """
import os, sys
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from thetalab_gui.startup import application
app = QApplication([])
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
application.prepare(app)
window = application.Window()
window.show()
app.processEvents()
print(sorted({"ziamath", "ziafont"} & set(sys.modules)), flush=True)
os._exit(0)
"""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", program, tmp_path], env=environment, capture_output=True)
    assert done.stdout.strip() == b"[]", done.stderr


@pytest.mark.parametrize("before, is_sign", [("a = ", True), ("(", True), (r"2 \cdot ", True), ("a ", False)])
def test_a_sign_stands_close_to_its_number_and_a_subtraction_does_not(before, is_sign):
    written, close = (maths.latex(before + minus + "4", 30, THEME).width for minus in ("-", "{-}"))
    assert (written == close) == is_sign
