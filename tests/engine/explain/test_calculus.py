"""The derivation, the algorithm and the normal equation. What they show is parsed and worked again."""

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thetalab.base.formula import spelled
from thetalab.explain import line_by_line
from thetalab.explain.algorithm import listing, loop_test
from thetalab.explain.argument import STRUCK
from thetalab.explain.derivation import derivation
from thetalab.explain.normal_equation import normal_equation
from thetalab.methods import Method
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.notation import Notation
from thetalab.model.scene import DEFAULT_OPTIONS, Option, PanelName, Scene
from thetalab.refusal import InputError
from thetalab.regression.bowl import Theta
from thetalab.regression.points import Points
from thetalab.runs.run import Run, Update

THREE = Scene(Points.of([1, 2, 3], [1, 2, 3]), run=Run(alpha=0.1))
NINE = Scene(Points.of([1, 1, 2, 3, 4, 3, 4, 6, 4], [2, 1, 0.5, 1, 3, 3, 2, 5, 4]))
BOTH = DEFAULT_OPTIONS | {Option.BOTH_UPDATES}
NUMBER = r"\d+(?:\.\d+)?(?:e-?\d+)?"
SUM = re.compile(r"(?:^| [=≈] )([-−+·/()²\d.e \u202f]+) ([=≈]) (−?[\d.e−\u202f]+)$")


def rows(argument):
    return [line.split(";")[0] for line in argument.spelled().splitlines()]


def program(scene):
    return listing(Frame(scene)).spelled(99).splitlines()


def typed(text):
    return text.replace("−", "-").replace("\u202f", "").replace("·", "*").replace("²", "**2")


def check_sums(lines):
    """Work every "… = result" exactly, from the digits shown. Returns the signs found."""
    signs = []
    for found in filter(None, map(SUM.search, lines)):
        worked = eval(re.sub(NUMBER, r"F('\g<0>')", typed(found[1])), {"F": Fraction})
        shown = Decimal(typed(found[3]))
        if found[2] == "=":
            place = shown.as_tuple().exponent
            place = min(place, shown.adjusted() - 3)  # zeros at the end may have been left off
            assert abs(worked - Fraction(shown)) <= Fraction(10) ** place / 2 * bool(shown), found.string
        signs.append(found[2])
    return signs


def test_the_derivation_ends_on_the_datas_numbers():
    assert rows(derivation(Frame(NINE)))[-2:] == ["∂J/∂θ₀ = −21.5/9 = −2.3889", "∂J/∂θ₁ = −82/9 = −9.1111"]


def test_both_twos_are_struck_out_when_the_line_that_cancels_them_appears():
    before, after = (derivation(Frame(replace(NINE, derivation_lines=n))).spelled() for n in (2, 3))
    assert (before.count(STRUCK), after.count("2" + STRUCK)) == (0, 2)
    assert after.endswith("The 2 cancels the ½.")
    assert "2" not in after.splitlines()[-1].split(";")[0]


def test_a_locked_theta0_is_never_mentioned():
    frame = Frame(replace(THREE, through_origin=True))
    texts = derivation(frame).spelled(), normal_equation(frame).spelled(), listing(frame).spelled(99)
    assert not any("θ₀" in text or "temp" in text for text in texts)
    assert rows(derivation(frame))[-1] == "∂J/∂θ₁ = −14/3 = −4.6667"
    assert rows(normal_equation(frame))[-3:] == ["14 θ₁ = 14", "θ₁ = 14/14 = 1", "h(x) = 1x"]


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("options", [DEFAULT_OPTIONS, BOTH])
def test_the_other_notation_has_no_theta_and_no_h(scaled, options):
    frame = Frame(replace(NINE, notation=Notation.WEIGHT, scaled=scaled, options=options))
    for text in derivation(frame).spelled(), normal_equation(frame).spelled(), listing(frame).spelled(99):
        assert not re.search(r"θ|\bh\b|∂h", text)
        assert ("w′" in text) == scaled


def test_the_normal_equation_of_nine():
    assert rows(normal_equation(Frame(NINE)))[4:] == [
        "9 θ₀ + 28 θ₁ = 21.5",
        "28 θ₀ + 108 θ₁ = 82",
        "θ₁ = (9·82 − 28·21.5)/(9·108 − 28²) = 0.7234",
        "θ₀ = (21.5 − 28·0.7234)/9 = 0.1383",
        "h(x) = 0.1383 + 0.7234x",
    ]


def test_the_solution_is_hidden_with_the_minimum():
    argument = normal_equation(Frame(edits.toggle(NINE, Option.MINIMUM)))
    assert rows(argument)[4:] == ["9 θ₀ + 28 θ₁ = 21.5", "28 θ₀ + 108 θ₁ = 82", "θ₀ = ?", "θ₁ = ?"]


@pytest.mark.parametrize(
    ("x", "locked", "last"),
    [(5, False, "θ₀ + 5 θ₁ = 2"), (-5, False, "θ₀ − 5 θ₁ = 2"), (0, True, "0 = 0")],
)
def test_equal_x_has_no_single_solution(x, locked, last):
    argument = normal_equation(Frame(Scene(Points.of([x] * 3, [1, 2, 3]), through_origin=locked)))
    assert rows(argument)[-1] == last
    assert "equally well" in argument.spelled()


def test_timestamps_are_measured_from_their_mean():
    lines = rows(normal_equation(Frame(Scene(Points.of(1.7e9 + np.arange(4.0) * 60, [1, 3, 2, 5])))))
    assert lines[-3].endswith("= 330/18\u202f000 = 0.01833")
    assert check_sums(lines) == ["=", "="]


def test_the_two_updates_part_on_the_first_step():
    lines = program(replace(THREE, options=BOTH))
    assert [line for line in lines if line[0] == "}"] == ["}   θ = (0.2, 0.4667)", "}   θ = (0.2, 0.4267)"]
    targets = [line.split(" :=")[0] for line in lines if " := " in line]
    assert targets == ["temp0", "temp1", "θ₀", "θ₁", "temp0", "θ₀", "temp1", "θ₁"]


@pytest.mark.parametrize("run", [*(Run(method=each) for each in Method), Run(update=Update.SEQUENTIAL)])
def test_the_box_gives_the_step_that_the_method_takes(run):
    scene = replace(NINE, run=run, step=2)
    results = [
        line.rsplit(" = ", 1)[1] for line in program(scene) if re.match(r"(θ[₀₁]|temp\d) := .* = ", line)
    ]
    shown = [float(typed(each)) for each in results]
    for value in Frame(replace(scene, step=3)).theta:
        assert any(each == pytest.approx(value, rel=6e-4) for each in shown)


def test_the_loop_says_how_its_test_comes_out():
    diverging = edits.change_run(THREE, alpha=1.0)
    scenes = THREE, edits.go_to_end(THREE), edits.go_to_end(diverging), Scene()
    assert [loop_test(Frame(each)) for each in scenes] == [
        "not converged yet",
        "converged: stop",
        "diverged",
        "",
    ]


def test_going_round_the_loop_takes_a_step_and_going_back_retraces_it():
    visited = [THREE]
    for _ in range(7):
        visited.append(line_by_line.move(visited[-1], PanelName.ALGORITHM, forward=True))
    assert [(each.step, each.algorithm_line) for each in visited[4:]] == [(0, 4), (0, 5), (1, 1), (1, 2)]
    assert [line_by_line.move(each, PanelName.ALGORITHM, forward=False) for each in visited[1:]] == visited[
        :-1
    ]


def test_a_line_before_the_first_is_refused():
    with pytest.raises(InputError, match="counted from 1"):
        Scene(derivation_lines=0)


@settings(max_examples=120, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 10**6),
    m=st.integers(1, 30),
    offset=st.sampled_from([0, -3, 2000, 1.7e9]),
    y_size=st.sampled_from([1e-6, 1, 1e9]),
    places=st.sampled_from([0, 2, 12]),
    locked=st.booleans(),
    scaled=st.booleans(),
    step=st.integers(0, 3),
)
def test_every_number_checks_on_a_calculator(seed, m, offset, y_size, places, locked, scaled, step):
    random = np.random.default_rng(seed)
    x, y = offset + random.normal(0, 5, m).round(places), y_size * random.normal(1, 3, m).round(places)
    run = Run(Theta(0.0 if locked else y_size / 3, -y_size / 7))
    scene = Scene(Points.of(x, y), run=run, step=step, through_origin=locked, scaled=scaled, options=BOTH)
    frame = Frame(scene)
    derived = rows(derivation(frame))
    assert check_sums(derived) == ["="] * (2 - locked)
    assert len(check_sums(program(scene))) == (1 if locked else 4)
    solved = normal_equation(frame)
    assert len(check_sums(rows(solved))) == (2 - locked if frame.bowl.minimum else int(locked))  # 0 = 0
    if offset < 1e9:
        feature, (theta0, theta1) = frame.problem.scaling.feature(x), frame.theta
        terms = (theta0 + theta1 * feature - y) * feature
        noise = 1e-9 * np.abs(y * feature).mean()
        assert float(typed(derived[-1].split(" = ")[-1])) == pytest.approx(terms.mean(), rel=1e-4, abs=noise)
        (total,) = [spelled(each.right) for each in solved.equations if each.stage == 3][-1:]
        assert float(typed(total[3:])) == pytest.approx(feature @ y, rel=1e-3, abs=m * noise)
