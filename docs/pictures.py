"""Makes every picture in the docs again: .venv/bin/python docs/pictures.py"""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from thetalab import saving
from thetalab.lecture import pages
from thetalab.model import edits
from thetalab.regression.bowl import Theta
from thetalab_gui.export.animation import Animation
from thetalab_gui.export.offscreen import PictureRequest
from thetalab_gui.export.qt_writers import write_file
from thetalab_gui.startup import application
from thetalab_gui.window import hints
from thetalab_gui.window.main_window import Window

FOLDER = Path(__file__).parent / "pictures"


def make(window: Window) -> None:
    store, first = window.store, window.store.document

    def arrange(*commands: str, start: Theta, step: int = 0) -> None:
        store.edit_document(lambda _: first)
        for name in commands[:-1]:
            window.commands[name].trigger()
        store.edit(lambda scene: edits.refit(edits.set_line(scene, start)))
        window.commands[commands[-1]].trigger()
        store.edit(lambda scene: replace(scene, step=step))

    def save(name: str) -> None:
        for _ in range(3):  # nested layouts settle one after another
            QApplication.processEvents()
        window.grab().save(str(FOLDER / f"{name}.png"))

    arrange("layout Bowl", start=Theta(4.5, -0.9))
    animation = Animation(PictureRequest(replace(store.scene, step=store.frame.end)))
    write_file(FOLDER / "descent.gif", animation.encoded(animation.stills()))
    arrange("layout Descent", start=Theta(4.5, -0.9), step=120)
    save("window")
    arrange("example Three points", "lock", "squares", "layout Cost", start=Theta(0, 0.5))
    save("cost")
    arrange("layout Descent", "compare-alphas", start=Theta(3, 0.5), step=12)
    save("compare")

    built_in = saving.built_in()
    index = [page.title for page in built_in.pages].index("The derivative shows the way")
    store.edit_document(lambda _: pages.go_to(built_in, index, 2))
    window.appearance.present(True)
    save("lecture")
    window.appearance.present(False)
    window.commands["edit-pages"].trigger()
    save("editor")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as settings:
        os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=settings, XDG_DATA_HOME=settings)
        app = QApplication([])
        application.prepare(app)
        QSettings().setValue(hints.SETTING, len(hints.HINTS))
        window = Window()
        window.show()
        make(window)
