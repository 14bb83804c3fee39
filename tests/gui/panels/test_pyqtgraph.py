"""The plots are real pyqtgraph plots: stock items and calls work on them."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF

from thetalab.geometry.view import View
from thetalab.model import edits, view_fitting
from thetalab.regression.points import Points
from thetalab_gui.files.scatter_preview import Scatter
from thetalab_gui.panels.base.axis import Axis

PLOTS = ["data", "cost-curve", "contour", "history"]
VIEWS = {
    "plain": View(-3, 9, 1, 5, by_hand=True),
    "timestamps": View(1.7e12, 1.7e12 + 600, 1.7e9, 1.7e9 + 60, by_hand=True),
    "diverged": View(-1e100, 1e100, 0, 4e100, by_hand=True),
    "tiny": View(1e-9, 3e-9, -1e-8, 1e-8, by_hand=True),
}
MAGENTA = (255, 0, 255)


@pytest.fixture(autouse=True)
def all_panels(hand):
    hand.store.edit(lambda scene: edits.use_layout(scene, "All"))
    hand.settle()


def pixels_on_screen(widget, colour):
    """x and y of each pixel of that colour, with no fresh painting."""
    window = widget.window()
    shown = window.screen().grabWindow(window.winId()).toImage()
    image = shown.copy(widget.rect().translated(widget.mapTo(window, widget.rect().topLeft())))
    pixels = np.array(image.constBits()).reshape(image.height(), -1, 4)[..., 2::-1]
    return np.argwhere((pixels == colour).all(axis=2))[:, ::-1] + 0.5


def show(hand, name, view):
    plot = hand.find(f"{name}-panel")
    hand.store.edit(lambda scene: view_fitting.with_view(scene, plot.name, view))
    hand.settle()
    return plot


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
@pytest.mark.parametrize("name", PLOTS)
def test_a_stock_item_appears_at_its_data_coordinates_and_follows_its_data(hand, name, view):
    plot, dot = show(hand, name, view), pg.ScatterPlotItem(size=30, pen=None, brush=MAGENTA)
    assert isinstance(plot.plot_item, pg.PlotItem)
    assert plot.plot_item.viewRange() == [[view.left, view.right], [view.bottom, view.top]]
    plot.plot_item.addItem(dot)
    area = plot.plot_item.vb.sceneBoundingRect()
    for across, up in ((0.3, 0.3), (0.7, 0.35)):
        x, y = view.left + across * view.width, view.bottom + up * view.height
        dot.setData([x], [y])
        hand.settle()
        hand.settle()
        wanted = area.left() + across * area.width(), area.bottom() - up * area.height()
        found = pixels_on_screen(plot, MAGENTA)
        assert (found.min(axis=0) + found.max(axis=0)) / 2 == pytest.approx(wanted, abs=1.5)
        assert plot.mapping.at(x, y).toTuple() == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize("name", PLOTS)
def test_the_mapping_can_be_inverted_in_the_view_of_a_diverged_run(hand, name):
    plot = show(hand, name, View(-1e100, 1e100, 0, 4e100, by_hand=True))
    area = plot.mapping.area
    assert plot.mapping.values(area.topRight()) == pytest.approx((1e100, 4e100))
    assert plot.mapping.at(0, 2e100).toTuple() == pytest.approx(area.center().toTuple())
    hand.check_painted()


@pytest.mark.parametrize("name", PLOTS)
def test_a_range_set_through_pyqtgraph_is_an_edit(hand, name):
    plot = hand.find(f"{name}-panel")
    before = plot.plot_item.viewRange()
    plot.plot_item.setXRange(1, 2, padding=0)
    view = view_fitting.view_of(hand.scene, plot.name)
    assert (view.left, view.right) == (1, 2) and plot.mapping.view == view
    hand.keys("Ctrl+Z")
    assert plot.plot_item.viewRange() == before


def test_a_step_paints_each_plot_once_and_no_axis(hand, monkeypatch):
    hand.keys("Right", "Right")
    painted = []
    monkeypatch.setattr(Axis, "drawPicture", lambda *_: painted.append("axis"))
    for name in PLOTS:
        monkeypatch.setattr(
            hand.find(f"{name}-panel"), "paint_plot", lambda _, name=name: painted.append(name)
        )
    hand.keys("Right")
    hand.settle()
    assert sorted(painted) == sorted(PLOTS)


@pytest.mark.parametrize("name", PLOTS[:3])
def test_ticks_at_both_ends_of_an_axis_are_labelled(hand, monkeypatch, name):
    plot, written = show(hand, name, View(-4, 4, 100, 200, by_hand=True)), []
    monkeypatch.setattr(Axis, "drawPicture", lambda *specs: written.extend(text for *_, text in specs[-1]))
    plot.grab()
    assert {"−4", "0", "4", "100", "200"} <= set(written)


@pytest.mark.parametrize("m", [3, 3000])
@pytest.mark.parametrize(("start", "unit"), [(0, 1), (1.7e12, 1), (0, 1e13)])
def test_the_scatter_of_a_dialog_shows_each_point_in_its_place(hand, qtbot, m, start, unit):
    x, y = start + unit * np.resize([10.0, 50, 90], m), unit * np.resize([1.0, 9, 4], m)
    scatter = Scatter(replace(hand.store.theme, dark=False))
    qtbot.addWidget(scatter)
    scatter.draw(SimpleNamespace(points=Points.of(x, y), x_name="<b>x</b>", y_name="y"))
    scatter.show()
    image, box = scatter.grab().toImage(), scatter.plot_item.vb
    for point in zip(x[:3], y[:3], strict=True):
        at = box.mapViewToScene(QPointF(*point))
        assert image.pixelColor(at.toPoint()).lightness() < 110
        assert image.pixelColor((at + QPointF(9, 9)).toPoint()).lightness() > 190
    assert scatter.plot_item.getAxis("bottom").label.toPlainText() == "<b>x</b>"
