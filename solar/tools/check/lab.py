"""The experiments: making a draw again with something changed."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import numpy as np
from OpenGL import GL as gl

from .calls import Call
from .state import Array, ask, buffer_bytes, changed, get, read, scratch

SIDE = 160  # of a sketch
PAPER = np.array([1, 254, 3, 7], dtype=np.uint8)  # a colour that no shader is likely to write
MOST_CORNERS = 1_200_000  # of one draw, that are followed
NO_MARKS = {gl.GL_COLOR_WRITEMASK: (0, 0, 0, 0), gl.GL_DEPTH_WRITEMASK: 0}
NO_MARKS |= {gl.GL_STENCIL_WRITEMASK: 0, gl.GL_STENCIL_BACK_WRITEMASK: 0}
NO_TESTS = dict.fromkeys([gl.GL_SCISSOR_TEST, gl.GL_STENCIL_TEST, gl.GL_DEPTH_TEST], 0)


@dataclass
class Draw:
    call: Call
    program: int
    target: int  # the framebuffer
    corners: int = 0  # of a primitive, or 0 if gl_Position cannot be captured
    clip: Array | None = None  # gl_Position, as (primitives, corners, 4)
    facing: Array | None = None  # which of those are in the frustum, and not culled
    inside: int = 0  # how many are in the frustum, culled or not
    fragments: int = 0
    changed: int | None = None  # pixels
    passes_on: bool = False  # it reads what an earlier draw made
    notes: list[str] = field(default_factory=list)

    @property
    def mode(self) -> int:
        return int(self.call.arguments[0])

    def again(self, mode: int | None = None) -> None:
        self.call.function(self.mode if mode is None else mode, *self.call.arguments[1:])


@cache
def query(_what: int) -> int:
    return int(ask(gl.glGenQueries, 1, kind=ctypes.c_uint))


def counted(what: int, work: Callable[[], Any]) -> int:
    gl.glBeginQuery(what, query(what))
    try:
        work()
    finally:
        gl.glEndQuery(what)
    return int(ask(gl.glGetQueryObjectiv, query(what), gl.GL_QUERY_RESULT))


def in_pixels(work: Callable[[], Any]) -> int:
    """The fragments that pass every test. OpenGL counts samples, of which a pixel may have several."""
    return -(-counted(gl.GL_SAMPLES_PASSED, work) // max(1, int(get(gl.GL_SAMPLES))))


def fragments_with(draw: Draw, settings: dict[int, Any]) -> int:
    with changed(NO_MARKS | settings):
        return in_pixels(draw.again)


@cache
def feedback_buffer() -> int:
    with changed({gl.GL_ARRAY_BUFFER_BINDING: (buffer := int(gl.glGenBuffers(1)))}):
        gl.glBufferData(gl.GL_ARRAY_BUFFER, 16 * MOST_CORNERS, None, gl.GL_STREAM_READ)
    return buffer


def positions(draw: Draw, corners: int = 1, mode: int | None = gl.GL_POINTS) -> Array:
    """gl_Position, by transform feedback, for which set_up.py prepared the program as it was linked."""
    with changed({gl.GL_TRANSFORM_FEEDBACK_BUFFER_BINDING: feedback_buffer(), gl.GL_RASTERIZER_DISCARD: 1}):
        gl.glBeginTransformFeedback([gl.GL_POINTS, gl.GL_LINES, gl.GL_TRIANGLES][corners - 1])
        try:
            count = counted(gl.GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, partial(draw.again, mode))
        finally:
            gl.glEndTransformFeedback()
    return buffer_bytes(feedback_buffer(), 0, 16 * corners * count).view(np.float32).reshape(-1, corners, 4)


def clip_now(draw: Draw) -> Array:
    return positions(draw, draw.corners, None) if draw.corners else np.zeros((0, 1, 4))


@dataclass
class Sketch:
    colour: Array
    depth: Array

    @property
    def covered(self) -> Array:
        return np.array(self.colour.view(np.uint32)[..., 0] != PAPER.view(np.uint32))

    @property
    def paint(self) -> Array:
        return np.array(self.colour[self.covered][:, :3])


def sketch(draw: Draw, settings: dict[int, Any] | None = None) -> Sketch:
    """The draw by itself, small, in a framebuffer of ours, with a working depth test and no blending."""
    paper, box = scratch(SIDE, SIDE), (0, 0, SIDE, SIDE)
    plain: dict[int, Any] = {gl.GL_DRAW_FRAMEBUFFER_BINDING: paper, gl.GL_VIEWPORT: box, gl.GL_BLEND: 0}
    plain |= NO_TESTS | {gl.GL_DEPTH_TEST: 1, gl.GL_DEPTH_FUNC: gl.GL_LEQUAL, gl.GL_DEPTH_WRITEMASK: 1}
    with changed(plain | {gl.GL_COLOR_WRITEMASK: (1, 1, 1, 1)} | (settings or {})):
        gl.glClearBufferfv(gl.GL_COLOR, 0, (PAPER / 255).astype(np.float32))
        gl.glClearBufferfv(gl.GL_DEPTH, 0, np.ones(1, dtype=np.float32))
        draw.again()
    return Sketch(read(paper, box), read(paper, box, depth=True)[..., 0])


def matters(draw: Draw, trial: Any) -> bool:
    """Whether the vertices or the colours come out differently inside the `with` block of `trial`."""
    before = sketch(draw).colour.tobytes(), clip_now(draw).tobytes()
    with trial:
        return before != (sketch(draw).colour.tobytes(), clip_now(draw).tobytes())
