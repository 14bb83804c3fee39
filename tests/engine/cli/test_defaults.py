"""With no options the answer is the best line, and a run that falls short says so."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textbook
import thetalab
from thetalab_gui.startup.launch import main

YEARS, SALES = list(range(2015, 2023)), [50, 47, 45, 41, 38, 36, 31, 30]
# The first x and the gap between them: years, days, timestamps, square feet, wavelengths and small counts.
KINDS = [(1990, 1), (45_000, 7), (1.7e9, 3600), (1.7e12, 1e3), (600, 150), (4e-7, 2e-8), (0, 1e-12), (0, 1)]


@pytest.fixture
def sales(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text("year,sales\n" + "".join(f"{x},{y}\n" for x, y in zip(YEARS, SALES, strict=True)))
    return str(path)


def output_of(capsys, *arguments):
    assert main(arguments) == 0
    return capsys.readouterr().out


@given(st.sampled_from(KINDS), st.integers(3, 40), st.integers(0, 999), st.booleans())
def test_with_no_options_descent_ends_on_the_best_line(kind, m, seed, through_origin):
    random, (first, gap) = np.random.default_rng(seed), kind
    counts = np.arange(m) + 1.0
    x, y = first + gap * counts, 30 + random.normal() * counts + random.normal(size=m)
    run = thetalab.descend(x, y, through_origin=through_origin)
    best = x * (x @ y) / (x @ x) if through_origin else np.polyval(np.polyfit(counts, y, 1), counts)
    assert run.status == "converged"
    assert run.predict(x) == pytest.approx(best, abs=1e-3)


def test_fit_scales_years_and_says_so(capsys, sales):
    report = json.loads(output_of(capsys, "fit", sales, "--predict", "2030", "--json"))
    assert (report["scaled"], report["status"]) == (True, "converged")
    assert (report["theta1"], report["prediction"]) == pytest.approx((-2.97619, 5.5238), rel=1e-5)
    text = output_of(capsys, "fit", sales)
    assert "x is scaled, because" in text
    assert "not converged" not in text


@pytest.mark.parametrize("choice", [{"alpha": 1e-7}, {"steps": 50}, {"scale": False}])
def test_a_choice_gives_the_textbooks_run(choice):
    run = thetalab.descend(YEARS, SALES, **choice)
    plain = textbook.descend(np.array(YEARS), np.array(SALES), run.alpha, 50)
    assert not run.scaled
    assert run.path[50] == pytest.approx(plain, rel=1e-9)


def test_data_that_converges_as_it_is_stays_unscaled(published):
    table = thetalab.read_table(published / "ex1data1.txt")
    run = thetalab.descend(table.x, table.y)
    assert (run.scaled, run.status) == (False, "converged")


def test_an_unconverged_run_marks_theta_and_each_prediction(capsys, sales):
    asked = "fit", sales, "--no-scale", "--predict", "2030", "--predict", "2015"
    rows = dict(line.split(maxsplit=1) for line in output_of(capsys, *asked).splitlines())
    for name, best in {"theta1": "-2.97619", "h(2030)": "5.5238", "h(2015)": "50.1666"}.items():
        assert f"(not converged; the best line gives {best}" in rows[name]
    report = json.loads(output_of(capsys, *asked, "--json"))
    assert report["best_prediction"] == pytest.approx([5.5238, 50.1667], rel=1e-5)
    assert report["prediction"][0] == pytest.approx(39.97, abs=0.01)


def test_an_unconverged_prediction_warns_with_the_best_lines():
    run = thetalab.descend(YEARS, SALES, scale=False)
    with pytest.warns(thetalab.ConvergenceWarning, match=r"best line predicts 5\.5238"):
        assert run.predict(2030) == pytest.approx(39.97, abs=0.01)


def test_arrays_are_taken_where_students_have_them():
    x, y, theta = [1, 2, 3], [1, 2, 3], np.array([[0.0], [0.5]])
    assert thetalab.descend(x, y).predict([3.5, 7]) == pytest.approx([3.5, 7])
    assert thetalab.compute_cost(x, y, theta[0], theta[1]) == pytest.approx(3.5 / 6)
    assert thetalab.descend(x, y, steps=0, start=theta).theta1 == 0.5
    with pytest.raises(thetalab.InputError, match="one number"):
        thetalab.compute_cost(x, y, theta, 1)


def test_export_scales_unless_told_not_to(capsys, sales, tmp_path):
    def last_slope(*options):
        said = output_of(capsys, "export", sales, str(tmp_path / "steps.csv"), "--csv", "steps", *options)
        return np.loadtxt(tmp_path / "steps.csv", delimiter=",", skiprows=1, encoding="utf-8")[-1, 2], said

    slope, said = last_slope()
    assert slope == pytest.approx(-2.97619)
    assert "x is scaled" in said
    slope, said = last_slope("--no-scale")
    assert slope > 0
    assert "has not converged" in said
    assert "theta1 = -2.97619" in said


@pytest.mark.parametrize("command", [["fit"], ["fit", "--x", "\x1b[2Jnone"], ["export", "out.csv"]])
def test_no_escape_code_reaches_the_terminal(capsys, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text("\x1b[31mred,\x1b]0;title\x07\n1,2\n2,4\n3,7\n")
    main([command[0], "in.csv", *command[1:]])
    said = "".join(capsys.readouterr())
    assert said
    assert said.replace("\n", "").isprintable()
