"""Seeded, made-up input for the parsers: notes, typed answers, printed runs and saved files."""

import dataclasses
import json
import os
import typing
from contextlib import suppress
from enum import Enum
from functools import cache

import numpy as np

from thetalab import saving
from thetalab.geometry.strokes import BOX, PAGE_TEXT, Stroke
from thetalab.lecture.document import Document, Page
from thetalab.lecture.live_values import VALUES
from thetalab.model.scene import PanelName
from thetalab.practice.question import Choice, Part
from thetalab.refusal import InputError
from thetalab.regression.points import Points

_FIRST = int(os.environ.get("THETALAB_SEED", "1")) * 100_000
_SIZES = [0, 1e-300, 1e-30, 1e-9, 0.01, 0.5, 0.5, 1, 1, 2, 3, 40, 1.7e9, 1e15, 1e30, 1e60, 1e110, 1e120]
_COUNTS = [-1, 0, 0, 1, 1, 2, 3, 7, 30, 2000, 2**31, 2**63]
_MARKS = [
    *("**", "*", "__", "==", "$", "$$", "{{", "}}", "\\", "\n", "\n\n", "\n- ", "\n   - ", "\n3. ", " ", " "),
    *(
        "word",
        "θ₁",
        "Why?",
        ". ",
        "$5 each",
        "<b>",
        "&amp;",
        "\t",
        "\r",
        "\0",
        "\u2028",
        "\u202e",
        "😀",
        "ما",
    ),
    *(f"{{{{{name}}}}}" for name in (*VALUES, "h(2)", "h(999999999999999)", "other")),
]
_ATOMS = [
    *(
        "x",
        "2",
        "θ₀",
        "=",
        ":=",
        "-",
        "'",
        "&",
        "<",
        "#",
        "%",
        "~",
        '"',
        "^",
        "_",
        "😀",
        "\\\\",
        "{}",
        "{{J}}",
    ),
    *[
        r"\theta_1",
        r"\sum",
        r"\int",
        r"\partial",
        r"\,",
        r"\!",
        r"\quad",
        r"\limits",
        r"\over",
        r"\not",
        r"\big",
        r"\color{error}",
        r"\other",
        r"\Huge",
    ],
    *[
        r"\hspace{-9em}",
        r"\hspace{99999999em}",
        r"\kern1e9em",
        r"\rule{1em}{9999999em}",
        r"\char0",
        r"&#0;",
        r"\hline",
    ],
]
_FORMS = [
    *("@ @", "@ @", "@ @ @", "{@}^{@}", "{@}_{@}", r"\left(@\right)", r"\frac{@}{@}", r"\frac @ @"),
    *[
        r"\sqrt{@}",
        r"\sqrt[@]{@}",
        r"\text{@}",
        r"\hat{@}",
        r"\boxed{@}",
        r"\phantom{@}",
        r"\underbrace{@}_{@}",
        r"\binom{@}{@}",
    ],
    *[
        r"\textcolor{cost}{@}",
        r"\overline{@}",
        r"\begin{bmatrix}@&@\\@\end{bmatrix}",
        r"\begin{cases}@\end{cases}",
    ],
]
_CELLS = [
    *("0", "1", "-2.5", "0,3", "1,200", "1 200", "3/7", "1/0", "1e308", "1e999", "1e-320", "−4", "٣", "²"),
    *("nan", "-inf", "", " ", "x", "1e", ".", "%", "9" * 400, "2024-01-05", '"', "[", "\0", "1e150", "1e30"),
]


def seeds(usual):
    """THETALAB_FUZZ_ROUNDS asks for another number of them, and THETALAB_SEED for others."""
    return range(_FIRST, _FIRST + int(os.environ.get("THETALAB_FUZZ_ROUNDS", usual)))


def formula(luck, depth=3):
    if not depth or luck.random() < 0.25:
        return luck.choice(_ATOMS if luck.random() < 0.5 else _ATOMS[:3]) + " "
    first, *rest = luck.choice(_FORMS).split("@")
    return first + "".join(formula(luck, depth - 1) + each for each in rest)


def note(luck, formulas=0.15):
    def piece():
        dollars = luck.choice(["$", "$$"])
        is_formula = luck.random() < formulas
        return f" {dollars}{formula(luck).strip()}{dollars} " if is_formula else luck.choice(_MARKS)

    return "".join(piece() for _ in range(luck.randrange(14))) * luck.choice([1] * 8 + [5, 100])


def answer(luck):
    return luck.choice(["", "", "/", "e", " "]).join(luck.choices(_CELLS, k=luck.choice([1, 1, 1, 2, 3])))


def points(luck):
    rng, m = np.random.default_rng(luck.getrandbits(32)), luck.choice([0, 1, 2, 3, 3, 3, 12, 12, 1100])
    spread, middle = rng.choice([0, 1e-9, 1, 1, 1, 1e3, 1e12], (2, 1)), rng.choice([0, 0, 5, 1.7e9], (2, 1))
    return Points.of(*rng.normal(0, 1, (2, m)) * spread + middle)


def printed_run(luck):
    """Rows that shrink, grow or swing, with some cells spoilt."""
    names = luck.choice(
        [("theta0", "theta1"), ("step", "w", "b"), ("i", "t0", "t1", "alpha"), ("p", "q", "r")]
    )
    start, growth = [number(luck) for _ in names], luck.choice([0, 0.5, 1, -1, -3, 1e5])
    stride, spoilt = luck.choice([1, 1, 1, 10, 10**9, 0, 0.5]), luck.choice([0, 0, 0.02, 0.3])
    separator, labelled = luck.choice([",", ", ", ";", "\t", " "]), luck.random() < 0.3
    lines = [separator.join(names)] if luck.random() < 0.8 else []
    for row in range(luck.choice([0, 1, 2, 3, 10, 40])):
        values = [each * growth**row for each in start]
        values[0] = row * stride if len(names) > 2 else values[0]
        cells = [luck.choice(_CELLS) if luck.random() < spoilt else f"{each:.11g}" for each in values]
        lines.append(separator.join(map(" = ".join, zip(names, cells, strict=True)) if labelled else cells))
    return "\n".join(lines)


def number(luck):
    return float(luck.choice(_SIZES) * luck.choice([1, 1, -1]))


def document(luck):
    pages = tuple(made(Page, luck) for _ in range(luck.randint(1, 2)))
    return Document(pages[0].stages[0].scene, pages)


def damaged(data, luck):
    """The saved file, with one of its values dropped, or replaced by another of them."""
    content = json.loads(data)
    places = list(_places(content))
    (holder, key), (other, other_key) = luck.choices(places, k=2)
    if luck.random() < 0.3:
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(luck.choice([other[other_key], luck.choice(_COUNTS), None])))
    return json.dumps(content).encode()


def saved(luck):
    return saving.dumps(document(luck))


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


_hints = cache(typing.get_type_hints)


def made(kind, luck):
    """A value of that saved type which its class accepts. A new field is covered with no code here."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if kind in _MAKERS:
        return _MAKERS[kind](luck)
    if origin is frozenset:
        return frozenset(luck.sample(list(inner[0]), luck.randrange(len(inner[0]) + 1)))
    if origin is tuple and inner[-1] is ...:
        return tuple(made(inner[0], luck) for _ in range(luck.randint(1, 3)))
    if origin is tuple:
        return tuple(made(each, luck) for each in inner)
    if origin:
        return made(inner[0], luck)  # None is each such field's default
    if issubclass(kind, Enum):
        return luck.choice(list(kind))
    if issubclass(kind, tuple):
        return kind(*(made(each, luck) for each in _hints(kind).values()))
    return _record(kind, luck)


def _record(kind, luck):
    hints, value, missing = _hints(kind), None, dataclasses.MISSING
    needed = [
        each.name for each in dataclasses.fields(kind) if each.default is each.default_factory is missing
    ]
    while value is None:
        with suppress(InputError):
            given = {name: made(hints[name], luck) for name in needed}
            value = kind(**given, **({"choices": _CHOICES} if kind is Part else {}))
    for each in dataclasses.fields(kind):
        if each.name not in needed and luck.random() < _SHARES.get(each.name, 0.5):
            with suppress(InputError):
                value = dataclasses.replace(value, **{each.name: made(hints[each.name], luck)})
    return value


def _stroke(luck):
    axes = luck.choice([BOX, "x, y", "step, J", "plain theta0, theta1", "plain theta1, squared error"])
    xy = tuple(number(luck) for _ in range(2 * luck.randint(1, 5)))
    return Stroke(luck.choice([*PanelName, PAGE_TEXT, "other"]), axes, xy, luck.random() < 0.5)


_CHOICES = Choice("$x^2$", True), Choice("**{{J}}", feedback=r"$\other$")
_SHARES = {"points": 0.95, "hilly": 0.1, "enlarged": 0.2, "views": 0.3, "question": 0.7}
_MAKERS = {
    bool: lambda luck: luck.random() < 0.7,
    int: lambda luck: luck.choice(_COUNTS),
    float: number,
    str: lambda luck: note(luck, formulas=0.02),
    Points: points,
    Stroke: _stroke,
}
