"""The tools follow a lecturer's fork: each is run in a checkout that has been changed."""

import json

import pytest

from solar.tools.mistakes import doctor
from tests.helpers import ONE_FRAME, assert_ran, assert_refused, pixels, python, solar

FLOAT64 = "solar/buffers.py", "rows, dtype=np.float32", "rows, dtype=np.float64"

MISSPELT = "solar/renderer.py", '"clip_from_model"', '"clip_form_model"'

EARTH = "--pixel", "822,272"


@pytest.mark.parametrize("edit", [MISSPELT, FLOAT64], ids=["misspelt", "float64"])
def test_the_probe_says_when_opengl_drew_nothing_and_blames_no_one(opengl, fork, edit):
    values = json.loads(assert_ran(solar("probe", *EARTH, "--json", cwd=(top := fork(*edit)), path=top)))
    assert values["body"] == "Earth"
    assert values["reasons"][-1] == "I could not tell why the two differ."
    assert edit == FLOAT64 or values["reasons"][0] == "OpenGL drew nothing here."  # float64 draws shards


def test_the_trace_and_the_mistakes_run_the_forks_own_main(opengl, fork, tmp_path):
    top = fork("solar/main.py", '"sphere": sphere(detail)', '"sphere": cube()')
    assert "GL_TRIANGLES, 36," in assert_ran(solar("trace", "ball", cwd=top, path=top))
    settings = ["--size=320x120", "--set", "view.overlay=false", "--set", "Ball.emissive=true"]
    for name, folder in ("cube", top), ("ball", doctor.PACKAGE.parent):
        assert_ran(
            solar(
                "mistakes", "unnormalised", *settings, "-o", tmp_path / f"{name}.png", cwd=folder, path=folder
            )
        )
    cube, ball = (pixels(tmp_path / f"{name}.png")[:, 160:].any(axis=2).sum() for name in ("cube", "ball"))
    assert cube > 1.5 * ball


@pytest.mark.parametrize(
    "line",
    ["from solar.wedge import SIDES", "from solar import wedge", "import wedge", "import solar.kit.wedge"],
)
def test_a_handout_carries_whatever_the_forks_main_imports(display, fork, tmp_path, line):
    top = fork("solar/main.py", "import glfw\n", f"import glfw\n{line}\n")
    (top / "solar/kit").mkdir()
    for file in "wedge.py", "kit/wedge.py":
        (top / "solar" / file).write_text("from solar.kit import SIDES\n")
    (top / "solar/kit/__init__.py").write_text("from .counts import SIDES\n")
    (top / "solar/kit/counts.py").write_text("SIDES = 5\n")
    assert_ran(solar("handout", "phong", tmp_path / "out", cwd=top, path=top))
    start = f"{ONE_FRAME}\nimport runpy, sys; sys.path[0] = 'solar'\n"
    start += "runpy.run_path('solar/main.py', run_name='__main__')"
    assert "drew" in assert_ran(python("-c", start, cwd=tmp_path / "out", env=display, path=""))
    assert "0 of 20" in assert_ran(solar("grade", tmp_path / "out", cwd=top, path=top))


def test_a_handouts_goal_is_drawn_by_the_forks_own_shaders(opengl, fork, tmp_path):
    top = fork("glsl/phong.frag", "return T * material.diffuse;", "return vec3(0.0, 1.0, 0.0);")
    assert_ran(solar("handout", "sphere", tmp_path / "green", cwd=top, path=top))
    assert pixels(tmp_path / "green/goal.png")[200, 400].tolist() == [0, 255, 0]
    fork("glsl/phong.frag", "reflect(-L, N);", "reflect(-L, N)")
    assert_refused(
        solar("handout", "sphere", tmp_path / "broken", cwd=top, path=top), "glsl/phong.frag, line"
    )
    assert not (tmp_path / "broken").exists()
