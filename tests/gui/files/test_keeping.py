"""Work is saved exactly and never lost, and looking around is not work."""

from dataclasses import replace

import pytest

from thetalab import saving
from thetalab.examples import houses, three
from thetalab.lecture import pages
from thetalab.lecture.document import Document, Page, Stage
from thetalab.model.scene import Scene

DONT_SAVE = "Don’t save"
EXAMPLE = "example Three points"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lesson.thetalab"


@pytest.fixture
def two_pages():
    scenes = [Scene(make().points) for make in (three, houses)]
    return Document(scenes[0], tuple(Page("A page", (Stage("", scene),)) for scene in scenes))


def test_a_saved_file_restores_the_screen_zoom_included(launch, path):
    first = launch()
    first.place_point()
    first.wheel(first.within("contour-panel"), 2)
    first.type("step-field", "7")
    assert first.window.isWindowModified()
    first.keys("Ctrl+S")
    first.name_file(path.with_suffix(""))
    assert first.title == "lesson — Theta Lab"
    second = launch()
    second.open(path)
    assert second.store.document == first.store.document
    assert second.scene.views.contour.by_hand
    assert not second.window.isWindowModified()


def test_any_change_to_a_saved_scene_counts_until_it_is_undone_or_saved(clerk, path):
    clerk.save_as(path)
    clerk.type("theta1-field", "2")
    assert clerk.window.isWindowModified()
    clerk.keys("Ctrl+Z")
    assert not clerk.window.isWindowModified()
    clerk.keys("Ctrl+Y", "Ctrl+S")
    assert saving.load(path).scene.run.start.theta1 == 2
    assert clerk.window.close()


def test_looking_at_a_table_or_an_example_is_not_work(clerk, table):
    clerk.open(table())
    clerk.type("theta1-field", "2")
    clerk.choose(EXAMPLE)
    clerk.type("theta1-field", "3")
    assert clerk.scene.points == three().points
    assert clerk.window.close()


def test_playing_with_an_adopted_lecture_is_not_work_but_editing_a_page_is(clerk, two_pages):
    clerk.window.files.adopt(two_pages)
    clerk.keys("PgDown")
    clerk.place_point()
    clerk.choose(EXAMPLE)
    assert (clerk.store.document.page_index, clerk.scene.points) == (1, three().points)
    assert not clerk.window.isWindowModified()
    clerk.store.edit_document(lambda document: pages.change_page(document, title="Mine"))
    assert not clerk.window.close()
    assert clerk.question == "Save your work?"


def test_turning_the_pages_of_a_saved_lecture_is_not_work(clerk, two_pages, path):
    saving.save(two_pages, path)
    clerk.open(path)
    clerk.keys("PgDown")
    assert (clerk.store.document.page_index, clerk.window.isWindowModified()) == (1, False)
    assert clerk.window.close()


@pytest.mark.parametrize("way", ["new", "example", "table", "saved file", "lecture"])
def test_placed_points_are_not_replaced_without_asking(clerk, table, path, two_pages, way):
    saving.save(Document(Scene(three().points)), path)
    go = {
        "new": lambda: clerk.keys("Ctrl+N"),
        "example": lambda: clerk.choose(EXAMPLE),
        "table": lambda: clerk.open(table()),
        "saved file": lambda: clerk.open(path),
        "lecture": lambda: clerk.window.files.adopt(two_pages),
    }[way]
    clerk.place_point()
    go()
    clerk.answer("Cancel")
    assert len(clerk.scene.points) == 10
    go()
    clerk.answer(DONT_SAVE)
    assert len(clerk.scene.points) <= 3
    assert not clerk.window.isWindowModified()
    clerk.keys("Ctrl+Z")
    assert clerk.window.isWindowModified()


def test_closing_waits_for_a_save_that_works(clerk, path):
    clerk.place_point()
    clerk.keys("Ctrl+Q")
    clerk.answer("Save")
    clerk.answer("Cancel")
    assert clerk.window.isVisible()
    clerk.keys("Ctrl+Q")
    clerk.answer("Save")
    clerk.name_file(path)
    assert not clerk.window.isVisible()
    assert len(saving.load(path).scene.points) == 10


def test_a_failed_save_keeps_the_window_and_the_work(clerk, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    clerk.save_as(stick / "a.thetalab")
    stick.rename(tmp_path / "unplugged")
    clerk.place_point()
    clerk.keys("Ctrl+Q")
    clerk.answer("Save")
    assert clerk.message.startswith("Cannot write “a.thetalab”")
    assert clerk.window.isWindowModified()


def test_save_never_puts_an_example_in_the_file_before_it(clerk, path):
    clerk.save_as(path)
    saved = path.read_bytes()
    clerk.choose(EXAMPLE)
    clerk.keys("Ctrl+S")
    clerk.answer("Cancel")
    assert path.read_bytes() == saved
    clerk.keys("Ctrl+Z")
    clerk.place_point()
    clerk.keys("Ctrl+S")
    assert len(saving.load(path).scene.points) == 10


def test_undoing_an_open_lets_go_of_the_file(clerk, path):
    saving.save(Document(Scene(three().points)), path)
    clerk.open(path)
    clerk.keys("Ctrl+Z", "Ctrl+S")
    clerk.answer("Cancel")
    assert saving.load(path).scene.points == three().points


def test_a_file_that_changed_elsewhere_is_not_overwritten_without_asking(clerk, path):
    clerk.save_as(path)
    saving.save(Document(replace(clerk.scene, x_name="theirs")), path)
    clerk.keys("Ctrl+S")
    assert saving.load(path).scene.x_name == "theirs"
    clerk.answer("Replace")
    assert saving.load(path).scene.x_name == "x"


def test_a_name_with_a_dot_gets_the_suffix_and_a_check_of_its_own(clerk, tmp_path):
    clerk.save_as(tmp_path / "week 1.2")
    assert saving.load(tmp_path / "week 1.2.thetalab") == clerk.store.document
    clerk.save_as(tmp_path / "week 1.2")
    assert clerk.question == "“week 1.2.thetalab” already exists."


def test_the_next_window_has_the_size_of_the_last(launch):
    first = launch()
    first.window.resize(first.window.width(), 600)
    first.window.close()
    assert launch().window.height() == 600


def test_a_number_still_being_typed_is_saved(clerk, path):
    clerk.save_as(path)
    clerk.click("alpha-field")
    clerk.write("0.007")
    clerk.keys("Ctrl+S")
    assert saving.load(path).scene.run.alpha == 0.007


def test_closing_the_lecture_returns_to_a_saved_scene_with_its_file(clerk, path):
    clerk.save_as(path)
    clerk.keys("F2")
    clerk.choose("leave-lecture")
    clerk.type("theta1-field", "2")
    clerk.keys("Ctrl+S")
    assert saving.load(path).scene.run.start.theta1 == 2


def test_closing_ones_own_lecture_lets_go_of_its_file(clerk, path):
    clerk.choose(EXAMPLE)
    clerk.keys("Ctrl+M")
    clerk.save_as(path)
    clerk.choose("leave-lecture")
    assert len(clerk.scene.points) == 3
    clerk.keys("Ctrl+S")
    assert clerk.dialog is not None
    assert len(saving.load(path).pages) == 1


def test_opening_the_open_file_again_shows_what_the_question_saved(clerk, two_pages, path):
    saving.save(two_pages, path)
    clerk.open(path)
    clerk.choose("duplicate-page")
    clerk.open(path)
    clerk.answer("Save")
    assert (len(clerk.store.document.pages), clerk.window.isWindowModified()) == (3, False)
    clerk.keys("Ctrl+S")
    assert len(saving.load(path).pages) == 3


def test_a_scene_lets_go_of_a_file_that_a_lecture_was_saved_over(clerk, path):
    clerk.save_as(path)
    clerk.keys("F2")
    clerk.save_as(path.with_suffix(""))
    clerk.answer("Replace")
    clerk.choose("leave-lecture")
    assert clerk.window.isWindowModified()
    clerk.keys("Ctrl+S")
    clerk.answer("Cancel")
    assert saving.load(path).pages == saving.built_in().pages


def test_undoing_to_an_earlier_opening_of_a_file_asks_before_saving_over_it(clerk, two_pages, path):
    saving.save(Document(Scene(three().points)), path)
    clerk.open(path)
    saving.save(two_pages, path)
    clerk.open(path)
    clerk.keys("Ctrl+Z", "Ctrl+S")
    assert clerk.question == "“lesson.thetalab” has changed since this window read or saved it."


def test_a_read_only_file_is_not_saved_over(clerk, path):
    clerk.save_as(path)
    path.chmod(0o444)
    clerk.place_point()
    clerk.keys("Ctrl+S")
    assert "it is read-only" in clerk.message and "under another name" in clerk.message
    assert len(saving.load(path).scene.points) == 9
    assert clerk.window.isWindowModified()


def test_work_too_large_for_any_file_is_not_sent_to_another_folder(clerk, path, monkeypatch):
    monkeypatch.setattr(saving, "MOST_BYTES", 100)
    clerk.place_point()
    clerk.until(lambda: "until there are fewer pages or points" in clerk.message)
    clerk.save_as(path)
    assert "remove some pages or points" in clerk.message and "folder" not in clerk.message


def test_kept_runs_are_work(clerk):
    clerk.choose(EXAMPLE)
    clerk.choose("keep")
    assert not clerk.window.close()


def test_tries_are_work_but_hiding_the_curve_is_not(clerk):
    clerk.choose("trace")
    assert not clerk.window.isWindowModified()
    clerk.type("theta1-field", "2")
    assert not clerk.window.close()


def test_points_that_are_on_screen_again_after_closing_a_lecture_are_still_work(clerk):
    clerk.place_point()
    clerk.keys("Ctrl+M")
    clerk.choose("leave-lecture")
    clerk.answer(DONT_SAVE)
    assert len(clerk.scene.points) == 10
    assert not clerk.window.close()


def test_a_saved_lecture_holds_its_pages_alone_and_opens_on_the_first(launch, two_pages, table, path):
    teacher = launch()
    teacher.window.files.adopt(two_pages)
    teacher.keys("PgDown")
    teacher.open(table("pupil,mark\n1,31337\n2,5\n"))
    teacher.save_as(path)
    assert b"31337" not in path.read_bytes() and b"pupil" not in path.read_bytes()
    assert (teacher.store.document.page_index, teacher.scene.x_name) == (1, "pupil")
    assert saving.load(path) == two_pages
    assert teacher.window.close()


def test_a_lecture_that_was_saved_on_a_later_page_opens_as_it_was_saved(clerk, two_pages, path):
    saving.save(replace(two_pages, page_index=1, scene=Scene(three().points, "live")), path)
    clerk.open(path)
    assert (clerk.store.document.page_index, clerk.scene.x_name) == (1, "live")


def test_a_scene_that_grew_into_a_saved_lecture_never_gets_its_file_back(clerk, path):
    clerk.keys("Ctrl+M")
    clerk.save_as(path)
    clerk.keys("F2")
    clerk.choose("leave-lecture")
    assert clerk.title == "Theta Lab"
    clerk.keys("Ctrl+S")
    clerk.answer("Cancel")
    assert len(saving.load(path).pages) == 1


def test_saving_asks_before_a_scene_replaces_the_lecture_that_was_undone(clerk, path):
    clerk.keys("Ctrl+M")
    clerk.save_as(path)
    clerk.choose("undo")
    clerk.keys("Ctrl+S")
    assert clerk.question == "“lesson.thetalab” holds a lecture, and this scene has no pages."
