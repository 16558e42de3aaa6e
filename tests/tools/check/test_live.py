"""`solar check --live`, with real key presses."""

import json
import subprocess
import sys
from contextlib import contextmanager

from tests.helpers import ROOT
from tests.tools.check.editing import edited


@contextmanager
def live(display, folder, text, *arguments):
    """Gives the process, and a function that runs xdotool once the program's window has the keyboard."""
    (folder / "mine.py").write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "solar", "check", "--live", "--json", "mine.py", "--", *arguments]
    environment = display | {"PYTHONPATH": str(ROOT)}

    def xdotool(*words):
        return (
            subprocess.check_output(["xdotool", *map(str, words)], env=display, timeout=60).decode().strip()
        )

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as process:
        try:
            assert any(line.startswith(b"Press Tab") for line in process.stderr)
            xdotool("sleep", 2, "getactivewindow", "mousemove", "--window", "%1", 49, 74)
            yield process, xdotool
        finally:
            process.terminate()


def test_a_bug_that_is_flown_into_is_found_and_the_program_keeps_its_own_keys(display, tmp_path):
    keys = "held = set(); glfw.set_key_callback(window, lambda _, key, *__: held.add(key))\nframe = 0"
    draw = "    draw(2 if glfw.KEY_F in held else 0)\n    if glfw.KEY_ESCAPE in held: break\n"
    text = edited(
        "quad.py", ("frame = 0", keys), ("    draw()\n", draw), ("2.0 * corner - 1.0", "1.8 * corner - 1.0")
    )
    with live(display, tmp_path, text) as (process, xdotool):
        xdotool("key", "Tab")
        before = json.loads(process.stdout.readline())
        xdotool("key", "f", "Tab")
        after = json.loads(process.stdout.readline())
        xdotool("key", "Escape")
        assert (process.wait(30), process.stdout.read()) == (1, b"")
    assert (before["verdict"], before["probe"]["pixel"], before["probe"]["rgb"]) == (
        "clean",
        [49, 74],
        [255, 0, 0],
    )
    assert "outside the cube" in after["findings"][0]["message"]
    assert after["probe"]["history"][-1]["outcome"] == "clipped"


def test_it_hears_the_key_in_pygame_too(display, tmp_path):
    with live(display, tmp_path, edited("toolkits.py"), "pygame") as (process, xdotool):
        xdotool("key", "Tab")
        report = json.loads(process.stdout.readline())
        xdotool("key", "Escape")
        assert process.wait(30) == 0
    assert (report["verdict"], report["probe"]["pixel"], report["probe"]["rgb"]) == (
        "clean",
        [49, 74],
        [0, 255, 0],
    )


def test_with_the_cursor_captured_the_centre_is_probed(display, tmp_path):
    captured = "frame = 0", "glfw.set_input_mode(window, glfw.CURSOR, glfw.CURSOR_DISABLED)\nframe = 0"
    with live(display, tmp_path, edited("quad.py", captured)) as (process, xdotool):
        xdotool("key", "Tab")
        assert json.loads(process.stdout.readline())["probe"]["pixel"] == [100, 50]


def test_in_another_toolkit_it_says_that_it_cannot(run):
    result = run(edited("toolkits.py"), "--live", "--", "qt")
    assert result.returncode == 3 and "glfw or pygame" in result.stdout
