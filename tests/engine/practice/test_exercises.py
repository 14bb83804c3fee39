"""Practice questions, against exact fractions worked from the numbers in their own text."""

import re
from fractions import Fraction
from itertools import combinations

import pytest

from thetalab.model.frame import Frame
from thetalab.practice.exercises import exercise
from thetalab.practice.kinds import Kind
from thetalab.practice.marking import Attempt

NUMBER = r"(-?\d+(?:\.\d+)?)"


def worked(each):
    """The answers, from what the student can read or see."""
    text = " ".join([each.question.text, *(part.prompt for part in each.solutions)]).replace("−", "-")

    def read(pattern, source=text):
        found = re.findall(pattern.replace("#", NUMBER), source)
        return [tuple(map(Fraction, one)) if isinstance(one, tuple) else Fraction(one) for one in found]

    points = read(r"\(#, #\)", each.question.text.replace("−", "-"))
    lines = read(r"h\(x\) = # \+ #x", text.replace(" - ", " + -"))
    a, b = (read("θ₀ = # and θ₁ = #") or [(0, 0)])[0]

    def mean(term):
        return sum(term(x, y) for x, y in points) / len(points)

    def cost(a, b):
        return mean(lambda x, y: (a + b * x - y) ** 2) / 2

    def gradient(a, b):  # central differences are exact on a parabola
        return [(cost(a + 1, b) - cost(a - 1, b)) / 2, (cost(a, b + 1) - cost(a, b - 1)) / 2]

    match each.kind:
        case Kind.PREDICT:
            return [a + b * read(r"h\(#\)")[0]]
        case Kind.ERROR:
            x, y = read(r"point \(#, #\)")[0]
            return [a + b * x, a + b * x - y]
        case Kind.COST:
            return [cost(a, b)]
        case Kind.CHEAPER:
            assert cost(*lines[0]) != cost(*lines[1])
            return ["Line A" if cost(*lines[0]) < cost(*lines[1]) else "Line B"]
        case Kind.FIT:
            mean_x, mean_y = mean(lambda x, y: x), mean(lambda x, y: y)
            slope = mean(lambda x, y: (x - mean_x) * y) / mean(lambda x, y: (x - mean_x) ** 2)
            return [(mean_y - slope * mean_x, slope)]
        case Kind.MATCH:
            return [f"Mark {one.label}" for one in each.scene.tries if one.line == lines[0]]
        case Kind.SIGN:
            slope = gradient(a, b)[1]
            return ["Positive" if slope > 0 else "Negative" if slope else "Zero"]
        case Kind.GRADIENT:
            return gradient(a, b)
        case Kind.STEP:
            (d0, d1), alpha = gradient(a, b), read("α = #")[0]
            return [d0, d1, a - alpha * d0, b - alpha * d1]
        case Kind.ALPHA:
            start, best = read("at θ₁ = #")[0], mean(lambda x, y: x * y) / mean(lambda x, y: x * x)
            left = (start - read("α = #")[0] * gradient(0, start)[1] - best) / (start - best)
            return [
                "without" if left >= 0 else "but" if left > -1 else "for ever" if left == -1 else "diverges"
            ]
        case Kind.HISTORY:
            first, *_, before, last = Frame(each.scene).trace.costs(each.scene.step)
            return [
                "diverges" if last > first else "more steps" if last < 0.999 * before else "has converged"
            ]


@pytest.mark.parametrize("kind", Kind)
def test_the_answers(kind):
    for index in range(60):
        each = exercise(5, index, [kind])
        for solution, answer in zip(each.solutions, worked(each), strict=True):
            assert answer in solution.answer if solution.choices else solution.right == pytest.approx(answer)
            assert solution.hints
            assert solution.working
        assert Frame(each.after).bowl


def test_each_mistakes_answer_is_marked_as_that_mistake_alone():
    for index in range(110):
        each = exercise(2, index)
        asked = Attempt(each.question, each.scene)
        for place, (part, solution) in enumerate(zip(each.question.parts, each.solutions, strict=True)):
            typed = part.ask.form == "number"
            for wrong in solution.wrong:
                _, mark = asked.answered(place, repr(wrong.value) if typed else wrong.value)
                assert (mark.earns_credit, mark.mistake.id) == (False, wrong.id)
            values = [solution.right, *(wrong.value for wrong in solution.wrong)] if typed else []
            assert all(abs(one - other) > 2 * solution.margin for one, other in combinations(values, 2))


def test_a_seed_fixes_the_questions():
    def asked(seed):
        return [(each.question, each.scene) for each in (exercise(seed, index) for index in range(22))]

    assert asked(1) == asked(1) != asked(2)
