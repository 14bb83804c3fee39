"""Whatever a saved file or a note holds can be drawn. THETALAB_FUZZ_ROUNDS sets how many are tried."""

import random

import pytest

import odd_input
from thetalab import saving
from thetalab.lecture import pages
from thetalab.lecture.document import Document, Page, PageLayout, Stage


def show_file(hand, luck):
    hand.window.files.adopt(saving.loads(odd_input.saved(luck)))
    while True:
        hand.settle()
        hand.check_sane()
        if not pages.has_next(hand.store.document):
            break
        hand.choose("next")
        hand.window.player.advance(0.25)


def show_note(hand, luck):
    stage = Stage(odd_input.note(luck, formulas=0.4), hand.scene)
    page = Page("Notes", (stage,), layout=luck.choice(list(PageLayout)))
    hand.window.files.adopt(Document(hand.scene, (page,)))
    hand.settle()
    hand.check_sane()


@pytest.mark.parametrize("show", [show_file, show_note])
def test_whatever_opens_is_drawn_inside_the_window(hand, show):
    size = hand.window.size()
    for seed in odd_input.seeds(6):
        show(hand, random.Random(seed))
        assert hand.window.size() == size, seed
