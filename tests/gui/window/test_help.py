"""The first hints, the Help window, and the menus that the guide names."""

import re

import pytest
from PySide6.QtCore import QSettings, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QMenu, QTextBrowser

from hand import Hand, dispose_of
from thetalab_gui.window import manual
from thetalab_gui.window.main_window import Window


@pytest.fixture
def start(app, qtbot):
    """Opens a window on the test's settings, which begin empty."""
    windows = []

    def start():
        windows.append(Window())
        with qtbot.waitActive(windows[-1]):
            windows[-1].show()
        return Hand(windows[-1])

    yield start
    for window in windows:
        dispose_of(window)


def hint(hand):
    hand.settle()
    return hand.text("hint") if hand.find("hint").isVisible() else ""


def test_each_hint_ends_when_it_is_done_and_none_returns(start):
    hand = start()
    assert "add a point" in hint(hand)
    hand.keys("E", "E")
    assert "add a point" in hint(hand)
    hand.click(hand.within("hint", 0.3))  # it lets the click through to the plot
    assert len(hand.scene.points) == 10
    assert "blue dot" in hint(hand)
    hand.click(hand.spot("cost-curve", 0.5, 2))
    assert "Play" in hint(hand)
    hand.click("play-button")
    hand.wait(1)
    assert hint(hand) == ""
    hand.click("play-button")
    assert "lecture" in hint(hand)
    hand.check_painted()
    later = start()
    assert "lecture" in hint(later)
    later.click("lecture-button")
    assert hint(later) == hint(start()) == ""


def test_the_hints_can_be_closed_and_brought_back(start):
    hand = start()
    hint(hand)
    hand.click("close-hints")
    later = start()
    assert hint(hand) == hint(later) == ""
    later.choose("hints")
    assert "add a point" in hint(later)
    later.keys("F5")
    assert hint(later) == ""
    later.keys("Esc")


def test_the_theme_follows_the_system_until_it_is_chosen(start, app, monkeypatch):
    def set_system(scheme):
        monkeypatch.setattr(app.styleHints(), "colorScheme", lambda: scheme)
        app.styleHints().colorSchemeChanged.emit(scheme)

    hand = start()
    set_system(Qt.ColorScheme.Dark)
    assert hand.store.theme.dark and hand.window.commands["dark"].isChecked()
    assert not QSettings().contains("dark")
    hand.choose("dark")
    set_system(Qt.ColorScheme.Dark)
    assert not hand.store.theme.dark and not start().store.theme.dark
    hand.choose("system-theme")
    assert hand.store.theme.dark and start().store.theme.dark


def links_in(browser):
    document = browser.document()
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    formats = [span.format.anchorHref() for block in blocks for span in block.textFormats()]
    return set(filter(None, formats))


def test_help_shows_the_docs_and_follows_their_links(hand):
    hand.keys("F1")
    browser = hand.find("manual").findChild(QTextBrowser)
    assert "Give the lecture" in browser.toPlainText() and "glossary.md" in links_in(browser)
    browser.anchorClicked.emit(QUrl("glossary.md"))
    assert hand.find("manual-glossary").isChecked()
    QTest.keyClicks(hand.find("manual").findChild(QLineEdit), "learning r")
    assert browser.textCursor().selectedText() == "Learning r"
    for page in manual.PAGES:
        hand.find(f"manual-{page.removesuffix('.md')}").click()
        title = (manual.docs_folder() / page).read_text(encoding="utf-8").splitlines()[0]
        assert browser.toPlainText().startswith(title.removeprefix("# "))


def test_help_keeps_no_link_that_leaves_it(hand, tmp_path, monkeypatch):
    text = "[web](https://example.invalid/maths.md), [code](../main.py) and [maths](maths.md#the-hills)"
    (tmp_path / "guide.md").write_text(text)
    monkeypatch.setattr(manual, "docs_folder", lambda: tmp_path)
    hand.choose("guide")
    browser = hand.find("manual").findChild(QTextBrowser)
    assert (browser.toPlainText(), links_in(browser)) == ("web, code and maths", {"maths.md#the-hills"})


def menu_paths(window):
    """Each entry's titles from the menu bar down, with its command's name."""
    menus = {menu.menuAction(): menu for menu in window.findChildren(QMenu)}

    def walk(holder, above):
        for action in holder.actions():
            path = (*above, action.text().replace("&", "").removesuffix("…"))
            yield path, action.objectName()
            if action in menus:
                yield from walk(menus[action], path)

    return dict(walk(window.menuBar(), ()))


def test_the_guide_names_only_menu_entries_that_exist(window):
    pages = [
        (manual.docs_folder() / name).read_text(encoding="utf-8")
        for name in ("guide.md", "lectures.md", "presenting.md", "student.md")
    ]
    text = " ".join(" ".join(pages).split())
    named = [tuple(each.split(" ▸ ")) for each in text.split("**")[1::2] if "▸" in each]
    paths = menu_paths(window)
    assert len(named) > 20
    assert [each for each in named if each not in paths and ("File", *each) not in paths] == []


def test_every_option_is_in_one_of_six_menus(window):
    paths = menu_paths(window)
    assert len({path[0] for path in paths}) == 6
    in_panels_or_editor = re.compile(
        r"(fit|copy-picture|export-\w+) .*|.*-page|delete-reveal|page-.*|leave|use-markup"
    )
    missing = set(window.commands) - set(paths.values())
    assert [name for name in missing if not in_panels_or_editor.fullmatch(name)] == []


def test_a_panel_under_a_hint_is_painted_once_for_each_edit(start, qtbot):
    hand = start()
    qtbot.waitUntil(hand.find("hint").isVisible)
    hand.keys("E")
    qtbot.wait(20)
    panel, painted = hand.find("data-panel"), []
    panel.paint = lambda painter, paint=panel.paint: (painted.append(1), paint(painter))
    hand.keys("E")
    qtbot.wait(20)
    assert hand.find("hint").isVisible()
    assert len(painted) == 1
