"""Mathematics, as it is said aloud."""

import pytest

from thetalab.base.spoken_text import spoken
from thetalab.lecture.latex_text import spelled

SAID = {
    "θ₀ = −2": "theta zero equals minus 2",
    "θ₁′ ≈ 1.5e−7": "theta one prime is about 1.5 times 10 to the minus 7",
    "12\u202f500 steps": "12500 steps",
    "h(x) = 1 − 2x": "h of x equals 1 minus 2 x",
    "f(x) = wx + b": "f of x equals wx plus b",
    "(1 − 3)²": "open bracket 1 minus 3 close bracket squared",
    "2·(−3)": "2 times minus 3",
    "∂J/∂θ₁": "the partial derivative of J with respect to theta one",
    "|error|": "the absolute value of error",
    "✓ Done: get J under 0.5": "Done: get J under 0.5",
    "First line\nSecond line.": "First line. Second line.",
    spelled(r"\frac{1}{2m}\sum_{i=1}^{m}(h_\theta(x^{(i)})-y^{(i)})^2"): (
        "1 over 2 m times the sum from i equals 1 to m of "
        "open bracket h of x i minus y i close bracket squared"
    ),
    spelled(r"\theta_j := \theta_j-\alpha\frac{\partial}{\partial\theta_j}J(\theta)"): (
        "theta j becomes theta j minus alpha the partial derivative with respect to theta j of J of theta"
    ),
}


@pytest.mark.parametrize(("text", "words"), SAID.items())
def test_mathematics_becomes_words_which_then_stay_as_they_are(text, words):
    assert spoken(text) == words == spoken(words)


@pytest.mark.parametrize(
    "text", ["A made-up set (not real houses).", "floor_area in km/h", "Is it $5, or .5?", "价格 سعر", ") ("]
)
def test_prose_and_names_are_left_alone(text):
    assert spoken(text) == text
