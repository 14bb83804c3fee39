import os
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # where offscreen Qt would find no font
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(find_spec("ziafont").origin).with_name("fonts")))
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def outside_data():
    """The folder of other people's data sets, which are not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside data sets are not beside this checkout")
    return folder


@pytest.fixture
def published(outside_data):
    return outside_data / "published"
