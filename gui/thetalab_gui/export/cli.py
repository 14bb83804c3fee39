"""`thetalab export`: the window's exports with no window."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from thetalab import csv_export, saving
from thetalab.cli.arguments import printable
from thetalab.cli.table_arguments import table_from
from thetalab.lecture.document import Document
from thetalab.model import edits
from thetalab.model.frame import Frame
from thetalab.model.scene import PanelName, Scene
from thetalab.refusal import InputError
from thetalab.regression.bowl import Theta
from thetalab.regression.points import Points
from thetalab.runs import default_scaling
from thetalab.runs.trace import Status
from thetalab_gui.export import pictures
from thetalab_gui.export.animation import Animation
from thetalab_gui.export.arguments import given, parse, refuse_unused
from thetalab_gui.export.export_scene import revealed, taken_to, with_its_run
from thetalab_gui.export.offscreen import PictureRequest
from thetalab_gui.export.printing.styles import lecture_pdf, omissions, usual_title
from thetalab_gui.export.qt_writers import start_qt, write_file

_RUN_OPTIONS = ("alpha", "start", "through_origin", "scale")
_PICTURE_OPTIONS = ("panel", "layout", "size", "dark")


def export(arguments: Sequence[str]) -> None:
    options = parse(arguments)
    out: Path = options.out
    suffix, document = out.suffix.lower(), _document(options)
    prints_lecture = suffix == ".pdf" and document.pages and options.page is None
    if not prints_lecture:
        refuse_unused(options, ("style", "title"), "this export. It is for a whole lecture as a .pdf file")
    if suffix == ".csv":
        refuse_unused(options, _PICTURE_OPTIONS, "a CSV file")
        if options.csv in (None, "points"):
            refuse_unused(
                options, (*_RUN_OPTIONS, "steps"), "a CSV file of points. Add --csv working or steps"
            )
            csv_export.write_csv(csv_export.points_sheet(_page(document, options)), out)
            return
        scene = _scene(document, options, whole_run=options.csv == "steps")
        csv_export.write_csv(csv_export.SHEETS[options.csv](scene), out)
        return
    refuse_unused(options, ("csv",), f"a {suffix} file")
    start_qt()
    if prints_lecture:
        unused = (*_PICTURE_OPTIONS, *_RUN_OPTIONS, "steps")
        refuse_unused(options, unused, "a whole lecture. Add --page for one page’s picture")
        write_file(
            out, lecture_pdf(document, options.style or "handout", options.title or usual_title(document))
        )
        if left_out := omissions(document):
            print(left_out)
        return
    scene = _scene(document, options, whole_run=suffix == ".gif")
    picked = document.pages[options.page - 1].stages[-1].picked if options.page else None
    request = PictureRequest(
        scene, options.panel and PanelName(options.panel), bool(options.dark), options.size, picked
    )
    if suffix == ".gif":
        animation = Animation(request)
        write_file(out, animation.encoded(animation.stills()))
    else:
        write_file(out, [pictures.FORMATS[suffix](request)])


def _document(options: argparse.Namespace) -> Document:
    if options.lecture:
        return saving.built_in()
    if not options.is_table:
        return saving.load(Path(options.file))
    table = table_from(options)
    print(printable(table.summary))
    return Document(edits.load(Scene(), Points.of(table.x, table.y), table.x_name, table.y_name))


def _page(document: Document, options: argparse.Namespace) -> Scene:
    if options.page is None:
        return document.scene
    if not 1 <= options.page <= len(document.pages):
        held = f"The pages are 1 to {len(document.pages)}" if document.pages else "This is not a lecture"
        raise InputError(f"There is no page {options.page}. {held}.")
    return revealed(document, options.page - 1)


def _scene(document: Document, options: argparse.Namespace, whole_run: bool) -> Scene:
    """The scene to export. What a reader must know about its run is printed."""
    scene = _page(document, options)
    if options.layout:
        scene = edits.use_layout(scene, options.layout.title())
    before, scene = scene, _with_run(scene, options)
    left_to_us = options.is_table and not given(options, ("alpha", "steps", "scale"))
    if left_to_us and default_scaling.needs_scaling(scene.points, scene.through_origin, scene.run.start):
        scene = edits.toggle_scaling(scene)
        print(printable(f"{default_scaling.REASON} --no-scale prevents this."))
    if options.steps is not None or options.is_table or scene is not before:
        scene = taken_to(scene, options.steps)
    elif whole_run:
        scene = with_its_run(scene)
    frame = Frame(scene)
    if scene.step and frame.bowl and frame.live.status is not Status.CONVERGED:
        best = frame.problem.bowl.minimum
        print(f"The run has not converged at step {frame.live.step}.", end=" " if best else "\n")
        if best:
            print("The best line has theta0 = {:.13g} and theta1 = {:.13g}.".format(*best))
    return scene


def _with_run(scene: Scene, options: argparse.Namespace) -> Scene:
    """The scene itself if no option changes its run, and otherwise the new run at its start."""
    if not given(options, _RUN_OPTIONS):
        return scene
    scene = replace(scene, step=0)
    if options.through_origin and not scene.through_origin:
        scene = edits.toggle_through_origin(scene)
    if options.scale not in (None, scene.scaled):
        scene = edits.toggle_scaling(scene)
    if options.alpha is not None:
        scene = edits.change_run(scene, alpha=options.alpha)
    if options.start:
        if scene.through_origin and options.start[0]:
            raise InputError("A line through the origin must start with θ₀ = 0.")
        scene = edits.change_run(scene, start=Theta(*options.start))
    for panel in (PanelName.CURVE, PanelName.CONTOUR, PanelName.HISTORY):
        scene = edits.refit(scene, panel)
    return scene
