"""The classroom's loop: the core's window, with clicks, full screen and a rest when nothing changes."""

import ctypes
import math
import sys
import time
from dataclasses import replace
from typing import Any

import glfw

from solar.tools.rendering.gpu.offscreen import is_software_renderer
from solar.tools.viewer.input.events import Click, Events
from solar.tools.viewer.lessons.live import Watcher
from solar.tools.viewer.session import Session
from solar.tools.viewer.viewer import Room
from solar.window import Window

KEY_NAMES = {
    glfw.KEY_SPACE: "Space", glfw.KEY_TAB: "Tab", glfw.KEY_ENTER: "Enter", glfw.KEY_KP_ENTER: "Enter",
    glfw.KEY_BACKSPACE: "Backspace", glfw.KEY_PAGE_UP: "PageUp", glfw.KEY_PAGE_DOWN: "PageDown",
    glfw.KEY_F11: "F11", glfw.KEY_F12: "F12",
}  # fmt: skip
CHORE_SECONDS = 0.25


class Desk:
    """What the classroom wants of a window beyond what the core does."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.pressed_at: Click | None = None
        self.dragged, self.lost_track = False, True
        self.clicks: list[Click] = []
        self.windowed: tuple[int, ...] | None = None  # where it was, while it fills the screen
        self.damaged = self.minimised = False  # damaged: the desktop lost the picture, and wants it again
        glfw.set_key_callback(window.handle, self.on_key)
        glfw.set_mouse_button_callback(window.handle, self.on_button)
        glfw.set_cursor_pos_callback(window.handle, self.on_cursor)
        glfw.set_window_focus_callback(window.handle, lambda *_: setattr(self, "lost_track", True))
        glfw.set_window_refresh_callback(window.handle, lambda _: setattr(self, "damaged", True))
        glfw.set_window_iconify_callback(window.handle, lambda _, state: setattr(self, "minimised", state))

    def on_key(self, handle: object, key: int, scancode: int, action: int, modifiers: int) -> None:
        if key != glfw.KEY_ESCAPE:
            self.window.on_key(handle, key, scancode, action, modifiers)
        elif action == glfw.PRESS:
            self.window.input.keys.append("Esc")  # it may only have a list to close

    def on_cursor(self, handle: object, x: float, y: float) -> None:
        self.window.on_cursor(handle, x, y)
        self.lost_track = False
        if (start := self.pressed_at) and not self.dragged:
            here = self.cursor()
            self.dragged = math.hypot(here.x - start.x, here.y - start.y) >= 5 * self.scale()

    def scale(self) -> float:
        return self.window.size[0] / max(glfw.get_window_size(self.window.handle)[0], 1)

    def cursor(self, secondary: bool = False) -> Click:
        (x, y), scale = self.window.cursor, self.scale()
        return Click(x * scale + 0.5, self.window.size[1] - y * scale - 0.5, secondary)

    def on_button(self, _window: object, button: int, action: int, _modifiers: int) -> None:
        if action == glfw.PRESS:
            if self.lost_track:  # macOS sends no cursor events to a window that is not in front
                self.window.cursor = glfw.get_cursor_pos(self.window.handle)
            self.pressed_at, self.dragged = self.cursor(button == glfw.MOUSE_BUTTON_RIGHT), False
        elif self.pressed_at and not self.dragged:
            self.clicks.append(self.pressed_at)

    def poll(self, idle: bool) -> tuple[Events, bool]:
        """This frame's events, and whether the desktop wants the picture again."""
        if idle:
            glfw.wait_events_timeout(0.1)
            self.window.last_time = glfw.get_time() - 1 / 60  # the sleep is not time that a key was held
        user = self.window.poll()
        size, damaged, self.damaged = (0, 0) if self.minimised else user.size, self.damaged, False
        keys = [KEY_NAMES.get(key, "") if isinstance(key, int) else key for key in user.keys]
        clicks, self.clicks = self.clicks, []
        held = glfw.get_mouse_button(self.window.handle, glfw.MOUSE_BUTTON_LEFT) == glfw.PRESS
        start = self.pressed_at
        self.pressed_at = start if held or (start and start.secondary) else None
        cursor = self.cursor() if start and self.dragged else None
        return Events(user.seconds, size, user.motion, keys, clicks, start, cursor), damaged

    def set_fullscreen(self, wanted: bool) -> None:
        handle = self.window.handle
        if wanted and self.windowed is None:
            placed = glfw.get_platform() != glfw.PLATFORM_WAYLAND  # Wayland keeps positions to itself
            corner = glfw.get_window_pos(handle) if placed else (0, 0)
            self.windowed = *corner, *glfw.get_window_size(handle)
            monitor = min(glfw.get_monitors(), key=lambda monitor: self.distance_to(monitor) if placed else 0)
            mode = glfw.get_video_mode(monitor)
            # On a projector it stays up beside the editor. On the only screen, it has to make way.
            glfw.set_window_attrib(handle, glfw.AUTO_ICONIFY, len(glfw.get_monitors()) == 1)
            glfw.set_window_monitor(handle, monitor, 0, 0, *mode.size, mode.refresh_rate)
        elif not wanted and self.windowed is not None:
            (x, y, width, height), self.windowed = self.windowed, None
            glfw.set_window_monitor(handle, None, x, y, width, height, glfw.DONT_CARE)  # type: ignore[arg-type]

    def distance_to(self, monitor: Any) -> float:
        """From the window's middle: 0 for the screen that it has been dragged to, such as the projector."""
        assert self.windowed
        x, y = self.windowed[0] + self.windowed[2] / 2, self.windowed[1] + self.windowed[3] / 2
        left, top, across, down = glfw.get_monitor_workarea(monitor)
        return max(left - x, 0, x - left - across) + max(top - y, 0, y - top - down)


def give_back_memory() -> None:
    """glibc would keep the tens of megabytes that reading the maps and setting text have finished with."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def present(window: Window, session: Session, samples: int | None) -> None:
    desk, room, watcher = Desk(window), Room(session), Watcher()
    # Multisampling would cost a software renderer most of its speed, so it waits for a still picture.
    moving, still = samples or (1 if is_software_renderer() else 4), samples or 4
    shown, shown_samples, idle = None, 0, False
    last_chores, frames, busy = -math.inf, 0, 0.0

    while window.is_open() and not session.wants_to_quit:
        began = time.perf_counter()
        events, damaged = desk.poll(idle)
        screen = room.update(events)
        desk.set_fullscreen(screen.scene.view.fullscreen)

        if began - last_chores > CHORE_SECONDS:
            if frames:
                give_back_memory()
            watcher.check(session, room.painter.gpu)
            session.notice_left -= min(began - last_chores, 1)
            if frames > 1 or busy > CHORE_SECONDS:
                session.timing = f"{1000 * busy / frames:.1f} ms a frame"
            last_chores, frames, busy = began, 0, 0.0

        changed = (screen, events.size) != shown or damaged
        was_idle, idle = idle, not changed or min(events.size) == 0
        if min(events.size) > 0 and (changed or (was_idle and shown_samples < still)):
            shown, shown_samples = (screen, events.size), moving if changed else still
            room.draw(replace(screen, draft=shown_samples < still), events.size, shown_samples, 0)
            window.swap()
            if not was_idle:
                frames, busy = frames + 1, busy + time.perf_counter() - began
