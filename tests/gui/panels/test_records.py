"""What every panel and every plot must do. A new one is tested here with no further code."""

from dataclasses import replace

import pytest

from thetalab import saving
from thetalab.geometry.view import View
from thetalab.lecture.document import Document
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.panels import PLOTS, RECORDS, Place, declare
from thetalab.model.scene import PanelName, Scene, Views
from thetalab.model.view_fitting import framed, view_of, with_view
from thetalab.regression.points import Points
from thetalab_gui.panels.panel_grid import PANELS, one_for_each_name

SCENE = framed(Scene(Points.of([1.0, 2.0, 3.0, 4.0], [1.0, 2.5, 2.0, 4.0])))
CHOSEN = View(-701.0, -700.0, -3.0, -2.0, by_hand=True)
each_plot = pytest.mark.parametrize("name", PLOTS)


def with_far_point(scene):
    return edits.finished(scene, edits.add_point(scene, 5.0, 900.0))


@each_plot
def test_a_plot_refits_by_itself_to_hold_its_subjects(name):
    after = with_far_point(SCENE)
    assert after.views.of(name) not in (None, SCENE.views.of(name))
    for scene in (SCENE, after):
        assert all(view_of(scene, name).holds(*point) for point in PLOTS[name].subjects(Frame(scene)))


@each_plot
def test_a_view_that_the_user_moved_away_stays_until_it_is_fitted(name):
    after = with_far_point(with_view(SCENE, name, CHOSEN))
    assert after.views.of(name) == CHOSEN
    assert view_of(edits.refit(after, name), name) == PLOTS[name].fit(Frame(after))


@each_plot
def test_a_view_is_saved(name, tmp_path):
    saving.save(Document(with_view(SCENE, name, CHOSEN)), tmp_path / "a.thetalab")
    assert saving.load(tmp_path / "a.thetalab").scene.views.of(name) == CHOSEN


@pytest.mark.parametrize("name", PanelName)
def test_any_name_can_hold_a_view(name):
    views = Views().with_view(name, CHOSEN)
    assert [each for each in PanelName if views.of(each)] == [name]
    assert views.with_view(name, None) == Views()


@pytest.mark.parametrize("name", PanelName)
def test_a_panel_is_shown_from_the_menu_and_overlaps_no_other(hand, name):
    hand.store.edit(lambda scene: replace(scene, panels=frozenset(PanelName) - {name}))
    hand.choose(f"panel {name}")
    panel = hand.find(f"{name}-panel")
    assert panel.isVisible()
    assert panel.accessibleDescription()
    others = (hand.find(f"{each}-panel") for each in hand.scene.visible_panels - {name})
    assert not any(panel.geometry().intersects(each.geometry()) for each in others)


@pytest.mark.parametrize("kind", PANELS)
def test_a_missing_class_or_record_is_refused(kind, monkeypatch):
    with pytest.raises(TypeError, match=f"The {kind.name} panel needs"):
        one_for_each_name([each for each in PANELS if each is not kind])
    with pytest.raises(ValueError, match="already"):
        declare(kind.name, "Again", Place.UPPER, None)
    monkeypatch.setattr("thetalab_gui.panels.panel_grid.RECORDS", RECORDS.keys() - {kind.name})
    with pytest.raises(TypeError, match=f"The {kind.name} panel needs"):
        one_for_each_name(PANELS)


@each_plot
def test_a_plot_with_no_fitting_is_refused(name, monkeypatch):
    monkeypatch.setattr("thetalab_gui.panels.panel_grid.PLOTS", PLOTS.keys() - {name})
    with pytest.raises(TypeError, match="Fitting"):
        one_for_each_name(PANELS)
