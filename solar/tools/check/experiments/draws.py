"""One of the program's draws, made again to count its fragments, follow its vertices or see it alone."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import numpy as np
from OpenGL import GL as gl

from ..watching.calls import Array, Call
from ..watching.places import Place
from ..watching.records import records
from ..watching.state import Settings, ask, get, temporarily
from .framebuffers import BACKGROUND, Box, read, scratch
from .queries import count_samples, positions, read_depths

THUMBNAIL_SIDE = 160
LINE_MODES = gl.GL_LINES, gl.GL_LINE_STRIP, gl.GL_LINE_LOOP, gl.GL_LINES_ADJACENCY, gl.GL_LINE_STRIP_ADJACENCY

NO_TESTS: Settings = {gl.GL_SCISSOR_TEST: 0, gl.GL_STENCIL_TEST: 0, gl.GL_DEPTH_TEST: 0}
NO_CULLING: Settings = {gl.GL_CULL_FACE: 0}
NO_COLOURS: Settings = {gl.GL_COLOR_WRITEMASK: (0, 0, 0, 0)}
NO_WRITES = NO_COLOURS | {
    gl.GL_DEPTH_WRITEMASK: 0,
    gl.GL_STENCIL_WRITEMASK: 0,
    gl.GL_STENCIL_BACK_WRITEMASK: 0,
}
PLAIN_COLOURS: Settings = {
    gl.GL_COLOR_WRITEMASK: (1, 1, 1, 1),
    gl.GL_BLEND: 0,
    gl.GL_SAMPLE_ALPHA_TO_COVERAGE: 0,
}
NEAREST: Settings = {gl.GL_DEPTH_TEST: 1, gl.GL_DEPTH_FUNC: gl.GL_LEQUAL, gl.GL_DEPTH_WRITEMASK: 1}


@dataclass
class Draw:
    call: Call
    number: int  # in its frame, from 1
    program: int
    framebuffer: int

    @property
    def place(self) -> Place:
        return self.call.place

    @property
    def mode(self) -> int:
        return int(self.call.arguments[0])

    @property
    def sources(self) -> dict[int, str]:
        return records.sources[self.program]

    @property
    def corners(self) -> int:
        """Of each primitive that reaches the rasteriser."""
        mode = self.mode
        if gl.GL_GEOMETRY_SHADER in self.sources:
            mode = ask(gl.glGetProgramiv, self.program, gl.GL_GEOMETRY_OUTPUT_TYPE)
        if mode == gl.GL_POINTS:
            return 1
        return 2 if mode in LINE_MODES else 3

    def again(self, mode: int | None = None) -> None:
        self.call.function(self.mode if mode is None else mode, *self.call.arguments[1:])


def samples_per_pixel() -> int:
    return int(get(gl.GL_SAMPLES)) or 1


def in_pixels(samples: int) -> int:
    """OpenGL counts samples, of which a pixel may have several. This rounds up."""
    return -(-samples // samples_per_pixel())


def samples_with(draw: Draw, settings: Settings) -> int:
    """How many samples would pass every test. Nothing is written."""
    with temporarily(NO_WRITES | settings):
        return count_samples(draw)


def fragments_with(draw: Draw, settings: Settings) -> int:
    return in_pixels(samples_with(draw, settings))


@dataclass
class Thumbnail:
    """A draw by itself."""

    rgba: Array
    depth: Array

    @property
    def covered(self) -> Array:
        return np.array(self.rgba.view(np.uint32)[..., 0] != BACKGROUND.view(np.uint32))

    @property
    def colours(self) -> Array:
        """One for each pixel that is covered."""
        return self.rgba[self.covered][:, :3]

    @property
    def alphas(self) -> Array:
        return self.rgba[self.covered][:, 3] / 255

    @property
    def is_black(self) -> bool:
        return bool(self.covered.any() and not self.colours.any())


def draw_alone(draw: Draw, settings: Settings | None = None, box: Box | None = None) -> Thumbnail:
    """With a working depth test and no blending. It is small, unless a box of the real viewport is given."""
    plain = NO_TESTS | PLAIN_COLOURS | NEAREST
    if box is None:
        box = 0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE
        plain[gl.GL_VIEWPORT] = box
    framebuffer = scratch(box)
    with temporarily(plain | {gl.GL_DRAW_FRAMEBUFFER_BINDING: framebuffer} | (settings or {})):
        gl.glClearBufferfv(gl.GL_COLOR, 0, (BACKGROUND / 255).astype(np.float32))
        gl.glClearBufferfi(gl.GL_DEPTH_STENCIL, 0, 1.0, 0)
        draw.again()
    return Thumbnail(read(framebuffer, box), read_depths(framebuffer, box))


def changes_picture(draw: Draw, change: AbstractContextManager[Any]) -> bool:
    """Whether the vertices or the colours come out differently while the change is in force."""

    def outcome() -> tuple[bytes, bytes]:
        return draw_alone(draw).rgba.tobytes(), positions(draw).tobytes()

    before = outcome()
    with change:
        return outcome() != before
