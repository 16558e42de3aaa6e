"""Running the program as a user would, and comparing pictures."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
HEADLESS = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}

# From here on, no file can grow past 300 bytes. Only Unix has this.
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))"

# Closes the real window after its first frame.
ONE_FRAME = """
import glfw
swap = glfw.swap_buffers
glfw.swap_buffers = lambda window: (swap(window), glfw.set_window_should_close(window, True), print("drew"))
"""


def python(*arguments, cwd=None, env=HEADLESS, path=ROOT):
    env = env | {"PYTHONPATH": str(path), "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=300)


def solar(*arguments, before="", **options):
    return python("-c", f"{before}\nfrom solar.tools.cli import main; main()", *arguments, **options)


def assert_ran(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def assert_refused(result, *words, status=2):
    assert result.returncode == status, result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    for word in words:
        assert word in result.stderr


def names_in(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


def pixels(path):
    from PIL import Image

    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), dtype=int)


def interior(labels, reach=2):
    """Where every pixel within reach has the same label: away from all outlines."""
    padded, (height, width) = np.pad(labels, reach, mode="edge"), labels.shape
    shifts = [
        padded[y : y + height, x : x + width] for y in range(2 * reach + 1) for x in range(2 * reach + 1)
    ]
    return np.all(np.equal(shifts, labels), axis=0)


def errors(actual, expected, where):
    assert where.sum() > 300, "the test shows too little to prove anything"
    return np.abs(actual - expected).max(axis=2)[where]


def assert_close(actual, expected, where, within=2):
    assert np.percentile(errors(actual, expected, where), 99) <= within


def assert_matches(picture, traced):
    """The highlight stops dead at N.L = 0, so the terminator counts as an outline."""
    inside = interior(2 * traced.label + (traced.day > 0))
    assert_close(picture, traced.colour, inside & (traced.label > 0))
    assert not picture[inside & (traced.label == 0)].any()


def share_changed(first, second, by=8):
    return (np.abs(np.subtract(first, second, dtype=int)).max(axis=2) > by).mean()


def heed_ctrl_c():
    """A shell's background job ignores it, and so would its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
