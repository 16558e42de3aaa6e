"""The program's window, in each library that can be followed."""

import sys
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

import glfw
from OpenGL.platform import PLATFORM

from .calls import Call

OTHER_TOOLKITS = "PySide6", "PySide2", "PyQt6", "PyQt5", "wx", "pyopengltk", "pyglet.window", "sdl2", "gi"

current_context: Callable[[], object] = PLATFORM.GetCurrentContext


class Window(ABC):
    """The classes below each fill in what their library can do."""

    swap_call = ""

    @abstractmethod
    def size(self) -> tuple[int, int]:
        """In pixels."""

    def framebuffer(self) -> int:
        return 0

    def cursor(self) -> tuple[float, float]:
        """From the top left, as a share of the width and height."""
        return 0.5, 0.5

    def ask_for_frame(self) -> None:
        """Some programs draw only when they are asked to."""
        return


class GlfwWindow(Window):
    swap_call = "glfw.swap_buffers(window)"

    def __init__(self, handle: Any) -> None:
        self.handle = handle

    def size(self) -> tuple[int, int]:
        width, height = glfw.get_framebuffer_size(self.handle)
        return width, height

    def cursor(self) -> tuple[float, float]:
        if glfw.get_input_mode(self.handle, glfw.CURSOR) == glfw.CURSOR_DISABLED:  # as for mouse-look
            return 0.5, 0.5
        x, y = glfw.get_cursor_pos(self.handle)
        width, height = glfw.get_window_size(self.handle)
        return x / width, y / height

    def ask_for_frame(self) -> None:
        glfw.post_empty_event()


class PygameWindow(Window):
    swap_call = "pygame.display.flip()"

    def __init__(self) -> None:
        self.pygame = sys.modules["pygame"]

    def size(self) -> tuple[int, int]:
        width, height = self.pygame.display.get_window_size()
        return width, height

    def cursor(self) -> tuple[float, float]:
        if self.pygame.event.get_grab() and not self.pygame.mouse.get_visible():  # as for mouse-look
            return 0.5, 0.5
        x, y = self.pygame.mouse.get_pos()
        width, height = self.size()
        return x / width, y / height


class GlutWindow(Window):
    swap_call = "glutSwapBuffers()"

    def __init__(self) -> None:
        self.glut = sys.modules["OpenGL.GLUT"]

    def size(self) -> tuple[int, int]:
        return self.glut.glutGet(self.glut.GLUT_WINDOW_WIDTH), self.glut.glutGet(self.glut.GLUT_WINDOW_HEIGHT)

    def ask_for_frame(self) -> None:
        self.glut.glutPostRedisplay()


class QtWindow(Window):
    """A QOpenGLWidget draws into a framebuffer of Qt's, and has no swap: each paintGL is a frame."""

    def __init__(self, widget: Any, around_paint: Callable[[Callable[[], None]], None]) -> None:
        self.widget = widget
        widget.paintGL = partial(around_paint, widget.paintGL)
        widget.frameSwapped.connect(widget.update)

    def size(self) -> tuple[int, int]:
        size = self.widget.size() * self.widget.devicePixelRatioF()
        return size.width(), size.height()

    def framebuffer(self) -> int:
        return int(self.widget.defaultFramebufferObject())


def do_not_wait(call: Call) -> None:
    """Turn a wait for events into a poll."""
    module = sys.modules[call.toolkit]
    call.answer(module.poll_events() if call.toolkit == "glfw" else module.poll())


def opened_by(call: Call) -> Window:
    if call.toolkit == "glfw":
        return GlfwWindow(call.make())
    return PygameWindow() if call.toolkit.startswith("pygame") else GlutWindow()


def qt_widget(call: Call) -> Any:
    """The QOpenGLWidget among the variables that led to this call, if any."""
    owners = [value for frame, _ in traceback.walk_stack(call.caller) for value in frame.f_locals.values()]
    return next((owner for owner in owners if hasattr(type(owner), "aboutToCompose")), None)


def other_toolkit() -> str | None:
    """A window library that the program has loaded, and whose frames cannot be followed."""
    return next((name for name in OTHER_TOOLKITS if name in sys.modules), None)
