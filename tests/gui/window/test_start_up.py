"""What the real command has loaded by its first frame."""

import json
import os
import subprocess
import sys

import pyqtgraph
import pytest

CLASSES = {name: each.__name__ for name, each in vars(pyqtgraph).items() if isinstance(each, type)}
PROGRAM = """
import json, os, sys
from PySide6 import QtWidgets
from thetalab_gui.startup.launch import main

def report(_):
    QtWidgets.QApplication.processEvents()
    from pyqtgraph.Qt import QtWidgets as copy
    found = {"modules": list(sys.modules), "built": list(vars(QtWidgets)), "listed": dir(QtWidgets)}
    import pyqtgraph
    found["classes"] = [getattr(pyqtgraph, name).__name__ for name in sys.stdin.read().split()]
    pyqtgraph.cleanup()
    print(json.dumps(found | {"reachable": copy.QMdiArea is QtWidgets.QMdiArea}), flush=True)
    os._exit(0)

QtWidgets.QApplication.exec = report
main([])
"""


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("home"))
    places = {"PYTHONPATH": os.pathsep.join(sys.path), "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
    line, names = [sys.executable, "-c", PROGRAM], " ".join(CLASSES).encode()
    done = subprocess.run(line, input=names, env=os.environ | places, capture_output=True)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def test_the_first_frame_waits_for_no_reader_editor_or_manual(started):
    later = {
        "thetalab.tables",
        "thetalab.saving",
        "thetalab.checking",
        "thetalab.practice.record",
        "thetalab_gui.lecture.editor",
        "thetalab_gui.window.manual",
    }
    assert "thetalab_gui.window.main_window" in started["modules"]
    assert not later & set(started["modules"])


def test_unused_pyqtgraph_classes_are_not_imported_but_can_still_be_reached(started):
    assert "pyqtgraph.widgets.RemoteGraphicsView" not in started["modules"]
    assert started["classes"] == list(CLASSES.values())


def test_unused_qt_classes_are_not_built_but_can_still_be_reached(started):
    assert set(started["built"]) < set(started["listed"])
    assert started["reachable"]
