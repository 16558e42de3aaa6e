"""The core's window, with what the viewer needs beyond it: drags, full screen and sleeping while idle."""

import math
import sys
from typing import Any

import glfw

from solar.window import Window

from .input.events import Click, Events, Size

KEY_NAMES = {
    glfw.KEY_SPACE: "Space", glfw.KEY_TAB: "Tab", glfw.KEY_ENTER: "Enter", glfw.KEY_KP_ENTER: "Enter",
    glfw.KEY_BACKSPACE: "Backspace", glfw.KEY_PAGE_UP: "PageUp", glfw.KEY_PAGE_DOWN: "PageDown",
    glfw.KEY_F11: "F11", glfw.KEY_F12: "F12",
}  # fmt: skip
SHORTEST_DRAG = 5  # screen units. A shorter one is a click.


class ViewerWindow(Window):
    def __init__(self, title: str, size: Size) -> None:
        glfw.ERROR_REPORTING = "raise"
        glfw.init()
        glfw.window_hint(glfw.STENCIL_BITS, 0)  # a software renderer clears depth faster without it
        super().__init__(title, size, samples=0)
        self.pressed_at: Click | None = None
        self.dragged = False
        self.clicks: list[Click] = []
        self.damaged = False  # the desktop has lost the picture, and wants it again
        self.minimised = False
        self.state = False, False  # whether it fills the screen, and whether as a backdrop
        glfw.set_window_refresh_callback(self.handle, lambda _: setattr(self, "damaged", True))
        glfw.set_window_iconify_callback(self.handle, lambda _, state: setattr(self, "minimised", state))

    def events(self, idle: bool) -> Events:
        if idle:
            glfw.wait_events_timeout(0.1)
            self.last_time = glfw.get_time() - 1 / 60  # the sleep is not time that a key was held
        user = self.poll()
        keys = [KEY_NAMES.get(key, "") if isinstance(key, int) else key for key in user.keys]
        size = (0, 0) if self.minimised else user.size
        cursor = self.click_here() if self.pressed_at and self.dragged else None
        events = Events(user.seconds, size, user.motion, keys, self.clicks, self.pressed_at, cursor)

        self.clicks = []
        held = glfw.get_mouse_button(self.handle, glfw.MOUSE_BUTTON_LEFT) == glfw.PRESS
        if self.pressed_at and not (held or self.pressed_at.secondary):
            self.pressed_at = None
        return events

    def click_here(self, secondary: bool = False) -> Click:
        x, y = self.cursor
        return Click(x + 0.5, self.size[1] - y - 0.5, secondary)

    def on_key(self, handle: object, key: int, scancode: int, action: int, modifiers: int) -> None:
        if key != glfw.KEY_ESCAPE:
            super().on_key(handle, key, scancode, action, modifiers)
        elif action == glfw.PRESS:
            self.input.keys.append("Esc")  # it may only have a list to close

    def on_cursor(self, handle: object, x: float, y: float) -> None:
        super().on_cursor(handle, x, y)
        if self.pressed_at and not self.dragged:
            here = self.click_here()
            distance = math.hypot(here.x - self.pressed_at.x, here.y - self.pressed_at.y)
            self.dragged = distance >= self.in_pixels(SHORTEST_DRAG, 0)[0]

    def on_button(self, _window: object, button: int, action: int, _modifiers: int) -> None:
        if action == glfw.PRESS:
            if sys.platform == "darwin":  # it sends no cursor events to a window that is not in front
                self.cursor = self.in_pixels(*glfw.get_cursor_pos(self.handle))
            self.pressed_at = self.click_here(secondary=button == glfw.MOUSE_BUTTON_RIGHT)
            self.dragged = False
        elif self.pressed_at and not self.dragged:
            self.clicks.append(self.pressed_at)

    def set_fullscreen(self, wanted: bool, as_backdrop: bool = False) -> None:
        """A backdrop is a window with no border that covers the screen, so another can open in front."""
        state = wanted, wanted and as_backdrop
        if state == self.state:
            return
        was_fullscreen, _ = self.state
        self.state = state
        if not was_fullscreen:
            self.remember_place()
        mode = glfw.get_video_mode(self.monitor)
        glfw.set_window_attrib(self.handle, glfw.DECORATED, not wanted)
        if wanted and not as_backdrop:
            # On a projector it stays up beside the editor. On the only screen, it has to make way.
            glfw.set_window_attrib(self.handle, glfw.AUTO_ICONIFY, len(glfw.get_monitors()) == 1)
            glfw.set_window_monitor(self.handle, self.monitor, 0, 0, *mode.size, mode.refresh_rate)
        else:
            place = (*glfw.get_monitor_pos(self.monitor), *mode.size) if wanted else self.windowed
            glfw.set_window_monitor(self.handle, None, *place, glfw.DONT_CARE)  # type: ignore

    def remember_place(self) -> None:
        monitors = glfw.get_monitors()
        width, height = glfw.get_window_size(self.handle)
        x, y = 0, 0
        if glfw.get_platform() != glfw.PLATFORM_WAYLAND:  # Wayland keeps positions to itself
            x, y = glfw.get_window_pos(self.handle)
            monitors = sorted(monitors, key=lambda each: distance_to(each, x + width / 2, y + height / 2))
        self.windowed = x, y, width, height
        self.monitor = monitors[0]


def distance_to(monitor: Any, x: float, y: float) -> float:
    """It is 0 for the monitor that holds the point, such as the projector that the window was dragged to."""
    left, top, width, height = glfw.get_monitor_workarea(monitor)
    return max(left - x, 0, x - left - width) + max(top - y, 0, y - top - height)
