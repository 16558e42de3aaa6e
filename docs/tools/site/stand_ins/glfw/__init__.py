"""Stands in for GLFW in the page. The window is a canvas, and a swap hands its picture to the page.

The build writes constants.py, from the real glfw.
"""

import json
import time
from collections import namedtuple
from collections.abc import Callable
from importlib import import_module
from typing import Any

import host
from OpenGL.error import GLError
from pyodide.ffi import run_sync

from . import constants
from .constants import *  # noqa: F403
from .window import Window

Size = namedtuple("Size", "width height")
VideoMode = namedtuple("VideoMode", "size bits refresh_rate")
EVENTS = "key", "char", "cursor_pos", "cursor_enter", "mouse_button", "scroll"
NEVER_HAPPEN = "framebuffer_size", "window_size", "window_close", "window_focus", "window_refresh", "drop"
# The page decides these.
IGNORED = (
    "swap_interval init_hint set_window_pos show_window hide_window focus_window maximize_window"
    " set_window_icon set_window_size_limits set_window_aspect_ratio set_window_attrib set_error_callback"
    " post_empty_event"
)


class GLFWError(Exception):
    """Nothing here raises it, but programs catch it."""


class Stopped(BaseException):
    """The reader has pressed Stop."""


class State:
    hints: dict[int, int] = {}  # noqa: RUF012
    window: Window | None = None
    started = 0.0
    polls_since_swap = 0


def wait_for(promise: Callable[[], Any]) -> None:
    """While this waits, the page's events come in."""
    if not host.canWait:
        host.keepPace()
    elif run_sync(promise()):
        raise Stopped


def init() -> bool:
    State.started = State.started or time.monotonic()
    return True


def terminate() -> None:
    destroy_window(State.window)
    default_window_hints()
    State.started = 0.0


def default_window_hints() -> None:
    State.hints = {}


def window_hint(hint: int, value: int) -> None:
    State.hints[hint] = value


def create_window(width: int, height: int, title: str, monitor: object, share: object) -> Window:
    if not State.started:
        raise GLFWError("GLFW is not initialised. Call glfw.init() first.")
    if State.window:
        raise GLFWError("The page has room for one window, so this program needs the desktop.")
    is_core = State.hints.get(constants.OPENGL_PROFILE) == constants.OPENGL_CORE_PROFILE
    host.openWindow(width, height, State.hints.get(constants.SAMPLES, 0) > 0, is_core)
    State.window = Window((width, height))
    set_window_title(State.window, title)
    return State.window


def destroy_window(_window: Window | None) -> None:
    State.window = None
    host.makeCurrent(False)


def make_context_current(window: Window | None) -> None:
    host.makeCurrent(window is not None)


def get_current_context() -> Window | None:
    return State.window


def swap_buffers(_window: Window) -> None:
    if code := host.endFrame():
        raise GLError(code, baseOperation="A call in the frame before this one")
    host.showFrame()
    State.polls_since_swap = 0
    wait_for(host.waitForPage)


def poll_events() -> None:
    State.polls_since_swap += 1
    if State.polls_since_swap > 2:  # a loop that draws nothing must still get its events
        wait_for(lambda: host.waitForEvents(0.01))
    for kind, *details in json.loads(host.takeEvents()):
        if State.window:
            State.window.receive(kind, details)


def wait_events_timeout(seconds: float) -> None:
    wait_for(lambda: host.waitForEvents(seconds))
    poll_events()


def wait_events() -> None:
    wait_events_timeout(0.5)


def get_key(window: Window, key: int) -> int:
    """Keys are always sticky: a tap between two frames still counts."""
    was_tapped = key in window.tapped
    window.tapped.discard(key)
    return int(was_tapped or key in window.held)


def get_mouse_button(window: Window, button: int) -> int:
    return int(button in window.buttons)


def get_cursor_pos(window: Window) -> tuple[float, float]:
    return window.cursor


def set_cursor_pos(window: Window, x: float, y: float) -> None:
    window.cursor = x, y


def set_input_mode(window: Window, mode: int, value: int) -> None:
    window.modes[mode] = value
    if mode == constants.CURSOR:
        host.tell(json.dumps({"type": "cursor", "isCaptured": value == constants.CURSOR_DISABLED}))


def get_input_mode(window: Window, mode: int) -> int:
    return window.modes.get(mode, constants.CURSOR_NORMAL if mode == constants.CURSOR else 0)


def get_framebuffer_size(window: Window) -> tuple[int, int]:
    return window.size


get_window_size = get_framebuffer_size


def get_window_content_scale(_window: Window) -> tuple[float, float]:
    return 1.0, 1.0


def get_primary_monitor() -> str:
    return "the page"


def get_video_mode(_monitor: str) -> VideoMode:
    return VideoMode(Size(1280, 720), (8, 8, 8), 60)


def get_time() -> float:
    return time.monotonic() - State.started


def set_time(seconds: float) -> None:
    State.started = time.monotonic() - seconds


def window_should_close(window: Window) -> bool:
    return window.should_close


def set_window_should_close(window: Window, value: bool) -> None:
    window.should_close = value


def set_window_title(_window: Window, title: str) -> None:
    host.tell(json.dumps({"type": "title", "text": str(title)}))


def set_window_user_pointer(window: Window, pointer: object) -> None:
    window.user_pointer = pointer


def get_window_user_pointer(window: Window) -> object:
    return window.user_pointer


def callback_setter(kind: str) -> Callable[[Window, Any], None]:
    return lambda window, callback: window.callbacks.update({kind: callback})


for kind in EVENTS + NEVER_HAPPEN:
    globals()[f"set_{kind}_callback"] = callback_setter(kind)
for name in IGNORED.split():
    globals()[name] = lambda *_: None


def __getattr__(name: str) -> Any:
    if name in constants.FUNCTIONS:
        raise NotImplementedError(f"The page has no glfw.{name}, so this program needs the desktop.")
    raise AttributeError(f"module 'glfw' has no attribute '{name}'", name=name, obj=import_module(__name__))
