"""Random use of the lecture's pages, the student's windows and every control, for the random-use test."""

from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit, QScrollArea, QWidget

import odd_input
from hand import Hand
from thetalab import saving
from thetalab.lecture import pages


def visit_a_page(monkey):
    """Keys alone would seldom get past the first few."""
    store = monkey.hand.store
    lecture = store.document if len(store.document.pages) > 9 else saving.built_in()
    index = monkey.random.randrange(len(lecture.pages))
    stage = monkey.random.choice([0, monkey.random.randrange(len(lecture.pages[index].stages))])
    store.edit_document(lambda _: pages.go_to(lecture, index, stage))


def use_a_control(monkey):
    """Any button, list or text box on show, such as those of an answer or of the editor."""
    hand, random = monkey.hand, monkey.random
    controls = [
        each
        for each in hand.window.findChildren(QWidget)
        if isinstance(each, QAbstractButton | QComboBox | QLineEdit | QPlainTextEdit)
        and each.window() is hand.window
        and each.isVisible()
        and each.isEnabled()
    ]
    match control := random.choice(controls or [None]):
        case QAbstractButton():
            for area in hand.window.findChildren(QScrollArea):
                if area.isAncestorOf(control):
                    area.ensureWidgetVisible(control)
            hand.click(control.mapTo(hand.window, control.rect().center()))
        case QComboBox():
            control.setFocus()
            hand.keys(*random.choices(["Down", "Down", "Up"], k=random.randint(1, 6)))
        case QLineEdit():
            control.setFocus()
            control.selectAll()
            control.insert(random.choice(["0.1", "2", odd_input.answer(random)]))
            hand.keys("Return")
        case QPlainTextEdit():
            write = odd_input.printed_run if control.objectName() == "compare-rows" else odd_input.note
            control.setFocus()
            control.selectAll()
            control.insertPlainText(write(random))


def study(monkey):
    """A few actions in the practice window, or the one that compares a student's run."""
    main, random = monkey.hand, monkey.random
    command, name = random.choice([("practise", "practice"), ("compare-my-run", "compare")])
    if not main.window.commands[command].isEnabled():
        return
    main.choose(command)
    monkey.hand = Hand(window := getattr(main.window.student, name))
    try:
        for _ in range(10):
            if window.isVisible():
                random.choice([monkey.click, monkey.drag, monkey.key, *[lambda: use_a_control(monkey)] * 5])()
                monkey.dismiss()
    finally:
        window.close()
        monkey.hand = main
