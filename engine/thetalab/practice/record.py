"""A student's record: their place in practice and in lectures, and how each question went."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from thetalab.practice.kinds import Kind
from thetalab.practice.marking import Attempt, Move


class Result(StrEnum):
    """How a question went, in the order of a table's columns."""

    UNAIDED = "unaided"
    HELPED = "helped"
    SHOWN = "shown"
    UNFINISHED = "unfinished"

    @property
    def heading(self) -> str:
        return _HEADINGS[self]


_HEADINGS = {
    Result.UNAIDED: "Right first time",
    Result.HELPED: "Right in the end",
    Result.SHOWN: "Answer shown",
    Result.UNFINISHED: "Not finished",
}


def result_of(attempt: Attempt) -> Result:
    if not attempt.done:
        return Result.SHOWN if attempt.shown else Result.UNFINISHED
    # Each part took one move at least, and a hint or a wrong answer is a further one.
    return Result.UNAIDED if len(attempt.moves) == len(attempt.question.parts) else Result.HELPED


@dataclass(frozen=True)
class Work:
    """What was done on one question. `topic` is its kind, or in a lecture its chapter."""

    topic: str
    in_lecture: bool
    result: Result
    moves: tuple[Move, ...] = ()
    shown: bool = False


class ResultsRow(NamedTuple):
    """A line of the table of results, with a count for each Result."""

    topic: str
    counts: tuple[int, ...]


@dataclass(frozen=True)
class Record:
    """A student's results and place."""

    seed: int
    index: int = 0  # of the practice question on screen
    kind: Kind | None = None  # None practises all the kinds in turn
    works: dict[str, Work] = field(default_factory=dict)  # by a key for each question
    places: dict[str, int] = field(default_factory=dict)  # the page, by a key for each lecture

    def with_work(self, key: str, work: Work) -> Record:
        """A question keeps the result with which it was first finished, however often it is tried again."""
        before = self.works.get(key)
        if before and before.result is not Result.UNFINISHED:
            work = replace(work, result=before.result)
        return replace(self, works=self.works | {key: work})

    def with_attempt(self, key: str, attempt: Attempt, topic: str, in_lecture: bool) -> Record:
        return self.with_work(key, Work(topic, in_lecture, result_of(attempt), attempt.moves, attempt.shown))

    def with_answer_seen(self, key: str, topic: str) -> Record:
        """After a page's reveal. The question can still be tried, but it counts as shown."""
        work = self.works.get(key, Work(topic, True, Result.SHOWN))
        return self.with_work(key, replace(work, result=Result.SHOWN))

    def resumed(self, key: str, fresh: Attempt) -> Attempt:
        """The attempt as it was left."""
        work = self.works.get(key)
        return fresh.replayed(work.moves, work.shown) if work else fresh

    def rows(self, in_lecture: bool) -> list[ResultsRow]:
        """A row for each topic, in the order in which they were first tried."""
        counts: dict[str, Counter[Result]] = {}
        for work in self.works.values():
            if work.in_lecture == in_lecture:
                counts.setdefault(work.topic, Counter())[work.result] += 1
        return [ResultsRow(topic, tuple(count[each] for each in Result)) for topic, count in counts.items()]


def total(rows: list[ResultsRow], topic: str) -> ResultsRow:
    return ResultsRow(topic, tuple(sum(row.counts[n] for row in rows) for n in range(len(Result))))
