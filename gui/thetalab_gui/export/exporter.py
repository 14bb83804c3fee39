"""What the Export menu does. Each export is of the scene as it was when it was asked for."""

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from thetalab import csv_export
from thetalab.base.number_text import grouped
from thetalab.model.scene import PanelName, Scene
from thetalab.refusal import InputError
from thetalab_gui.export import pictures
from thetalab_gui.export.animation import Animation
from thetalab_gui.export.export_scene import with_its_run
from thetalab_gui.export.gui_thread_iterator import GuiThreadIterator
from thetalab_gui.export.offscreen import PictureRequest
from thetalab_gui.export.printing.styles import lecture_pdf, omissions, usual_title
from thetalab_gui.export.qt_writers import write_file
from thetalab_gui.export.save_dialog import choose_path, choose_title
from thetalab_gui.state.store import Store
from thetalab_gui.state.worker import Progress, Worker


class Exporter:
    """Runs the Export menu's commands."""

    def __init__(self, window: QWidget, store: Store, worker: Worker) -> None:
        self._window, self._store, self._worker = window, store, worker

    def copy(self, panel: PanelName | None) -> None:
        QApplication.clipboard().setImage(pictures.image(self._request(self._store.scene, panel)))
        self._store.notify(f"Copied a picture of the {'panel' if panel else 'whole view'}.")

    def picture(self, panel: PanelName | None) -> None:
        request = self._request(self._store.scene, panel)

        def write(path: Path) -> None:
            contents = pictures.FORMATS[path.suffix.lower()](request)
            self._start(path, lambda _: write_file(path, [contents]))

        self._choose("Export a picture", panel or "view", pictures.FORMATS, write)

    def animation(self, panel: PanelName | None) -> None:
        scene = with_its_run(self._store.scene)
        animation = Animation(self._request(scene, panel))

        def write(path: Path) -> None:
            self._start_painting(path, animation.stills(), len(animation), animation.encoded)

        self._choose(f"Animate steps 0 to {grouped(scene.step)}", panel or "run", [".gif"], write)

    def table(self, kind: str) -> None:
        scene = with_its_run(self._store.scene) if kind == "steps" else self._store.scene
        sheet = csv_export.SHEETS[kind](scene)
        title = f"Export steps 0 to {grouped(scene.step)}" if kind == "steps" else f"Export the {kind}"

        def write(path: Path) -> None:
            self._start(path, partial(csv_export.write_csv, sheet, path))

        self._choose(title, kind, [".csv"], write)

    def lecture(self, style: str) -> None:
        document = self._store.document
        pauses = sum(1 + len(page.stages) for page in document.pages)

        def write(title: str, path: Path) -> None:
            self._start_painting(path, lecture_pdf(document, style, title), pauses, iter, omissions(document))

        def choose_file(title: str) -> None:
            self._choose(f"Export the {style}", style, [".pdf"], partial(write, title))

        choose_title(self._window, usual_title(document), choose_file)

    def _choose(self, title: str, stem: str, suffixes: Iterable[str], write: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            try:
                write(path)
            except InputError as error:
                self._store.refuse(error)

        choose_path(self._window, title, stem, suffixes, chosen)

    def _request(self, scene: Scene, panel: PanelName | None) -> PictureRequest:
        return PictureRequest(scene, panel, self._store.theme.dark)

    def _start(self, path: Path, job: Callable[[Progress], None], remark: str = "") -> None:
        told = f"Exported “{path.name}”. {remark}".strip()
        self._worker.start("Exporting…", job, lambda _: self._store.notify(told), writes=path)

    def _start_painting[Item](
        self,
        path: Path,
        painted: Generator[Item],
        count: int,
        encode: Callable[[Iterator[Item]], Iterable[bytes]],
        remark: str = "",
    ) -> None:
        iterator = GuiThreadIterator(self._window, painted, count)

        def job(progress: Progress) -> None:
            try:
                write_file(path, encode(iterator.items(progress)))
            finally:
                iterator.end()

        self._start(path, job, remark)
