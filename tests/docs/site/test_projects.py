"""A reader's own files, on the project page and in any editor."""

import shutil
import zipfile

import pytest
from PIL import Image

from tests.docs.site.reader import Playground

MAIN = """import glfw
from OpenGL.GL import *
from PIL import Image

from parts.colours import scaled

glfw.init()
window = glfw.create_window(64, 48, open("data/title.txt", encoding="utf-8").read(), None, None)
glfw.make_context_current(window)
glClearColor(*scaled(Image.open("data/sky blue.png").convert("RGBA").tobytes()[:4]))
while not glfw.window_should_close(window):
    glClear(GL_COLOR_BUFFER_BIT)
    glfw.swap_buffers(window)
    glfw.poll_events()
"""


@pytest.fixture
def game(tmp_path):
    folder = tmp_path / "my game"
    (folder / "parts").mkdir(parents=True)
    (folder / "data").mkdir()
    (folder / "play.py").write_text(MAIN, encoding="utf-8-sig", newline="\r\n")
    (folder / "parts/colours.py").write_text("def scaled(rgba):\n    return [each / 255 for each in rgba]\n")
    (folder / "data/title.txt").write_text("Zoë's <b>game</b>", encoding="utf-8")
    Image.new("RGB", (2, 2), (10, 120, 250)).save(folder / "data/sky blue.png")
    return folder


def drop(reader, target, *paths):
    """As the system does, when files are dragged from a folder's window."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    browser = reader.page.context.new_cdp_session(reader.page)
    for kind in "dragEnter", "dragOver", "drop":
        browser.send(
            "Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 90, "y": box["y"] + 40, "data": data}
        )


def running_project(reader):
    playground = Playground(reader.page, reader.page.locator(".projects .playground"))
    playground.wait_for_frames(2)
    assert playground.status() == "Running play.py: Zoë's <b>game</b>"
    assert playground.picture()[0, 0].tolist() == [10, 120, 250]
    return playground


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_dropped_folder_or_zip_runs_and_is_kept(reader, game, is_zipped):
    reader.open("docs/project.html")
    given = shutil.make_archive(game, "zip", game.parent, game.name) if is_zipped else game
    drop(reader, reader.page.locator(".drop-zone"), given)
    running_project(reader)
    reader.page.reload()
    reader.press("Open my game")
    running_project(reader)


def test_a_friend_plays_what_download_gives(new_reader, game, tmp_path):
    author = new_reader()
    author.open("docs/project.html")
    author.choose_files("Choose a folder", game)
    playground = running_project(author)
    with author.page.expect_download() as waiting:
        playground.press("Download")
    sent = tmp_path / "sent" / waiting.value.suggested_filename
    waiting.value.save_as(sent)

    friend = new_reader()
    friend.open("docs/project.html")
    friend.choose_files("Choose a zip or files", sent)
    running_project(friend)


def test_an_error_in_a_projects_module_is_shown_there(reader, game):
    reader.open("docs/project.html")
    reader.choose_files("Choose a folder", game)
    playground = running_project(reader)
    playground.choose("parts/colours.py")
    playground.type_over("/ 255", "/ 0")
    playground.choose("play.py")
    assert playground.finish().startswith("parts/colours.py, line 2: ZeroDivisionError")
    assert "each / 0" in playground.marked_line()

    playground.choose("play.py")
    playground.type_over("data/title", "Data\\\\Title")
    assert "Did you mean data/title.txt?" in playground.finish()


def test_a_file_that_is_dropped_on_an_editor_is_added_and_not_pasted(reader, game):
    playground = reader.start_step(2)
    playground.type_in("print(open('title.txt').read())")
    assert 'press "Add files", or drop it on the editor' in playground.finish()
    drop(reader, playground.place.locator(".cm-editor"), game / "data/title.txt")
    reader.wait_for_text("Added title.txt")
    playground.finish()
    assert playground.output().strip() == "Zoë's <b>game</b>"


def test_too_many_files_are_refused(reader, tmp_path):
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(2001):
            archive.writestr(f"{number}.py", "")
    reader.open("docs/project.html")
    reader.choose_files("Choose a zip or files", tmp_path / "many.zip")
    reader.wait_for_text("over the limit of 2000 files")
