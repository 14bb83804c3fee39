"""The source of lecture.thetalab. Numbers in its notes come from the engine.

After a change, write the file again with `python -m thetalab_resources.script`.
"""

from dataclasses import replace

from thetalab.lecture.document import Document
from thetalab_resources.script import calculus, cost, cost_shape, first_steps, further, model, whole_runs

CHAPTERS = {
    "The model": model.pages,
    "The cost": cost.pages,
    "One parameter": cost_shape.one_parameter,
    "Two parameters": cost_shape.two_parameters,
    "Gradient descent": first_steps.pages,
    "The calculus": calculus.pages,
    "Descent at work": whole_runs.pages,
    "All together": whole_runs.ending,
    "Scaling (optional)": further.scaling,
    "Methods (optional)": further.methods,
}


def written() -> Document:
    pages = tuple(
        replace(each.page, chapter=name) for name, chapter in CHAPTERS.items() for each in chapter()
    )
    return Document(pages[0].stages[0].scene, pages)
