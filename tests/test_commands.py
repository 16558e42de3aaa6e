"""The command line, run as a user would, with no display."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from solar import __version__
from tests.helpers import (
    HEADLESS,
    ONE_FRAME,
    ROOT,
    assert_ran,
    assert_refused,
    heed_ctrl_c,
    pixels,
    python,
    share_changed,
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


@pytest.mark.parametrize("name", ["a.gif", "a.webp"])
def test_an_animation_is_exact_in_time(opengl, name):
    assert_ran(
        solar(
            "render",
            "minimal",
            "-o",
            name,
            *SMALL,
            "--time=1",
            "--duration=1",
            "--fps=30",
            "--set",
            "view.speed=3",
        )
    )
    assert_ran(solar("render", "minimal", "-o", "still.png", *SMALL, "--time=3"))
    with Image.open(name) as film:
        frames = [
            (np.asarray(frame.convert("RGB")), frame.info["duration"])
            for frame in ImageSequence.Iterator(film)
        ]
    assert (len(frames), sum(length for _, length in frames)) == (30, 1000)
    assert np.argmin([share_changed(frame, pixels("still.png"), by=40) for frame, _ in frames]) == 20


def test_an_mp4_has_every_frame_and_true_colours(opengl):
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg: apt install ffmpeg")
    assert_ran(
        solar(
            "render",
            "minimal",
            "-o=-a: b.mp4" if sys.platform != "win32" else "-o=-a b.mp4",
            "--size=161x91",
            "--duration=0.5",
            "--fps=24",
        )
    )
    (film,) = Path.cwd().glob("*.mp4")
    raw = subprocess.check_output(
        ["ffmpeg", "-v", "error", "-i", film, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    )
    frames = np.frombuffer(raw, np.uint8).reshape(12, 92, 162, 3)
    assert np.abs(frames[0, 40, 80] - np.array((255, 204, 51))).max() <= 6


@linux_only
@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.mp4"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_recording_leaves_no_file(opengl, tmp_path, name, stop):
    if name == "a.mp4" and not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg: apt install ffmpeg")
    command = [sys.executable, "-m", "solar", "render", "-o", name, *SMALL, "--duration=900"]
    env = HEADLESS | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c) as process:
        seen = b""
        while seen.count(b"/22500") < 2 and process.poll() is None:
            seen += process.stderr.read1()
        process.send_signal(stop)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert list(tmp_path.iterdir()) == []
