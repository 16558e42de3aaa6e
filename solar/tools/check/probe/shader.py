"""Drawing with a rewritten shader."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial

import numpy as np
from OpenGL import GL as gl

from ..experiments.draws import PLAIN_COLOURS, Draw
from ..experiments.framebuffers import FLOATS, read
from ..experiments.programs import CannotExamine, attributes_of, compiles, with_source
from ..source.outputs import TARGETS, Slot
from ..source.rewrite import Rewriter
from ..source.tokens import without_comments, without_dead_branches, words
from ..watching.calls import Array
from ..watching.places import Launch, Place, shader_place
from ..watching.state import temporarily

EVERY_TIME = 2**24
NO_SITE = -1

# It takes the arguments of `ask_for`. It gives a row of numbers for a fragment, or for each vertex.
RunShader = Callable[..., Array]


class Shader:
    """One of a draw's shaders, and its rewritten copy."""

    def __init__(self, draw: Draw, stage: int = gl.GL_FRAGMENT_SHADER) -> None:
        if stage not in draw.sources:
            raise CannotExamine("its program lacks a shader")
        self.draw = draw
        self.stage = stage
        self.source = draw.sources[stage]
        given = draw.sources.get(gl.GL_GEOMETRY_SHADER) or draw.sources.get(gl.GL_VERTEX_SHADER, "")
        if stage == gl.GL_VERTEX_SHADER:
            given = " ".join(name for name, _ in attributes_of(draw.program).values())
        self.copy, self.slots = rewrite_once(stage, self.source, given)

    def slot_at(self, site: float) -> Slot:
        return next(slot for slot in self.slots if int(site) in slot.sites)

    def place_of(self, line: int) -> Place:
        """OpenGL's own inputs have no line."""
        return shader_place(self.source, line, self.draw.place) if line else self.draw.place

    @contextmanager
    def in_use(self, shift: tuple[int, int] = (0, 0)) -> Iterator[Callable[..., None]]:
        """The copy takes the place of the draw's own. This gives a function that says what it is to keep."""
        with with_source(self.draw, self.stage, self.copy) as program:
            location = cache(partial(gl.glGetUniformLocation, program))
            gl.glUniform4f(location("probe_shift"), *shift, 0, 0)

            def ask_for(site: int, times: int = EVERY_TIME, until: int = NO_SITE, mode: int = 0) -> None:
                """Keep a site's value so many times, or until the warning at another site."""
                gl.glUniform4f(location("probe_ask"), site, times, until, self.draw.number)
                gl.glUniform1i(location("probe_mode"), mode)
                gl.glUniform1f(location("probe_block"), self.slot_at(site).block if site > 0 else 0)

            yield ask_for


@cache
def rewrite_once(stage: int, source: str, given: str) -> tuple[str, list[Slot]]:
    code = without_dead_branches(without_comments(source), partial(compiles, stage))
    try:
        return Rewriter(code, words(given), stage == gl.GL_VERTEX_SHADER, Launch.job.shows_all).rewrite()
    except (IndexError, ValueError):
        reason = "I cannot tell its shader's statements apart, perhaps because of a macro"
        raise CannotExamine(reason) from None


def read_targets(framebuffer: int, box: tuple[int, ...], count: int = TARGETS) -> Array:
    return np.dstack(
        [read(framebuffer, box, FLOATS, gl.GL_COLOR_ATTACHMENT0 + each) for each in range(count)]
    )


def clear_targets() -> None:
    with temporarily(PLAIN_COLOURS):
        for target in range(TARGETS):
            gl.glClearBufferfv(gl.GL_COLOR, target, np.zeros(4, dtype=np.float32))


def clear_depth_and_stencil(depth: float, stencil: int) -> None:
    with temporarily({gl.GL_DEPTH_WRITEMASK: 1, gl.GL_STENCIL_WRITEMASK: 255}):
        gl.glClearBufferfi(gl.GL_DEPTH_STENCIL, 0, depth, stencil)
