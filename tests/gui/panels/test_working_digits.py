"""The working's digits and the other notation, in the real window."""

from PySide6.QtWidgets import QTextBrowser

from textbook import NINE


def test_the_working_takes_more_digits_when_its_sum_needs_them(hand):
    hand.load([1, 2, 3], [5, 16.8, 19.9])
    hand.keys("2")
    assert "J = (25 + 282.24 + 396.01)/(2·3) = 703.25/6 = 117.2" in hand.described("working")


def test_a_prediction_is_marked_until_its_run_converges(hand):
    hand.load(*NINE)
    hand.keys("I", "Right")
    hand.type("predict-field", "5")
    for text in (hand.described("data"), hand.find("line-readout").toolTip()):
        assert "(not converged; best line: 3.755" in text
    hand.keys("End")
    assert hand.described("data").endswith("h(5) = 3.755.")


def test_a_refusal_and_the_key_list_have_no_theta_in_the_other_notation(hand):
    hand.choose("notation")
    hand.keys("L")
    hand.window.player.walk_ring()
    assert hand.message.endswith("and b not locked.")
    hand.choose("keys")
    assert "θ" not in hand.window.findChild(QTextBrowser).toPlainText()
