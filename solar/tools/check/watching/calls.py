"""Every call to PyOpenGL or a window library comes here first, with the line that made it."""

import builtins
import ctypes
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from types import FrameType, ModuleType
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL as gl

from .places import Place, library_place, own_places

Array = NDArray[Any]

# What each window library calls the same few things.
TOOLKIT_CALLS = {
    "glfw": {
        "create_window": "window",
        "window_hint": "hint",
        "swap_buffers": "swap",
        "poll_events": "poll",
        "wait_events": "wait",
        "wait_events_timeout": "wait",
        "get_time": "seconds",
        "set_time": "set seconds",
    },
    "pygame.display": {"set_mode": "window", "flip": "swap"},
    "pygame.event": {"get": "poll", "poll": "poll", "pump": "poll", "wait": "wait"},
    "pygame.time": {"get_ticks": "milliseconds"},
    "OpenGL.GLUT": {"glutCreateWindow": "window", "glutSwapBuffers": "swap"},
}
GL_MODULE = re.compile(r"OpenGL(\.raw)?\.GL(U|UT)?(\.|$)")
SHAPE = re.compile(
    r"glu(Sphere|Cylinder|(Partial)?Disk|End(Surface|Curve))|glut(Solid|Wire|Bitmap[CS]|Stroke[CS])"
)
CLEAR_BITS = gl.GL_COLOR_BUFFER_BIT, gl.GL_DEPTH_BUFFER_BIT, gl.GL_STENCIL_BUFFER_BIT


@dataclass
class Call:
    name: str  # OpenGL's, or one from TOOLKIT_CALLS
    arguments: tuple[Any, ...]
    function: Callable[..., Any]
    caller: FrameType
    toolkit: str = ""  # the window library's module, if it is not a call to OpenGL
    result: Any = None
    error: Exception | None = None
    is_made: bool = False

    @cached_property
    def stack(self) -> tuple[Place, ...]:
        """The program's own lines that led here, innermost first."""
        return own_places(traceback.walk_stack(self.caller))

    @property
    def place(self) -> Place:
        return self.stack[0]

    @cached_property
    def source(self) -> dict[str, Any]:
        """Where it came from, for a report. A draw of solar's core is named by its body."""
        body = None
        for frame, _ in traceback.walk_stack(self.caller):
            if frame.f_code.co_name == "draw_body":
                body = body or frame.f_locals.get("body")
        return {
            **self.place._asdict(),
            "called_from": [str(place) for place in self.stack[1:]],
            "made_in": library_place(self.caller),
            "body": str(getattr(body, "name", "")),
        }

    def make(self) -> Any:
        """The call is made once, however often its outcome is asked for."""
        if not self.is_made:
            self.is_made = True
            try:
                self.result = self.function(*self.arguments)
            except Exception as error:
                self.error = error
        if self.error:
            raise self.error
        return self.result

    def answer(self, result: Any) -> None:
        """Give the program this, in place of the call's own result."""
        self.is_made = True
        self.result = result

    def __str__(self) -> str:
        """Arithmetic on constants loses their names, so those are put back."""
        words = [spell(argument) for argument in self.arguments]
        if self.name == "glClear":
            names = [spell(bit) for bit in CLEAR_BITS if self.arguments[0] & bit]
            words = [" | ".join(names) or words[0]]
        if self.name == "glActiveTexture" and self.arguments[0] >= gl.GL_TEXTURE0:
            words = [f"GL_TEXTURE{self.arguments[0] - gl.GL_TEXTURE0}"]
        return f"{self.name}({', '.join(words)})"


def spell(value: Any) -> str:
    """An argument in a few words."""
    if isinstance(value, np.ndarray) and value.ndim:
        return f"<{'x'.join(map(str, value.shape))} {value.dtype}>"
    if isinstance(value, str):
        lines = value.count("\n")
        return f"<{lines} lines of GLSL>" if lines else f'"{value}"'
    if isinstance(value, bytes | list | ctypes.Array) and len(value) > 30:
        return f"<{type(value).__name__} of {len(value)}>"
    if isinstance(value, float):
        return f"{value:.4g}"
    return " ".join(str(getattr(value, "name", value)).split())[:80]


def name_of(constant: int) -> str:
    """Of a type, a filter, a wrap mode or a depth function. Some bits and extensions share their numbers."""
    names = [name for name, value in vars(gl).items() if value == constant]
    return next((name for name in names if not name.endswith(("_BIT", "_NV"))), str(constant))


def as_array(data: Any) -> Array | None:
    """An argument's data, be it numpy's, ctypes', PyGLM's or bytes. A bare pointer gives None."""
    try:
        return np.asarray(memoryview(data))
    except (TypeError, ValueError):
        return None


class Watched:
    """Stands where a function stood. Calls that the listener makes itself go straight through."""

    listener: ClassVar[Callable[[Call], None]]
    is_busy = False

    def __init__(self, name: str, function: Any, toolkit: str = "") -> None:
        self.name = name
        self.function = function
        self.toolkit = toolkit

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if Watched.is_busy:
            return self.function(*arguments, **named)
        function = self.function
        if named:
            function = partial(call_with_names, function, list(named))
            arguments += tuple(named.values())
        call = Call(self.name, arguments, function, sys._getframe(1), self.toolkit)
        Watched.is_busy = True
        try:
            Watched.listener(call)
        finally:
            Watched.is_busy = False
        return call.make()  # a poll is made only now, so that the calls in its callbacks are heard too

    def __bool__(self) -> bool:  # how a program asks whether the driver has a function
        return bool(self.function)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.function, name)


@contextmanager
def unwatched() -> Iterator[None]:
    """For calls of our own that are made outside the listener."""
    Watched.is_busy = True
    try:
        yield
    finally:
        Watched.is_busy = False


def call_with_names(function: Callable[..., Any], names: list[str], *arguments: Any) -> Any:
    """Call a function, giving the last of the arguments by these names."""
    split = len(arguments) - len(names)
    return function(*arguments[:split], **dict(zip(names, arguments[split:], strict=True)))


def listen(listener: Callable[[Call], None], hears_opengl: bool = True) -> None:
    """Replace the functions in each module as soon as it is loaded, so that any style of import gets ours."""
    Watched.listener = listener
    real_import = builtins.__import__
    done: set[str] = set()

    def watch_new_modules() -> None:
        for title in sorted(sys.modules.keys() - done):
            done.add(title)
            module = sys.modules[title]
            if hears_opengl and GL_MODULE.match(title):
                watch_opengl(module)
            for name, meaning in TOOLKIT_CALLS.get(title, {}).items():
                if type(getattr(module, name)) is not Watched:
                    setattr(module, name, Watched(meaning, getattr(module, name), title))

    def watching_import(name: str, *arguments: Any, **named: Any) -> Any:
        module = real_import(name, *arguments, **named)
        if name.startswith(("OpenGL", "pygame")):
            importer = sys._getframe(1).f_globals.get("__name__", "")
            if not importer.startswith(("OpenGL", "pygame")):  # or the module may be half loaded
                watch_new_modules()
        return module

    real_import("glfw")
    watch_new_modules()
    builtins.__import__ = watching_import


def watch_opengl(module: ModuleType) -> None:
    for name, function in list(vars(module).items()):
        is_wanted = re.match("gl[A-Z]", name) or SHAPE.match(name)
        if is_wanted and callable(function) and type(function) is not Watched:
            setattr(module, name, Watched(re.sub("(ARB|EXT)$", "", name), function))
