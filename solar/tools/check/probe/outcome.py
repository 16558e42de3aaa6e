"""What becomes of one draw at one pixel. Stages are switched back on in order, until one stops it."""

from contextlib import suppress

from OpenGL import GL as gl

from ..experiments.draws import (
    NEAREST,
    NO_CULLING,
    NO_TESTS,
    Draw,
    draw_alone,
    samples_per_pixel,
    samples_with,
)
from ..experiments.programs import CannotExamine, keeping_discarded
from ..source.outputs import DISCARDED_AT
from ..watching.calls import name_of
from ..watching.state import Settings, get, writes_colour
from .fragment import Pixel, at_pixel, depth_at
from .shader import Shader


def is_scissored(pixel: Pixel) -> bool:
    left, bottom, width, height = get(gl.GL_SCISSOR_BOX)
    is_inside = left <= pixel[0] < left + width and bottom <= pixel[1] < bottom + height
    return bool(get(gl.GL_SCISSOR_TEST)) and not is_inside


def outcome_of(draw: Draw, pixel: Pixel) -> tuple[str, str] | None:
    """That of its furthest fragment, with a detail. None if it misses the pixel. Ask before it is drawn."""

    def samples(settings: Settings) -> int:
        return samples_with(draw, settings | {gl.GL_SCISSOR_TEST: 1, gl.GL_SCISSOR_BOX: (*pixel, 1, 1)})

    with keeping_discarded(draw):
        if not samples(NO_TESTS | NO_CULLING | {gl.GL_DEPTH_CLAMP: 1}):
            return None
        if not samples(NO_TESTS | NO_CULLING):
            return "clipped", "by the near or the far plane"
        if not samples(NO_TESTS):
            side = {gl.GL_BACK: "back", gl.GL_FRONT: "front"}.get(get(gl.GL_CULL_FACE_MODE), "front or back")
            return "culled", f"as a {side} face"
    if is_scissored(pixel):
        return "stopped by the scissor test", f"its box is {get(gl.GL_SCISSOR_BOX)}"
    if not samples(NO_TESTS):
        return "discarded", where_discarded(draw, pixel)
    if not samples({gl.GL_DEPTH_TEST: 0}):
        return "stopped by the stencil test", ""
    passed = samples({})
    if not passed:
        return "stopped by the depth test", depths(draw, pixel)
    if not writes_colour():
        return "masked", "it writes no colour"
    edge = f"in {passed} of the pixel's {samples_per_pixel()} samples" if passed < samples_per_pixel() else ""
    return "blended" if get(gl.GL_BLEND) else "written", edge


def where_discarded(draw: Draw, pixel: Pixel) -> str:
    with suppress(CannotExamine):
        shader = Shader(draw)
        with at_pixel(shader, pixel, NEAREST) as run:
            if line := int(run(0, mode=1)[0, DISCARDED_AT]):  # in this mode, `discard` only notes its line
                return f"at {shader.place_of(line)}"
    return ""


def depths(draw: Draw, pixel: Pixel) -> str:
    old_depth = depth_at(draw.framebuffer, pixel)
    alone = draw_alone(draw, box=(*pixel, 1, 1))
    if old_depth is None or not alone.covered.any():
        return ""
    function = name_of(get(gl.GL_DEPTH_FUNC))
    return f"its depth is {alone.depth[0, 0]:.6g}, the buffer has {old_depth:.6g}, and the test is {function}"
