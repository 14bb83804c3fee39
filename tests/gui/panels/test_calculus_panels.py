"""The derivation, the algorithm and the normal equation, in the real window."""

from dataclasses import replace

import numpy as np
import pytest

from thetalab import saving
from thetalab.explain.line_by_line import PANELS
from thetalab.model import edits
from thetalab.model.scene import LAYOUTS, PanelName
from thetalab_gui.panels.calculus.sheet import PlacedFormula, rectangle

each_panel = pytest.mark.parametrize("name", PANELS)


@pytest.fixture
def three(hand):
    hand.load([1, 2, 3], [1, 2, 3])
    hand.type("alpha-field", "0.1")
    return hand


def formulas(hand, name):
    return [each for each in hand.find(f"{name}-panel")._placed if isinstance(each, PlacedFormula)]


@each_panel
def test_it_opens_with_room_beside_one_plot(three, name):
    assert name not in LAYOUTS["All"].panels
    three.choose(f"panel {name}")
    assert len(three.scene.visible_panels) == 2
    assert three.find(f"{name}-panel").width() > three.window.width() / 2


def test_clicks_and_keys_step_through_the_derivation_and_undo_and_saving_follow(three, tmp_path):
    three.choose("panel derivation")
    first = formulas(three, "derivation")
    three.click("derivation-panel")
    three.keys("N")
    assert three.described("derivation").endswith("The 2 cancels the ½.")
    assert formulas(three, "derivation")[: len(first)] == first
    three.check_painted()
    saving.save(three.store.document, tmp_path / "a.thetalab")
    assert saving.load(tmp_path / "a.thetalab").scene.derivation_lines == 3
    three.keys("Ctrl+Z", "Shift+N", "Shift+N")
    assert len(three.described("derivation").splitlines()) == 1
    three.keys(*"N" * 9)
    assert "−14/3 = −4.6667" in three.described("derivation")


def test_a_class_sees_the_last_two_stages_of_the_normal_equation_in_larger_type(three):
    three.choose("panel normal-equation")
    three.keys("F5")
    three.choose("all-lines")
    whole = formulas(three, "normal-equation")
    three.keys("Shift+N")
    latest = formulas(three, "normal-equation")
    assert [each.line for each in latest] == [each.line for each in whole[8:16]]
    assert latest[0].size > whole[0].size


def test_a_line_of_the_algorithm_gets_its_numbers_when_it_runs(three):
    three.choose("panel algorithm")
    three.keys("N", "N")
    assert "= 0.2" in three.described("algorithm")
    assert "0.4667" not in three.described("algorithm")
    three.keys("N")
    assert "0 − 0.1·(−4.6667) = 0.4667" in three.described("algorithm")
    three.keys("N", "N", "N")
    assert three.frame.theta == pytest.approx((0.2, 1.4 / 3))
    three.check_painted()


def test_slow_play_lights_the_lines_in_turn_and_fast_play_lights_none(three):
    three.choose("panel algorithm")
    panel, player = three.find("algorithm-panel"), three.window.player
    player.play_or_pause()
    player.timer.stop()
    for line in range(1, 6):
        assert panel.line_timer.isActive()
        assert three.described("algorithm").endswith(f"Line {line} is running.")
        panel.line_timer.timeout.emit()
    player.advance(0.45)
    assert three.described("algorithm").endswith("Line 1 is running.")
    three.wait(6)
    assert player.playing
    assert "running" not in three.described("algorithm")


def test_the_two_recipes_get_the_whole_window(three):
    three.choose("both-updates")
    assert three.scene.visible_panels == {PanelName.ALGORITHM}
    assert "(0.2, 0.4267)" in three.described("algorithm")
    three.choose("both-updates")
    assert three.scene.visible_panels == {PanelName.ALGORITHM, PanelName.CONTOUR}


def test_under_a_drag_no_number_loses_room(three):
    three.choose("panel derivation")
    three.choose("all-lines")
    gesture, widths = three.store.begin(), []
    for value in (0.123, 0.5, 1.0):
        three.store.drag(gesture, lambda scene, value=value: edits.set_parameter(scene, 1, value))
        widths.append(formulas(three, "derivation")[-1].widths)
        three.check_painted()
    assert widths[0] == widths[1] == widths[2]
    assert three.described("derivation").splitlines()[-1].startswith("∂J/∂θ₁ = 0/3 = 0;")


@each_panel
def test_it_fits_its_panel_on_any_data(three, name):
    three.choose(f"panel {name}")
    three.choose("all-lines")
    panel = three.find(f"{name}-panel")

    def check():
        three.check_sane()
        assert panel.accessibleDescription()
        assert all(panel.body.contains(rectangle(each.edges)) for each in panel._placed)

    three.store.edit(lambda scene: edits.go_to_end(edits.change_run(scene, alpha=50.0)))
    check()
    for x, y in ([], []), ([2], [3]), ([5, 5], [1, 2]), (1.7e12 + np.arange(3.0), [2e9, 4.5e9, 6e9]):
        three.load(x, y)
        check()
    for command in "scale", "notation", "lock", "adam", "stochastic", "hills":
        three.choose(command)
        three.store.edit(lambda scene: replace(scene, enlarged=name))
        three.settle()
        check()
        three.check_painted()


def test_the_working_turns_to_the_gradient_and_back(three):
    three.choose("gradient")
    assert three.described("working").endswith("(Σ error·x)/m = −14/3 = −4.6667")
    three.check_painted()
    assert three.find("working-panel").table.columns[-1] == ("error·x", ["−1", "−4", "−9"], "−14")
    three.choose("pulls")
    assert "J = ((0 − 1)² + (0 − 2)² + (0 − 3)²)/(2·3); J = (1 + 4 + 9)/(2·3)" in three.described("working")
    three.check_painted()
