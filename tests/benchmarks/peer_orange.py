"""Times Orange3-Educational's gradient descent widget. Run by bench.py with Orange's own Python."""

import json
import sys

import numpy as np
from AnyQt.QtWidgets import QApplication
from Orange.data import ContinuousVariable, Domain, Table
from orangecontrib.educational.widgets.owgradientdescent import OWGradientDescent
from samples import CLOCK, first_frame, made_up


def table(x, y):
    return Table.from_numpy(Domain([ContinuousVariable("x")], ContinuousVariable("y")), x[:, None], y)


def shown(m):
    widget = OWGradientDescent()
    widget.resize(1280, 720)
    widget.set_data(table(*made_up(m)))
    widget.show()
    while not widget.windowHandle().isExposed():
        application.processEvents()
    application.processEvents()
    return widget


def timed(actions):
    times = []
    for action in actions:
        began = CLOCK()
        action()
        application.processEvents()  # the scene marks what changed
        application.processEvents()  # and the view repaints it
        times.append(1000 * (CLOCK() - began))
    return times


def frames(m):
    widget, (x, y) = shown(m), made_up(m + 8)
    turns = np.linspace(0, 12, 100)
    thetas = timed(lambda a=a: widget.change_theta(3 * np.sin(a), 3 * np.cos(a)) for a in turns)
    steps = timed([widget.step] * 100)
    grown = [table(x[: m + n], y[: m + n]) for n in range(1, 9)]
    return {
        "θ": thetas,
        "step": steps,
        "point": timed(lambda data=data: widget.set_data(data) for data in grown),
    }


def steps(m):
    learner = shown(m).learner
    learner.set_theta([0.0, 0.0])
    began = CLOCK()
    for _ in range(100_000):
        learner.step()
    return 1000 * (CLOCK() - began)


def start(m):
    shown(m)
    return first_frame()


application = QApplication([])
print(
    json.dumps({"frames": frames, "steps": steps, "start": start}[sys.argv[1]](int(sys.argv[2]))), flush=True
)
