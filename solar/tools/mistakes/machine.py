"""The doctor's trials that can crash, each in a process of its own. They find a cure by trying it."""

import os
import subprocess
import sys

from solar import PACKAGE
from solar.files.errors import DRIVER_ADVICE, Failure

LOADS = "from OpenGL.GL import glGetString; raise SystemExit(not glGetString)"
WINDOW = """
import glfw
from solar.files.errors import window_advice
from solar.tools.rendering.gpu import offscreen
try:
    with offscreen.hidden_window():
        print(f"opens, on {offscreen.renderer_name()}")
except glfw.GLFWError as error:
    print(window_advice(error.error_code, str(error)))
    raise SystemExit(1)
"""


def attempt(code: str, **changes: str) -> subprocess.CompletedProcess[str]:
    environment = {name: value for name, value in (os.environ | changes).items() if value}
    start = "import sys; sys.path.insert(0, sys.argv.pop()); sys.stdout.reconfigure(encoding='utf-8')"
    command = [sys.executable, "-c", f"{start}\n{code}", str(PACKAGE.parent)]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", errors="replace")


def check_import() -> None:
    chosen = os.environ.get("PYOPENGL_PLATFORM")
    if chosen and attempt(LOADS).returncode:
        if attempt(LOADS, PYOPENGL_PLATFORM="").returncode:
            raise Failure(f"PyOpenGL finds no OpenGL library.\n{DRIVER_ADVICE}")
        raise Failure(f"PyOpenGL cannot load {chosen}. It loads without that: unset PYOPENGL_PLATFORM")


def try_window() -> str:
    first = attempt(WINDOW)
    if first.returncode == 0:
        return first.stdout.strip()
    for variant, display in ("x11", "DISPLAY"), ("wayland", "WAYLAND_DISPLAY"):
        if os.environ.get(display) and not attempt(WINDOW, PYGLFW_LIBRARY_VARIANT=variant).returncode:
            return f"does not open as things are. It does after: export PYGLFW_LIBRARY_VARIANT={variant}"
    if first.stdout:
        return first.stdout.strip()
    last_line = first.stderr.strip().rpartition("\n")[2]
    crash = f"opening one crashes (status {first.returncode}). {last_line}"
    return f"{crash}\n`solar render -o picture.png` needs no window."
