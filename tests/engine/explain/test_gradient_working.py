"""The gradient by hand. Its table and formulas are parsed and worked again."""

from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textbook import NINE
from thetalab.base.formula import spelled
from thetalab.explain import cost_working, gradient_working
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene
from thetalab.regression.bowl import Theta
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points
from thetalab.runs.run import Run


def read(text):
    return Decimal(text.replace("−", "-").replace("\u202f", ""))


def agrees(worked, shown):
    """Whether a calculator's answer rounds to the text."""
    return abs(worked - read(shown)) <= Decimal(1).scaleb(read(shown).as_tuple().exponent) / 2


def worked_out(scene):
    frame, m = Frame(scene), len(scene.points)
    digits = gradient_working.digits_needed(frame)
    x_digits = gradient_working.x_digits_needed(frame, digits.rows)
    columns = cost_working.given_columns(scene.points, 0, m, x_digits, 12)
    columns += gradient_working.worked_columns(frame, 0, m, digits)
    return {each.heading: each for each in columns}, list(
        map(spelled, gradient_working.gradient_working(frame))
    )


def test_the_sums_of_nine_become_its_two_derivatives():
    table, lines = worked_out(Scene(Points.of(*NINE)))
    assert table["error·x"].cells == ["−2", "−1", "−1", "−3", "−12", "−9", "−8", "−30", "−16"]
    assert (table["error"].sum, table["error·x"].sum) == ("−21.5", "−82")
    assert lines == ["∂J/∂θ₀ = (Σ error)/m = −21.5/9 = −2.3889", "∂J/∂θ₁ = (Σ error·x)/m = −82/9 = −9.1111"]


def test_at_the_minimum_the_pulls_cancel():
    table, lines = worked_out(edits.go_to_end(Scene(Points.of(*NINE))))
    assert all(line.endswith("= 0/9 = 0") for line in lines)
    assert max(map(len, table["error·x"].cells)) < 12


def test_a_locked_theta0_has_no_derivative():
    _, lines = worked_out(Scene(Points.of([1, 2, 3], [1, 2, 3]), through_origin=True))
    assert lines == ["∂J/∂θ₁ = (Σ error·x)/m = −14/3 = −4.6667"]


@pytest.mark.parametrize(
    ("measure", "line"),
    [
        (Measure.SQUARED, "J = ((0.5 − 1)² + (1 − (−2))² + (1.5 − 3)²)/(2·3)"),
        (Measure.ABSOLUTE, " = (|0.5 − 1| + |1 − (−2)| + |1.5 − 3|)/3"),
    ],
)
def test_the_errors_are_written_out_before_they_are_squared(measure, line):
    frame = Frame(Scene(Points.of([1, 2, 3], [1, -2, 3]), run=Run(Theta(0, 0.5)), measure=measure))
    assert spelled(cost_working.differences(frame, cost_working.digits_needed(frame))).endswith(line)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 10**6),
    m=st.integers(1, 20),
    offset=st.sampled_from([0, -3, 2000, 1.7e9]),
    y_size=st.sampled_from([1e-6, 1, 1e9]),
    places=st.sampled_from([0, 2, 12]),
    scaled=st.booleans(),
    step=st.sampled_from([0, 1, 3, 30]),
)
def test_the_table_checks_on_a_calculator(seed, m, offset, y_size, places, scaled, step):
    random = np.random.default_rng(seed)
    x, y = offset + random.normal(0, 5, m).round(places), y_size * random.normal(1, 3, m).round(places)
    scene = Scene(Points.of(x, y), run=Run(Theta(y_size / 3, -y_size / 7)), scaled=scaled)
    scene = replace(scene, step=step)
    table, lines = worked_out(scene)
    feature = "x′" if scaled else "x"
    errors, products = table["error"], table[f"error·{feature}"]
    for error, factor, product in zip(errors.cells, table[feature].cells, products.cells, strict=True):
        assert agrees(read(error) * read(factor), product)
    for column, line, true in zip((errors, products), lines, Frame(scene).gradient, strict=True):
        cells = list(map(read, column.cells))
        assert (
            agrees(sum(cells), column.sum)
            if read(column.sum)
            else abs(sum(cells)) <= max(map(abs, cells)) / 10**4
        )
        assert f" = {column.sum}/{m} " in line.replace("(", "").replace(")", "")
        result = line.split(" ")[-1]
        if result == "0":
            assert abs(true) <= 1e-4 * float(max(map(abs, cells)))
        else:
            assert agrees(read(column.sum) / m, result)
            assert agrees(Decimal(true) * (1 + Decimal("1e-12")), result)
