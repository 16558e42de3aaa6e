"""The doctor, on broken forks and odd desktops."""

import numpy as np
import pytest
from PIL import Image

from solar.files.errors import Failure
from solar.files.scenes import load_scene
from solar.tools.mistakes import doctor, main_program
from solar.tools.mistakes.gallery import gallery
from tests import oracle
from tests.helpers import assert_ran, assert_refused, interior, solar

FLOAT64 = "solar/buffers.py", "rows, dtype=np.float32", "rows, dtype=np.float64"

MISSPELT = "solar/renderer.py", '"clip_from_model"', '"clip_form_model"'


def traced():
    """A map that is unlike itself when flipped, and the doctor's scene with it."""
    u, v = np.meshgrid((np.arange(63) + 0.5) / 63 * 2 * np.pi, (np.arange(32) + 0.5) / 32)
    waves = [0.5 + 0.5 * wave(u) * np.sin(np.pi * v) for wave in (np.sin, np.cos)]
    picture = np.uint8(255 * np.stack([waves[0], v, waves[1]], -1))
    maps = {"map.png": picture, "shine.png": picture[::-1, :, ::-1]}
    text = (doctor.TEST / "scene.toml").read_text(encoding="utf-8")
    seen = oracle.trace(text, doctor.TIME, (320, 180), maps)
    counts = interior(100 * seen.face + 2 * seen.label + (seen.day > 0))
    return maps | {"expected.png": np.uint8(np.dstack([seen.colour.round(), 255 * counts]))}


def test_the_doctors_picture_is_the_ray_tracers():
    for name, expected in traced().items():
        with Image.open(doctor.TEST / name) as stored:
            assert np.abs(np.asarray(stored, dtype=int) - expected).max() <= 1


@pytest.mark.parametrize(
    ("edit", "says"),
    [
        (
            (
                "solar/graph.py",
                "world_from_parent @ parent_from_node(node)",
                "parent_from_node(node) @ world_from_parent",
            ),
            "wrong with no OpenGL too",
        ),
        (("solar/textures.py", "gl.glGenerateMipmap(gl.GL_TEXTURE_2D)", "pass"), "could not tell"),
        (("solar/main.py", "create_texture(pixels)", "create_texture(pixels[::-1])"), "could not tell"),
        (
            ("solar/renderer.py", "*frame.light_view", "frame.light_view"),
            "main.py stops at solar/renderer.py",
        ),
        (("glsl/phong.frag", "reflect(-L, N)", "reflect(-L, M)"), "glsl/phong.frag, line 47"),
        (("solar/renderer.py", '"surface_map"), 0', '"surface_map"), 1'), "is wrong"),
        (("solar/renderer.py", "gl.glClear(gl.GL_COLOR_BUFFER_BIT)", "pass"), "is wrong"),
        (("solar/mesh.py", "normals.append(normal)", "normals.append(-normal)"), "is wrong"),
        (("solar/camera.py", "def view_matrix(", "def view_matrix"), "camera.py, line 41"),
        (MISSPELT, "OpenGL drew nothing"),
        (FLOAT64, "could not tell"),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_the_doctor_fails_a_broken_fork_and_names_no_cause_that_it_has_not_shown(opengl, fork, edit, says):
    result = solar("doctor", cwd=(top := fork(*edit)), path=top)
    assert_refused(result, says, status=1)
    assert "can draw" not in result.stdout and "nan" not in result.stdout and "shaders" not in result.stderr


# These three show only on a coarse mesh, on its seam, or between surfaces that almost touch.
@pytest.mark.parametrize("name", sorted(gallery().keys() - {"unnormalised", "shared-seam", "z-fighting"}))
def test_the_doctors_scene_shows_each_classic_mistake(painter, monkeypatch, name):
    monkeypatch.setattr(
        doctor, "MainProgram", lambda scene: main_program.MainProgram(scene, gallery()[name].edited_files())
    )
    with pytest.raises(Failure, match="test picture is"):
        doctor.check_picture(load_scene(str(doctor.TEST / "scene.toml")))


if __name__ == "__main__":
    for name, picture in traced().items():
        Image.fromarray(picture).save(doctor.TEST / name)


def test_it_names_the_cure_for_a_wrong_guess_at_the_desktop_or_the_platform(display):
    assert "VARIANT=x11" in assert_ran(solar("doctor", env=display | {"XDG_SESSION_TYPE": "wayland"}))
    result = solar("doctor", env=display | {"PYOPENGL_PLATFORM": "osmesa"})
    assert "Traceback" not in result.stderr
    assert result.returncode == 0 or "unset PYOPENGL_PLATFORM" in result.stderr  # OSMesa may be installed


@pytest.mark.parametrize(
    ("backend", "says"), [("headless", "needs no window"), ("x11", "PYGLFW_LIBRARY_VARIANT=wayland")]
)
def test_it_survives_a_wayland_with_no_screen_and_finds_one_that_is_not_announced(weston, backend, says):
    with weston(backend) as environment:
        kind = "wayland" if backend == "headless" else ""
        said = assert_ran(solar("doctor", env=environment | {"XDG_SESSION_TYPE": kind}))
    assert says in said and "only into files" in said
