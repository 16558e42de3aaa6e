"""The real window on a virtual screen, driven by real key presses."""

import shutil
import signal
import subprocess

import numpy as np
import pytest
from PIL import ImageGrab

from solar.files.images import read_map
from solar.tools.mistakes.doctor import TEST, matching
from solar.tools.viewer.lessons.lesson import load_lesson
from tests.helpers import (
    ONE_FRAME,
    ROOT,
    assert_ran,
    assert_refused,
    python,
    share_changed,
    solar,
)

MAIN, SOLAR = [str(ROOT / "solar/main.py")], ["-m", "solar"]

both_ways_in = pytest.mark.parametrize("way_in", [MAIN, SOLAR], ids=["main.py", "solar"])

QUIET = ["--size=480x360", "--set", "view.overlay=false"]

# The doctor's scene, held where it is after one second.
PHASES = {"Planet.orbit": -15, "Planet.spin": 105, "Moon.orbit": 35}

FROZEN = [f"--set={motion}={{period=1e12,phase={phase}}}" for motion, phase in PHASES.items()]


@both_ways_in
def test_it_moves_pauses_and_obeys_the_camera_keys(desktop, way_in):
    with desktop(*way_in, "minimal", *QUIET) as screen:
        first = screen.picture()
        screen.until(lambda: share_changed(first, screen.picture()) > 0.003)
        screen.xdotool("key", "space")
        paused, (x, y, area) = screen.still(), screen.sun()
        effects = {
            "w": lambda: screen.sun()[2] > 1.1 * area,
            "s": lambda: screen.sun()[2] < 0.9 * area,
            "a": lambda: screen.sun()[0] > x + 5,
            "e": lambda: screen.sun()[1] > y + 5,
            "Right": lambda: screen.sun()[0] < x - 5,
            "Up": lambda: screen.sun()[1] > y + 5,
            "plus": lambda: screen.sun()[2] > 1.1 * area,
            "Shift_L+Right": lambda: (
                share_changed(paused, screen.picture()) > 0.01 and abs(screen.sun()[0] - x) < 3
            ),
        }
        for keys, happened in effects.items():
            screen.hold(keys, happened)
            screen.still()  # or on a slow machine, the key's last frame could come after the reset
            screen.xdotool("key", "r")
            screen.until(lambda: np.array_equal(screen.picture(), paused))


@both_ways_in
def test_drag_orbits_the_wheel_zooms_and_resizing_keeps_spheres_round(desktop, way_in):
    with desktop(*way_in, "minimal", *QUIET, "--set", "Earth.orbit.radius=5") as screen:
        screen.xdotool("key", "space")
        before, area = screen.still(), screen.sun()[2]
        screen.xdotool("mousemove", "--window", screen.window, 50, 50, "mousedown", 1, "sleep", 0.2)
        screen.xdotool("mousemove_relative", 20, 40, "sleep", 0.2, "mouseup", 1)
        screen.until(lambda: share_changed(before, screen.picture()) > 0.002)
        screen.xdotool("click", "--repeat", 2, 4)
        screen.until(lambda: screen.sun()[2] > 1.4 * area)
        screen.xdotool("windowsize", "--sync", screen.window, 300, 500)
        screen.until(lambda: abs(screen.sun()[0] - 149.5) < 1)
        rows, columns = np.nonzero((screen.still() == (255, 204, 51)).all(axis=2))
        assert abs(np.ptp(rows) - np.ptp(columns)) <= 2


@both_ways_in
def test_it_comes_back_from_being_minimised_and_ctrl_c_ends_it(desktop, way_in):
    with desktop(*way_in, "minimal", *QUIET, ending=(130, "solar: interrupted\n")) as screen:
        screen.xdotool("key", "space")
        before = screen.still()
        screen.xdotool(
            "windowminimize", "--sync", screen.window, "sleep", 0.5, "windowactivate", "--sync", screen.window
        )
        screen.until(lambda: np.array_equal(screen.picture(), before))
        screen.process.send_signal(signal.SIGINT)
        screen.process.wait(30)


def test_a_lecture_with_a_clicker_a_click_a_bookmark_and_full_screen(desktop, tmp_path):
    coarse = 'caption = "Triangles"\nscene = "ball"\nset.view = { detail = 8, edges = true }\n'
    (tmp_path / "lesson.toml").write_text(f"[[step]]\n[[step]]\n{coarse}[[step]]\n")
    with desktop(*SOLAR, "lesson", "lesson.toml", "--size=640x480") as screen:
        screen.xdotool("key", "Next", "Next", "Prior", "y", "bracketright", "space", "sleep", 1.5)
        screen.xdotool(
            "mousemove", "--window", screen.window, 320, 200, "click", 3, "sleep", 0.5, "key", "M", "F12"
        )
        screen.until((tmp_path / "solar-001.png").exists)
        (step,) = load_lesson(str(tmp_path / "bookmarks.toml")).steps
        view = step.scene().view
        assert (view.edges, view.detail, view.theme) == (True, 12, "light")
        assert view.probe == pytest.approx((0.5, 200 / 430), abs=0.04)  # the caption takes some of the height
        for width in 1400, 640:
            screen.xdotool("key", "F11")
            screen.until(
                lambda w=width: screen.numbers("getwindowgeometry", "--shell", screen.window)["WIDTH"] == w
            )


def test_a_slider_does_not_follow_the_pointer_after_a_right_click(desktop, tmp_path):
    (tmp_path / "lesson.toml").write_text('[[step]]\nscene = "ball"\ncontrols = ["fov"]\n')
    bookmarks = tmp_path / "bookmarks.toml"
    with desktop(*SOLAR, "lesson", "lesson.toml", "--size=640x480") as screen:
        screen.xdotool("mousemove", "--window", screen.window, 70, 460, "click", 3, "sleep", 0.5, "key", "M")
        screen.until(bookmarks.exists)
        screen.xdotool("mousemove_relative", 40, 0, "sleep", 0.5, "key", "M")
        screen.until(lambda: bookmarks.read_text().count("[[step]]") == 2)
    clicked, moved = load_lesson(str(bookmarks)).steps
    assert moved.settings["camera.fov"] == clicked.settings["camera.fov"]


def test_in_full_screen_a_lecturers_own_program_opens_in_front_of_the_lesson(desktop, display, tmp_path):
    (tmp_path / "week").mkdir()
    shutil.copy(ROOT / "docs/steps/02_triangle.py", tmp_path / "week/mine.py")
    (tmp_path / "week/lesson.toml").write_text('[[step]]\ntitle = "Mine"\nscene = ""\nprogram = "mine.py"')

    def shows(colour):
        """The share of the whole screen."""
        return (np.asarray(ImageGrab.grab(xdisplay=display["DISPLAY"])) == colour).all(axis=2).mean()

    paper, triangle, bare_desktop = (22, 27, 38), (255, 153, 26), (0, 0, 0)
    with desktop(*SOLAR, "lesson", "week/lesson.toml", "--size=640x480") as screen:
        screen.xdotool("key", "F11")
        screen.until(lambda: shows(paper) > 0.95)
        screen.xdotool("key", "exclam")
        screen.until(lambda: shows(triangle) > 0.05)
        screen.until(lambda: shows(paper) > 0.45)
        assert shows(bare_desktop) < 0.005

        screen.xdotool("key", "Escape")
        screen.until(lambda: shows(paper) > 0.95)
        screen.xdotool("windowactivate", "--sync", screen.window, "key", "F11")
        screen.until(lambda: screen.numbers("getwindowgeometry", "--shell", screen.window)["WIDTH"] == 640)


def test_a_paused_window_notices_a_saved_file(desktop, tmp_path):
    text = (ROOT / "solar/data/scenes/minimal.toml").read_text()
    (tmp_path / "mine.toml").write_text(text)
    with desktop(*SOLAR, "mine.toml", *QUIET, "--set", "view.paused=true") as screen:
        area = screen.still().any(axis=2).sum()
        (tmp_path / "mine.toml").write_text(text.replace("radius = 1\n", "radius = 2\n"))
        screen.until(lambda: screen.sun()[2] > 2 * area)


def test_on_a_french_keyboard_walking_goes_by_position_and_zoom_by_character(desktop, display):
    subprocess.run(["setxkbmap", "fr"], env=display, check=True)
    try:
        with desktop(*MAIN, "minimal", *QUIET) as screen:
            screen.xdotool("key", "space")
            screen.still()
            area = screen.sun()[2]
            screen.hold("z", lambda: screen.sun()[2] > 1.1 * area)
            screen.xdotool("key", "r", "minus", "minus", "minus")
            screen.until(lambda: screen.sun()[2] < 0.9 * area)
    finally:
        subprocess.run(["setxkbmap", "us"], env=display, check=True)


def test_the_pixels_in_main_pys_own_window_are_the_formula(desktop, tmp_path):
    with desktop(*MAIN, str(TEST / "scene.toml"), "--size=320x180", *FROZEN) as screen:
        assert matching(screen.still(), read_map(TEST / "expected.png", 1024, "RGBA")) > 0.99


def test_ctrl_c_inside_a_callback_still_ends_it(desktop):
    code = """
import signal, solar.main, solar.window
solar.window.Window.on_scroll = lambda *_: signal.raise_signal(signal.SIGINT)
solar.main.main()"""
    with desktop("-c", code, "minimal", *QUIET, ending=(130, "solar: interrupted\n")) as screen:
        screen.xdotool("mousemove", "--window", screen.window, 50, 50, "click", 4)
        screen.process.wait(30)


def test_an_old_driver_is_explained(display):
    result = solar(env=display | {"MESA_GL_VERSION_OVERRIDE": "2.1"})
    assert_refused(result, "does not offer OpenGL 3.3", status=1)


def test_with_no_egl_render_uses_a_hidden_window(display, tmp_path):
    assert_ran(
        solar("render", "-o", tmp_path / "a.png", env=display | {"__EGL_VENDOR_LIBRARY_FILENAMES": "none"})
    )
    assert (tmp_path / "a.png").stat().st_size > 20_000


def test_a_students_exception_keeps_its_traceback_and_their_copy_is_the_one_that_runs(display, tmp_path):
    for folder in "solar", "glsl":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "solar/sphere.py").open("a") as file:
        file.write("\ndef sphere(segments):\n    return 1 / 0\n")
    result = python(tmp_path / "solar/main.py", env=display)
    assert "ZeroDivisionError" in result.stderr


@pytest.mark.parametrize("scale", [1, 2])
def test_it_runs_on_wayland_and_fills_a_hidpi_framebuffer(weston, scale):
    watch = """
import glfw
from OpenGL import GL as gl
swap, frames = glfw.swap_buffers, []
def watched(window):
    frames.append(swap(window))
    if len(frames) == 20:
        print(glfw.get_window_size(window)[0], gl.glGetIntegerv(gl.GL_VIEWPORT)[2])
        glfw.set_window_should_close(window, True)
glfw.swap_buffers = watched
"""
    with weston("x11", f"--scale={scale}") as environment:
        assert assert_ran(solar(*QUIET, before=watch, env=environment)).split() == ["480", str(480 * scale)]
        assert "drew" in assert_ran(solar("--set", "view.fullscreen=true", before=ONE_FRAME, env=environment))
