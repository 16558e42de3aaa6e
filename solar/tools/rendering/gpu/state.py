"""OpenGL's state, changed for the length of a `with` block."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from OpenGL import GL as gl

from solar.renderer import Viewport
from solar.tools.check.watching.state import temporarily


@contextmanager
def blending(destination: int = gl.GL_ONE_MINUS_SRC_ALPHA) -> Iterator[None]:
    """For see-through things: two-sided, and hidden by what is solid but hiding nothing themselves."""
    gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, destination, gl.GL_ZERO, gl.GL_ONE)  # the window stays opaque
    gl.glDepthMask(False)
    try:
        with temporarily({gl.GL_BLEND: True, gl.GL_CULL_FACE: False}):
            yield
    finally:
        gl.glDepthMask(True)


def scissor(viewport: Viewport) -> AbstractContextManager[None]:
    """glClear ignores the viewport, but not the scissor box."""
    return temporarily({gl.GL_SCISSOR_BOX: viewport, gl.GL_SCISSOR_TEST: True})
