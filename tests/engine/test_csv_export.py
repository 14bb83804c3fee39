"""Exported CSV, read back with the standard library and checked against the textbook sums."""

import csv
from dataclasses import replace

import numpy as np
import pytest

from thetalab import InputError, csv_export, examples, read_table
from thetalab.methods import Method
from thetalab.model import edits
from thetalab.model.notation import Notation
from thetalab.model.scene import Scene
from thetalab.regression.bowl import Theta
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points
from thetalab.runs.run import Run

NINE = edits.load(Scene(), *examples.nine())
HOUSES = edits.load(Scene(), *examples.houses())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out.csv"


def exported(kind, scene, path):
    csv_export.write_csv(csv_export.SHEETS[kind](scene), path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    return header, rows


def test_points_read_back_to_the_last_bit(path):
    random = np.random.default_rng(0)
    x, y = random.normal(size=(2, 20_000)) * 10.0 ** random.integers(-200, 14, (2, 20_000))
    x[:4] = 0.1 + 0.2, 1e15, 5e-324, 1.234
    exported("points", Scene(Points.of(x, y)), path)
    table = read_table(path)
    assert np.array_equal(table.x, x) and np.array_equal(table.y, y)


@pytest.mark.parametrize(
    "name", ["<b>x</b>", "=1+1", "-2+3", "@SUM(A1)", "2020", "NA", "% fat", 'a, "b"; c', "größe θ", "'90s"]
)
def test_any_name_reads_back_as_a_name(path, name):
    exported("points", replace(NINE, x_name=name, y_name=name), path)
    table = read_table(path)
    assert (table.x_name, table.y_name, len(table.x), table.skipped) == (name, name, 9, 0)


@pytest.mark.parametrize("kind", ["points", "working"])
@pytest.mark.parametrize("name", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1+1"])
def test_a_formula_is_marked_as_text(path, kind, name):
    header, _ = exported(kind, replace(NINE, x_name=name), path)
    assert f"'{name}" in header


def test_only_a_file_that_needs_it_has_a_byte_order_mark(path):
    exported("points", NINE, path)
    assert path.read_bytes().startswith(b'"x","y"\r\n1.0,2.0\r\n')
    exported("steps", NINE, path)
    assert path.read_bytes().startswith('\ufeff"step","θ₀"'.encode())


def test_working_is_the_table_of_the_current_line(path):
    header, rows = exported("working", edits.set_line(NINE, Theta(1 / 3, 0.7)), path)
    x, y = NINE.points.xy
    h = 1 / 3 + 0.7 * x
    assert header == ["i", "x", "y", "h(x)", "error", "error²"]
    assert [row[0] for row in rows] == list("123456789")
    assert np.array(rows, float).T[1:] == pytest.approx(np.array([x, y, h, h - y, (h - y) ** 2]), rel=1e-13)


def test_working_follows_the_measure_and_the_notation(path):
    header, rows = exported("working", replace(NINE, measure=Measure.SIGNED, notation=Notation.WEIGHT), path)
    assert header == ["i", "x", "y", "f(x)", "error"]
    assert rows[0] == ["1", "1.0", "2.0", "0.0", "-2.0"]


def test_steps_are_the_textbook_descent(path):
    header, rows = exported("steps", replace(NINE, run=Run(Theta(1, -1), 0.03), step=40), path)
    (x, y), theta, expected = NINE.points.xy, np.array([1.0, -1.0]), []
    for step in range(41):
        error = theta[0] + theta[1] * x - y
        expected.append([step, *theta, (error**2).mean() / 2])
        theta = theta - 0.03 * np.array([error.mean(), (error * x).mean()])
    assert header == ["step", "θ₀", "θ₁", "J"]
    assert np.array(rows, float) == pytest.approx(np.array(expected), rel=1e-12)


def test_scaled_steps_are_in_the_datas_own_units(path):
    _, rows = exported("steps", replace(HOUSES, scaled=True, step=2000), path)
    slope, intercept = np.polyfit(*HOUSES.points.xy, 1)
    assert np.array(rows[-1][1:3], float) == pytest.approx([intercept, slope], rel=1e-6)


def test_kept_runs_are_told_apart(path):
    scene = replace(NINE, run=Run(alpha=0.1), kept=(Run(alpha=0.01, method=Method.MOMENTUM),), step=1)
    header, rows = exported("steps", scene, path)
    assert header[:4] == ["run", "method", "α", "step"]
    assert [" ".join(row[:4]) for row in rows] == [
        "1 momentum 0.01 0",
        "1 momentum 0.01 1",
        "2 batch 0.1 0",
        "2 batch 0.1 1",
    ]


@pytest.mark.parametrize("kind", ["steps", "working"])
def test_a_run_that_overflows_gives_only_finite_numbers(path, kind):
    huge = Scene(Points.of([1e15, -3e14, 2], [1, 2, 3]), run=Run(alpha=1e-29), step=5000)
    assert np.isfinite(np.array(exported(kind, huge, path)[1], float)).all()


@pytest.mark.parametrize("kind", csv_export.SHEETS)
def test_an_empty_scene_is_refused(kind):
    with pytest.raises(InputError, match=r"no (points|steps)"):
        csv_export.SHEETS[kind](Scene())


def test_the_hills_have_steps_and_no_points(path):
    hills = replace(edits.toggle_hills(NINE), step=3)
    assert len(exported("steps", hills, path)[1]) == 4
    with pytest.raises(InputError, match="hilly"):
        csv_export.points_sheet(hills)


def test_stopping_halfway_keeps_the_old_file(path):
    def stop_halfway(done):
        if done > 0.5:
            raise KeyboardInterrupt

    path.write_text("old")
    sheet = csv_export.points_sheet(Scene(Points.of(np.arange(50_000), np.ones(50_000))))
    with pytest.raises(KeyboardInterrupt):
        csv_export.write_csv(sheet, path, stop_halfway)
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]
