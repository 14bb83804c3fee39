"""A question as a lecture file saves it. It names what is asked; the answer is worked from a Scene."""

from dataclasses import dataclass
from enum import StrEnum

from thetalab.base.limits import LARGEST_VALUE
from thetalab.base.number_text import grouped
from thetalab.maths.cost import Theta
from thetalab.model.scene import MOST_TRIES
from thetalab.refusal import InputError
from thetalab.runs.run import LARGEST_THETA

MOST_CHOICES = 8
MOST_PARTS = 26  # each has a letter
MOST_CHARACTERS = 20_000  # in all of a question's texts
Value = float | Theta  # a number, the index of a choice, or a placed θ


class Form(StrEnum):
    """How an answer is given."""

    NUMBER = "number"
    CHOICE = "choice"
    PLACED = "placed"  # a line or a θ, set by hand
    GOAL = "goal"  # met on the plots, with nothing to enter


class Ask(StrEnum):
    """What a part asks for. Unless it says otherwise, that is at the Scene's current θ."""

    PREDICTION = "prediction"  # h at the part's x
    HEIGHT = "height"  # h at one of the points
    ERROR = "error"
    SUM_OF_SQUARES = "sum-of-squares"
    COST = "cost"
    DERIVATIVE0 = "derivative0"
    DERIVATIVE1 = "derivative1"
    NEXT_THETA0 = "next-theta0"
    NEXT_THETA1 = "next-theta1"
    BEST_THETA0 = "best-theta0"
    BEST_THETA1 = "best-theta1"
    ALPHA_LIMIT = "alpha-limit"

    SIGN = "sign"  # of ∂J/∂θ1
    CHEAPEST_TRY = "cheapest-try"
    MATCHING_TRY = "matching-try"  # the try that is the part's line
    ALPHA_OUTCOME = "alpha-outcome"
    HISTORY = "history"  # what the run has done by the Scene's step
    CHOICE = "choice"  # among the author's own

    PLACE_LINE = "place-line"  # the part's line
    PLACE_BEST = "place-best"
    PLACE_NEXT = "place-next"

    COST_BELOW = "cost-below"  # the part's target, by hand
    TRIES = "tries"  # as many as the target
    DIVERGES = "diverges"
    CONVERGES_WITHIN = "converges-within"  # as many steps as the target
    DEEPEST_VALLEY = "deepest-valley"

    @property
    def form(self) -> Form:
        if self in _GOALS:
            return Form.GOAL
        return Form.PLACED if self in _PLACED else Form.CHOICE if self in _CHOSEN else Form.NUMBER


_GOALS = {Ask.COST_BELOW, Ask.TRIES, Ask.DIVERGES, Ask.CONVERGES_WITHIN, Ask.DEEPEST_VALLEY}
_PLACED = {Ask.PLACE_LINE, Ask.PLACE_BEST, Ask.PLACE_NEXT}
_CHOSEN = {Ask.SIGN, Ask.CHEAPEST_TRY, Ask.MATCHING_TRY, Ask.ALPHA_OUTCOME, Ask.HISTORY, Ask.CHOICE}


@dataclass(frozen=True)
class Choice:
    """One answer to pick, and what to say to a student who picks it wrongly."""

    text: str
    right: bool = False
    feedback: str = ""


@dataclass(frozen=True)
class Tolerance:
    """How near an answer must be: an amount, or a share of the right number or of the range of y."""

    amount: float = 0.01
    relative: bool = True

    def __post_init__(self) -> None:
        if not 0 < self.amount < (1 if self.relative else LARGEST_THETA):
            raise InputError("A tolerance must be above 0, and a relative one below 100%.")


@dataclass(frozen=True)
class Part:
    """One thing to answer. An empty prompt, or no hints, means the usual ones for what it asks."""

    ask: Ask
    prompt: str = ""
    hints: tuple[str, ...] = ()
    tolerance: Tolerance = Tolerance()
    point: int = 0  # for HEIGHT and ERROR, counted from 0
    x: float = 0.0  # for PREDICTION
    line: Theta = Theta(0.0, 0.0)  # noqa: RUF009 - a tuple. For MATCHING_TRY and PLACE_LINE.
    choices: tuple[Choice, ...] = ()  # for CHOICE
    target: float = 1.0  # for a goal
    unfinished_choices: str = ""  # as the author typed them, until they make a question

    def __post_init__(self) -> None:
        if not 0 < self.target <= 1e60:
            raise InputError("A goal’s target must be above 0.")
        if self.ask in (Ask.TRIES, Ask.CONVERGES_WITHIN) and self.target != round(self.target):
            raise InputError("That goal’s target must be a whole number.")
        if self.ask is Ask.TRIES and self.target > MOST_TRIES:
            raise InputError(f"A page keeps at most {MOST_TRIES} tries.")
        if self.point < 0:
            raise InputError("A question’s point cannot come before the first.")
        if not all(abs(value) <= LARGEST_THETA for value in self.line):
            raise InputError("θ₀ and θ₁ must be numbers between −1e30 and 1e30.")
        if not abs(self.x) <= LARGEST_VALUE:
            raise InputError("The x to predict for must be between −1e15 and 1e15.")
        one_right = sum(each.right for each in self.choices) == 1
        if self.ask is Ask.CHOICE and not (one_right and 2 <= len(self.choices) <= MOST_CHOICES):
            raise InputError(f"A question needs from 2 to {MOST_CHOICES} choices, of which one is right.")


@dataclass(frozen=True)
class Question:
    """Parts that are answered in order, after a text that they share."""

    parts: tuple[Part, ...]
    text: str = ""

    def __post_init__(self) -> None:
        if not 1 <= len(self.parts) <= MOST_PARTS:
            raise InputError(f"A question needs at least one part, and at most {MOST_PARTS}.")
        if len(self.parts) > 1 and any(part.ask.form is Form.GOAL for part in self.parts):
            raise InputError("A goal must be its question’s only part.")
        texts = [self.text]
        for part in self.parts:
            texts += [part.prompt, part.unfinished_choices, *part.hints]
            texts += [each.text + each.feedback for each in part.choices]
        if sum(map(len, texts)) > MOST_CHARACTERS:
            raise InputError(f"A question can hold {grouped(MOST_CHARACTERS)} characters.")

    @property
    def is_worked(self) -> bool:
        """Whether an answer to it is worked from the Scene."""
        return any(part.ask.form is not Form.GOAL and part.ask is not Ask.CHOICE for part in self.parts)

    @property
    def goal(self) -> Part | None:
        return self.parts[0] if self.parts[0].ask.form is Form.GOAL else None
