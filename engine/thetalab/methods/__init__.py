"""The methods of descent. All that differs between them is in one record for each."""

from enum import StrEnum
from typing import Any, Self

from thetalab.methods import adam, momentum, plain
from thetalab.methods.record import MethodRecord


class Method(StrEnum):
    """A method's name in files and on the command line, with its record. The menu follows this order."""

    record: MethodRecord[Any]

    BATCH = "batch", plain.BATCH
    STOCHASTIC = "stochastic", plain.STOCHASTIC
    MINIBATCH = "minibatch", plain.MINIBATCH
    MOMENTUM = "momentum", momentum.RECORD
    ADAM = "adam", adam.RECORD

    def __new__(cls, value: str, record: MethodRecord[Any]) -> Self:
        member = str.__new__(cls, value)
        member._value_, member.record = value, record
        return member
