"""`thetalab export`."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from thetalab import descend, saving
from thetalab.geometry.strokes import BOX, PAGE_TEXT, Stroke
from thetalab.lecture.document import Document, Page, Stage
from thetalab.model import ink
from thetalab.saving import built_in
from thetalab_gui.startup.launch import main

TABLE = "size,price\n1,2\n2,2.5\n3,4.5\n4,NA\n5,6\n"
X, Y = [1, 2, 3, 5], [2, 2.5, 4.5, 6]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, scene):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(TABLE)
    saving.save(Document(scene), Path("scene.thetalab"))
    pages = tuple(
        Page(name, (Stage("A note.", replace(scene, x_name=name)),)) for name in ("first", "second")
    )
    saving.save(Document(scene, pages), Path("talk.thetalab"))


def export(line):
    return main(["export", *line.split()])


def run_apart(line, **options):
    bare = {name: value for name, value in os.environ.items() if not name.startswith("QT_")}
    command = [sys.executable, Path(__file__).parents[3] / "main.py", "export", *line.split()]
    env = bare | {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
    return subprocess.run(command, env=env, capture_output=True, check=False, **options)


def numbers(name):
    return np.loadtxt(name, delimiter=",", skiprows=1, encoding="utf-8-sig")


def test_it_needs_no_display_and_says_what_was_skipped():
    done = run_apart("in.csv out.png --size 800x600")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"skipped 1" in done.stdout
    with Image.open("out.png") as image:
        assert image.size == (800, 600)


def test_a_table_is_shown_at_the_end_of_its_run():
    assert export("in.csv OUT.SVG --layout bowl --x price --y size") == 0
    drawing = Path("OUT.SVG").read_text("utf-8")
    assert all(text in drawing for text in ("size against price", ">Bowl<", "Converged"))


def test_the_descent_is_the_one_that_fit_runs():
    assert export("in.csv --csv steps out.csv --alpha 0.1 --steps 7 --start -1e-1 3/4 --scale") == 0
    wanted = descend(X, Y, 0.1, 7, start=(-0.1, 0.75), scale=True)
    assert numbers("out.csv")[:, 1:3] == pytest.approx(wanted.path, rel=1e-14)


def test_a_gif_ends_at_the_step_asked_for():
    assert export("in.csv out.gif --steps 4 --panel contour") == 0
    with Image.open("out.gif") as image:
        assert (image.n_frames, image.size) == (5, (960, 720))


def test_a_saved_scene_stays_at_its_step():
    assert export("scene.thetalab out.csv --csv steps") == 0
    assert numbers("out.csv")[-1, 0] == 12


def test_a_renamed_saved_scene_is_still_one():
    Path("scene.thetalab").rename("mailed.txt")
    assert export("mailed.txt out.csv --csv steps") == 0
    assert numbers("out.csv")[-1, 0] == 12


def test_a_lecture_gives_a_handout_or_one_page(pdf_pages):
    assert export("talk.thetalab all.pdf") == export("talk.thetalab one.pdf --page 2") == 0
    assert " ".join(pdf_pages(Path("all.pdf").read_bytes())).count("A note.") == 2
    (page,) = pdf_pages(Path("one.pdf").read_bytes())
    assert "second" in page and "A note." not in page


def test_a_lecture_takes_a_style_and_a_title(pdf_pages):
    assert export("talk.thetalab a.pdf --style slides") == export("talk.thetalab b.pdf --title Week3") == 0
    cover, *slides = pdf_pages(Path("a.pdf").read_bytes())
    assert cover == "first" and ["A note." in each for each in slides] == [True, True]
    assert pdf_pages(Path("b.pdf").read_bytes())[0].startswith("Handout Week3")


@pytest.mark.parametrize(
    ("surface", "kept", "told"), [("data", True, False), ("data", False, True), (PAGE_TEXT, True, True)]
)
def test_pen_strokes_that_are_not_printed_are_mentioned(scene, capsys, surface, kept, told):
    drawn = ink.draw(scene, (Stroke(surface, "x, y" if surface == "data" else BOX, (0, 0, 1, 1)),))
    saving.save(Document(drawn, (Page("Ink", (Stage("", drawn if kept else scene),)),)), Path("ink.thetalab"))
    assert export("ink.thetalab ink.pdf") == 0
    assert ("pen strokes were left out" in capsys.readouterr().out) == told


@pytest.mark.parametrize("name", ["out.pdf", "out.gif"])
@pytest.mark.parametrize(
    "method",
    [
        "panels.data.panel.DataPanel.paint_plot",
        "panels.data.panel.DataPanel.prepare",
        "controls.live_labels.EquationLabel._paint",
        "controls.readout.Readout._draw_words",
        "export.caption.PictureCaption.texts",
    ],
)
def test_a_fault_in_drawing_is_reported_once_and_writes_nothing(monkeypatch, capsys, method, name):
    faults = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: faults.append(kind))
    monkeypatch.setattr(f"thetalab_gui.{method}", lambda *_, **__: 1 / 0)
    assert export(f"scene.thetalab {name}") == 2
    assert "failed to draw" in capsys.readouterr().err
    assert faults == [ZeroDivisionError] and not list(Path().glob("out*"))


def test_the_built_in_lecture_makes_a_compact_handout(pdf_pages):
    assert export("--lecture out.pdf") == 0
    sheets, stages = (
        pdf_pages(Path("out.pdf").read_bytes()),
        sum(len(page.stages) for page in built_in().pages),
    )
    assert "Linear regression" in sheets[0] and len(sheets) < stages / 2.5
    assert Path("out.pdf").stat().st_size < 80_000 * stages


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("talk.thetalab out.png --style slides", "--style does not apply"),
        ("talk.thetalab out.pdf --page 1 --title A", "--title does not apply"),
        ("scene.thetalab out.pdf --style handout", "--style does not apply"),
        ("talk.thetalab out.pdf --style worksheet", "needs questions"),
        ("in.csv", "FILE and OUT"),
        ("--lecture in.csv out.pdf", "FILE and OUT"),
        ("in.csv out.jpg", ".png"),
        ("in.csv ./in.csv", "being read"),
        ("missing.csv out.png", "missing.csv"),
        ("in.csv nowhere/out.png", "Cannot write"),
        ("in.csv out.png --size 10x10", "200"),
        ("in.csv out.png --size large", "1920x1080"),
        ("in.csv out.png --alpha 0", "above 0"),
        ("in.csv out.png --steps 100001", "100 000"),
        ("in.csv out.png --through-origin --start 1 1", "origin"),
        ("in.csv out.png --page 1", "not a lecture"),
        ("in.csv out.png --csv steps", "--csv"),
        ("in.csv out.csv --dark", "--dark"),
        ("in.csv out.csv --alpha 0.1", "--alpha does not apply to a CSV file of points"),
        ("in.csv out.csv --csv points --steps 5", "Add --csv working or steps"),
        ("in.csv out.gif --steps 0", "nothing to animate"),
        ("scene.thetalab out.png --x 1", "--x"),
        ("talk.thetalab out.png --page 0", "1 to 2"),
        ("talk.thetalab out.pdf --dark", "--page"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(capsys, line, cause):
    before = set(Path().iterdir())
    assert export(line) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert set(Path().iterdir()) == before and Path("in.csv").read_text() == TABLE


def test_a_link_to_the_input_is_the_input():
    Path("alias.csv").hardlink_to("in.csv")
    assert export("in.csv alias.csv") == 2


@pytest.mark.parametrize("name", ["out.png", "out.svg", "out.pdf", "out.gif", "out.csv --csv steps"])
def test_a_disk_that_fills_is_reported_and_keeps_the_old_file(name):
    resource = pytest.importorskip("resource")
    old = Path(name.split()[0])
    old.write_text("old")
    done = run_apart(
        f"in.csv {name}", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))
    )
    assert done.returncode == 2
    assert done.stderr.startswith(b"thetalab: Cannot write") and done.stderr.count(b"\n") == 1
    assert old.read_text() == "old" and not list(Path().glob("*.part"))
