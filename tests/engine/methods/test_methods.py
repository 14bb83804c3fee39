"""Every method's record is held to what its rule really does."""

import pkgutil
import re
from dataclasses import MISSING, fields, replace
from importlib import import_module

import numpy as np
import pytest

from textbook import NINE
from thetalab import methods
from thetalab.base.formula import spelled
from thetalab.explain.step_working import step_working
from thetalab.methods import Method
from thetalab.methods.record import MethodRecord
from thetalab.model.frame import Frame
from thetalab.model.scene import Scene
from thetalab.regression.bowl import Theta
from thetalab.regression.points import Points
from thetalab.regression.problem import Problem
from thetalab.runs import stepping
from thetalab.runs.run import Run
from thetalab.runs.trace import Trace

POINTS = Points.of(*NINE)
PROBLEM = Problem(POINTS)
every_method = pytest.mark.parametrize("method", Method)


def calculate(text):
    for sign, python in (("−", "-"), ("\u202f", ""), ("·", "*"), ("²", "**2"), ("√", "root")):
        text = text.replace(sign, python)
    return eval(text, {"root": np.sqrt})


def path(method, alpha, start=(0.0, 0.0), steps=60):
    """θ by the rule alone, one step at a time."""
    state = (*start, *method.record.start)
    return next(stepping.by_steps(PROBLEM, Run(method=method), alpha, state))[:2, :steps]


def test_no_part_of_a_record_has_a_default():
    assert all(each.default is each.default_factory is MISSING for each in fields(MethodRecord))


def test_every_record_is_listed_once_with_a_label_of_its_own():
    modules = [
        import_module(each.name) for each in pkgutil.iter_modules(methods.__path__, "thetalab.methods.")
    ]
    written = {each for module in modules for each in vars(module).values() if isinstance(each, MethodRecord)}
    assert written == {method.record for method in Method}
    assert len({method.record.label for method in Method}) == len(Method)


@every_method
@pytest.mark.parametrize("step", [0, 1, 7])
@pytest.mark.parametrize(
    "choices", [{}, {"through_origin": True}, {"scaled": True}, {"hilly": True}], ids=str
)
def test_the_arithmetic_shown_gives_the_step_really_taken(method, step, choices):
    frame = Frame(Scene(POINTS, run=Run(Theta(0.5, -1.0), method=method), step=step, **choices))
    lines = "\n".join(spelled(line) for block in step_working(frame) for line in block)
    worked = [calculate(each) for each in re.findall(r"^(?:θ|temp)\S* := (.*) = ", lines, re.MULTILINE)]
    taken = frame.trace.theta(step + 1)[frame.problem.through_origin :]
    assert worked == pytest.approx(taken, rel=1e-3)


@every_method
def test_it_is_linear_only_if_it_says_so(method):
    near, middle, far = (path(method, 0.01, (k, -2.0 * k)) for k in (1.0, 2.0, 3.0))
    affine = np.allclose(near + far, 2 * middle, rtol=0, atol=1e-9)
    assert method.record.linear == (affine and not method.record.samples)


@every_method
def test_only_plain_batch_descent_says_that_it_is(method):
    assert method.record.plain_batch == np.allclose(path(method, 0.01), path(Method.BATCH, 0.01))


@every_method
def test_the_limit_parts_convergence_from_divergence(method):
    limit = Trace(PROBLEM, Run(method=method)).limit
    assert (limit is not None) == method.record.linear
    if limit:
        under, over = (Trace(PROBLEM, Run(alpha=share * limit, method=method)) for share in (0.99, 1.01))
        assert under.costs(5000)[-1] < under.first_cost < over.costs(5000)[-1]


@every_method
def test_it_is_bounded_only_if_it_says_so(method):
    assert method.record.bounded == (np.abs(path(method, 100.0)).max() < 1e6)


@every_method
def test_it_coasts_only_if_it_says_so(method):
    trace = Trace(PROBLEM, Run(method=method))
    *moves, _ = trace.run.rule(lambda *theta: (0.0, 0.0), *trace.theta(3), trace.alpha, trace.memory(3))
    assert method.record.coasts == any(moves)


@every_method
@pytest.mark.parametrize("scaled", [False, True])
def test_the_automatic_alpha_descends(method, scaled):
    trace = Trace(replace(PROBLEM, scaled=scaled), Run(method=method))
    assert trace.costs(500)[-100:].mean() < trace.first_cost / 4
