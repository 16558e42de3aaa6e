"""Drawing with no window: a context from EGL or a hidden window, and a framebuffer to read back."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import glfw
import numpy as np
from OpenGL import GL as gl
from OpenGL.error import Error

from solar.files.errors import DRIVER_ADVICE, BadInput, Failure
from solar.files.images import Pixels
from solar.window import Window

SURFACELESS, DEVICE = 0x31DD, 0x313F  # two of EGL's platforms; neither needs a display
SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
MOST_SAMPLES = 2**28  # in one picture: 2 GB of colour and depth


@contextmanager
def offscreen_context() -> Iterator[None]:
    """An OpenGL 3.3 core context, current for the length of the block."""
    made = egl_context() if sys.platform == "linux" else None
    if made:
        from OpenGL import EGL

        display, context = made
        try:
            yield
        finally:
            EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, EGL.EGL_NO_CONTEXT)
            EGL.eglDestroyContext(display, context)
        return

    try:
        window = hidden_window()
    except glfw.GLFWError:
        raise Failure(f"no driver here offers OpenGL 3.3 core.\n{DRIVER_ADVICE}") from None
    with window:
        yield


def hidden_window() -> Window:
    glfw.ERROR_REPORTING = "raise"
    glfw.init()
    glfw.window_hint(glfw.VISIBLE, False)
    return Window("solar", (64, 64), samples=0)


def renderer_name() -> str:
    return str(gl.glGetString(gl.GL_RENDERER).decode())


def is_software_renderer() -> bool:
    return any(name in renderer_name().lower() for name in SOFTWARE)


def egl_context() -> tuple[Any, Any] | None:
    """Make a context current, and return its display and itself."""
    try:
        from OpenGL import EGL
        from OpenGL.EGL.devices import devices
        from OpenGL.EGL.EXT.platform_base import eglGetPlatformDisplayEXT
    except ImportError:
        return None
    version = np.array([
        EGL.EGL_CONTEXT_MAJOR_VERSION, 3, EGL.EGL_CONTEXT_MINOR_VERSION, 3,
        EGL.EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL.EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE, EGL.EGL_TRUE, EGL.EGL_NONE,
    ], dtype=np.int32)  # fmt: skip
    any_config = ctypes.cast(0, EGL.EGLConfig)

    graphics_cards = [(DEVICE, device.handle) for device in devices() if not device.software]
    for platform, native in [*graphics_cards, (SURFACELESS, None)]:
        try:
            display = eglGetPlatformDisplayEXT(platform, native, None)
            EGL.eglInitialize(display, None, None)
            EGL.eglBindAPI(EGL.EGL_OPENGL_API)
            context = EGL.eglCreateContext(display, any_config, EGL.EGL_NO_CONTEXT, version)
            EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)
        except Error:
            continue
        return display, context
    return None


class Framebuffer:
    """Colour and depth to draw into, in place of a window's."""

    def __init__(self, size: tuple[int, int], samples: int = 1) -> None:
        self.size = size
        samples = min(samples, int(gl.glGetIntegerv(gl.GL_MAX_SAMPLES)))
        asked = f"--size {size[0]}x{size[1]}"
        limit = int(gl.glGetIntegerv(gl.GL_MAX_RENDERBUFFER_SIZE))
        if max(size) > limit:
            raise BadInput(f"{asked} is beyond this driver's limit of {limit} a side.")
        if size[0] * size[1] * samples > MOST_SAMPLES:
            too_many = f"{asked} at {samples} samples a pixel is beyond the limit of {MOST_SAMPLES:,}"
            raise BadInput(f"{too_many} samples. Use a smaller size, or --samples 1.")

        self.handle = int(gl.glGenFramebuffers(1))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.handle)
        self.buffers = [int(buffer) for buffer in gl.glGenRenderbuffers(2)]
        parts = [(gl.GL_RGBA8, gl.GL_COLOR_ATTACHMENT0), (gl.GL_DEPTH_COMPONENT24, gl.GL_DEPTH_ATTACHMENT)]
        count = samples if samples > 1 else 0
        try:
            for buffer, (layout, attachment) in zip(self.buffers, parts, strict=True):
                gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, buffer)
                gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, count, layout, *size)
                gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, buffer)
        except Error:
            pass  # out of memory: the framebuffer is left incomplete
        if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
            raise BadInput(f"{asked} is more than this driver can hold. Use a smaller one.")

    def bind(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.handle)

    def copy_to(self, handle: int) -> None:
        """Average each pixel's samples into another framebuffer (0 is the window's), and bind that."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.handle)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, handle)
        gl.glBlitFramebuffer(0, 0, *self.size, 0, 0, *self.size, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, handle)

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, [self.handle])
        gl.glDeleteRenderbuffers(2, self.buffers)


def read_pixels(left: int, bottom: int, width: int, height: int) -> Pixels:
    """Part of the bound framebuffer, top row first."""
    rows = np.empty((height, width, 4), dtype=np.uint8)
    gl.glReadPixels(left, bottom, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, rows)
    return np.ascontiguousarray(rows[::-1, :, :3])
