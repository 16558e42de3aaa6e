"""Standing between a program and PyOpenGL: every call comes here first, with the line that made it."""

import builtins
import ctypes
import re
import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL as gl

# What the window libraries call opening a window, and the two ends of a frame.
TOOLKITS = {
    "glfw": {"swap_buffers": "swap", "poll_events": "poll", "wait_events": "poll", "create_window": "window"},
    "pygame.display": {"flip": "swap", "set_mode": "surface"},
    "pygame.event": {"get": "poll", "poll": "poll", "pump": "poll", "wait": "poll"},
    "OpenGL.GLUT": {"glutSwapBuffers": "swap", "glutCreateWindow": "window"},
}
START, WATCH = Path.cwd(), Path(__file__).parent


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass
class Call:
    name: str
    arguments: tuple[Any, ...]
    function: Callable[..., Any]
    place: Place
    result: Any = None
    error: Exception | None = None
    made: bool = False

    def make(self) -> Any:
        """It is made once, however often its outcome is asked for."""
        if not self.made:
            self.made = True
            try:
                self.result = self.function(*self.arguments)
            except Exception as error:
                self.error = error
        if self.error:
            raise self.error
        return self.result

    def __str__(self) -> str:
        """Arithmetic on constants loses their names, so those are put back."""
        words = list(map(spell, self.arguments))
        if self.name == "glClear":
            bits = gl.GL_COLOR_BUFFER_BIT, gl.GL_DEPTH_BUFFER_BIT, gl.GL_STENCIL_BUFFER_BIT
            words = [" | ".join(spell(bit) for bit in bits if self.arguments[0] & bit) or words[0]]
        if self.name == "glActiveTexture" and self.arguments[0] >= gl.GL_TEXTURE0:
            words = [f"GL_TEXTURE{self.arguments[0] - gl.GL_TEXTURE0}"]
        return f"{self.name}({', '.join(words)})"


def spell(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return f"<{'x'.join(map(str, value.shape))} {value.dtype}>"
    if isinstance(value, str):
        return f"<{value.count(chr(10))} lines of GLSL>" if "\n" in value else f'"{value}"'
    if isinstance(value, bytes | list | ctypes.Array) and len(value) > 30:
        return f"<{type(value).__name__} of {len(value)}>"
    text = f"{value:.4g}" if isinstance(value, float) else str(getattr(value, "name", value))
    return " ".join(text.split())[:80]


def as_array(data: Any) -> NDArray[Any] | None:
    """What was handed over, be it numpy's, ctypes', PyGLM's or bytes. A bare pointer tells nothing."""
    try:
        return None if isinstance(data, ctypes._Pointer | ctypes.c_void_p) else np.asarray(memoryview(data))
    except (TypeError, ValueError):
        return None


class Watched:
    """Stands where a function stood. Calls that the listener makes itself go straight through."""

    listener: ClassVar[Callable[[Call], Any]]
    home: ClassVar[Path]  # the program's folder
    busy: ClassVar[bool] = False

    def __init__(self, name: str, function: Any) -> None:
        self.name, self.function = name, function

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if Watched.busy:
            return self.function(*arguments, **named)

        def with_names(*given: Any) -> Any:
            return self.function(*given[: len(arguments)], **named)

        Watched.busy = True
        try:
            place = own_place(traceback.walk_stack(sys._getframe(1)))
            function = with_names if named else self.function
            return Watched.listener(Call(self.name, (*arguments, *named.values()), function, place))
        finally:
            Watched.busy = False

    def __bool__(self) -> bool:  # how a program asks whether the driver has a function
        return bool(self.function)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.function, name)


def own_place(frames: Iterable[tuple[FrameType, int]]) -> Place:
    """The innermost line that is in the program's own folder, and not in a library."""
    for frame, line in frames:
        if name := own_name(frame.f_code.co_filename):
            return Place(name, line)
    return Place(own_name(sys.argv[0]) or sys.argv[0], 1)


@cache
def own_name(file: str) -> str | None:
    path = (START / file).resolve()
    library = {"site-packages", "dist-packages"} & set(path.parts) - set(Watched.home.parts)
    if library or not path.is_relative_to(Watched.home) or path.parent == WATCH or not path.is_file():
        return None
    return (path.relative_to(START) if path.is_relative_to(START) else path).as_posix()


def listen(home: Path, listener: Callable[[Call], Any]) -> None:
    """Replace the functions in each module as soon as it is loaded, so that any style of import gets ours."""
    Watched.home, Watched.listener = home, listener
    real_import, done = builtins.__import__, set()

    def replace() -> None:
        for title, module in list(sys.modules.items()):
            if title not in done and re.match(r"OpenGL(\.raw)?\.GL(\.|$)", title):
                done.add(title)
                for name, function in list(vars(module).items()):
                    if re.match("gl[A-Z]", name) and callable(function) and type(function) is not Watched:
                        setattr(module, name, Watched(re.sub("(ARB|EXT)$", "", name), function))
            for name, meaning in TOOLKITS.get(title, {}).items():
                if type(getattr(module, name, None)) not in (Watched, type(None)):
                    function = getattr(module, {"wait_events": "poll_events", "wait": "poll"}.get(name, name))
                    setattr(module, name, Watched(meaning, function))  # nobody will press a key

    def importing(name: str, *arguments: Any, **named: Any) -> Any:
        module = real_import(name, *arguments, **named)
        inside = sys._getframe(1).f_globals.get("__name__", "").startswith(("OpenGL", "pygame"))
        if name.startswith(("OpenGL", "pygame")) and not inside:
            replace()
        return module

    real_import("glfw")
    replace()
    builtins.__import__ = importing
