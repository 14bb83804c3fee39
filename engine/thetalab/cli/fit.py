"""`thetalab fit`: gradient descent on a table, as text or JSON."""

import argparse
import json
from collections.abc import Iterator, Sequence
from typing import Any

from thetalab.api import Descent, Fit, descend
from thetalab.base.number_text import counted, parse_count, parse_number, roughly
from thetalab.cli.arguments import Parser, add_descent_options, printable, typed, with_true_minus
from thetalab.cli.table_arguments import add_table_options, table_from
from thetalab.methods import Method
from thetalab.runs import default_scaling
from thetalab.runs.run import Run, Update
from thetalab.runs.trace import Status
from thetalab.tables import Table

_PASSED_ON = ("alpha", "steps", "start", "through_origin", "scale", "update", "method", "batch_size", "seed")
_REPORTED = ("scaled", "alpha", "alpha_limit", "steps", "theta0", "theta1", "cost", "status", "forecast")


def fit(arguments: Sequence[str]) -> None:
    options = _parser().parse_args(with_true_minus(arguments))
    table = table_from(options)
    given = {name: value for name in _PASSED_ON if (value := getattr(options, name)) is not None}
    result = descend(table.x, table.y, **given)
    if options.json:
        print(json.dumps(_as_json(table, result, options.predict), allow_nan=False))
    else:
        print("\n".join(printable(f"{name:<9} {text}") for name, text in _rows(table, result, options)))


def _parser() -> Parser:
    parser = Parser(prog="thetalab fit", description="Fit a line to a table by gradient descent.")
    parser.add_argument("file", metavar="FILE")
    add_table_options(parser)
    add, count = add_descent_options(parser), typed(parse_count)
    add("--update", choices=[each.value for each in Update], help=f"default: {Run.update}")
    add("--method", choices=[each.value for each in Method], help=f"default: {Run.method}")
    add("--batch-size", metavar="B", type=count, help=f"for minibatch; default: {Run.batch_size}")
    add("--seed", metavar="S", type=count, help=f"for stochastic and minibatch; default: {Run.seed}")
    parser.add_argument(
        "--predict",
        metavar="X",
        type=typed(parse_number),
        action="append",
        default=[],
        help="also print h(X); may be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def _as_json(table: Table, result: Descent, asked: list[float]) -> dict[str, Any]:
    def predicted(line: Fit | None) -> object:
        return line and (line.predict(asked).tolist() if len(asked) > 1 else line.predict(asked[0]))

    return {
        "m": len(table.x),
        "skipped": table.skipped,
        "x": table.x_name,
        "y": table.y_name,
        "notes": list(table.notes),
        **{name: getattr(result, name) for name in _REPORTED},
        "best": result.best and result.best._asdict(),
        **(
            {"prediction": predicted(result.line), "best_prediction": predicted(result.best)} if asked else {}
        ),
    }


def _rows(table: Table, result: Descent, options: argparse.Namespace) -> Iterator[tuple[str, str]]:
    """Plain ASCII numbers, so that they paste into code and print on any console."""
    best = result.best

    def marked(value: float, of_best: float | None) -> str:
        if result.status == Status.CONVERGED:
            return f"{value:.15g}"
        if of_best is None:
            return f"{value:.15g}  (not converged)"
        return f"{value:.15g}  (not converged; the best line gives {of_best:.13g})"

    yield "data", f"{table.y_name} against {table.x_name}. {table.summary}"
    if result.scaled:
        reason = "x is scaled." if options.scale else f"{default_scaling.REASON} --no-scale prevents this."
        yield "scaling", f"{reason} theta is in the data's own units."
    limit = f" (most starts diverge above {result.alpha_limit:.6g})" if result.alpha_limit else ""
    yield "alpha", f"{result.alpha:.13g}{limit}"
    outcome = f"{result.status} after {counted(result.steps, 'step')}"
    if result.forecast and result.forecast > result.steps:
        outcome += f"; converging takes about {roughly(result.forecast)} steps in all"
    if result.status != Status.CONVERGED and any(
        each == options.method for each in Method if each.record.samples
    ):
        outcome += "; this method's steps are noisy, and may never settle"
    yield "status", outcome
    yield "theta0", marked(result.theta0, best.theta0 if best else None)
    yield "theta1", marked(result.theta1, best.theta1 if best else None)
    yield "J", f"{result.cost:.15g}"
    if best:
        yield "best fit", "theta0 = {:.13g}, theta1 = {:.13g}, J = {:.13g}".format(*best)
    else:
        yield "best fit", "none: many lines share the lowest cost, since x does not vary"
    for x in options.predict:
        yield f"h({x:.13g})", marked(result.line.predict(x), best.predict(x) if best else None)
