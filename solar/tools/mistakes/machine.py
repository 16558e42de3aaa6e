"""The doctor's trials that can crash, each in a process of its own. They find a cure by trying it."""

import os
import subprocess
import sys

from solar import PACKAGE
from solar.files.errors import DRIVER_ADVICE, Failure

LOADS = "from OpenGL.GL import glGetString; raise SystemExit(not glGetString)"
WINDOW = """
import argparse, glfw
from solar.files.errors import window_advice
from solar.tools.rendering.gpu import offscreen
try:
    with offscreen.hidden_window():
        print(f"opens, on {offscreen.renderer()}")
except glfw.GLFWError as error:
    raise SystemExit(print(window_advice(error.error_code, str(error), argparse.Namespace())) or 1)
"""


def attempt(code: str, **changes: str) -> subprocess.CompletedProcess[str]:
    environment = {name: value for name, value in (os.environ | changes).items() if value}
    start = "import sys; sys.path.insert(0, sys.argv[1]); sys.stdout.reconfigure(encoding='utf-8')"
    command = [sys.executable, "-c", f"{start}\n{code}", str(PACKAGE.parent)]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", errors="replace")


def check_import() -> None:
    if (chosen := os.environ.get("PYOPENGL_PLATFORM")) and attempt(LOADS).returncode:
        if attempt(LOADS, PYOPENGL_PLATFORM="").returncode:
            raise Failure(f"PyOpenGL finds no OpenGL library.\n{DRIVER_ADVICE}")
        raise Failure(f"PyOpenGL cannot load {chosen}. It loads without that: unset PYOPENGL_PLATFORM")


def try_window() -> str:
    if not (first := attempt(WINDOW)).returncode:
        return first.stdout.strip()
    for variant, display in ("x11", "DISPLAY"), ("wayland", "WAYLAND_DISPLAY"):
        if os.environ.get(display) and not attempt(WINDOW, PYGLFW_LIBRARY_VARIANT=variant).returncode:
            return f"does not open as things are. It does after: export PYGLFW_LIBRARY_VARIANT={variant}"
    said = first.stdout.strip() or "".join(first.stderr.strip().splitlines()[-1:])
    crash = f"opening one crashes (status {first.returncode}). {said}"
    return said if first.stdout else f"{crash}\n`solar render -o picture.png` needs no window."
