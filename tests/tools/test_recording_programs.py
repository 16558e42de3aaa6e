"""`solar render PROGRAM.py`, with no display."""

import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageSequence

from solar.files.errors import Failure
from solar.tools.check.job import Job
from solar.tools.exercises import frames
from tests.helpers import assert_ran, assert_refused, names_in, pixels, solar

# Red is the clock, green is the sum of the frames' lengths, and blue is Python's own clock: 100 a second.
CLOCKS = """
import sys, time, glfw
from OpenGL import GL as gl
from solar.window import Window

total = 0
with Window("Clocks", (64, 48)) as window:
    print("arguments:", *sys.argv[1:])
    while window.is_open():
        total += window.poll().seconds
        gl.glClearColor(*(100 * seconds / 255 for seconds in (glfw.get_time(), total, time.time())), 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        window.swap()
"""
# In a tutorial's style: no hints, no vertex array, and a triangle over the lower left half.
OLD_STYLE = """
from glfw import *
from OpenGL.GL import *
init()
window = create_window(40, 40, "Old", None, None)
make_context_current(window)
while not window_should_close(window):
    poll_events()
    glClear(GL_COLOR_BUFFER_BIT)
    glBegin(GL_TRIANGLES); glVertex2f(-1, -1); glVertex2f(1, -1); glVertex2f(-1, 1); glEnd()
    swap_buffers(window)
"""


@pytest.fixture
def render(opengl, tmp_path):
    def run(text, *words):
        (tmp_path / "mine.py").write_text(text, encoding="utf-8")
        return solar("render", "mine.py", *words, cwd=tmp_path)

    return run


def test_a_picture_is_of_the_time_asked_for_by_every_clock_and_has_the_windows_size(render, tmp_path):
    result = render(CLOCKS, "-o", "a.png", "--time=2", "--", "one")
    assert assert_ran(result) == "" and "arguments: one" in result.stderr
    assert pixels(tmp_path / "a.png").shape == (48, 64, 3)
    assert (pixels(tmp_path / "a.png") == 200).all()


def test_at_two_frames_a_second_no_time_is_lost(render, tmp_path):
    assert_ran(render(CLOCKS, "-o", "a.gif", "--time=0.5", "--duration=1.5", "--fps=2", "--size=30x20"))
    with Image.open(tmp_path / "a.gif") as film:
        colours = [frame.convert("RGB").getpixel((5, 5)) for frame in ImageSequence.Iterator(film)]
        assert film.size == (30, 20)
    assert np.allclose(colours, [[50] * 3, [100] * 3, [150] * 3], atol=1)


def test_an_mp4_has_every_frame(render, tmp_path):
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg: apt install ffmpeg")
    assert_ran(render(CLOCKS, "-o", "a.mp4", "--duration=2", "--fps=5"))
    command = ["ffmpeg", "-i", tmp_path / "a.mp4", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    film = np.frombuffer(subprocess.run(command, capture_output=True).stdout, np.uint8).reshape(-1, 48, 64, 3)
    assert np.allclose(film[:, 20, 20, 1], 20 * np.arange(10), atol=4)


@pytest.mark.parametrize(("samples", "levels"), [([], 2), (["--samples=4"], 3)])
def test_an_old_style_program_has_its_own_samples_unless_told(render, tmp_path, samples, levels):
    assert_ran(render(OLD_STYLE, "-o", "a.png", *samples))
    picture = pixels(tmp_path / "a.png")
    assert (picture[35, 5, 0], picture[5, 35, 0], len(np.unique(picture))) == (255, 0, levels)


@pytest.mark.parametrize(
    ("text", "words", "says", "status"),
    [
        (CLOCKS + "        1 / 0", "-o a.gif", 'mine.py", line 14', 1),
        (CLOCKS + "        break", "-o a.gif", "ended after 1 frames", 1),
        (CLOCKS.replace("(64, 48)", "(40000, 8)"), "-o a.png", "cannot draw a picture of 40000x8", 1),
        (CLOCKS, "-o a.png --set Sun.radius=1", "for a scene", 2),
        (CLOCKS, "-o a.png --time 1e9", "the limit is 4000 s", 2),
        ("open('maps/A.png')", "-o a.png", "opens a file named a.png", 2),
    ],
    ids=["error", "early end", "too wide", "setting", "too late", "its own map"],
)
def test_what_goes_wrong_is_named_and_nothing_is_written(render, tmp_path, text, words, says, status):
    result = render(text, *words.split())
    assert result.returncode == status and says in result.stderr and "runpy" not in result.stderr
    assert names_in(tmp_path) == ["mine.py"]


def test_a_missing_program_is_named(tmp_path):
    assert_refused(solar("render", "absent.py", "-o", "a.png", cwd=tmp_path), "no file absent.py")


def test_a_program_that_never_swaps_is_ended(opengl, monkeypatch):
    monkeypatch.setattr(frames, "LONGEST", 1)
    with pytest.raises(Failure, match="swap missing"):
        frames.frames_of_text(CLOCKS.replace("window.swap()", ""), Job("record", ""))


def test_a_gif_comes_from_one_run_so_random_colours_are_kept(render, tmp_path):
    text = CLOCKS.replace("total = 0", "import random; total = random.uniform(0.2, 2); print('start', total)")
    result = render(text, "-o", "a.gif", "--duration=0.2")
    (start,) = [line.split()[1] for line in result.stderr.splitlines() if line.startswith("start")]
    assert pixels(tmp_path / "a.gif")[0, 0, 1] == pytest.approx(100 * float(start), abs=1)


def test_a_picture_between_two_frames_has_its_exact_time_on_every_clock(render, tmp_path):
    assert_ran(render(CLOCKS, "-o", "a.png", "--time=0.5"))
    assert pixels(tmp_path / "a.png")[0, 0].tolist() == [50, 50, 50]
    assert_refused(render(CLOCKS, "-o", "a.png", "--time=-1"), "from 0")
    assert_refused(solar("mine.py", cwd=tmp_path), "python mine.py")
