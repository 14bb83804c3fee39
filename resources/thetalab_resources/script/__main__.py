from pathlib import Path

from thetalab import saving
from thetalab_resources.script import written

saving.save(written(), Path(__file__).parents[1] / "lecture.thetalab")
