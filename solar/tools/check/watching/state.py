"""Asking OpenGL what it holds, and changing that for a moment."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import Any

import numpy as np
from OpenGL import GL as gl

from .calls import Array

Settings = dict[int, Any]
PACKING = {
    gl.GL_PACK_ROW_LENGTH: 0,
    gl.GL_PACK_SKIP_ROWS: 0,
    gl.GL_PACK_SKIP_PIXELS: 0,
    gl.GL_PACK_ALIGNMENT: 4,
}
FOUR_NUMBERS = gl.GL_VIEWPORT, gl.GL_SCISSOR_BOX, gl.GL_COLOR_WRITEMASK

# How each piece of state is set. Any other is a switch, for glEnable and glDisable.
SETTERS: dict[int, Callable[..., Any]] = {
    gl.GL_CURRENT_PROGRAM: gl.glUseProgram,
    gl.GL_VIEWPORT: gl.glViewport,
    gl.GL_SCISSOR_BOX: gl.glScissor,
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
    gl.GL_COPY_READ_BUFFER: partial(gl.glBindBuffer, gl.GL_COPY_READ_BUFFER),
    gl.GL_UNIFORM_BUFFER_BINDING: partial(gl.glBindBuffer, gl.GL_UNIFORM_BUFFER),
    gl.GL_PIXEL_PACK_BUFFER_BINDING: partial(gl.glBindBuffer, gl.GL_PIXEL_PACK_BUFFER),
    gl.GL_PIXEL_UNPACK_BUFFER_BINDING: partial(gl.glBindBuffer, gl.GL_PIXEL_UNPACK_BUFFER),
    gl.GL_TRANSFORM_FEEDBACK_BUFFER_BINDING: partial(gl.glBindBufferBase, gl.GL_TRANSFORM_FEEDBACK_BUFFER, 0),
    gl.GL_ACTIVE_TEXTURE: gl.glActiveTexture,
    gl.GL_TEXTURE_BINDING_2D: partial(gl.glBindTexture, gl.GL_TEXTURE_2D),
    gl.GL_TEXTURE_BINDING_CUBE_MAP: partial(gl.glBindTexture, gl.GL_TEXTURE_CUBE_MAP),
    gl.GL_TEXTURE_BINDING_2D_MULTISAMPLE: partial(gl.glBindTexture, gl.GL_TEXTURE_2D_MULTISAMPLE),
    **{name: partial(gl.glPixelStorei, name) for name in PACKING},
}


def ask(function: Callable[..., Any], *arguments: Any, count: int = 1, kind: Any = ctypes.c_int) -> Any:
    """OpenGL answers a question by filling in an array."""
    answer = (kind * 16)()
    function(*arguments, answer)
    return answer[0] if count == 1 else tuple(answer[:count])


def get(name: int) -> Any:
    return ask(gl.glGetIntegerv, name, count=4 if name in FOUR_NUMBERS else 1)


def put(name: int, value: Any) -> None:
    if name in FOUR_NUMBERS:
        SETTERS[name](*value)
    elif name in SETTERS:
        SETTERS[name](value)
    elif value:
        gl.glEnable(name)
    else:
        gl.glDisable(name)


@contextmanager
def temporarily(settings: Settings) -> Iterator[None]:
    with ExitStack() as undo:
        for name, value in settings.items():
            old = get(name)
            if old != value:
                put(name, value)
                undo.callback(put, name, old)
        yield


def run_query(what: int, work: Callable[[], object]) -> int:
    """How many samples pass the tests, or how many primitives are made, during the work."""
    query = ask(gl.glGenQueries, 1, kind=ctypes.c_uint)
    gl.glBeginQuery(what, query)
    try:
        work()
    finally:
        gl.glEndQuery(what)
    result = int(ask(gl.glGetQueryObjectiv, query, gl.GL_QUERY_RESULT))
    gl.glDeleteQueries(1, [query])
    return result


@cache
def version() -> tuple[int, int]:
    """WebGL 2 counts as 3.3, since the site makes up for what it lacks."""
    text = gl.glGetString(gl.GL_VERSION).replace(b"OpenGL ES 3.0 (WebGL", b"3.3")
    major, minor, *_ = text.split()[0].split(b".")
    return int(major), int(minor)


@cache
def is_core() -> bool:
    return version() >= (3, 2) and bool(get(gl.GL_CONTEXT_PROFILE_MASK) & gl.GL_CONTEXT_CORE_PROFILE_BIT)


def attachment(use: int, question: int) -> int:
    """Ask about one attachment of the framebuffer that is bound for drawing."""
    return int(ask(gl.glGetFramebufferAttachmentParameteriv, gl.GL_DRAW_FRAMEBUFFER, use, question))


def depth_buffer() -> tuple[int, int] | None:
    """The kind and name of the depth buffer in use, which two framebuffers may share."""
    is_default = not get(gl.GL_DRAW_FRAMEBUFFER_BINDING)
    use = gl.GL_DEPTH if is_default else gl.GL_DEPTH_ATTACHMENT
    kind = attachment(use, gl.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)
    if not kind:
        return None
    return kind, 0 if is_default else attachment(use, gl.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)


def writes_colour() -> bool:
    return bool(get(gl.GL_DRAW_BUFFER)) and any(get(gl.GL_COLOR_WRITEMASK)[:3])


def buffer_size(buffer: int) -> int:
    with temporarily({gl.GL_COPY_READ_BUFFER: buffer}):
        return int(ask(gl.glGetBufferParameteriv, gl.GL_COPY_READ_BUFFER, gl.GL_BUFFER_SIZE))


def buffer_bytes(buffer: int, start: int, count: int) -> Array:
    data = np.empty(count, dtype=np.uint8)
    with temporarily({gl.GL_COPY_READ_BUFFER: buffer}):
        gl.glGetBufferSubData(gl.GL_COPY_READ_BUFFER, start, count, data)
    return data
