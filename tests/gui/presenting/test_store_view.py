"""Two views of one Store."""

from thetalab.model import edits
from thetalab_gui.state.store_view import StoreView
from thetalab_gui.style.theme import Theme


def test_a_view_shares_the_document_and_the_pointer_but_not_the_theme(hand):
    store, heard = hand.store, []
    view = StoreView(store, hand.window)
    for name in ("changed", "restyled", "pointer_changed"):
        getattr(view, name).connect(lambda name=name: heard.append(name))
    view.hover(2)
    assert (store.hovered, heard) == (2, ["pointer_changed"])
    view.set_theme(Theme(dark=True))
    assert (view.theme.dark, store.theme.dark, heard[1:]) == (True, False, ["restyled", "changed"])
    view.edit(edits.clear)
    assert not store.scene.points
    store.undo()
    assert view.frame is store.frame
    assert len(view.scene.points) == 9
