"""The core's window, with what the viewer needs beyond it: drags, full screen and sleeping while idle."""

import math
import sys

import glfw

from solar.window import Window

from .input.events import Click, Events, Size

KEY_NAMES = {
    glfw.KEY_SPACE: "Space", glfw.KEY_TAB: "Tab", glfw.KEY_ENTER: "Enter", glfw.KEY_KP_ENTER: "Enter",
    glfw.KEY_BACKSPACE: "Backspace", glfw.KEY_PAGE_UP: "PageUp", glfw.KEY_PAGE_DOWN: "PageDown",
    glfw.KEY_F11: "F11", glfw.KEY_F12: "F12", glfw.KEY_ESCAPE: "Esc",
}  # fmt: skip
SHORTEST_DRAG = 5  # screen units. A shorter one is a click.


class ViewerWindow(Window):
    def __init__(self, title: str, size: Size) -> None:
        glfw.ERROR_REPORTING = "raise"
        glfw.init()
        glfw.window_hint(glfw.STENCIL_BITS, 0)  # a software renderer clears depth faster without it
        super().__init__(title, size, samples=0)
        self.pressed_at: Click | None = None
        self.is_button_down = False
        self.dragged = False
        self.clicks: list[Click] = []
        self.shown: object = None  # what was last drawn, unless the desktop has lost the picture
        self.minimised = False
        self.mode = "window"  # or "full screen", or "backdrop"
        glfw.set_window_refresh_callback(self.handle, lambda _: setattr(self, "shown", None))
        glfw.set_window_iconify_callback(self.handle, lambda _, state: setattr(self, "minimised", state))

    def events(self, idle: bool) -> Events:
        if idle:
            glfw.wait_events_timeout(0.1)
            self.last_time = glfw.get_time() - 1 / 60  # the sleep is not time that a key was held
        user = self.poll()
        keys = [KEY_NAMES.get(key, "") if isinstance(key, int) else key for key in user.keys]
        if "Esc" in keys:  # the core's window would close, but there may only be a list to close
            glfw.set_window_should_close(self.handle, False)
        size = (0, 0) if self.minimised else user.size
        cursor = self.click_here() if self.pressed_at and self.dragged else None
        events = Events(user.seconds, size, user.motion, keys, self.clicks, self.pressed_at, cursor)

        self.clicks = []
        if not self.is_button_down:
            self.pressed_at = None
        return events

    def click_here(self, secondary: bool = False) -> Click:
        x, y = self.cursor
        return Click(x + 0.5, self.size[1] - y - 0.5, secondary)

    def on_cursor(self, handle: object, x: float, y: float) -> None:
        super().on_cursor(handle, x, y)
        if self.pressed_at and not self.dragged:
            here = self.click_here()
            distance = math.hypot(here.x - self.pressed_at.x, here.y - self.pressed_at.y)
            self.dragged = distance >= self.in_pixels(SHORTEST_DRAG, 0)[0]

    def on_button(self, _window: object, button: int, action: int, _modifiers: int) -> None:
        self.is_button_down = action == glfw.PRESS
        if self.is_button_down:
            if sys.platform == "darwin":  # it sends no cursor events to a window that is not in front
                self.cursor = self.in_pixels(*glfw.get_cursor_pos(self.handle))
            self.pressed_at = self.click_here(secondary=button == glfw.MOUSE_BUTTON_RIGHT)
            self.dragged = False
        elif self.pressed_at and not self.dragged:
            self.clicks.append(self.pressed_at)

    def set_mode(self, mode: str) -> None:
        """A "backdrop" is a window with no border that covers the screen, so another can open in front."""
        if mode == self.mode:
            return
        if self.mode == "window":
            self.remember_place()
        self.mode = mode
        video = glfw.get_video_mode(self.monitor)
        glfw.set_window_attrib(self.handle, glfw.DECORATED, mode == "window")
        if mode == "full screen":
            # On a projector it stays up beside the editor. On the only screen, it has to make way.
            glfw.set_window_attrib(self.handle, glfw.AUTO_ICONIFY, len(glfw.get_monitors()) == 1)
            glfw.set_window_monitor(self.handle, self.monitor, 0, 0, *video.size, video.refresh_rate)
        else:
            place = self.place if mode == "window" else (*glfw.get_monitor_pos(self.monitor), *video.size)
            glfw.set_window_monitor(self.handle, None, *place, glfw.DONT_CARE)  # type: ignore

    def remember_place(self) -> None:
        """Its monitor is the one that holds its middle, such as the projector that it was dragged to."""
        self.monitor = glfw.get_primary_monitor()
        width, height = glfw.get_window_size(self.handle)
        x, y = 0, 0
        if glfw.get_platform() != glfw.PLATFORM_WAYLAND:  # Wayland keeps positions to itself
            x, y = glfw.get_window_pos(self.handle)
            for monitor in glfw.get_monitors():
                left, top, across, down = glfw.get_monitor_workarea(monitor)
                if 0 <= x + width / 2 - left < across and 0 <= y + height / 2 - top < down:
                    self.monitor = monitor
        self.place = x, y, width, height
