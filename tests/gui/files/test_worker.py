"""The background thread."""

import gc
import threading
import weakref


class Held:
    pass


def test_nothing_that_a_job_holds_is_destroyed_on_its_thread(hand, qtbot):
    destroyed_on = []

    def start():
        plain, in_a_cycle = Held(), Held()
        in_a_cycle.itself = in_a_cycle
        for each in (plain, in_a_cycle):
            weakref.finalize(each, lambda: destroyed_on.append(threading.current_thread()))
        hand.window.worker.start("", lambda _: (plain, [[] for _ in range(300_000)])[1], len)

    for _ in range(5):
        start()
    qtbot.waitUntil(lambda: not hand.window.worker.busy)
    gc.collect()
    assert destroyed_on == [threading.main_thread()] * 10
