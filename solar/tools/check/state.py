"""Asking OpenGL what it holds, and changing that for a moment. The program finds all as it left it."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL as gl

Array = NDArray[Any]
PACKING = gl.GL_PACK_ROW_LENGTH, gl.GL_PACK_SKIP_ROWS, gl.GL_PACK_SKIP_PIXELS, gl.GL_PACK_ALIGNMENT

# How each piece of state is set. Any other is a switch, for glEnable and glDisable.
SETTERS: dict[int, Callable[..., Any]] = {
    gl.GL_VIEWPORT: gl.glViewport,
    gl.GL_COLOR_WRITEMASK: gl.glColorMask,
    gl.GL_DEPTH_WRITEMASK: gl.glDepthMask,
    gl.GL_STENCIL_WRITEMASK: partial(gl.glStencilMaskSeparate, gl.GL_FRONT),
    gl.GL_STENCIL_BACK_WRITEMASK: partial(gl.glStencilMaskSeparate, gl.GL_BACK),
    gl.GL_DEPTH_FUNC: gl.glDepthFunc,
    gl.GL_DRAW_FRAMEBUFFER_BINDING: partial(gl.glBindFramebuffer, gl.GL_DRAW_FRAMEBUFFER),
    gl.GL_READ_FRAMEBUFFER_BINDING: partial(gl.glBindFramebuffer, gl.GL_READ_FRAMEBUFFER),
    gl.GL_RENDERBUFFER_BINDING: partial(gl.glBindRenderbuffer, gl.GL_RENDERBUFFER),
    gl.GL_READ_BUFFER: gl.glReadBuffer,
    gl.GL_ARRAY_BUFFER_BINDING: partial(gl.glBindBuffer, gl.GL_ARRAY_BUFFER),
    gl.GL_PIXEL_PACK_BUFFER_BINDING: partial(gl.glBindBuffer, gl.GL_PIXEL_PACK_BUFFER),
    gl.GL_PIXEL_UNPACK_BUFFER_BINDING: partial(gl.glBindBuffer, gl.GL_PIXEL_UNPACK_BUFFER),
    gl.GL_TRANSFORM_FEEDBACK_BUFFER_BINDING: partial(gl.glBindBufferBase, gl.GL_TRANSFORM_FEEDBACK_BUFFER, 0),
    gl.GL_ACTIVE_TEXTURE: gl.glActiveTexture,
    gl.GL_TEXTURE_BINDING_2D: partial(gl.glBindTexture, gl.GL_TEXTURE_2D),
    **{name: partial(gl.glPixelStorei, name) for name in PACKING},
}


def ask(function: Callable[..., Any], *arguments: Any, count: int = 1, kind: Any = ctypes.c_int) -> Any:
    """OpenGL answers a question by filling in an array."""
    function(*arguments, answer := (kind * 16)())
    return answer[0] if count == 1 else tuple(answer[:count])


def get(name: int) -> Any:
    four = name in (gl.GL_VIEWPORT, gl.GL_SCISSOR_BOX, gl.GL_COLOR_WRITEMASK)
    return ask(gl.glGetIntegerv, name, count=4 if four else 1)


@contextmanager
def changed(settings: dict[int, Any]) -> Iterator[None]:
    def put(name: int, value: Any) -> None:
        if name in SETTERS:
            SETTERS[name](*value if isinstance(value, tuple) else [value])
        else:
            (gl.glEnable if value else gl.glDisable)(name)

    with ExitStack() as undo:
        for name, value in settings.items():
            if (old := get(name)) != value:
                put(name, value)
                undo.callback(put, name, old)
        yield


def buffer_size(buffer: int) -> int:
    with changed({gl.GL_ARRAY_BUFFER_BINDING: buffer}):
        return int(ask(gl.glGetBufferParameteriv, gl.GL_ARRAY_BUFFER, gl.GL_BUFFER_SIZE))


def buffer_bytes(buffer: int, start: int, count: int) -> Array:
    data = np.empty(count, dtype=np.uint8)
    with changed({gl.GL_ARRAY_BUFFER_BINDING: buffer}):
        gl.glGetBufferSubData(gl.GL_ARRAY_BUFFER, start, count, data)
    return data


@cache
def scratch(width: int, height: int) -> int:
    framebuffer = int(gl.glGenFramebuffers(1))
    parts = (gl.GL_RGBA8, gl.GL_COLOR_ATTACHMENT0), (gl.GL_DEPTH_COMPONENT24, gl.GL_DEPTH_ATTACHMENT)
    for layout, use in parts:
        store = int(gl.glGenRenderbuffers(1))
        with changed({gl.GL_DRAW_FRAMEBUFFER_BINDING: framebuffer, gl.GL_RENDERBUFFER_BINDING: store}):
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, layout, width, height)
            gl.glFramebufferRenderbuffer(gl.GL_DRAW_FRAMEBUFFER, use, gl.GL_RENDERBUFFER, store)
    return framebuffer


def read(framebuffer: int, box: tuple[int, ...], depth: bool = False) -> Array:
    left, bottom, width, height = box
    data = np.empty((height, width, 1 if depth else 4), dtype=np.float32 if depth else np.uint8)
    layout = (gl.GL_DEPTH_COMPONENT, gl.GL_FLOAT) if depth else (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
    plain = dict(zip(PACKING, (0, 0, 0, 4), strict=True)) | {gl.GL_PIXEL_PACK_BUFFER_BINDING: 0}
    with changed({gl.GL_READ_FRAMEBUFFER_BINDING: framebuffer} | plain):
        gl.glReadPixels(left, bottom, width, height, layout[0], layout[1], data)
    return data
