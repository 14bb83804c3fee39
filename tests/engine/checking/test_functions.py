"""check_cost and check_gradient, on functions as students write them."""

import doctest
import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import thetalab
from student_code import CASES
from thetalab.practice import mistakes

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(("check", "function", "truth"), CASES, ids=[case[1].__name__ for case in CASES])
def test_the_thirty_functions(check, function, truth, capsys):
    found = getattr(thetalab, f"check_{check}")(function)
    assert (found.mistake, found.ok, bool(found)) == (truth, truth is None, truth is None)
    assert capsys.readouterr().out == ""


def j(x, y, theta0, theta1):
    return np.mean((theta0 + theta1 * np.asarray(x) - y) ** 2) / 2


@pytest.mark.parametrize(
    "function",
    [
        lambda w, b, x_train, y_train: j(x_train, y_train, b, w),
        lambda sizes, prices, θ0, θ1: j(sizes, prices, θ0, θ1),
        lambda x, y, a, b: j(x, y, a, b),
        lambda x, y, a, b: j(x, y, b, a),
        lambda x, y, /, *, w_in, b_in, lambda_=0: j(x, y, b_in, w_in),
        lambda x, y, theta0=0, theta1=0: np.float32(j(x, y, theta0, theta1)),
        lambda x, y, w, b: round(j(x, y, b, w), 2),
        lambda X, y, theta, m: np.sum((X @ theta - y) ** 2) / (2 * m),
        lambda X, y, w: np.sum((X @ w - y) ** 2) / (2 * len(y)),
        lambda X, y, w, b: np.sum((X @ w + b - y) ** 2) / (2 * len(y)),
        lambda x, y, theta: j(x, y, theta[0], theta[1]),
        lambda x, y, theta1, theta2: j(x, y, theta1, theta2),
        lambda x, y, w1, w2: j(x, y, w2, w1),
        lambda x, y, k, m: j(x, y, m, k),
        lambda x, y, m, n: j(x, y, n, m),
        lambda m, c, xs, ys: j(xs, ys, c, m),
        lambda x, y, alpha, beta: j(x, y, alpha, beta),
        lambda x, t, w: j(x, t, w[0], w[1]),
        lambda pendiente, ordenada, horas, notas: j(horas, notas, ordenada, pendiente),
        lambda b, m, points: j(points[:, 0], points[:, 1], b, m),
        lambda data, theta: sum((theta[0] + theta[1] * x - y) ** 2 for x, y in data) / (2 * len(data)),
        lambda y_true, y_pred: np.mean((y_true - y_pred) ** 2) / 2,
        lambda x, y, w, b, lambda_: j(x, y, b, w) + lambda_ * w**2,
        lambda x, y, weights, bias, n_samples: j(x, y, bias, weights) * len(x) / n_samples,
    ],
)
def test_right_code_in_other_forms(function):
    assert thetalab.check_cost(function).ok


def test_reshaping_an_input_is_not_changing_it():
    def gradient(X, y, theta):
        y.resize((len(y), 1), refcheck=False)
        return X.T @ (X @ theta.reshape(2, 1) - y) / len(y)

    assert thetalab.check_gradient(gradient).ok


def test_a_gradient_in_a_dict():
    def gradient(x, y, w, b):
        return {"db": np.mean(w * x + b - y), "dw": np.mean((w * x + b - y) * x)}

    assert thetalab.check_gradient(gradient).ok


@pytest.mark.parametrize(("check", "catalogue"), [("cost", mistakes.COST), ("gradient", mistakes.GRADIENT)])
def test_every_mistake_is_told_from_the_others_and_shown(check, catalogue):
    for mistake in catalogue:

        def function(x, y, theta0, theta1, work=mistake.work):
            return [each.value for each in work(mistakes.Theta(theta0, theta1), x, y)]

        found = getattr(thetalab, f"check_{check}")(function)
        assert found.sentence == mistake.sentence
        assert "Yours returns" in str(found)
        assert f"`{mistake.id}`" in (ROOT / "docs" / "student.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("function", "mistake"),
    [
        (lambda x, y, w, b: sys.exit(), "raises"),
        (lambda x, y, w, b: "3", "wrong-shape"),
        (lambda x, y, w, b: [], "wrong-shape"),
        (lambda x, y, w, b: [1, [2, 3]], "wrong-shape"),
        (lambda x, y, w, b: (each for each in x), "wrong-shape"),
        (lambda x, y, w, b: 1j, "wrong-shape"),
        (lambda x, y, w, b: float("nan"), "unknown"),
        (lambda x, y, w, b: float("inf"), "unknown"),
        (lambda x, y, w, b: j(x, y, b, w) // 1, "integers"),
        (lambda x, y, w, b: 0, "constant"),
        (lambda x, y, m, b: j(x, y, m, b), "swapped"),
        (lambda b, m, points: 2 * j(points[:, 0], points[:, 1], b, m), "no-half"),
        (lambda p, q, hours, marks: 2 * j(hours, marks, q, p), "no-half"),
    ],
)
def test_odd_functions_get_a_diagnosis(function, mistake):
    assert thetalab.check_cost(function).mistake == mistake


@pytest.mark.parametrize(
    "function",
    [
        lambda theta: j([1, 2, 3], [2, 3, 5], *theta),
        lambda *arguments: j(*arguments),
        lambda X, y, theta, alpha: j(X[:, 1], y, *theta),
        lambda w, b, table: j(table["x"], table["y"], b, w),
        lambda x, y, model: np.mean((model.predict(x) - y) ** 2) / 2,
        lambda x, y, w, b, verbose: j(x, y, b, w),
    ],
)
def test_right_code_that_cannot_be_called_is_not_said_to_be_wrong(function):
    found = thetalab.check_cost(function)
    assert found.mistake == "signature" and "may well be right" in found.sentence
    assert "(x, y, theta0, theta1)" in str(found) and "✗" not in found._repr_html_()


def test_truncation_that_needs_integer_data():
    def cost(x, y, w, b):
        h = np.zeros_like(x)
        h[:] = w * x + b
        return np.mean((h - y) ** 2) / 2

    assert thetalab.check_cost(cost).mistake == "integers"


def test_a_notebook_variable_is_pointed_out():
    cost = eval("lambda x, y, w, b: sum((w * x + b - y) ** 2) / (2 * m)", {"m": 97})
    assert "read m from outside" in str(thetalab.check_cost(cost))


def test_a_result_in_place_of_the_function_is_refused():
    with pytest.raises(thetalab.InputError, match="function itself"):
        thetalab.check_cost(0.58)


def test_a_students_text_stays_text():
    def cost(x, y, w, b):
        raise ValueError("<b>\x1b[2J")

    found = thetalab.check_cost(cost)
    assert "\x1b" not in str(found)
    assert "ValueError: &lt;b&gt;" in found._repr_html_()


def test_it_prints_where_there_is_no_theta(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    text = str(thetalab.check_cost(lambda x, y, w, b: 2 * j(x, y, b, w)))
    assert text.isascii()
    assert "theta0 = 1" in text
    assert "?" not in text


def test_importing_thetalab_loads_no_checks():
    code = "import sys, thetalab; print([m for m in sys.modules if 'practice' in m or '.checking' in m])"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT / "engine", capture_output=True, text=True)
    assert done.stdout == "[]\n"


def test_the_students_guide():
    results = doctest.testfile(str(ROOT / "docs" / "student.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 5
    assert results.failed == 0


@pytest.mark.parametrize(
    ("check", "function", "truth"),
    [
        ("cost", lambda x, y, w, b: np.mean((y - w * x + b) ** 2) / 2, "brackets"),
        ("cost", lambda x, y, w, b: np.mean(w * x + b - y**2) / 2, "brackets"),
        ("cost", lambda X, y, theta: np.sum((X @ theta - y) ** 2) / (2 * X.size), "wrong-m"),
        ("cost", lambda X, y, theta: np.sum((X @ theta - y) ** 2) / (2 * len(theta)), "wrong-m"),
        ("cost", lambda x, y, w, b: np.sum((w * x + b - y) ** 2) / (2 * (len(x) - 1)), "wrong-m"),
        ("gradient", lambda X, y, theta: X.T @ (X @ theta - y) / len(theta), "wrong-m"),
        ("gradient", lambda X, y, theta: 2 * X.T @ (y - X @ theta) / len(y), "wrong-sign"),
        ("gradient", lambda X, y, theta: X.mean(axis=0) * np.mean(X @ theta - y), "summed-first"),
        ("gradient", lambda x, y, w, b: (np.mean(w * x + b - y * x), np.mean(w * x + b - y)), "brackets"),
    ],
)
def test_slips_of_brackets_and_of_m(check, function, truth):
    assert getattr(thetalab, f"check_{check}")(function).mistake == truth


def test_right_derivatives_in_the_other_order_are_said_to_be_right():
    found = thetalab.check_gradient(lambda x, y, w, b: (np.mean(w * x + b - y), np.mean((w * x + b - y) * x)))
    assert "Both values are right" in found.notes[0] and "slope’s derivative first" in found.notes[0]
