"""The working holds still while its numbers change, and larger text never makes it smaller."""

from dataclasses import replace

import pytest

from thetalab_gui.drawing import maths

METHODS = ["batch", "stochastic", "momentum", "adam"]


def painted(hand):
    panel = hand.find("working-panel")
    panel.grab()
    return panel


def layout(hand):
    panel = painted(hand)
    formulas, table = panel.formulas.arrangement, panel.table
    return formulas.size, tuple(formulas.places), table.size, tuple(table.points)


def test_nothing_moves_under_a_drag(hand):
    hand.keys("2")
    layouts, said = {layout(hand)}, set()
    hand.press(hand.within("cost-curve-panel", 0.6, 0.6))
    for step in range(20):
        hand.move(hand.within("cost-curve-panel", 0.6 + step / 100, 0.6))
        said.add(hand.described("working"))
        layouts.add(layout(hand))
    hand.release(hand.within("cost-curve-panel", 0.8, 0.6))
    assert len(said) > 10 and len(layouts) == 1


def test_a_number_that_outgrows_its_place_under_a_drag_waits_for_the_release(hand):
    hand.keys("2")
    hand.choose("example Houses (made up)")
    hand.press(hand.within("cost-curve-panel", 0.6, 0.6))
    before = layout(hand)[:2]
    for step in range(14):
        hand.move(at := hand.within("cost-curve-panel", 0.6 + 0.03 * step, 0.6))
        assert layout(hand)[:2] == before
    hand.release(at)
    assert layout(hand)[:2] != before


@pytest.mark.parametrize("method", [None, *METHODS])
def test_nothing_moves_from_step_to_step(hand, method):
    hand.keys("5")
    if method:
        hand.choose(method)
        hand.keys("X")
    before = layout(hand)
    for _ in range(25):
        hand.keys("Right")
        assert layout(hand) == before


def test_pointing_at_a_late_row_shows_its_term_and_moves_nothing(hand):
    hand.keys("2")
    before, panel = layout(hand), painted(hand)
    hand.move(panel.mapTo(hand.window, panel.table.cell(7, 3).center().toPoint()))
    assert " + … + 25 + …)" in hand.described("working")
    assert layout(hand) == before


@pytest.mark.parametrize("keys", ["2", "5", "2X", "5X"])
@pytest.mark.parametrize("method", ["batch", "adam"])
def test_larger_text_is_never_smaller_and_stays_in_the_panel(hand, keys, method):
    hand.choose(method)
    hand.keys(*keys)
    sizes = []
    for _ in range(5):
        panel = painted(hand)
        formulas = panel.formulas
        sizes.append((formulas.arrangement.em, panel.table.size))
        assert formulas.area.left() + formulas.arrangement.width <= panel.width()
        assert formulas.arrangement.height <= formulas.area.height() + formulas.scroll.maximum() + 1
        assert not formulas.area.intersects(panel.table.area)
        hand.choose("larger")
        hand.settle()
    assert all(list(each) == sorted(each) for each in zip(*sizes, strict=True)), sizes


def test_a_column_of_the_table_has_one_number_of_decimals(hand):
    hand.keys("5", *["Right"] * 7)
    for column in painted(hand).table.columns[3:]:
        assert len({len(cell.partition(".")[2]) for cell in column.cells}) == 1, column


def test_the_table_names_its_columns_as_they_were_written(hand, monkeypatch):
    written, words = [], maths.words
    monkeypatch.setattr(maths, "words", lambda text, *style: written.append(text) or words(text, *style))
    hand.keys("2")
    hand.window.store.edit(lambda scene: replace(scene, x_name="size_a", y_name="$y$"))
    painted(hand)
    assert {"size_a", "$y$"} <= set(written)
