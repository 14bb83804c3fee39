"""Setting upright bars side by side where they would lie on each other."""

from collections.abc import Sequence


def lanes(across: Sequence[float], lengths: Sequence[float], near: float) -> list[int]:
    """Each bar's lane: 0 for the shortest of those that overlap, then 1, −1, 2 and so on.

    `across` is rising. Bars overlap when they are within `near` and their lengths have one sign.
    """
    found, first = [0] * len(across), 0
    for stop in range(1, len(across) + 1):
        if stop < len(across) and across[stop] - across[first] < near:
            continue
        for sign in (1, -1) if stop - first > 1 else ():
            pile = sorted((sign * lengths[n], n) for n in range(first, stop) if sign * lengths[n] > 0)
            for rank, (_, index) in enumerate(pile):
                found[index] = (rank + 1) // 2 * (1 if rank % 2 else -1)
        first = stop
    return found
