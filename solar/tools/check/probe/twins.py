"""Twins: framebuffers of floats that get the same clears and draws as the program's, by rewritten shaders.

So a twin knows, for each pixel, which draw came last, what its shader gave, and what went wrong in it.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from OpenGL import GL as gl

from ..experiments.draws import NO_COLOURS, PLAIN_COLOURS, Draw
from ..experiments.framebuffers import Framebuffer, colour_targets, drawn_size
from ..experiments.programs import CannotExamine
from ..experiments.uniforms import textures_of
from ..job import Report
from ..source.outputs import DRAW_NUMBER, NOT_FINITE, TARGETS, Slot
from ..watching.calls import Array, Call
from ..watching.records import CLEAR, replaced_bits
from ..watching.state import depth_buffer, get, temporarily, writes_colour
from .shader import Shader, clear_depth_and_stencil, clear_targets, read_targets
from .variables import warning


class Twin(Framebuffer):
    cached: Array | None = None  # what was last read, unless it has been drawn on since

    @property
    def pixels(self) -> Array:
        if self.cached is None:
            self.cached = read_targets(self.handle, (0, 0, *self.size))
        return self.cached


class Twins:
    """They keep each shader's output."""

    def __init__(self) -> None:
        self.twins: dict[int, Twin] = {}  # by the keys that `colour_targets` gives
        self.made: list[Twin] = []
        self.shaders: dict[int, Shader] = {}  # by the draw's number
        self.nans_read: dict[int, list[Report]] = {}  # their origins, by the draw's number

    def before(self, call: Call, draw: Draw | None) -> None:
        if draw:
            with suppress(CannotExamine):
                self.paint(draw)
        elif CLEAR.match(call.name):
            self.clear(call)
        elif call.name == "glBlitFramebuffer" and call.arguments[:4] == call.arguments[4:8]:
            with temporarily({gl.GL_DRAW_FRAMEBUFFER_BINDING: get(gl.GL_READ_FRAMEBUFFER_BINDING)}):
                sources = [self.twins[key] for key in colour_targets().values() if key in self.twins]
            if len(sources) == 1 and replaced_bits(call) & gl.GL_COLOR_BUFFER_BIT:
                self.twins |= dict.fromkeys(colour_targets().values(), sources[0])

    def bound(self) -> dict[int, Twin]:
        """The twins of what is being drawn into, by the output that goes to each."""
        framebuffer = get(gl.GL_DRAW_FRAMEBUFFER_BINDING)
        found = {}
        for location, key in (colour_targets() or {0: -framebuffer}).items():
            if key not in self.twins:
                own = self.twins[key] = Twin(drawn_size(framebuffer), 1, gl.GL_RGBA32F, TARGETS)
                self.made.append(own)
                with temporarily({gl.GL_DRAW_FRAMEBUFFER_BINDING: own.handle, gl.GL_SCISSOR_TEST: 0}):
                    clear_targets()
                    clear_depth_and_stencil(1, 0)
            found[location] = self.twins[key]
            found[location].cached = None
        return found

    def clear(self, call: Call) -> None:
        is_depth_only = not get(gl.GL_DRAW_BUFFER)  # as a shadow map is
        clears_colour = is_depth_only or (replaced_bits(call) & gl.GL_COLOR_BUFFER_BIT and writes_colour())
        for twin in self.bound().values():
            with temporarily(NO_COLOURS | {gl.GL_DRAW_FRAMEBUFFER_BINDING: twin.handle}):
                call.function(*call.arguments)  # for the depth and the stencil
                if clears_colour:
                    clear_targets()

    def paint(self, draw: Draw) -> None:
        shader = self.shaders[draw.number] = Shader(draw)
        textures = textures_of(draw.program) - {0}
        self.nans_read[draw.number] = [each for key in textures for each in self.nan_origins(key)]
        for location, twin in self.bound().items():
            wanted = self.wanted(shader, location)
            settings = PLAIN_COLOURS | {gl.GL_DRAW_FRAMEBUFFER_BINDING: twin.handle}
            hides_nothing = get(gl.GL_BLEND) and not wanted
            if hides_nothing or (get(gl.GL_DRAW_BUFFER) and not writes_colour()):
                settings |= NO_COLOURS
            if not depth_buffer():
                settings[gl.GL_DEPTH_TEST] = 0
            with temporarily(settings), shader.in_use() as ask_for:
                ask_for(wanted)
                draw.again()

    def wanted(self, shader: Shader, location: int) -> int:
        """The site or the variable to keep, or 0 for none."""
        return next((slot.variable for slot, at in outputs_of(shader) if at == location), 0)

    def first_pixels(self, twin: Twin, kind: int, among: Array) -> Iterator[tuple[Shader, Array]]:
        """For each draw and each site with that kind of warning, the shader and one pixel's numbers."""
        pixels = twin.pixels[(twin.pixels[..., kind] > 0) & among]
        pairs = pixels[:, DRAW_NUMBER] + 1j * pixels[:, kind]  # as one number each, which is quicker to sort
        _, firsts = np.unique(pairs, return_index=True)
        for numbers in pixels[firsts]:
            yield self.shaders[int(numbers[DRAW_NUMBER])], numbers

    def nan_origins(self, key: int, among: Array | None = None) -> list[Report]:
        """The lines that made whatever is NaN or infinite in a picture, in its own pass or an earlier one."""
        if key not in self.twins:
            return []
        twin = self.twins[key]
        if among is None:
            among = np.array(~np.isfinite(twin.pixels[..., :4]).all(axis=2))
        origins: list[Report] = []
        for shader, numbers in self.first_pixels(twin, NOT_FINITE, among):
            slot = shader.slot_at(numbers[NOT_FINITE])
            earlier = self.nans_read[shader.draw.number] if slot.kind == "texture" else []
            found = earlier or [warning(shader, slot, "NaN or infinity")]
            origins += [each for each in found if each not in origins]
        return origins

    def delete(self) -> None:
        for twin in self.made:
            twin.delete()


def outputs_of(shader: Shader) -> Iterator[tuple[Slot, int]]:
    """Each line that sets a colour output, with the output's location."""
    for slot in shader.slots:
        if slot.kind == "output" and slot.name != "gl_FragDepth":
            is_built_in = slot.name.startswith("gl_")
            yield slot, 0 if is_built_in else gl.glGetFragDataLocation(shader.draw.program, slot.name)
