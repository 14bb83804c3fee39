import shutil
import subprocess
from dataclasses import replace

import pytest

from thetalab import examples
from thetalab.model import edits
from thetalab.model.scene import Scene
from thetalab_gui.export.export_scene import taken_to


@pytest.fixture
def scene(app):
    """Twelve steps on the nine points, under names that must stay text."""
    nine = edits.load(Scene(), *examples.nine())
    return taken_to(replace(nine, x_name="<b>x</b>", y_name="=1+1"), 12)


@pytest.fixture
def tool():
    """Pipes a file through another project's reader, so that Qt does not mark its own work."""

    def run(contents, *command):
        if not shutil.which(command[0]):
            pytest.skip(f"{command[0]} is not installed")
        return subprocess.run(command, input=contents, capture_output=True, check=True).stdout

    return run


@pytest.fixture
def pdf_pages(tool):
    """The text on each page of a PDF."""

    def read(contents):
        text = tool(contents, "pdftotext", "-raw", "-enc", "UTF-8", "-", "-").decode()
        return [" ".join(page.split()) for page in text.split("\f")[:-1]]

    return read
