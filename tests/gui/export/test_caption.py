"""The caption under an exported picture."""

from dataclasses import replace

import pytest

from thetalab import examples
from thetalab.model import edits
from thetalab.model.scene import PanelName, Scene
from thetalab.runs.run import Run
from thetalab_gui.export.offscreen import OffscreenRenderer, PictureRequest

NINE = replace(edits.load(Scene(), *examples.nine()), run=Run(alpha=0.05), step=12)


@pytest.mark.parametrize("panel", [None, PanelName.DATA, PanelName.CONTOUR])
def test_each_frame_of_a_run_says_its_alpha_and_step(app, panel):
    request = PictureRequest(NINE, panel)
    with OffscreenRenderer(request, animating=True) as renderer:
        assert renderer.description.endswith("α = 0.05 · step 12 · not converged")
        before = renderer.image(request.usual_size).copy(0, 690, 400, 30)
        renderer.show(replace(NINE, step=13))
        assert renderer.image(request.usual_size).copy(0, 690, 400, 30) != before


def test_a_picture_with_no_descent_says_nothing_of_one(app):
    with OffscreenRenderer(PictureRequest(edits.use_layout(replace(NINE, step=0), "Line"))) as renderer:
        assert "α" not in renderer.description
