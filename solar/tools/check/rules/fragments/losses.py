"""A draw that is in view and changes no pixel: what stands in its way?"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from OpenGL import GL as gl

from ...experiments.clipping import span
from ...experiments.draws import NO_TESTS, THUMBNAIL_SIDE, Thumbnail, draw_alone, fragments_with
from ...experiments.framebuffers import drawn_size
from ...experiments.programs import keeping_discarded
from ...watching.calls import name_of
from ...watching.places import probe_command
from ...watching.state import get, writes_colour
from ..evidence import CheckedDraw
from ..findings import Finding, loss

lost = partial(loss, "fragments")


def examine(draw: CheckedDraw) -> Iterator[Finding]:
    if not draw.fragments:
        made = fragments_with(draw, NO_TESTS)
        yield from stopped_by_a_test(draw, made) if made else never_made(draw)
    elif draw.counts.get("changed") == 0:
        yield from unchanged(draw)


def never_made(draw: CheckedDraw) -> Iterator[Finding]:
    if draw_alone(draw).covered.any():
        message = f"The viewport puts it outside the framebuffer: it is {get(gl.GL_VIEWPORT)}."
        yield lost(draw.place, message, "Call glViewport(0, 0, width, height) of this framebuffer.", 1)
    with keeping_discarded(draw):
        made = fragments_with(draw, NO_TESTS)
    if made:
        message = f"The fragment shader discards all {made:,} fragments."
        yield lost(draw.place, message, "Check the condition before `discard`.", 17)


def stopped_by_a_test(draw: CheckedDraw, made: int) -> Iterator[Finding]:
    def stops_all(test: int) -> bool:
        others_off = {other: 0 for other in NO_TESTS if other != test}
        return not fragments_with(draw, others_off)

    if stops_all(gl.GL_SCISSOR_TEST):
        fix = f"Its box is {get(gl.GL_SCISSOR_BOX)}. Widen it, or disable it."
        yield lost(draw.place, f"The scissor test stops all {made:,} fragments.", fix, 5)
    if stops_all(gl.GL_STENCIL_TEST):
        fix = "Check glStencilFunc, and what the stencil buffer was given."
        yield lost(draw.place, f"The stencil test stops all {made:,} fragments.", fix, 5)
    if stops_all(gl.GL_DEPTH_TEST):
        message = f"The depth test stops all {made:,} fragments."
        alone = draw_alone(draw)
        if alone.covered.any():
            function = name_of(get(gl.GL_DEPTH_FUNC))
            message += f" Their depth is {span(alone.depth[alone.covered])}, the test is {function},"
            message += f" and clearing gives {gl.glGetFloatv(gl.GL_DEPTH_CLEAR_VALUE):.3g}."
        fix = "Use GL_LESS, clear to 1 with glDepthMask on, keep near above 0, and draw nothing in front."
        yield lost(draw.place, message, fix, 5)


def unchanged(draw: CheckedDraw) -> Iterator[Finding]:
    passes = f"{draw.fragments:,} fragments pass, and change no pixel"
    alone = draw_alone(draw)
    blended = draw_alone(draw, {gl.GL_BLEND: get(gl.GL_BLEND)})
    if not writes_colour():
        yield lost(draw.place, f"{passes}: glColorMask is off.", "Turn it on again before you draw.", 17)
    elif alone.colours.any() and (blended.rgba != alone.rgba).any():
        message = f"{passes} once they are blended. Their alpha is {span(alone.alphas)}."
        yield lost(draw.place, message, "Check that alpha, and glBlendFunc.", 17)
    elif len(np.unique(alone.colours, axis=0)) == 1:  # with more, it is drawn over a copy of itself
        colour = tuple((alone.colours[0] / 255).round(2).tolist())
        fix = f"Clear to another colour to see the shape. To see why: {where_to_probe(draw, alone)}"
        yield lost(draw.place, f"{passes}: they have the background's colour, which is {colour}.", fix, 17)


def where_to_probe(draw: CheckedDraw, alone: Thumbnail) -> str:
    """The command for a pixel in the middle of what the draw covers."""
    covered = np.argwhere(alone.covered)
    row, column = covered[np.abs(covered - covered.mean(axis=0)).sum(axis=1).argmin()]
    left, bottom, width, height = get(gl.GL_VIEWPORT)
    x = left + (column + 0.5) * width / THUMBNAIL_SIDE
    y = drawn_size(draw.framebuffer)[1] - bottom - (row + 0.5) * height / THUMBNAIL_SIDE
    return probe_command(0 if draw.is_in_window else draw.framebuffer, int(x), int(y))
