"""`thetalab fit`, and the argument handling that every command shares."""

import argparse
import json
import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from thetalab.api import Descent, descend
from thetalab.numbers import MINUS, counted, parse_count, parse_number, roughly
from thetalab.refusal import InputError
from thetalab.run import Method, Update
from thetalab.table_arguments import add_table_options, table_from
from thetalab.tables import Table

Value = TypeVar("Value")


class Parser(argparse.ArgumentParser):
    """Reports a mistake as an InputError, so that it is one line like any other bad input."""

    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def typed(parse: Callable[[str], Value]) -> Callable[[str], Value]:
    """An argparse type that keeps the parser's own explanation."""

    def convert(text: str) -> Value:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return convert


def fit(arguments: Sequence[str]) -> None:
    options = _fit_parser().parse_args(with_true_minus(arguments))
    table = table_from(options)
    result = descend(
        table.x,
        table.y,
        options.alpha,
        options.steps,
        start=options.start,
        through_origin=options.through_origin,
        scale=options.scale,
        update=options.update,
        method=options.method,
        batch_size=options.batch_size,
        seed=options.seed,
    )
    if options.json:
        print(json.dumps(_as_json(table, result, options.predict), allow_nan=False))
    else:
        print(_as_text(table, result, options.predict))


def _fit_parser() -> Parser:
    parser = Parser(prog="thetalab fit", description="Fit a line to a table by gradient descent.")
    number, count = typed(parse_number), typed(parse_count)
    parser.add_argument("file", metavar="FILE")
    add_table_options(parser)
    add = parser.add_argument_group("the descent").add_argument
    add("--alpha", metavar="A", type=number, help="the learning rate; default: automatic")
    add("--steps", metavar="N", type=count, help="run exactly N steps; default: until converged")
    add("--start", metavar=("T0", "T1"), type=number, nargs=2, default=(0.0, 0.0), help="default: 0 0")
    add("--through-origin", action="store_true", help="lock theta0 at 0")
    add("--scale", action="store_true", help="descend on standardised x; theta is reported unscaled")
    add("--update", choices=[each.value for each in Update], default="simultaneous")
    add("--method", choices=[each.value for each in Method], default="batch")
    add("--batch-size", metavar="B", type=count, default=4, help="for minibatch; default: 4")
    add("--seed", metavar="S", type=count, default=0, help="for stochastic and minibatch; default: 0")
    parser.add_argument("--predict", metavar="X", type=number, help="also print h(X)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def with_true_minus(arguments: Sequence[str]) -> list[str]:
    """argparse takes -1e-7 and -3/14 for options, but not once they start with a real minus sign."""
    return [re.sub(r"^-(?=[.,]?\d[-+\d.,/eE]*$)", MINUS, argument) for argument in arguments]


def _as_json(table: Table, result: Descent, predict_x: float | None) -> dict[str, Any]:
    names = ("alpha", "alpha_limit", "steps", "theta0", "theta1", "cost", "status", "forecast")
    return {
        "m": len(table.x),
        "skipped": table.skipped,
        "x": table.x_name,
        "y": table.y_name,
        "notes": list(table.notes),
        **{name: getattr(result, name) for name in names},
        "best": result.best and result.best._asdict(),
        **({} if predict_x is None else {"prediction": result.predict(predict_x)}),
    }


def _as_text(table: Table, result: Descent, predict_x: float | None) -> str:
    """Plain ASCII numbers, so that they paste into code and print on any console."""
    limit = f" (diverges above {result.alpha_limit:.6g})" if result.alpha_limit else ""
    outcome = f"{result.status} after {counted(result.steps, 'step')}"
    if result.forecast and result.forecast > result.steps:
        outcome += f"; converging takes about {roughly(result.forecast)} steps in all"
    best = result.best and "theta0 = {:.13g}, theta1 = {:.13g}, J = {:.13g}".format(*result.best)
    rows = {
        "data": f"{table.y_name} against {table.x_name}. {table.summary}",
        "alpha": f"{result.alpha:.13g}{limit}",
        "status": outcome,
        "theta0": f"{result.theta0:.15g}",
        "theta1": f"{result.theta1:.15g}",
        "J": f"{result.cost:.15g}",
        "best fit": best or "none: many lines share the lowest cost, since x does not vary",
    }
    if predict_x is not None:
        rows[f"h({predict_x:.13g})"] = f"{result.predict(predict_x):.15g}"
    return "\n".join(f"{name:<9} {value}" for name, value in rows.items())
