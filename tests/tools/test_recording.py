"""Animations."""

import ctypes
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from solar.files.errors import explained
from tests.helpers import (
    HEADLESS,
    ROOT,
    assert_ran,
    heed_ctrl_c,
    pixels,
    share_changed,
    solar,
)

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="this is about Linux")

SMALL = "--size", "160x90"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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


def test_an_interrupt_while_ctypes_converts_an_argument_is_still_an_interrupt(capsys):
    """PyOpenGL's converters are Python, so Ctrl-C can arrive in one. ctypes then raises ArgumentError."""

    class Interrupted:
        @classmethod
        def from_param(cls, value):
            raise KeyboardInterrupt

    function = ctypes.pythonapi["Py_IsInitialized"]
    function.argtypes = [Interrupted]
    with pytest.raises(SystemExit) as ending, explained():
        function(1)
    assert (ending.value.code, capsys.readouterr().err) == (130, "solar: interrupted\n")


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
