"""Prints the figures of docs/performance.md, which says how to run it."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from samples import ON_CPU_TIME, made_up

import thetalab

HERE = Path(__file__).resolve().parent
PROJECTOR = 1280, 720, 1
# Width and height in Qt's pixels, and the scale. All but the last get only the commonest gestures.
LARGER_SCREENS = (1280, 720, 2), (3840, 2160, 1), (1920, 1080, 2)
COMMONEST = ["θ drag, four panels", "point drag, four panels", "θ drag", "point drag", "pan", "bowl rotation"]
# Our row, and Orange's nearest work.
RIVALS = {
    "θ drag, contours alone": "θ",
    "step, contours alone": "step",
    "θ drag, four panels": "θ",
    "add a point, four panels": "point",
    "point drag, four panels": "point",
}


def table(title, headings, rows):
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def spread(times):
    return f"{np.median(times):.1f} / {np.percentile(times, 95):.1f}"


def clock():
    """Seconds. CPU time includes that of finished commands."""
    if ON_CPU_TIME in os.environ:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    return time.perf_counter()


def milliseconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        began = clock()
        work()
        times.append(1000 * (clock() - began))
    return np.median(times)


def report(python, script, *arguments, scale=1):
    paths = os.pathsep.join(filter(None, [str(HERE.parent), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": paths, "QT_SCALE_FACTOR": str(scale)}
    done = subprocess.run(
        [python, HERE / script, *map(str, arguments)], capture_output=True, text=True, env=environment
    )
    assert done.stdout, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def frames(screen, sizes, names=None, with_lecture=False):
    """A window of its own each time, since Qt reads the scale once."""
    width, height, scale = screen
    request = json.dumps([width, height, sizes, names, with_lecture])
    return report(sys.executable, "frames.py", request, scale=scale)


def started(python, script, *arguments):
    """Milliseconds to the first frame, and megabytes."""
    began = time.time()
    found = report(python, script, *arguments)
    return 1000 * (found["cpu"] if ON_CPU_TIME in os.environ else found["at"] - began), found["megabytes"]


def window_frames(screen, sizes, names, rounds, with_lecture=False):
    found = [frames(screen, sizes, names, with_lecture) for _ in range(rounds)]

    def pooled(name):
        return [spread(np.concatenate([each["rows"][name][n] for each in found])) for n in range(len(sizes))]

    table(
        "The window at {}×{}, scale {}: median / 95th percentile, ms".format(*screen),
        ["Work", *(f"m = {m:,}" for m in sizes)],
        ([name, *pooled(name)] for name in found[0]["rows"]),
    )
    print(f"\nA fixed loop between the rows: {spread([t for each in found for t in each['fixed']])} ms.")
    if with_lecture:
        turns, waits = ([t for each in found for t in each[key]] for key in ("turns", "waits"))
        print(f"\n{len(turns)} page turns: {spread(turns)} ms, and at most {max(turns):.0f} ms.")
        print(f"The longest piece of idle work between them: {max(waits):.0f} ms.")


def command(*arguments):
    line = [sys.executable, HERE.parents[1] / "main.py", *arguments]
    return milliseconds(partial(subprocess.run, line, check=True, capture_output=True, timeout=120), 1)


def cost(x, y, theta0, theta1):
    """As a student might write it, for the checks."""
    return np.mean((theta0 + theta1 * x - y) ** 2) / 2


def gradient(x, y, theta0, theta1):
    errors = theta0 + theta1 * x - y
    return errors.mean(), (errors * x).mean()


def commands(sizes, folder):
    files = [folder / f"{m}.csv" for m in sizes]
    for m, path in zip(sizes, files, strict=True):
        np.savetxt(path, np.transpose(made_up(m)), "%.6f", ",", header="x,y", comments="")
    tables = {path: thetalab.read_table(path) for path in files}

    def api(function, path, *arguments, **options):
        return milliseconds(partial(function, tables[path].x, tables[path].y, *arguments, **options))

    def check_run(path):
        steps = thetalab.descend(tables[path].x, tables[path].y, 0.01, 100).path
        return api(thetalab.check_run, path, steps, 0.01)

    work = {
        "`read_table`": lambda path: milliseconds(partial(thetalab.read_table, path), 1),
        "`best_fit`": partial(api, thetalab.best_fit),
        "`descend`, 100,000 batch steps": lambda path: api(thetalab.descend, path, 1e-5, 100_000),
        "`descend`, 100,000 Adam steps": lambda path: api(
            thetalab.descend, path, 1e-5, 100_000, method="adam"
        ),
        "`check_run`, 100 steps": check_run,
        "`thetalab fit`": partial(command, "fit"),
        "`thetalab export` PNG": lambda path: command("export", path, folder / "out.png"),
        "`thetalab export` GIF": lambda path: command("export", path, folder / "out.gif"),
    }
    table(
        "Command line and API, ms",
        ["Work", *(f"m = {m:,}" for m in sizes)],
        ([name, *(f"{each(path):,.1f}" for path in files)] for name, each in work.items()),
    )
    wait, megabytes = started(sys.executable, "probe.py", files[-1])
    print(
        f"\nProcess start to {sizes[-1]:,} rows on screen: {wait:,.0f} ms.",
        f"Peak after 100 point drags: {megabytes:.0f} MB.",
    )


def teaching(folder):
    """Work that takes no data."""
    assert thetalab.check_cost(cost) and thetalab.check_gradient(gradient)
    questions = partial(command, "questions", "--seed", "1", "--count")
    work = {
        "`check_cost`": partial(milliseconds, partial(thetalab.check_cost, cost)),
        "`check_gradient`": partial(milliseconds, partial(thetalab.check_gradient, gradient)),
        "`thetalab questions`, 20 as PDF": partial(questions, "20", folder / "out.pdf"),
        "`thetalab questions`, 1,000 as GIFT": partial(questions, "1000", folder / "out.gift"),
    } | {
        f"The lecture as {style}": partial(
            command, "export", "--lecture", folder / "out.pdf", "--style", style
        )
        for style in ("handout", "worksheet", "slides")
    }
    table(
        "Checks, questions and printing", ["Work", "ms"], ([n, f"{each():,.1f}"] for n, each in work.items())
    )


def beside_orange(python, rounds, m=100):
    """The two take turns, so that each has its share of the machine's slow spells."""
    times = {f"{name}, ms": ([], []) for name in RIVALS}
    for _ in range(rounds):
        ours, theirs = frames(PROJECTOR, [m], list(RIVALS)), report(python, "peer_orange.py", "frames", m)
        for (name, rival), pools in zip(RIVALS.items(), times.values(), strict=True):
            pools[0].extend(ours["rows"][name][0])
            pools[1].extend(theirs[rival])
    starts = [
        (started(sys.executable, "probe.py"), started(python, "peer_orange.py", "start", 10))
        for _ in range(5)
    ]
    times["start to first frame, ms"], times["peak memory, MB"] = np.transpose(starts)
    times["100,000 batch steps, ms"] = (
        milliseconds(partial(thetalab.descend, *made_up(m), 1e-5, 100_000)),
        report(python, "peer_orange.py", "steps", m),
    )
    medians = {name: [np.median(each) for each in pools] for name, pools in times.items()}
    table(
        f"Beside Orange at m = {m}: medians",
        ["Work", "Theta Lab", "Orange", "Ratio"],
        ([name, f"{a:,.1f}", f"{b:,.1f}", f"{b / a:,.1f}×"] for name, (a, b) in medians.items()),
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 1000, 1_000_000])
    parser.add_argument("--only", nargs="+", help="time just these rows, at 1280×720")
    parser.add_argument("--rounds", type=int, default=1, help="how often to go through the window’s rows")
    parser.add_argument("--orange", metavar="PYTHON", help="the Python of an environment that has Orange")
    parser.add_argument("--cpu-time", action="store_true", help="count CPU time, for a machine that is busy")
    options = parser.parse_args()
    if options.cpu_time:
        os.environ[ON_CPU_TIME] = "1"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile the app afresh
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        window_frames(PROJECTOR, options.sizes, options.only, options.rounds, with_lecture=not options.only)
        if options.orange:
            beside_orange(options.orange, 3 * options.rounds)
        if not options.only:
            for screen in LARGER_SCREENS:
                names = None if screen is LARGER_SCREENS[-1] else COMMONEST
                window_frames(screen, [1000], names, options.rounds)
            commands([options.sizes[0], options.sizes[-1]], Path(folder))
            teaching(Path(folder))


if __name__ == "__main__":
    main()
