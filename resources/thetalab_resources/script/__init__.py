"""The source of lecture.thetalab. Numbers in its notes come from the engine.

After a change, write the file again with `python -m thetalab_resources.script`.
"""

from dataclasses import replace

from thetalab.lecture.document import Document
from thetalab_resources.script import cost, descent, further, model, parameters

CHAPTERS = {
    "The model": model.pages,
    "The cost": cost.pages,
    "One parameter": parameters.one,
    "Two parameters": parameters.two,
    "Gradient descent": descent.pages,
    "Feature scaling": further.scaling,
    "Other methods (optional)": further.methods,
}


def written() -> Document:
    pages = tuple(
        replace(each.page, chapter=name) for name, chapter in CHAPTERS.items() for each in chapter()
    )
    return Document(pages[0].stages[0].scene, pages)
