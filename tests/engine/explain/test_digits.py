"""What is shown checks on a calculator: the text is read back, and its arithmetic redone in decimals."""

import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal, localcontext

import numpy as np
import pytest

from textbook import NINE
from thetalab.base.formula import spelled
from thetalab.explain import cost_working
from thetalab.explain.step_working import step_working
from thetalab.methods import Method
from thetalab.model.frame import Frame
from thetalab.model.notation import Notation
from thetalab.model.scene import DEFAULT_OPTIONS, Option, Scene
from thetalab.regression.absolute_line import least_absolute_line
from thetalab.regression.bowl import Theta
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points
from thetalab.runs.run import Run, Update

NUMBER = r"\d+(?:\.\d+)?(?:e-?\d+)?"
X_KINDS = {
    "ordinary": lambda steps: steps / 10,
    "years": lambda steps: 1950.0 + steps,
    "timestamps": lambda steps: 1.7e9 + 3600 * steps,
    "milliseconds": lambda steps: 1.7e12 + 60_001 * steps,
    "tiny": lambda steps: steps / 1e9,
}
YEARS = range(2015, 2023), [50, 47, 45, 41, 38, 36, 31, 30]


def plain(text):
    return text.replace("−", "-").replace("\u202f", "")


def calculate(text, x=None):
    text = re.sub(NUMBER, r"D('\g<0>')", re.sub(r"(?<=\d)x", "·x", plain(text)))
    for sign, python in (("·", "*"), ("²", "**2"), ("√", "root")):
        text = text.replace(sign, python)
    with localcontext(prec=60):
        return eval(text, {"D": Decimal, "root": Decimal.sqrt, "x": x})


def off_by(worked, text):
    """In units of the last digit that is shown."""
    shown = Decimal(plain(text))
    power = shown.as_tuple().exponent
    return abs(worked.scaleb(-power).to_integral_value(ROUND_HALF_UP) - shown.scaleb(-power))


def frame_of(x, y, **choices):
    return Frame(Scene(Points.of(x, y), **choices))


def at_end(x, y, **choices):
    frame = frame_of(x, y, **choices)
    return Frame(replace(frame.scene, step=frame.end))


def table(frame):
    points, digits = frame.scene.points, cost_working.digits_needed(frame)
    given = cost_working.given_columns(points, 0, len(points), *cost_working.given_digits(points, 12))
    return given[1:] + cost_working.worked_columns(frame, 0, len(points), digits)


def cost_lines(frame):
    return [
        spelled(line) for line in cost_working.cost_working(frame, cost_working.digits_needed(frame), 400)
    ]


def step_lines(frame):
    return [spelled(line) for block in step_working(frame) for line in block]


@pytest.fixture(params=[(kind, level) for kind in X_KINDS for level in (0, 1013)], ids=str)
def frames(request):
    kind, level = request.param
    rng, found = np.random.default_rng([level, len(kind)]), []
    for turn in range(60):
        steps = rng.choice(70, rng.integers(3, 13), replace=False)
        x, y = X_KINDS[kind](steps), (level + rng.normal(0, 0.2) * steps + rng.normal(0, 2, len(steps)))
        method = list(Method)[turn % len(Method)]
        update = Update.SEQUENTIAL if turn % (2 * len(Method)) == len(Method) else Update.SIMULTANEOUS
        frame = frame_of(
            x,
            y.round(turn % 3),
            run=Run(method=method, update=update),
            step=int(rng.choice([0, 1, 2, 7, 40, 300])),
            scaled=bool(rng.random() < 0.7),
            through_origin=bool(rng.random() < 0.15),
            measure=list(Measure)[rng.integers(3)],
            notation=list(Notation)[rng.integers(2)],
            predict_x=float(X_KINDS[kind](rng.integers(90))),
        )
        found.append(frame)
    return found


def test_the_equation_gives_the_prediction(frames):
    for frame in frames:
        x, y = re.match(rf".\((\S+)\) = (-?{NUMBER})", plain(frame.prediction_text())).groups()
        worked = calculate(frame.equation.split(" = ")[1], Decimal(x))
        assert off_by(worked, y) <= 1, (frame.equation, frame.prediction_text())


def test_the_equation_draws_the_line_with_no_prediction_asked_for(frames):
    for frame in (Frame(replace(each.scene, predict_x=None)) for each in frames):
        x, y = frame.scene.points.xy
        heights = frame.line.theta0 + frame.line.theta1 * x
        worked = [float(calculate(frame.equation.split(" = ")[1], Decimal(each))) for each in x]
        assert worked == pytest.approx(heights, abs=max(np.ptp(y), np.abs(heights - y).max()) / 500, rel=0)


def test_the_scaling_note_gives_the_scaled_x(frames):
    for frame in (each for each in frames if each.scene.scaled):
        for x in frame.scene.points.xy[0]:
            worked = float(calculate(frame.scaling_text.split(" = ")[1], Decimal(x)))
            # Half of the fourth digit from the mean, and as much from the deviation.
            assert abs(worked - frame.problem.scaling.feature(x)) <= 5.01e-4 * (1 + abs(worked))


def test_every_row_and_sum_of_the_table(frames):
    for frame in frames:
        columns = table(frame)
        for _, y, h, error, *term in zip(*(column.cells for column in columns), strict=True):
            assert not off_by(calculate(h) - calculate(y), error), (h, y, error)
            assert not any(off_by(frame.measure.term(calculate(error)), each) for each in term), (error, term)
        for column in columns:
            assert not off_by(sum(map(calculate, column.cells)), column.sum), column


def test_the_cost_line(frames):
    for frame in frames:
        line = cost_lines(frame)[1]
        if line.endswith(" ≈ 0"):
            assert abs(calculate(line[4:-4])) < frame.typical_error / 100, line
            continue
        _, written, divided, score = line.split(" = ")
        assert not off_by(calculate(written.split("/")[0]), divided.split("/")[0]), line
        assert not off_by(calculate(divided), score), line
        assert float(calculate(score)) == pytest.approx(frame.score, rel=5.01e-4)


def test_every_worked_step(frames):
    for frame in frames:
        sums = [
            line.split(" := ")[1].split(" = ") for line in step_lines(frame) if re.search(":=.* = ", line)
        ]
        each = 1 + len(frame.scene.run.method.record.start) // 2  # θ, and what is remembered for it
        assert len(sums) == each * (1 if frame.scene.through_origin else 2)
        for written, result in sums:
            assert not off_by(calculate(written), result), (written, result)


def test_the_digits_are_no_more_than_are_needed():
    assert at_end(*NINE, predict_x=5).equation == "h(x) = 0.1383 + 0.7234x"
    years = at_end([1991, 1992, 1993], [5.9, 5.1, 9.1], scaled=True, predict_x=1993)
    assert (years.equation, years.prediction_text()) == ("h(x) = −3180.5 + 1.6x", "h(1993) = 8.3")
    assert frame_of([2021, 2022], [1, 2], scaled=True).scaling_text == "Scaled: x′ = (x − 2021.5)/0.5"
    assert frame_of(*NINE, scaled=True).scaling_text == "Scaled: x′ = (x − 3.111)/1.523"
    assert "(25 + 282.24 + 396.01)/(2·3) = 703.25/6" in cost_lines(frame_of([1, 2, 3], [5, 16.8, 19.9]))[1]


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("x", [[1, 4, -5], [0.1, 0.2, -0.3], [1991, 1992, 1994], [0.7, 1.1, 2.3]])
def test_an_intercept_of_0_is_shown_as_0(x, scaled):
    y = [round(1.3 * each, 6) for each in x]
    frame = at_end(x, y, scaled=scaled or x[0] > 1000)
    assert frame.equation == "h(x) = 0 + 1.3x"
    assert frame.problem.bowl.minimum.theta0 == 0


def test_a_sum_or_mean_of_0_is_shown_as_0():
    frame = frame_of([0.1, 0.2, -0.3], [0.7, -0.8, 0.1], scaled=True, run=Run(Theta(0, 2)))
    assert [column.sum for column in table(frame)[:4]] == ["0"] * 4
    assert frame.scaling_text == "Scaled: x′ = x/0.2160"


@pytest.mark.parametrize("size", [1, 0.1])
def test_with_theta0_locked_the_tie_nearest_least_squares_is_taken(size):
    x, y = size * np.array([[1, 2, 3], [1, 2, 6]])
    frame = frame_of(x, y, through_origin=True, measure=Measure.ABSOLUTE)
    assert least_absolute_line(frame.scene.points, True) == pytest.approx((0, 23 / 14))
    assert frame.cost_curve.lowest == pytest.approx(23 / 14)


def test_r_squared_is_a_share_only_when_it_can_be():
    options = DEFAULT_OPTIONS | {Option.OTHER_SCORES}
    assert cost_lines(frame_of(*NINE, options=options))[-1].startswith("R² = −2.871: worse than a flat line")
    assert cost_lines(at_end(*NINE, options=options))[-1] == "R², the share of variance explained: 0.6111"
    assert "centred R²" in cost_lines(at_end(*NINE, options=options, through_origin=True))[-1]


@pytest.mark.parametrize(
    ("choices", "pattern"),
    [
        ({}, "0"),
        ({"step": 500}, r"39\.97 \(not converged; best line: 5\.524\)"),
        ({"step": 500, "options": DEFAULT_OPTIONS - {Option.MINIMUM}}, r"39\.97 \(not converged\)"),
        ({"step": 3, "run": Run(alpha=0.1)}, r"\S+ \(diverged; best line: 5\.524\)"),
        ({"step": 500, "scaled": True}, r"5\.524"),
    ],
)
def test_a_prediction_says_when_its_run_has_not_converged(choices, pattern):
    assert re.fullmatch(
        rf"h\(2030\) = {pattern}", frame_of(*YEARS, predict_x=2030, **choices).prediction_text()
    )


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("locked", [False, True])
def test_b_and_w_each_have_their_own_line_of_the_rule(method, locked):
    lines = step_lines(
        frame_of(*NINE, run=Run(method=method), notation=Notation.WEIGHT, through_origin=locked)
    )
    assert not re.search(r"[θ₀₁]|\(b, w\)", " ".join(lines))
    assert [sum(f"{name} := {name} − α" in line for line in lines) for name in "bw"] == [not locked, 1]
