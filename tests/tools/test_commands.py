"""The command line, run as a user would, with no display."""

import json
import shlex
import sys

import numpy as np
import pytest
from PIL import Image

from solar import __version__
from tests.helpers import (
    HEADLESS,
    ONE_FRAME,
    ROOT,
    assert_ran,
    assert_refused,
    pixels,
    python,
    solar,
)

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="this is about Linux")

NO_OPENGL = "import sys; sys.modules['OpenGL'] = sys.modules['glfw'] = None"

SMALL = "--size", "160x90"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_version_and_help():
    assert assert_ran(python("-m", "solar", "--version")) == f"solar {__version__}\n"
    assert "solar render" in assert_ran(solar("--help"))
    assert "--set" in assert_ran(python(ROOT / "solar/main.py", "--help", path=""))


@pytest.mark.parametrize(("name", "kind"), [("a.png", "PNG"), ("é b.JPG", "JPEG")])
def test_render_writes_a_picture(opengl, name, kind):
    assert_ran(solar("render", "minimal", "-o", name, "--size", "321x181"))
    with Image.open(name) as image:
        assert (image.format, image.size) == (kind, (321, 181))
    assert np.abs(pixels(name)[80, 160] - (255, 204, 51)).max() <= 2


@linux_only
@pytest.mark.parametrize(
    "changes",
    [{"DISPLAY": ":4321"}, {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}],
)
def test_render_copes_with_a_stale_display_and_with_nothing_newer_than_3_3(opengl, changes):
    assert_ran(solar("render", "planets", "-o", "a.png", *SMALL, env=HEADLESS | changes))
    assert pixels("a.png").max() > 200


@linux_only
@pytest.mark.parametrize("way_in", [["-m", "solar"], [ROOT / "solar/main.py"]])
def test_with_no_display_it_gives_a_render_command_that_works(opengl, way_in):
    result = python(*way_in, "minimal", "--time=-2", "--set", "Sun.material.diffuse=[0, 1, 0]")
    assert_refused(result, "no display", status=1)
    assert_ran(solar(*shlex.split(result.stderr.splitlines()[-1])[1:]))
    assert pixels("picture.png")[320, 640].tolist() == [0, 255, 0]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("render clasic -o a.png", 'Did you mean "classic"'),
        ("rendr -o a.png", 'Did you mean "render"'),
        ("render -o a.bmp", "must end in"),
        ("render -o nowhere/a.png", "no folder"),
        ("render -o a.png --size 0x10", "1280x720"),
        ("render -o a.png --size 99999x10", "16384"),
        ("render -o a.png --time nan", "not a number"),
        ("render -o a.png --duration 3", "for an animation"),
        ("render -o a.png --set view.mistake=aspct", 'Did you mean "aspect"'),
        ("render -o a.gif --cpu --duration 600", "at most 434 frames"),
        ("render -o a.gif --cpu --fps 60", "at most 50"),
        ("probe --pixel 1280,0", "1279,719"),
        ("probe --pixel 3", "640,360"),
        ("lesson ligting", 'Did you mean "lighting"'),
        ("mistakes degres", 'Did you mean "degrees"'),
        ("copy shadres here", 'Did you mean "shaders"'),
        ("handout fong here", 'Did you mean "phong"'),
        ("grade nobody", "no such folder"),
    ],
)
def test_bad_input_gets_status_2_and_writes_nothing(tmp_path, line, says):
    assert_refused(solar(*line.split()), says)
    assert list(tmp_path.iterdir()) == []


@linux_only
@pytest.mark.parametrize("way_in", [["-m", "solar", "render", "-o", "a.png"], [ROOT / "solar/main.py"]])
def test_thousands_of_bodies_take_little_memory(display, tmp_path, way_in):
    bodies = "".join(f'[[body]]\nname = "{n}"\norbit = {{ radius = 9, phase = {n} }}\n' for n in range(2500))
    (tmp_path / "crowd.toml").write_text(f"light.position = [0, 0, 0]\n{bodies}")
    run = (
        "runpy.run_module('solar', run_name='__main__')"
        if way_in[1:]
        else f"runpy.run_path('{way_in[0]}', run_name='__main__')"
    )
    code = f"{ONE_FRAME}\nimport runpy\n{run}\nprint(open('/proc/self/status').read())"
    status = assert_ran(python("-c", code, *way_in[2:], "crowd.toml", env=display))
    assert int(status.split("VmHWM:")[1].split()[0]) < 400_000


def test_the_cpu_needs_no_opengl_and_says_what_it_leaves_out():
    result = solar("render", "--cpu", "-o", "a.png", *SMALL, "--set", "view.glow=true", before=NO_OPENGL)
    assert_ran(result)
    assert "view.orbits, view.glow" in result.stderr
    assert pixels("a.png")[41, 80, 0] > 200


def test_listings_need_no_opengl():
    names = [line.split()[0] for line in assert_ran(solar("mistakes", before=NO_OPENGL)).splitlines()]
    assert len(names) == 17 and all(name.islower() for name in names)
    assert "pipeline" in assert_ran(solar("lesson", before=NO_OPENGL))
    assert "scene-graph" in assert_ran(solar("handout", before=NO_OPENGL))


def test_the_probes_json(opengl):
    sun = json.loads(assert_ran(solar("probe", "minimal", "--pixel", "640,320", "--json")))
    assert (sun["body"], sun["cpu_rgb"], sun["gpu_rgb"]) == ("Sun", [255, 204, 51], [255, 204, 51])
    assert json.loads(assert_ran(solar("probe", "--pixel", "0,0", "--json")))["body"] is None


def test_doctor_passes_on_a_good_machine(opengl):
    assert "solar can draw" in assert_ran(solar("doctor"))


@linux_only
def test_with_no_driver_the_advice_names_the_packages():
    broken = HEADLESS | {"__EGL_VENDOR_LIBRARY_FILENAMES": "none"}
    for command in ["doctor"], ["render", "-o", "a.png"]:
        assert_refused(solar(*command, env=broken), "libgl1-mesa-dri", status=1)


def test_slides_have_their_captions(opengl, tmp_path):
    (tmp_path / "mine.toml").write_text('[[step]]\n[[step]]\ncaption = "Światło"', encoding="utf-8")
    assert_ran(solar("lesson", "mine.toml", "--export", "slides", "--size", "640x360"))
    assert pixels("slides/mine-01.png")[335:].max() == 0
    assert pixels("slides/mine-02.png")[335:].max() > 200
    assert_refused(solar("lesson", "mine.toml", "--export", "slides"), "nothing is overwritten")
