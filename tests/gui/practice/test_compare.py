"""Compare with my run, in the window."""

from PySide6.QtWidgets import QApplication

X, Y = [1, 2, 3], [2, 3, 5]
SEQUENTIAL = "theta0,theta1\n0.3333,0.7\n0.4933,1.0413\n0.5691,1.2082"


def test_a_pasted_run_is_diagnosed_once_alpha_is_given(hand, side):
    hand.load(X, Y)
    before, student = hand.store.document, side(hand, "compare-my-run")
    QApplication.clipboard().setText(SEQUENTIAL)
    student.keys("Ctrl+V")
    student.click("compare-button")
    assert "Which α" in student.text("diagnosis")
    student.write("0.1")
    student.keys("Return")
    assert student.text("compare-headline") == "✗ Your run first differs at step 1."
    assert "updated before" in student.text("diagnosis")
    plot = student.find("contour-panel")
    assert plot.mark_names.at(plot.mapping.at(0.3333, 0.7)) and hand.store.document is before


def test_a_file_can_give_alpha_and_a_bad_one_says_why(hand, side, tmp_path):
    hand.load(X, Y)
    student, path = side(hand, "compare-my-run"), tmp_path / "run.csv"
    student.window.open(path)
    assert "Cannot read" in student.text("diagnosis")
    path.write_text("step,w,b,alpha\n0,0,0,0.1\n1,0.76667,0.33333,0.1\n2,nan,nan,0.1\n")
    student.click("compare-button")
    assert "step 2" in student.text("compare-headline") and "not a finite number" in student.text("diagnosis")


def test_a_right_run_that_has_overflowed_is_not_marked_on_the_plot(hand, side):
    hand.load(X, Y)
    student = side(hand, "compare-my-run")
    QApplication.clipboard().setText(
        "step,theta0,theta1,alpha\n0,0,0,1000\n500,0.5,1,1000\n1000,0.5,1.2,1000"
    )
    student.keys("Ctrl+V")
    student.click("compare-button")
    assert "step 500" in student.text("compare-headline")
    plot = student.find("contour-panel")
    assert plot.mark_names.at(plot.mapping.at(0.5, 1)) == "your step 500"
    assert not plot.mapping.area.contains(plot.mapping.at(float("nan"), float("nan")))
