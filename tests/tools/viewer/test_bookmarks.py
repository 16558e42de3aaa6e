"""Bookmarks and screenshots."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from solar import GLSL
from solar.camera import Motion
from solar.files.scenes import SCENES, load_scene
from solar.tools.viewer.lessons.lesson import load_lesson
from solar.tools.viewer.screen.screen import screen_of
from tests.helpers import FULL_DISK, assert_ran, names_in, pixels, python
from tests.viewers import SIZE, User


@pytest.fixture(autouse=True)
def in_an_empty_folder(painter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_bookmark_replays_the_picture_and_earlier_ones_are_kept(painter):
    Path("scenes").mkdir()
    shutil.copy(SCENES / "classic.toml", "scenes/my scene.toml")
    shutil.copy(SCENES.parent / "maps" / "venus.jpg", "own map.jpg")
    user, views = (
        User(load_scene("scenes/my scene.toml", ["Mars.texture=own map.jpg", "Moon.name='Terre \"é\"'"])),
        [],
    )
    for keys in "g Tab", "Tab Tab f 7 ]":
        user.turn(keys, seconds=1.234, motion=Motion(orbit_right=0.3, forward=0.1))
        views.append(screen_of(user.session.scene, user.session.time))
        user.turn("M")
    steps = load_lesson("bookmarks.toml").steps
    for step, view in zip(steps, views, strict=True):
        assert np.array_equal(
            painter.picture(screen_of(step.scene(), step.time), SIZE), painter.picture(view, SIZE)
        )


@pytest.mark.parametrize("text", ["my notes", "[camera]\nfov = 3"])
def test_a_bookmark_leaves_a_file_that_is_no_lesson_alone(text):
    Path("bookmarks.toml").write_text(text)
    user = User(load_scene("minimal"))
    user.turn("M")
    assert Path("bookmarks.toml").read_text() == text
    assert "bookmarks.toml" in user.session.notice


@pytest.mark.skipif(os.name == "nt", reason="needs Unix's limit on a file's size")
def test_on_a_full_disk_the_bookmarks_stay_as_they_were():
    before = '[[step]]\nscene = "minimal"\n'.ljust(289, "#") + "\n"
    Path("bookmarks.toml").write_text(before)
    code = f"""
from solar.files.scenes import load_scene
from solar.tools.rendering.gpu.offscreen import offscreen_context
from tests.viewers import User
with offscreen_context():
    user = User(load_scene("minimal"))
    {FULL_DISK}
    user.turn("M")
    print(user.session.notice)
"""
    assert "bookmarks.toml: cannot write it" in assert_ran(python("-c", code))
    assert names_in() == ["bookmarks.toml"] and Path("bookmarks.toml").read_text() == before


def test_a_screenshot_takes_the_next_free_name():
    Path("solar-001.png").write_text("mine")
    User(load_scene("minimal")).turn("y F12")
    assert Path("solar-001.png").read_text() == "mine"
    assert pixels("solar-002.png")[150, 5].tolist() == [255, 255, 255]


def test_a_bookmark_names_a_lessons_shaders_by_a_path_that_can_move():
    shutil.copytree(GLSL, "glsl")
    User(lesson=load_lesson("lighting", {"view.shaders": "glsl"})).turn("M")
    assert '"view.shaders" = "glsl"' in Path("bookmarks.toml").read_text()
