"""Random use of the tools and of touch, for the random-use test."""

from PySide6.QtCore import QPoint

from fingers import Fingers, trace


def use_a_tool(monkey):
    """With the mouse or a finger. Half the time the tool is left in hand for whatever comes next."""
    hand, random = monkey.hand, monkey.random
    hand.window.commands[random.choice(["pen", "pen", "pen", "eraser", "laser", "spotlight"])].trigger()
    places = [monkey.spot() for _ in range(random.randint(1, 5))]
    if random.random() < 0.5:
        trace(hand, places)
    else:
        Fingers(hand).trace(*places)
    if random.random() < 0.5:
        hand.window.commands["no-tool"].trigger()


def touch(monkey):
    fingers, random, at = Fingers(monkey.hand), monkey.random, monkey.spot()
    random.choice(
        [
            lambda: fingers.trace(at, at + QPoint(random.randint(-8, 8), random.randint(-8, 8))),
            lambda: fingers.trace(at, monkey.spot(), monkey.spot()),
            lambda: fingers.pinch(at, random.randint(0, 150), random.randint(0, 150), QPoint(30, -20)),
            lambda: fingers.pinch_trackpad(at, random.choice([0.0, 0.8, 1.1, 5.0])),
        ]
    )()
