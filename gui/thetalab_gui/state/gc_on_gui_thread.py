"""Collecting garbage on the window's thread alone. Left to itself Python also does it on others, where
destroying a Qt object crashes the process."""

import gc

from thetalab_gui.state.store import Store


def collect_as_it_changes(store: Store) -> None:
    gc.disable()
    store.changed.connect(lambda: collect_if_due(store))


def collect_if_due(store: Store) -> bool:
    """Returns whether it was."""
    due = [count > threshold for count, threshold in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        # A full collection waits for the hand to come off.
        gc.collect(2 if due[2] and not store.gestures else 1 if due[1] else 0)
    return due[0]
