"""Showing and reading numbers."""

from decimal import ROUND_HALF_UP, Context, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thetalab.base.number_text import digits_to_tell_apart, number, parse_count, parse_number
from thetalab.geometry.view import ticks
from thetalab.model.notation import Notation, equation, translate
from thetalab.refusal import InputError
from thetalab.regression.bowl import Theta


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-3.63029, "−3.630"),
        (0.5, "0.5"),
        (-0.0, "0"),
        (0.1 + 0.2, "0.3"),
        (5.92593e-7, "5.926e−7"),
        (1e-7, "1e−7"),
        (0.99999, "1.000"),
        (1200, "1200"),
        (17.5**2, "306.3"),
        (-1.0005, "−1.001"),
        (12344.5, "12\u202f345"),
        (57225.4, "57\u202f225"),
        (1.00416667e19, "1.004e19"),
    ],
)
def test_numbers_read_as_a_teacher_would_write_them(value, text):
    assert number(value) == text


@given(st.integers(10_000, 99_999), st.integers(-20, 20))
def test_a_decimal_rounds_as_it_would_by_hand(digits, power):
    exact = Decimal(digits).scaleb(power)
    if not 1e4 <= exact < 1e7:  # those keep every digit before the point
        by_hand = Context(prec=4, rounding=ROUND_HALF_UP).create_decimal(exact)
        assert parse_number(number(float(exact))) == float(by_hand)


def test_two_values_are_told_apart_as_they_are_shown():
    digits = digits_to_tell_apart(0.1235, 0.1236)
    assert number(0.1235, digits) != number(0.1236, digits)


@given(st.floats(-1e200, 1e200, allow_subnormal=False))
def test_what_is_shown_can_be_typed_back(value):
    assert parse_number(number(value)) == pytest.approx(value, rel=5.01e-4, abs=0)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0,5", 0.5),
        (" .5 ", 0.5),
        ("1E-7", 1e-7),
        ("3/14", 3 / 14),
        ("−2", -2),
        ("0,125", 0.125),
        ("1,200.5", 1200.5),
        ("1 200", 1200),
    ],
)
def test_the_ways_that_people_type(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a number"),
        ("nan", "not a number"),
        ("1/0", "zero"),
        ("1e999", "too large"),
        ("1,200", "1200 or 1.200"),
        ("1 2", "not a number"),
    ],
)
def test_a_mistyped_number_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_number(text)


def test_step_counts():
    assert [parse_count(text) for text in ("1,500", "1e4", "0")] == [1500, 10_000, 0]
    for text in ("1.5", "-1", "1.000"):
        with pytest.raises(InputError):
            parse_count(text)


@given(st.text("0123456789.,eE+-−/ n∞٣_", max_size=12))
def test_any_typing_gives_a_finite_number_or_a_refusal(text):
    for parse in (parse_number, parse_count):
        try:
            value = parse(text)
        except InputError as error:
            assert "\n" not in str(error)
        else:
            assert abs(value) < float("inf")


@given(st.floats(-1e12, 1e12), st.integers(-9, 12))
def test_ticks_are_distinct_and_say_where_they_are(low, power):
    span = max(10.0**power, abs(low) * 1e-10)
    marks = ticks(low, low + span, 6)
    assert 2 <= len({text for _, text in marks}) == len(marks) <= 7
    for value, text in marks:
        assert parse_number(text) == pytest.approx(value, abs=span / 100, rel=0)


def test_both_notations():
    assert equation(Theta(1, -0.5), Notation.THETA) == "h(x) = 1 − 0.5x"
    assert equation(Theta(-1, 2), Notation.WEIGHT) == "f(x) = 2x − 1"
    assert translate("the h(x) of θ₀ and θ₁′ is θ", Notation.WEIGHT) == "the f(x) of b and w′ is (b, w)"
