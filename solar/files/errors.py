"""Turning what went wrong into a few lines of advice and an exit status."""

import difflib
import os
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Timer
from typing import NoReturn

from solar import GLSL
from solar.tools.check.job import NO_ROOM, is_out_of_room
from solar.tools.check.source.logs import first_error

NO_LIBRARY = 65542  # these are GLFW's error codes
NO_VERSION = 65543
NO_DISPLAY = 65544, 65550
DRIVER_ADVICE = """\
On Debian or Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri
On Windows: install the graphics card's own driver; remote desktop and virtual machines often have none.
`solar render --cpu -o picture.png` draws with no OpenGL at all."""


class BadInput(Exception):
    """The user's mistake: exit status 2."""


class Failure(Exception):
    """This machine cannot do what was asked: exit status 1."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """The nearest known word as a question, or else the choices."""
    by_folded = {name.casefold(): name for name in known}
    folded = word[:100].casefold()
    begun = [name for name in by_folded if len(folded) > 2 and name.startswith(folded)]
    near = begun or difflib.get_close_matches(folded, by_folded, n=1)
    if near:
        return f'Did you mean "{by_folded[near[0]]}"?'
    names = list(by_folded.values())
    return f"Choose from: {', '.join(names[:40])}{', ...' if len(names) > 40 else '.'}"


def command_line(words: Iterable[str]) -> str:
    """Words quoted so that they can be pasted into this system's shell."""
    return subprocess.list2cmdline(list(words)) if os.name == "nt" else shlex.join(words)


@contextmanager
def explained() -> Iterator[None]:
    """End the program with a message for each expected fault. Any other keeps its traceback."""
    sys.unraisablehook = repeat_interrupt
    try:
        yield
    except BadInput as error:
        stop(str(error), 2)
    except Failure as error:
        stop(str(error), 1)
    except KeyboardInterrupt:
        stop("interrupted", 130)
    except Exception as error:
        if "KeyboardInterrupt" in str(error):  # ctypes wraps one that arrives as it converts an argument
            stop("interrupted", 130)
        if is_out_of_room(error):
            stop(f"{NO_ROOM} {error}", 1)
        # These two are known by name, so that commands that need neither library load neither.
        if type(error).__name__ == "ShaderError":
            stop(shader_advice(error, GLSL), 2)
        if type(error).__name__ == "GLFWError":
            stop(window_advice(vars(error)["error_code"], str(error)), 1)
        raise


def repeat_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """A Ctrl-C that lands in one of GLFW's callbacks would be printed and ignored."""
    if lost.exc_type is KeyboardInterrupt:
        Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    else:
        sys.__unraisablehook__(lost)


def shader_advice(error: Exception, folder: Path) -> str:
    """A ShaderError's first fault, with its file and line."""
    source = vars(error)["source"]
    what, _, log = str(error).partition(":\n")
    shaders = [*folder.glob("*.vert"), *folder.glob("*.frag")]
    file = next((path for path in shaders if path.read_text("utf-8-sig", "replace") == source), None)
    message, number = first_error(log)
    if not (source and number):
        return f"{file or folder}: {what}: {message}"
    line = source.split("\n")[:number][-1].strip()
    return f"{file or what}, line {number}: {message}\n    {line}"


def window_advice(code: int, detail: str) -> str:
    detail = re.sub(r"b(['\"])(.*)\1$", r"\2", detail)  # pyGLFW prints its message as bytes
    if code == NO_LIBRARY:
        return f"no OpenGL library was found. GLFW says: {detail}\n{DRIVER_ADVICE}"
    if code == NO_VERSION:
        return f"the graphics driver does not offer OpenGL 3.3 core. GLFW says: {detail}\n{DRIVER_ADVICE}"
    if code in NO_DISPLAY:
        instead = command_line(windowless_command())
        return f"there is no display to open a window on. To draw into a file instead:\n    {instead}"
    return f"could not open a window. GLFW says: {detail}\n`solar doctor` checks this machine."


def windowless_command() -> list[str]:
    """What was typed, changed so that it writes a file."""
    words = sys.argv[1:]
    match words:
        case ["lesson", *_]:
            return ["solar", *words, "--export", "slides"]
        case ["mistakes", *_]:
            return ["solar", *words, "-o", "picture.png"]
    return ["solar", "render", *words, "-o", "picture.png"]


def warn(message: str) -> None:
    print(f"solar: warning: {message}", file=sys.stderr)


def stop(message: str, status: int) -> NoReturn:
    print(f"solar: {message}", file=sys.stderr)
    raise SystemExit(status) from None
