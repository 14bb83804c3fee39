"""Saved files come back exactly, are written whole or not at all, and are refused with a reason."""

import base64
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thetalab import saving
from thetalab.explain.verdict import verdict
from thetalab.geometry.view import View
from thetalab.lecture.document import Document, Keeps, Page, Stage
from thetalab.methods import Method
from thetalab.model import view_fitting
from thetalab.model.frame import Frame
from thetalab.model.notation import Notation
from thetalab.model.scene import SPEEDS, Camera, Control, Option, PanelName, Scene, Try, Views
from thetalab.practice import goals
from thetalab.practice.question import Ask, Part, Question
from thetalab.refusal import InputError
from thetalab.regression.bowl import Theta
from thetalab.regression.measures import Measure
from thetalab.regression.points import Points
from thetalab.runs.run import Run, Update

FIXTURE = Path(__file__).parents[1] / "fixtures" / "version-1.thetalab"
FUZZ_ROUNDS = int(os.environ.get("THETALAB_FUZZ_ROUNDS", "200"))


def version_1_document():
    """What the fixture holds. Neither may ever change."""
    scene = Scene(
        points=Points.of([1, 2.5, -3e-7], [0.1, 1e15, 4]),
        x_name="Größe <b>m²</b>",
        y_name="=1+1",
        credit="Made-up data",
        run=Run(Theta(0.0, -1.25), 0.01, Method.MINIBATCH, Update.SIMULTANEOUS, 2, 7),
        step=12,
        kept=(Run(Theta(1.0, 2.0), 0.3, Method.BATCH, Update.SEQUENTIAL, 4, 0),),
        through_origin=True,
        scaled=True,
        hilly=False,
        measure=Measure.ABSOLUTE,
        tries=(Try(Theta(0.0, 0.5), 3),),
        predict_x=2.75,
        notation=Notation.WEIGHT,
        options=frozenset({Option.LINE, Option.SQUARES, Option.LOG_COST}),
        panels=frozenset({PanelName.DATA, PanelName.BOWL}),
        controls=frozenset({Control.THETA, Control.STEPS}),
        enlarged=PanelName.BOWL,
        speed=2.0,
        views=Views(
            View(-1.0, 3.0, -2.0, 5.0, True),
            View(-4.0, 4.0, 0.0, 9.0, False),
            View(-1.5, 1.5, -2.5, 2.5, True),
            View(0.0, 50.0, -3.0, 2.0, False),
            True,
            Camera(45.0, 60.0, 1.5),
        ),
    )
    hills = replace(scene, hilly=True, points=Points.of([5, 6], [7, 8]))
    stages = (
        Stage("Which way?\nGuess.", hills, 1, plain=True),
        Stage("Round the ring", scene, None, True, plain=True),
    )
    return Document(
        scene,
        (
            Page("One", stages[:1], "", None),
            Page("Two", stages, "Descent", Question((Part(Ask.COST_BELOW, target=0.4),))),
        ),
        page_index=1,
        stage_index=1,
        solved=True,
    )


def large(m, seed=0):
    return Document(Scene(Points.of(*np.random.default_rng(seed).normal(size=(2, m)))))


def test_the_version_1_file_still_opens():
    assert saving.load(FIXTURE) == version_1_document()


views = st.none() | st.builds(
    replace, st.builds(View.spanning, *[st.floats(-1e200, 1e200)] * 4), by_hand=st.booleans()
)
thetas = st.builds(Theta, st.floats(-1e30, 1e30), st.floats(-1e30, 1e30))
runs = st.builds(
    Run,
    thetas,
    st.none() | st.floats(1e-40, 1e40),
    st.sampled_from(Method),
    batch_size=st.integers(1, 64),
    seed=st.integers(0, 2**32 - 1),
)
scenes = st.builds(
    Scene,
    st.lists(st.tuples(*[st.floats(-1e15, 1e15)] * 2), max_size=5).map(
        lambda rows: Points.of(*np.reshape(rows, (-1, 2)).T)
    ),
    *[st.text()] * 3,
    runs,
    st.integers(0, 1000),
    st.lists(runs, max_size=2).map(tuple),
    *[st.booleans()] * 3,
    st.sampled_from(Measure),
    st.lists(st.builds(Try, thetas, st.integers(0, 99)), max_size=2).map(tuple),
    st.none() | st.floats(-1e15, 1e15),
    st.sampled_from(Notation),
    st.frozensets(st.sampled_from(Option)),
    st.frozensets(st.sampled_from(PanelName), min_size=1),
    st.frozensets(st.sampled_from(Control)),
    st.none() | st.sampled_from(PanelName),
    st.sampled_from(SPEEDS),
    st.builds(
        Views,
        *[views] * 4,
        st.booleans(),
        st.builds(Camera, st.floats(-180, 180), st.floats(0, 90), st.floats(0.25, 4)),
    ),
)
pages = st.builds(
    Page,
    st.text(),
    st.lists(st.builds(Stage, st.text(), scenes, keeps=st.sampled_from(Keeps)), min_size=1, max_size=2).map(
        tuple
    ),
    st.text(),
    st.none()
    | st.floats(1e-9, 1e9).map(lambda target: Question((Part(Ask.COST_BELOW, target=target),)))
    | st.sampled_from([ask for ask in Ask if ask is not Ask.CHOICE]).map(lambda ask: Question((Part(ask),))),
)


@given(st.builds(Document, scenes, st.lists(pages, max_size=2).map(tuple)))
def test_saving_then_opening_gives_the_same_document(document):
    assert saving.loads(saving.dumps(document)) == document


@pytest.mark.parametrize("m", [0, 1000, 1001, 20_000])
def test_points_come_back_bit_for_bit(m):
    document = large(m)
    assert (
        saving.loads(saving.dumps(document)).scene.points.xy.tobytes() == document.scene.points.xy.tobytes()
    )


def test_the_manuals_example_opens():
    manual = (Path(__file__).parents[3] / "docs" / "files.md").read_bytes()
    scene = saving.loads(manual.split(b"```json")[1].split(b"```")[0]).scene
    assert (len(scene.points), scene.run.alpha) == (3, 0.1)


def test_packed_points_are_as_documented():
    document = large(1001)
    file = json.loads(saving.dumps(document))
    ((packed,),) = file["blocks"]
    assert file["data"] == [{"blocks": [0]}]
    assert tuple(np.frombuffer(base64.b64decode(packed), "<f8")[2:4]) == document.scene.points[1]


def test_equal_points_are_stored_once_and_shared_when_read():
    stages = tuple(Stage("", large(5).scene) for _ in range(3))
    data = saving.dumps(Document(large(5).scene, (Page("", stages),)))
    assert len(json.loads(data)["data"]) == 1
    document = saving.loads(data)
    assert document.pages[0].stages[2].scene.points is document.scene.points


def lecture_of(sets):
    pages = tuple(Page("", (Stage("", Scene(points)),)) for points in sets)
    return Document(pages[0].stages[0].scene, pages)


def sets_of(document):
    return [page.stages[0].scene.points for page in document.pages]


@pytest.mark.parametrize("m", [100_000, 1_000_000])
@pytest.mark.parametrize("in_turn", [False, True])
def test_thirty_edited_copies_take_the_room_of_one(m, in_turn):
    original, sets = large(m), []
    for page in range(30):
        source = sets[-1] if in_turn and sets else original.scene.points
        sets.append(source.moved(page * 3331, page, 0.5))
    data = saving.dumps(lecture_of(sets))
    assert len(data) < 1.05 * len(saving.dumps(original))
    loaded = sets_of(saving.loads(data))
    assert loaded == sets
    assert len({block for points in loaded for block in points.blocks}) <= len(sets[0].blocks) + 30


@given(st.integers(0, 10**6), st.sampled_from([1, 3, 1000]))
def test_any_edits_of_a_large_set_come_back_bit_for_bit(seed, variety):
    luck = np.random.default_rng(seed)
    sets = [Points.of(*luck.integers(variety, size=(2, luck.integers(1001, 18_000))))]
    for _ in range(8):
        points = sets[luck.integers(len(sets))]
        index, xy = luck.choice([0, len(points) - 1, luck.integers(len(points))]), luck.normal(size=2)
        edited = points.moved(index, *xy), points.removed(index), points.added(*xy), points.doubled()
        sets.append(edited[luck.choice(4, p=[0.4, 0.3, 0.2, 0.1])])
    loaded = sets_of(saving.loads(saving.dumps(lecture_of(sets))))
    assert [each.xy.tobytes() for each in loaded] == [each.xy.tobytes() for each in sets]


def test_sets_are_sorted_and_moving_a_point_changes_one_line():
    scene = large(5).scene
    moved = replace(scene, points=scene.points.moved(2, 1.0, 1.0))
    before, after = (saving.dumps(Document(each)) for each in (scene, moved))
    assert json.loads(before)["document"]["scene"]["options"] == sorted(scene.options)
    assert sum(a != b for a, b in zip(before.splitlines(), after.splitlines(), strict=True)) == 1


def test_numpy_numbers_and_broken_text_can_be_saved():
    scene = Scene(x_name="a\ud800", step=np.int64(3), predict_x=np.float64(0.1))
    assert saving.loads(saving.dumps(Document(scene))).scene == replace(scene, x_name="a?")


def file_with(scene, data=(), **header):
    content = {"format": "thetalab", "version": 1, "document": {"scene": scene}, "data": data, **header}
    return json.dumps(content).encode()


def test_missing_fields_take_their_defaults_even_behind_a_byte_order_mark():
    assert saving.loads(b"\xef\xbb\xbf" + file_with({"step": 2})) == Document(Scene(step=2))


NAN = base64.b64encode(np.full(2, np.nan).tobytes()).decode()
ZEROS = base64.b64encode(bytes(16 * 8192)).decode()
REFUSED = {
    "newer Theta Lab": file_with({"unheard_of": 1}, version=saving.VERSION + 1, more=1),
    "version is below 1": file_with({}, version=0),
    "truncated": file_with({})[:-9],
    "malformed": b"x,y\n1,2\n",
    "not a Theta Lab file": b'{"version": 1}',
    "no field called “stepp”": file_with({"stepp": 1}),
    "Expected int, got str at $.scene.step": file_with({"step": "1"}),
    "α must be above 0": file_with({"run": {"alpha": -1}}),
    "'sideways'": file_with({"panels": ["sideways"]}),
    "points that are not in the file": file_with({"points": {"data": -1}}, [{"points": []}]),
    "at $.scene.points.blocks": file_with({"points": {"blocks": [1]}}),
    "between −1e15 and 1e15": file_with({}, [{"points": [[1e16, 0]]}]),
    "not a finite number": file_with({}, [{"packed": [NAN]}]),
    "something else belongs": file_with({"run": {"data": 0}}, [{}]),
    "cut short": file_with({}, [{"packed": ["AAAA"]}]),
    "block uses points": file_with({}, version=2, blocks=[[[0, 0, 1]]]),
    "block that is not": file_with({}, [{"blocks": [0]}], version=2),
    "from 1 to 8": file_with({}, version=2, blocks=[[]]),
    "set holds at most": file_with({}, [{"blocks": [0] * 245}], version=2, blocks=[[ZEROS]]),
    "different blocks": file_with({}, version=2, blocks=[[]] * 12_001),
    "nested too deeply": file_with({"kept": "here"}).replace(b'"here"', b"[" * 50_000 + b"]" * 50_000),
    "too large": file_with({}).replace(b"[]", b"[" + b"{}," * saving.MOST_VALUES + b"{}]"),
    "sets of points": file_with({}, [{}] * 10_001),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_file_is_refused_with_the_reason(reason):
    with pytest.raises(InputError) as refusal:
        saving.loads(REFUSED[reason])
    assert reason in str(refusal.value)


def test_what_is_not_a_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="folder"):
        saving.load(tmp_path)
    with pytest.raises(InputError, match=r"Cannot read “gone\.thetalab”"):
        saving.load(tmp_path / "gone.thetalab")


def test_what_is_too_large_to_open_is_not_saved(tmp_path, monkeypatch):
    path = tmp_path / "a.thetalab"
    saving.save(large(3), path)
    monkeypatch.setattr(saving, "MOST_BYTES", 10_000)
    with pytest.raises(InputError, match="too large"):
        saving.save(large(2000), path)
    assert saving.load(path) == large(3)


ODD_VALUES = [None, True, False, 0, 1, -1, 2, 0.5, 26, 99_999, 2**63, 10**30, "", "\0\n", [], {}, [[]]]
ODD_VALUES += [sign * 10.0**power for sign in (1, -1) for power in (-320, -40, -15, 15, 30, 40, 249, 308)]
ODD_VALUES += [{"data": 0}, {"data": 1}, {"data": 9}, *Method, *Measure, *Ask, [*Option], [[1, 1], [1, 1]]]


def slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def mutated(luck):
    """The fixture with a few of its values, or else a few of its bytes, changed."""
    data = FIXTURE.read_bytes()
    if luck.random() < 0.25:
        at, patch = luck.randrange(len(data)), luck.choice([b"", b"e99", b"-", b"\\ud800", luck.randbytes(2)])
        return data[:at] + patch + data[at + luck.randrange(4) :]
    for _ in range(luck.randint(1, 25)):
        content = json.loads(data)
        holder, key = luck.choice(list(slots(content)))
        alike = [each for each in ODD_VALUES if isinstance(each, type(holder[key]))]
        holder[key] = luck.choice(alike if alike and luck.random() < 0.8 else ODD_VALUES)
        changed = json.dumps(content).encode()
        # Refused changes are taken back, so that many odd values meet in one accepted file.
        with suppress(InputError):
            saving.loads(changed)
            data = changed
    return data if luck.random() < 0.8 else changed


def test_a_mutated_file_is_refused_or_can_be_drawn():
    accepted = 0
    for seed in range(FUZZ_ROUNDS):
        try:
            document = saving.loads(mutated(random.Random(seed)))
        except InputError as refusal:
            assert str(refusal).isprintable(), seed
            continue
        accepted += 1
        assert saving.loads(saving.dumps(document)) == document, seed
        for scene in {document.scene, *(stage.scene for page in document.pages for stage in page.stages)}:
            frame = Frame(view_fitting.framed(scene))
            assert np.isfinite([*frame.theta, *frame.line, frame.problem.blank or frame.score]).all(), seed
            assert "nan" not in f"{verdict(frame)} {frame.equation} {frame.legends}", seed
            for goal in filter(None, (page.goal for page in document.pages)):
                assert goals.task(goal) and goals.met(goal, frame) in (True, False), seed
    assert FUZZ_ROUNDS / 10 < accepted < FUZZ_ROUNDS * 0.9


SAVING_FOR_EVER = """
import itertools, os, sys
from pathlib import Path
from thetalab import saving
documents = [saving.load(Path(name)) for name in sys.argv[2:]]
for line in sys.stdin:
    # Forking spares each round a fresh start-up.
    if not (child := os.fork()):
        print(os.getpid(), flush=True)
        for document in itertools.cycle(documents):
            saving.save(document, Path(sys.argv[1]))
    os.waitpid(child, 0)
    print("gone", flush=True)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_during_a_save_leaves_the_old_file_or_the_new(tmp_path):
    target, *sources = (tmp_path / name for name in ("target", "first", "second"))
    for seed, path in enumerate(sources):
        saving.save(large(30_000, seed), path)
    whole = [path.read_bytes() for path in sources]
    target.write_bytes(whole[0])
    command = [sys.executable, "-c", SAVING_FOR_EVER, target, *sources]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    luck, pipe = random.Random(0), subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as savers:
        # Only a kill in the middle of writing leaves a scratch file.
        while len(list(tmp_path.glob("*.part"))) < 100:
            print(file=savers.stdin, flush=True)
            saver = int(savers.stdout.readline())
            time.sleep(luck.uniform(0, 0.03))
            os.kill(saver, 9)
            savers.stdout.readline()
            assert target.read_bytes() in whole


def test_a_full_disk_loses_nothing(tmp_path):
    resource, path = pytest.importorskip("resource"), tmp_path / "a.thetalab"
    saving.save(large(3), path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(InputError, match=r"Cannot write “a\.thetalab”"):
            saving.save(large(20_000), path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert saving.load(path) == large(3)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(not hasattr(os, "seteuid"), reason="needs permission bits")
def test_a_read_only_folder_loses_nothing():
    with tempfile.TemporaryDirectory() as folder:  # unlike tmp_path, another user can reach it
        path, user = Path(folder) / "a.thetalab", os.geteuid()
        saving.save(large(3), path)
        path.parent.chmod(0o555)
        document = large(4)
        os.seteuid(user or 65534)  # permission bits do not stop root
        try:
            with pytest.raises(InputError, match="Permission denied"):
                saving.save(document, path)
        finally:
            os.seteuid(user)
            path.parent.chmod(0o700)
        assert saving.load(path) == large(3)
