"""Prints the tables of docs/performance.md, which says how to run it."""

import argparse
import gc
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from frames import Bench  # noqa: E402
from PySide6.QtTest import QTest  # noqa: E402
from PySide6.QtWidgets import QApplication  # noqa: E402
from samples import made_up  # noqa: E402

import thetalab  # noqa: E402
from thetalab.regression.points import Points  # noqa: E402
from thetalab_gui.startup import application  # noqa: E402
from thetalab_gui.window.main_window import Window  # noqa: E402


def table(title, headings, rows):
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def spread(times):
    return f"{np.median(times):.1f} / {np.percentile(times, 95):.1f}"


def milliseconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return np.median(times)


def fixed_work():
    """The same every time, so the spread of its times is the machine's own."""
    return sum(len(f"{n / 7:.3f}") for n in range(15_000))


def report(python, script, *arguments):
    environment = os.environ | {"PYTHONPATH": str(HERE.parent)}
    done = subprocess.run(
        [python, HERE / script, *map(str, arguments)], capture_output=True, text=True, env=environment
    )
    assert done.stdout, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def started(python, script, *arguments, repeats=5):
    """Median milliseconds to the first frame, and megabytes."""
    results = []
    for _ in range(repeats):
        began = time.time()
        found = report(python, script, *arguments)
        results.append((1000 * (found["at"] - began), found["megabytes"]))
    return np.median(results, axis=0)


def window_frames(bench, sizes, only, rounds):
    work = [bench.work(Points.of(*made_up(m))) for m in sizes]
    names = [name for name in work[0] if not only or name in only]
    # Minutes apart and pooled, so that a row has its share of the machine's slow spells and quick ones.
    times = {name: [[] for _ in sizes] for name in names}
    fixed = []
    for _, name in product(range(rounds), names):
        for pool, each in zip(times[name], work, strict=True):
            pool += each[name]()
            fixed += [milliseconds(fixed_work, 1) for _ in range(5)]
    title = f"The window at {bench.window.width()}×{bench.window.height()}: median / 95th percentile, ms"
    table(
        title,
        ["Work", *(f"m = {m:,}" for m in sizes)],
        ([name, *map(spread, pools)] for name, pools in times.items()),
    )
    print(f"\nA fixed Python loop, timed between the rows: {spread(fixed)} ms.")
    if not only:
        print(f"\nTurning a lecture page: {spread(bench.turn_pages())} ms.")


def commands(sizes, folder):
    files = [folder / f"{m}.csv" for m in sizes]
    for m, path in zip(sizes, files, strict=True):
        np.savetxt(path, np.transpose(made_up(m)), "%.6f", ",", header="x,y", comments="")

    def command(*arguments):
        return milliseconds(
            partial(
                subprocess.run,
                [sys.executable, HERE.parents[1] / "main.py", *arguments],
                check=True,
                capture_output=True,
            ),
            1,
        )

    def api(function, path, *arguments, **options):
        data = thetalab.read_table(path)
        return milliseconds(partial(function, data.x, data.y, *arguments, **options))

    work = {
        "`read_table`": lambda path: milliseconds(partial(thetalab.read_table, path), 1),
        "`best_fit`": partial(api, thetalab.best_fit),
        "`descend`, 100,000 batch steps": lambda path: api(thetalab.descend, path, 1e-5, 100_000),
        "`descend`, 100,000 Adam steps": lambda path: api(
            thetalab.descend, path, 1e-5, 100_000, method="adam"
        ),
        "`thetalab fit`": partial(command, "fit"),
        "`thetalab export` PNG": lambda path: command("export", path, folder / "out.png"),
        "`thetalab export` GIF": lambda path: command("export", path, folder / "out.gif"),
    }
    table(
        "Command line and API, ms",
        ["Work", *(f"m = {m:,}" for m in sizes)],
        ([name, *(f"{each(path):,.1f}" for path in files)] for name, each in work.items()),
    )
    wait, megabytes = started(sys.executable, "probe.py", files[-1], repeats=1)
    print(
        f"\nProcess start to {sizes[-1]:,} rows on screen: {wait:,.0f} ms.",
        f"Peak after 100 point drags: {megabytes:.0f} MB.",
    )


def beside_orange(bench, python, sizes):
    rows = []
    for m in sizes:
        theirs, ours = report(python, "peer_orange.py", "frames", m), bench.work(Points.of(*made_up(m)))
        for name, rival in (
            ("θ drag, contours alone", "θ"),
            ("step, contours alone", "step"),
            ("add a point, default layout", "point"),
            ("point drag, default layout", "point"),
        ):
            rows.append((f"{name}, m = {m:,}, ms", np.median(ours[name]()), np.median(theirs[rival])))
    for m in (100, 100_000):
        ours = milliseconds(partial(thetalab.descend, *made_up(m), 1e-5, 100_000))
        rows.append(
            (f"100,000 batch steps, m = {m:,}, ms", ours, report(python, "peer_orange.py", "steps", m))
        )
    starts = started(sys.executable, "probe.py"), started(python, "peer_orange.py", "start", 10)
    rows += zip(("start to first frame, ms", "peak memory, MB"), *starts, strict=True)
    table(
        "Beside Orange: medians",
        ["Work", "Theta Lab", "Orange", "Ratio"],
        ([name, f"{a:,.1f}", f"{b:,.1f}", f"{b / a:,.1f}×"] for name, a, b in rows),
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 100, 1000, 100_000, 1_000_000])
    parser.add_argument("--only", nargs="+", help="time just these rows, at 1280×720")
    parser.add_argument(
        "--rounds", type=int, default=1, help="how many times to go through the window’s rows"
    )
    parser.add_argument("--orange", metavar="PYTHON", help="the Python of an environment that has Orange")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        app = QApplication([])
        application.prepare(app)
        bench = Bench(Window())
        bench.window.show()
        gc.freeze()  # as the app does
        for size in [(1280, 720)] if options.only else [(1920, 1080), (1280, 720)]:
            bench.window.resize(*size)
            QTest.qWait(500)
            bench.window.activateWindow()
            window_frames(bench, options.sizes, options.only, options.rounds)
        if options.orange:
            beside_orange(bench, options.orange, options.sizes)
        if not options.only:
            commands(options.sizes, Path(folder))
        bench.window.worker.close()


if __name__ == "__main__":
    main()
