"""What a screen reader is given. The tests stand in for one by saying that it is listening."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QWidget

from thetalab.model.scene import PanelName
from thetalab_gui.controls.slider import Slider
from thetalab_gui.panels.base.panel import Panel
from thetalab_gui.speech import interfaces, narrator
from thetalab_gui.startup import application
from thetalab_gui.state import screen_reader

NAME, DESCRIPTION, VALUE = QAccessible.Text.Name, QAccessible.Text.Description, QAccessible.Text.Value


class Listener:
    def __init__(self, hand):
        self.hand, self._said = hand, []
        hand.window.narrator.announcer.announced.connect(self._said.append)

    def heard(self):
        """All that has been said since the last call, once the narrator's pause is over."""
        self.hand.settle()
        timer = self.hand.window.narrator.timer
        if timer.isActive():
            timer.stop()
            timer.timeout.emit()
        said = " ".join(self._said)
        self._said.clear()
        return said

    def focus(self, name):
        self.hand.find(name).setFocus()
        self.heard()


@pytest.fixture
def listener(hand, monkeypatch):
    monkeypatch.setattr(screen_reader, "is_listening", lambda: True)
    listener = Listener(hand)
    hand.keys("Tab")
    hand.window.centralWidget().setFocus()
    hand.store.halt()
    listener.heard()
    return listener


def interface(widget):
    return QAccessible.queryAccessibleInterface(widget)


def test_with_no_screen_reader_a_drag_and_a_run_build_no_words(hand, monkeypatch):
    described = []
    for panel in hand.window.panel_grid.panels.values():
        monkeypatch.setattr(panel, "description", lambda: described.append(1) or "")
    hand.keys("Tab")
    hand.drag(hand.within("theta1-slider"), hand.within("theta1-slider", 0.7))
    hand.store.say("Right.")
    hand.choose("play")
    hand.wait(1)
    assert not described and not hand.window.narrator.timer.isActive()
    assert interfaces.worded(hand.find("alpha-slider")) is None


def test_a_run_is_silent_until_its_verdict(hand, listener):
    listener.focus("scrubber")
    value = interface(hand.find("scrubber")).valueInterface()
    assert value.currentValue() == 0
    names = "step-field", "theta1-field", "line-readout", "cost-readout", "verdict"
    before = [hand.find(name).property("text") for name in names]
    hand.choose("play")
    for _ in range(3):
        hand.wait(0.5)
        assert listener.heard() == ""
        # Qt would report any change in these.
        assert [hand.find(name).property("text") for name in names] == before
        assert hand.find("scrubber").value() == 0 < hand.find("scrubber").sliderPosition()
    hand.window.player.finish()
    said = listener.heard()
    assert f"Converged after {hand.scene.step} steps." in said
    assert "h of x equals 0.1383 plus 0.7234 x. J equals 0.3865." in said
    assert value.currentValue() == hand.scene.step == int(hand.text("step-field"))
    hand.store.halt()
    assert listener.heard() == ""


def test_controls_that_are_silent_still_show_each_frame(hand, listener):
    widgets = [hand.find(name) for name in ("theta1-field", "theta1-slider", "line-readout")]
    hand.choose("play")
    hand.wait(0.3)
    before = [each.grab().toImage() for each in widgets]
    hand.wait(2)
    assert all(each.grab().toImage() != picture for each, picture in zip(widgets, before, strict=True))


def test_a_drag_is_silent_until_it_ends(hand, listener):
    start = hand.within("theta1-slider")
    hand.press(start)
    for pixels in (10, 20):
        hand.move(start + QPoint(pixels, 0))
        assert listener.heard() == ""
    hand.release(start + QPoint(20, 0))
    assert listener.heard().startswith("h of x equals 0 plus")


def test_sliders_give_their_quantity_and_can_be_set_by_it(hand, listener):
    alpha = interface(hand.find("alpha-slider"))
    value = alpha.valueInterface()
    assert (alpha.role(), alpha.text(NAME)) == (QAccessible.Role.Slider, "Learning rate")
    assert (alpha.text(VALUE), value.currentValue(), value.minimumStepSize()) == ("0.05", 0.05, 0.01)
    assert value.minimumValue() < 0.05 < value.maximumValue()
    assert alpha.textInterface() is None
    value.setCurrentValue(0.5)
    assert hand.text("alpha-field") == "0.5"
    assert "This will diverge. alpha equals 0.5 is above" in listener.heard()
    hand.type("theta0-field", "-2.5")
    assert interface(hand.find("theta0-slider")).text(VALUE) == "minus 2.5"
    listener.focus("theta0-field")
    assert interface(hand.find("theta0-field")).text(DESCRIPTION) == "The value is minus 2.5."
    assert all(interface(each).text(VALUE) for each in hand.window.findChildren(Slider))


def test_messages_and_feedback_are_spoken_each_time(hand, listener):
    for _ in range(2):
        hand.type("alpha-field", "fast")
        assert "is not a number" in listener.heard()
    hand.store.say("Right: θ₁ = −2")
    assert listener.heard() == "Right: theta one equals minus 2."
    hand.window.narrator.announcer.announce("∂J/∂θ₀ = 1")
    assert listener.heard() == "the partial derivative of J with respect to theta zero equals 1"


def test_a_hint_is_worded_for_the_keyboard_and_spoken_once(hand, listener):
    hand.choose("hints")
    assert listener.heard() == "Hint: press Tab until you reach the data plot, then Enter to add a point."
    hand.drag(hand.within("alpha-slider"), hand.within("alpha-slider", 0.4))
    assert "Hint" not in listener.heard()


def test_the_data_cursor_and_picked_points_are_spoken(hand, listener):
    hand.load([1, 2, 3], [-1, 5, 4])
    listener.focus("data-panel")
    hand.keys("Right")
    place = re.fullmatch(r"Cursor at x equals (\S+), y equals (\S+)\.", listener.heard())
    hand.keys("Return")
    assert hand.scene.points[3] == (float(place[1]), float(place[2]))
    listener.heard()
    hand.keys("N")
    assert listener.heard() == "Point 1 of 4: x equals 1, y equals minus 1."
    assert interface(hand.find("data-panel")).text(DESCRIPTION).endswith("y equals minus 1.")


def test_the_workings_cells_are_spoken(hand, listener):
    hand.load([1, 2, 3], [-1, 5, 4])
    hand.choose("layout All")
    hand.type("theta1-field", "1")
    listener.focus("working-panel")
    hand.keys("Down", "Down")
    assert listener.heard().startswith(
        "Point 2 of 3: x equals 2, y equals 5, h of x equals 2, error equals minus 3, error squared equals 9."
    )
    hand.keys("Right")
    assert listener.heard() == "y equals 5. Enter edits it."
    for cell in ("h of x equals 2.", "error equals minus 3.", "error squared equals 9.", ""):
        hand.keys("Right")
        assert listener.heard() == cell
    hand.choose("pulls")
    assert "error times x equals minus 6." in listener.heard()


def test_every_page_and_reveal_is_spoken_in_words_and_no_answer_comes_early(hand, listener):
    hand.keys("F2")
    count, waited = len(hand.store.document.pages), 0
    while hand.store.document.page_index < 12:
        document = hand.store.document
        if hand.window.pages.reveal.answer_waits:
            waited += 1
            assert listener.heard() == ""
        hand.window.player.finish()
        said = listener.heard()
        assert said.startswith(f"Page {document.page_index + 1} of {count}.") == (not document.stage_index)
        assert interface(hand.find("page-note")).text(NAME) in said
        assert not re.search("[θα₀₁²−=∂Σ]", said), said
        hand.choose("next")
    assert waited


def test_the_true_focus_is_reported_last_when_a_page_hides_the_panel_that_had_it(hand, listener, monkeypatch):
    reported = []
    monkeypatch.setattr(narrator, "report_focus", lambda: reported.append(QApplication.focusWidget()))
    listener.focus("cost-curve-panel")
    hand.keys("F2")
    assert listener.heard().startswith("Page 1 of")
    assert reported[-1:] == [hand.window.centralWidget()]


def tab_stops(hand):
    stops = []
    hand.keys("Tab")
    while (focused := QApplication.focusWidget()) not in stops:
        stops.append(focused)
        hand.keys("Tab")
    return stops


@pytest.mark.parametrize(
    "commands", [(), ("layout All", "predict"), ("lecture", "what-if"), ("lecture", "edit-pages")]
)
def test_tab_reaches_every_control_and_each_has_a_name(hand, listener, commands):
    for command in commands:
        hand.window.commands[command].trigger()
    hand.settle()
    stops = tab_stops(hand)
    controls = {
        each
        for each in hand.window.centralWidget().findChildren(QWidget)
        if each.isVisible() and each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    }
    assert set(stops) == {each for each in controls if not each.focusProxy()}
    assert [each for each in stops if not interface(each).text(NAME)] == []
    assert all(interface(each).text(DESCRIPTION) for each in stops if isinstance(each, Panel))


def test_tab_goes_in_reading_order(hand):
    names = [each.objectName() for each in tab_stops(hand)]
    landmarks = ["examples-button", f"{PanelName.DATA}-panel", "theta0-slider", "alpha-field", "play-button"]
    assert [name for name in names if name in landmarks] == landmarks


def test_tab_stops_at_buttons_where_the_system_would_skip_them(app, hand):
    everything = len(tab_stops(hand))
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    application.prepare(app)
    assert len(tab_stops(hand)) == everything
