"""`thetalab fit`, and the examples in the docs."""

import doctest
import json
import subprocess
import sys
from pathlib import Path

import pytest

from thetalab_gui.startup.launch import main

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture
def houses(tmp_path):
    path = tmp_path / "houses.csv"
    path.write_text("size,price\n1000,200\n1500,280\n1700,NA\n2000,370\n2500,450\n")
    return str(path)


def fit(capsys, *arguments):
    assert main(["fit", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


def test_json_reports_theta_in_the_datas_own_units(capsys, houses):
    report = fit(capsys, houses, "--scale", "--alpha", "1", "--predict", "1800")
    best = pytest.approx({"theta0": 31, "theta1": 0.168, "cost": 2.5})
    assert report.pop("best") == best
    assert {name: report.pop(name) for name in ("theta0", "theta1", "cost")} == best
    assert report.pop("notes") == ['Used 4 rows and skipped 1: "price" is missing (line 4).']
    assert report == pytest.approx(
        {
            "m": 4,
            "skipped": 1,
            "x": "size",
            "y": "price",
            "alpha": 1,
            "alpha_limit": 2,
            "steps": 1,
            "status": "converged",
            "forecast": 1,
            "scaled": True,
            "prediction": 333.4,
            "best_prediction": 333.4,
        }
    )


def test_divergence_is_a_result(capsys, houses):
    report = fit(capsys, houses, "--alpha", "0,01", "--steps", "1,000")
    assert report["status"] == "diverged"
    assert 0 < report["steps"] < 1000


def test_negative_numbers_and_fractions_are_values(capsys, houses):
    report = fit(capsys, houses, "--start", "-1e-3", "-3/4", "--steps", "0")
    assert (report["theta0"], report["theta1"]) == (-0.001, -0.75)


@pytest.mark.parametrize("method", ["batch", "stochastic", "minibatch", "momentum", "adam"])
def test_every_method_gets_near_the_best_fit_with_its_automatic_alpha(capsys, houses, method):
    report = fit(capsys, houses, "--scale", "--method", method, "--steps", "2000")
    assert report["theta1"] == pytest.approx(0.168, rel=0.05)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--x", "area"], "area"),
        (["--alpha", "fast"], "not a number"),
        (["--alpha", "-1"], "above 0"),
        (["--method", "x"], "choose from"),
        (["--x", "1", "--x", "2"], "one x and one y"),
        (["--alpha", "1", "--alpha", "2"], "only once"),
        (["--scale", "--no-scale"], "not allowed with"),
    ],
)
def test_bad_input_exits_2_with_one_line(capsys, houses, arguments, cause):
    assert main(["fit", houses, *arguments]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert cause in output.err


def test_a_saved_file_is_named_as_one(capsys):
    assert main(["fit", str(ROOT / "tests" / "engine" / "fixtures" / "version-1.thetalab")]) == 2
    assert "a saved Theta Lab file, not a table" in capsys.readouterr().err


def test_the_published_run_prints_twelve_digits(capsys, published):
    main(["fit", str(published / "ex1data1.txt"), "--alpha", "0.01", "--steps", "1500"])
    output = capsys.readouterr().out
    assert "-3.630291439404" in output
    assert "1.166362350335" in output


def test_fit_runs_from_any_folder_and_loads_no_qt(houses, tmp_path):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", ROOT / "main.py", "fit", houses],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert "Used 4 rows" in done.stdout
    assert "numpy" in done.stderr
    assert "PySide6" not in done.stderr


def test_the_documented_examples(monkeypatch, houses):
    monkeypatch.chdir(Path(houses).parent)
    results = doctest.testfile(str(ROOT / "docs" / "cli-and-api.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 5
    assert results.failed == 0
