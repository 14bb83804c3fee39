"""Practice in the window, and the record that it keeps."""

import re
from dataclasses import replace
from datetime import date

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QMessageBox

from thetalab.practice.kinds import Kind
from thetalab.practice.record import Record, Result, Work
from thetalab_gui.export.practice.results_sheet import results_sheet
from thetalab_gui.practice import record_keeper


def practise(hand, side, kind):
    hand.window.student.keeper.change(lambda record: replace(record, kind=kind))
    return side(hand, "practise")


def results(hand):
    return [each.result for each in hand.window.student.keeper.read().works.values()]


def on_screen(hand):
    return " ".join(each.text() for each in hand.window.findChildren(QLabel) if each.isVisible())


def answer_rightly(student):
    for n, solution in enumerate(student.window.exercise.solutions, 1):
        if solution.choices:
            student.click(f"choice-{n}-{solution.right + 1}")
        elif isinstance(solution.right, tuple):
            for index, value in enumerate(solution.right):
                student.type(f"placed-theta{index}", f"{value:.4f}")
            student.click(f"check-{n}-button")
        else:
            student.write(f"{solution.right:.4f}")  # the next box to fill always has the focus
            student.keys("Return")


def test_every_kind_is_asked_in_turn_with_no_answer_on_screen(hand, side):
    before = hand.store.document
    student = side(hand, "practise")
    for kind in Kind:
        assert student.window.exercise.kind is kind
        assert not any(
            student.find(name).isVisible() for name in ("verdict", "cost-readout", "answer-working")
        )
        answer_rightly(student)
        assert student.find("answer-working").isVisible()
        student.keys("Return")
    assert results(hand) == [Result.UNAIDED] * len(Kind)
    student.click("back-to-lab-button")
    assert not student.window.isVisible() and hand.store.document is before


def test_a_known_mistake_is_named_and_drawn_without_the_answer(hand, side):
    student = practise(hand, side, Kind.COST)
    (solution,), plot = student.window.exercise.solutions, student.find("data-panel")
    wrong, clean = next(each for each in solution.wrong if each.id == "no-half"), plot.grab().toImage()
    student.type("answer-1", f"{wrong.value:.3f}")
    assert wrong.sentence in student.text("feedback-1")
    assert wrong.sentence in student.find("answer-1").accessibleDescription()
    assert solution.answer not in on_screen(student)
    assert plot.grab().toImage() != clean
    student.type("answer-1", f"{solution.right:.3f}")
    assert results(hand) == [Result.HELPED]


def test_an_unreadable_entry_costs_nothing(hand, side):
    student = practise(hand, side, Kind.PREDICT)
    assert "within 0.01" in student.text("tolerance-1")
    student.type("answer-1", "about four")
    assert "about four" in student.text("feedback-1") and results(hand) == []
    answer_rightly(student)
    assert results(hand) == [Result.UNAIDED]


def test_hints_come_one_at_a_time_and_the_answer_only_when_asked_for(hand, side):
    student = practise(hand, side, Kind.COST)
    (solution,) = student.window.exercise.solutions
    for count in (1, 2):
        student.click("hint-1-button")
        assert [hint in student.text("hints-1") for hint in solution.hints] == [n < count for n in range(3)]
    student.click("show-answer-button")
    assert solution.answer in student.text("feedback-1") and results(hand) == [Result.SHOWN]


def test_a_later_part_is_marked_from_the_students_earlier_one(hand, side):
    student = practise(hand, side, Kind.ERROR)
    _, y = student.scene.points[student.window.exercise.question.parts[0].point]
    student.type("answer-1", "100")
    student.type("answer-2", str(100 - y))
    assert student.text("feedback-1").startswith("✗") and "follows" in student.text("feedback-2")


def test_the_data_holds_still_while_a_line_is_placed(hand, side):
    student = practise(hand, side, Kind.FIT)
    asked = student.scene
    student.drag(at := student.spot("data", *asked.points[0]), at + type(at)(30, 30))
    assert student.scene.points == asked.points and "until the question is answered" in student.message
    student.type("placed-theta1", "0.1")
    assert student.frame.line.theta1 == 0.1 and not student.scene.tries


def test_the_place_and_a_half_done_question_outlast_a_restart(hand, side, restart):
    student = side(hand, "practise")
    student.click("onward-button")
    student.type("answer-1", "100")
    text = student.text("question-text")
    student.click("back-to-lab-button")
    again = side(restart(), "practise")
    assert (again.text("question-text"), again.text("answer-1")) == (text, "100")
    assert again.text("feedback-1").startswith("✗")


def test_results_are_saved_as_a_pdf_and_cleared(hand, side, tmp_path):
    student = side(hand, "practise")
    answer_rightly(student)
    student.click("my-results-button")
    table = student.find("results-table")
    assert [table.item(0, n).text() for n in range(5)] == [Kind.PREDICT.topic, "1", "0", "0", "0"]
    QTest.keyClick(student.find("student-name"), Qt.Key.Key_Return)
    student.settle()
    dialog = student.window.findChild(QFileDialog)
    assert dialog.isVisible()
    dialog.findChild(type(student.find("student-name")), "fileNameEdit").setText(str(tmp_path / "mine.pdf"))
    dialog.accept()
    assert (tmp_path / "mine.pdf").read_bytes().startswith(b"%PDF")
    QTest.mouseClick(student.find("clear-results-button"), Qt.MouseButton.LeftButton)
    assert results(hand)
    next(each for each in student.window.findChild(QMessageBox).buttons() if "lear" in each.text()).click()
    assert not results(hand) and not table.rowCount() and not student.text("feedback-1")


def test_the_sheet_of_results_is_one_page_however_many_there_are(app):
    works = {str(n): Work(f"Topic {n} " * 20, n % 2 == 0, Result.HELPED) for n in range(200)}
    pdf = results_sheet(Record(1, works=works), "<b>A name</b>", date(2030, 1, 2))
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


@pytest.mark.parametrize("text", ["{", '{"seed": 1, "kind": "of a later version"}'])
def test_a_record_that_cannot_be_read_is_set_aside(hand, side, text):
    QSettings().setValue(record_keeper.SETTING, text)
    assert side(hand, "practise").text("question-heading").startswith("Question 1")
    assert QSettings().value(f"{record_keeper.SETTING}-unread") == text


def test_a_second_wrong_answer_wipes_the_first_from_the_plot(hand, side):
    student = practise(hand, side, next(iter(Kind)))
    right = student.window.exercise.solutions[0].right
    for miss in (0.7, -0.9):
        student.type("answer-1", f"{right + miss:.2f}")
        student.check_painted()


def test_typing_replaces_the_theta_that_has_the_focus(hand, side):
    student = side(hand, "practise")
    while not isinstance(student.window.exercise.solutions[0].right, tuple):
        student.click("onward-button")
    student.keys("1", "Return")
    assert student.frame.theta.theta0 == 1


def test_the_toolbar_opens_practice_which_recalls_the_formulas_that_the_question_needs(hand, qtbot):
    hand.window.student.keeper.change(lambda record: replace(record, kind=Kind.GRADIENT))
    assert hand.find("practice-button").isVisible()
    hand.find("practice-button").menu().actions()[0].trigger()
    practice = hand.window.student.practice
    qtbot.waitUntil(practice.isActiveWindow)
    assert "∂J/∂θ₁ = 1/m Σ (h(x) − y)·x" in practice.card.remark.text()
