"""With no display, GLFW still makes windows, but they have no pixels. A framebuffer takes their place."""

from typing import Any

import glfw
from OpenGL import GL as gl

from .offscreen import Framebuffer


def draw_windows_offscreen() -> None:
    """For the rest of this process, which must have a current context."""
    real_create_window = glfw.create_window
    real_bind = gl.glBindFramebuffer

    def create_window(width: int, height: int, *others: Any, **named: Any) -> Any:
        screen = Framebuffer((width, height))
        gl.glViewport(0, 0, width, height)
        gl.glBindFramebuffer = lambda target, framebuffer: real_bind(target, framebuffer or screen.handle)
        glfw.get_framebuffer_size = lambda window: screen.size
        glfw.window_hint(glfw.CLIENT_API, glfw.NO_API)
        return real_create_window(width, height, *others, **named)

    glfw.init_hint(glfw.PLATFORM, glfw.PLATFORM_NULL)
    glfw.create_window = create_window
    for name in "make_context_current", "swap_interval", "terminate":
        setattr(glfw, name, lambda *_: None)
