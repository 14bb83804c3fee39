"""What the real command has loaded by its first frame."""

import json
import os
import subprocess
import sys

import pytest

PROGRAM = """
import json, os, sys
from PySide6 import QtWidgets
from thetalab_gui.startup.launch import main

def report(_):
    QtWidgets.QApplication.processEvents()
    from pyqtgraph.Qt import QtWidgets as copy
    found = {"modules": list(sys.modules), "built": list(vars(QtWidgets)), "listed": dir(QtWidgets)}
    print(json.dumps(found | {"reachable": copy.QMdiArea is QtWidgets.QMdiArea}), flush=True)
    os._exit(0)

QtWidgets.QApplication.exec = report
main([])
"""


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("home"))
    places = {"PYTHONPATH": os.pathsep.join(sys.path), "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
    done = subprocess.run([sys.executable, "-c", PROGRAM], env=os.environ | places, capture_output=True)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def test_the_first_frame_waits_for_no_reader_editor_or_manual(started):
    later = {
        "thetalab.tables",
        "thetalab.saving",
        "thetalab_gui.lecture.editor",
        "thetalab_gui.window.manual",
    }
    assert "thetalab_gui.window.main_window" in started["modules"]
    assert not later & set(started["modules"])


def test_unused_qt_classes_are_not_built_but_can_still_be_reached(started):
    assert set(started["built"]) < set(started["listed"])
    assert started["reachable"]
