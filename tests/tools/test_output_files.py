"""A file is written whole or not at all, and never over an input."""

import os
import shutil

import pytest

from tests.helpers import (
    ROOT,
    assert_ran,
    assert_refused,
    solar,
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_fault_found_while_drawing_leaves_the_old_file_as_it_was(opengl, tmp_path):
    (tmp_path / "a.png").write_text("old")
    (tmp_path / "bad.jpg").write_text("not a picture")
    assert_refused(solar("render", "-o", "a.png", "--set", "Mars.texture=bad.jpg"), "bad.jpg")
    assert_refused(solar("render", "-o", "a.png", "--size", "16384x16384"), "--size")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.png", "bad.jpg"]
    assert (tmp_path / "a.png").read_text() == "old"


def test_no_command_writes_over_a_file_that_it_reads(tmp_path):
    shutil.copy(ROOT / "solar/data/maps/mars.jpg", "vulcan.jpg")
    (tmp_path / "s.toml").write_text('[[body]]\nname = "V"\nemissive = true\ntexture = "vulcan.jpg"')
    os.link("vulcan.jpg", "link.png")
    assert_ran(solar("handout", "sphere", "work"))
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    for line in (
        "render s.toml -o vulcan.jpg",
        "render s.toml --cpu -o work/../link.png",
        "mistakes aspect --set Ball.texture=vulcan.jpg -o vulcan.jpg",
        "grade work --json work/handout.json",
    ):
        assert_refused(solar(*line.split()), "will not write over it")
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_copies_can_be_edited_and_are_never_overwritten(opengl, tmp_path):
    assert_ran(solar("copy", "ball", "mine.toml"))
    assert_ran(solar("copy", "shaders", "glsl"))
    shader = tmp_path / "glsl/phong.frag"
    shader.write_bytes(
        b"\xef\xbb\xbf" + shader.read_bytes().replace(b"-L, N);", b"-L, M);").replace(b"\n", b"\r\n")
    )
    assert_refused(
        solar("render", "mine.toml", "-o", "a.png", "--set", "view.shaders=glsl"), "line 47", "-L, M);"
    )
    assert_refused(solar("copy", "classic", "mine.toml"), "nothing is overwritten")
    assert_refused(solar("copy", "shaders", "glsl"), "nothing is overwritten")
