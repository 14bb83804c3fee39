"""Still pictures, opened by readers other than Qt's."""

import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageFilter
from PySide6.QtCore import QSize

from thetalab.model import edits
from thetalab.model.scene import LAYOUTS, Option, PanelName, Scene
from thetalab.regression.bowl import Theta
from thetalab.regression.points import Points
from thetalab.runs.run import Run
from thetalab_gui.export import pictures
from thetalab_gui.export.offscreen import PictureRequest
from thetalab_gui.export.svg_text import with_outlined_text
from thetalab_gui.style.theme import DARK, LIGHT

SVG = "{http://www.w3.org/2000/svg}"
READERS = {".svg": ("rsvg-convert",), ".pdf": ("pdftoppm", "-r", "192", "-png", "-singlefile", "-")}


def opened(contents):
    return Image.open(io.BytesIO(contents)).convert("RGB")


def area_of(colour, image):
    return int((np.array(image) == ImageColor.getrgb(colour)).all(axis=2).sum())


def texts(shot):
    return [each.text for each in ElementTree.fromstring(pictures.svg(shot)).iter(f"{SVG}text")]


@pytest.mark.parametrize(("dark", "colours"), [(False, LIGHT), (True, DARK)])
def test_a_png_is_slide_sized_and_shows_line_errors_and_path(scene, dark, colours):
    image = opened(pictures.png(PictureRequest(scene, dark=dark)))
    assert image.size == (2560, 1440)
    assert image.getpixel((0, 0)) == ImageColor.getrgb(colours.paper)
    assert all(area_of(each, image) > 500 for each in (colours.hypothesis, colours.error, colours.path))


def test_more_pixels_make_the_same_picture_sharper(scene):
    small, large = (
        opened(pictures.png(PictureRequest(scene, size=QSize(16 * n, 9 * n)))) for n in (120, 240)
    )
    assert (small.size, large.size) == ((1920, 1080), (3840, 2160))
    assert area_of(LIGHT.data, large) / area_of(LIGHT.data, small) == pytest.approx(4.5, abs=1.5)


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_vector_file_looks_like_the_png(scene, tool, suffix, layout):
    """A diverging run leaves every plot, so lost or misplaced clipping would show."""
    shot = PictureRequest(edits.use_layout(replace(scene, kept=(Run(alpha=0.2),)), layout))
    images = opened(pictures.png(shot)), opened(tool(pictures.FORMATS[suffix](shot), *READERS[suffix]))
    wanted, found = (
        np.array(
            each.convert("L").resize((320, 180), Image.Resampling.BOX).filter(ImageFilter.BoxBlur(1)), int
        )
        for each in images
    )
    assert (np.abs(wanted - found) > 30).mean() < 0.002


@pytest.mark.parametrize(("start", "unit"), [(0, 1), (1.7e12, 1), (0, 1e13)])
def test_a_line_lies_on_top_of_a_cloud_which_is_in_its_place(app, start, unit):
    x, y = np.random.default_rng(0).uniform(1, 9, (2, 50_000))
    scene = edits.set_line(edits.load(Scene(), Points.of(start + unit * x, unit * y)), Theta(5 * unit, 0))
    pixels = np.array(
        opened(pictures.png(PictureRequest(replace(scene, options=frozenset({Option.LINE})), PanelName.DATA)))
    )
    assert (pixels == ImageColor.getrgb(LIGHT.hypothesis)).all(axis=2).mean(axis=1).max() > 0.85
    assert pixels[400:600, 700:1400].max() < 130


def test_axes_are_not_cut_off_by_the_plots_clip(scene, tool):
    shot = PictureRequest(edits.use_layout(scene, "Line"), PanelName.DATA)
    image = np.array(opened(tool(pictures.svg(shot), "rsvg-convert")).convert("L"))
    # The axes are the only dark lines that run most of the way across or down.
    assert (image < 190).mean(axis=1).max() > 0.8 and (image < 190).mean(axis=0).max() > 0.8


def test_only_the_colour_map_is_a_bitmap(scene):
    shot = PictureRequest(edits.use_layout(scene, "All"))
    assert len(list(ElementTree.fromstring(pictures.svg(shot)).iter(f"{SVG}image"))) == 1
    assert re.findall(rb"/Subtype /Image\s+/Width (\d+)", pictures.pdf(shot)) == [b"48"]


def test_a_cloud_stays_a_small_file(app):
    cloud = edits.load(Scene(), Points.of(*np.random.default_rng(0).normal(size=(2, 100_000))))
    assert len(pictures.svg(PictureRequest(cloud))) < 1_000_000
    assert "m = 100\u202f000" in texts(PictureRequest(cloud))


def test_names_stay_text_in_svg(scene):
    assert {"<b>x</b>", "=1+1"} <= set(texts(PictureRequest(scene)))
    assert 'a&"b' in texts(PictureRequest(replace(scene, x_name='a&\x01"b')))


def test_names_stay_text_in_pdf(scene, pdf_pages):
    (page,) = pdf_pages(pictures.pdf(PictureRequest(scene)))
    assert "<b>x</b>" in page and "=1+1" in page


def test_an_arabic_name_keeps_its_brackets_in_an_svg_of_the_table(scene):
    assert "سعر (د)" in texts(PictureRequest(replace(scene, x_name="سعر (د)"), PanelName.WORKING))


def test_an_svg_outlines_mathematics_in_the_maths_font(app):
    def outlines(families):
        style = f'font-family="{families}" font-size="20" font-weight="400" font-style="normal"'
        drawing = f'<defs></defs><text fill="#000" fill-opacity="1" x="0" y="0" {style}>12</text>'
        return re.findall(r' d="([^"]+)"', with_outlined_text(drawing))

    assert outlines("STIX Two Math,Source Sans 3") == outlines("STIX Two Math") != outlines("Source Sans 3")


def test_an_svg_needs_none_of_our_fonts(scene, tool):
    drawing = pictures.svg(PictureRequest(scene))
    other_fonts = re.sub(rb'font-family="[^"]*"', b'font-family="monospace"', drawing)
    no_letters = re.sub(rb"<use [^>]*>", b"", drawing)
    assert (
        tool(other_fonts, "rsvg-convert") == tool(drawing, "rsvg-convert") != tool(no_letters, "rsvg-convert")
    )


def test_a_panel_comes_alone_and_the_view_with_its_readout(scene):
    alone, view = (" ".join(texts(PictureRequest(scene, panel))) for panel in (PanelName.BOWL, None))
    assert "Bowl" in alone and "Contours" not in alone and "ℎ(𝑥)" not in alone and "θ = (" in alone
    assert "Bowl" not in view and "Contours" in view and "ℎ(𝑥)" in view and "θ = (" not in view


def test_kept_runs_bring_their_legend(scene):
    shot = PictureRequest(replace(scene, kept=(Run(alpha=0.012),)), PanelName.HISTORY)
    assert any(text.startswith("α = 0.012") for text in texts(shot))
