"""OpenGL's state, changed for the length of a `with` block."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from OpenGL import GL as gl

from solar.renderer import Viewport


def set_enabled(capability: int, on: bool) -> None:
    if on:
        gl.glEnable(capability)
    else:
        gl.glDisable(capability)


@contextmanager
def enabled(capability: int, on: bool) -> Iterator[None]:
    before = bool(gl.glIsEnabled(capability))
    set_enabled(capability, on)
    try:
        yield
    finally:
        set_enabled(capability, before)


@contextmanager
def depth_function(function: int) -> Iterator[None]:
    gl.glDepthFunc(function)
    try:
        yield
    finally:
        gl.glDepthFunc(gl.GL_LESS)


@contextmanager
def blending(destination: int = gl.GL_ONE_MINUS_SRC_ALPHA) -> Iterator[None]:
    """For see-through things: two-sided, and hidden by what is solid but hiding nothing themselves."""
    gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, destination, gl.GL_ZERO, gl.GL_ONE)  # the window stays opaque
    gl.glDepthMask(False)
    try:
        with enabled(gl.GL_BLEND, True), enabled(gl.GL_CULL_FACE, False):
            yield
    finally:
        gl.glDepthMask(True)


@contextmanager
def scissor(viewport: Viewport) -> Iterator[None]:
    """glClear ignores the viewport, but not the scissor box."""
    gl.glScissor(*viewport)
    with enabled(gl.GL_SCISSOR_TEST, True):
        yield


def count_fragments(draw: Callable[[], object]) -> int:
    """How many of the fragments that `draw` makes pass the depth test."""
    query = int(gl.glGenQueries(1)[0])
    gl.glBeginQuery(gl.GL_SAMPLES_PASSED, query)
    try:
        draw()
    finally:
        gl.glEndQuery(gl.GL_SAMPLES_PASSED)
        count = int(gl.glGetQueryObjectuiv(query, gl.GL_QUERY_RESULT))
        gl.glDeleteQueries(1, [query])
    return count
