"""Starts the real app, and reports when it first painted and its peak memory. Run by bench.py."""

import json
import os
import sys
import time

from thetalab_gui.startup.launch import main

# isort: split
# After the command's own imports, as for a user: once PySide is loaded, it slows every other import.
from PySide6.QtWidgets import QApplication, QMainWindow
from samples import first_frame, peak_megabytes


def measure(_):
    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    while not window.windowHandle().isExposed() or window.worker.busy:
        QApplication.processEvents()
        time.sleep(0.002)
    QApplication.processEvents()
    found = first_frame()
    if len(sys.argv) > 1:
        from hand import Hand

        hand = Hand(window)
        for index in range(100):
            spot = hand.spot("data", *hand.scene.points[index * len(hand.scene.points) // 100])
            hand.drag(spot, hand.within("data-panel"))
    print(json.dumps(found | {"megabytes": peak_megabytes()}), flush=True)
    os._exit(0)


QApplication.exec = measure
main(sys.argv[1:])
