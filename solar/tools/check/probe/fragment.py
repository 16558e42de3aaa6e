"""One draw at one pixel: what becomes of its fragment, and running its shader for just that pixel."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from OpenGL import GL as gl
from OpenGL.error import GLError

from ..experiments.draws import (
    NEAREST,
    NO_CULLING,
    NO_TESTS,
    PLAIN_COLOURS,
    Draw,
    draw_alone,
    samples_per_pixel,
    samples_with,
)
from ..experiments.framebuffers import STENCILS, drawn_size, read, shared_framebuffer
from ..experiments.programs import CannotExamine, keeping_discarded
from ..experiments.queries import read_depths
from ..source.outputs import DISCARDED_AT, DRAW_NUMBER, TARGETS
from ..watching.calls import Array, name_of
from ..watching.state import Settings, depth_buffer, get, temporarily, writes_colour
from .shader import RunShader, Shader, clear_depth_and_stencil, clear_targets, read_targets

Pixel = tuple[int, int]  # from the bottom left, as OpenGL counts


def is_scissored(pixel: Pixel) -> bool:
    left, bottom, width, height = get(gl.GL_SCISSOR_BOX)
    is_inside = left <= pixel[0] < left + width and bottom <= pixel[1] < bottom + height
    return bool(get(gl.GL_SCISSOR_TEST)) and not is_inside


def outcome_of(draw: Draw, pixel: Pixel) -> tuple[str, str] | None:
    """That of its furthest fragment, with a detail. None if it misses the pixel. Ask before it is drawn.

    Stages are switched back on in order, until one stops it.
    """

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


def depth_at(framebuffer: int, pixel: Pixel) -> float | None:
    """None if it cannot be read, as in a multisampled framebuffer object."""
    try:
        return float(read_depths(framebuffer, (*pixel, 1, 1)).item())
    except GLError:
        return None


def winning_fragment(shader: Shader, pixel: Pixel) -> AbstractContextManager[RunShader]:
    """The draw's last fragment at the pixel's centre to pass the tests. Ask before it is drawn."""
    framebuffer = shader.draw.framebuffer
    stencil = None
    if get(gl.GL_STENCIL_TEST):
        with suppress(GLError):  # there may be no stencil buffer, or one that cannot be read
            stencil = int(read(framebuffer, (*pixel, 1, 1), STENCILS).item())
    if not get(gl.GL_DEPTH_TEST) or not depth_buffer():
        return at_pixel(shader, pixel, {gl.GL_DEPTH_TEST: 0}, stencil=stencil)
    function = get(gl.GL_DEPTH_FUNC)
    depth = depth_at(framebuffer, pixel)
    if depth is None:
        depth = 0 if function in (gl.GL_GREATER, gl.GL_GEQUAL) else 1
    if function in (gl.GL_EQUAL, gl.GL_LEQUAL):  # these need the exact depth, and ours may round otherwise
        with at_pixel(shader, pixel, {}, depth, stencil) as run:
            if not run(0)[0, DRAW_NUMBER]:
                return at_pixel(shader, pixel, NEAREST)
    return at_pixel(shader, pixel, {}, depth, stencil)


@contextmanager
def at_pixel(
    shader: Shader, pixel: Pixel, settings: Settings, depth: float = 1, stencil: int | None = None
) -> Iterator[RunShader]:
    """Each run draws into 2 by 2 pixels of floats, which start with this depth and stencil.

    The viewport is shifted to put the pixel there. Its three neighbours are needed to choose a mipmap.
    """
    x, y = pixel
    shift_x = x - x % 2
    shift_y = y - y % 2
    left, bottom, width, height = get(gl.GL_VIEWPORT)
    framebuffer = shared_framebuffer((2, 2), 1, gl.GL_RGBA32F, TARGETS).handle
    target = {
        gl.GL_DRAW_FRAMEBUFFER_BINDING: framebuffer,
        gl.GL_VIEWPORT: (left - shift_x, bottom - shift_y, width, height),
        gl.GL_SCISSOR_TEST: 0,
        gl.GL_STENCIL_TEST: int(stencil is not None),
    }
    if "origin_upper_left" in shader.copy:  # gl_FragCoord then counts from the top
        shift_y = drawn_size(shader.draw.framebuffer)[1] - 2 - shift_y

    def run(site: int, **limits: int) -> Array:
        ask_for(site, **limits)
        clear_depth_and_stencil(depth, stencil or 0)
        shader.draw.again()
        return read_targets(framebuffer, (x % 2, y % 2, 1, 1), 2 if site else TARGETS).reshape(1, -1)

    with temporarily(target | PLAIN_COLOURS | settings), shader.in_use((shift_x, shift_y)) as ask_for:
        clear_targets()
        yield run
