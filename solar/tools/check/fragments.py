"""The tests and the blend that stand between a fragment and its pixel."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from OpenGL import GL as gl

from .calls import Call
from .geometry import span
from .lab import NO_TESTS, SIDE, Draw, fragments_with, sketch
from .record import Finding, loss, seen
from .set_up import name_of
from .state import Array, ask, get

found, lost = partial(Finding, "fragments"), partial(loss, "fragments")
FUNCTIONS = gl.GL_NEVER, gl.GL_LESS, gl.GL_EQUAL, gl.GL_LEQUAL, gl.GL_GREATER, gl.GL_NOTEQUAL, gl.GL_GEQUAL
Store = tuple[int, int]  # a depth buffer, which two framebuffers may share
first_used: dict[Store, int | None] = {}  # since it was last cleared, in which frame


@dataclass
class Layers:
    """One frame's solids, as they were painted, and as a depth test would have had them."""

    painted: Array = field(default_factory=lambda: np.zeros((SIDE, SIDE, 4), dtype=int))
    tested: Array = field(default_factory=lambda: np.zeros((SIDE, SIDE, 4), dtype=int))
    depth: Array = field(default_factory=lambda: np.ones((SIDE, SIDE)))
    any_tested: bool = False
    is_wrong: bool = False


layers: dict[tuple[int, int], Layers] = {}  # by frame and framebuffer


def depth_store() -> Store | None:
    own = get(gl.GL_DRAW_FRAMEBUFFER_BINDING)
    where = gl.GL_DRAW_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT if own else gl.GL_DEPTH
    about = partial(ask, gl.glGetFramebufferAttachmentParameteriv, *where)
    if not (kind := about(gl.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)):
        return None
    return kind, about(gl.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) if own else 0


def on_call(call: Call) -> None:
    name, arguments = call.name, call.arguments
    if name in ("glClear", "glBlitFramebuffer"):
        clears = arguments[0 if name == "glClear" else 8] & gl.GL_DEPTH_BUFFER_BIT
    else:
        clears = name.startswith("glClearBuffer") and arguments[0] in (gl.GL_DEPTH, gl.GL_DEPTH_STENCIL)
    if clears and (name == "glBlitFramebuffer" or get(gl.GL_DEPTH_WRITEMASK)) and (store := depth_store()):
        first_used[store] = None


def before(draw: Draw) -> Iterator[Finding]:
    """While the depth buffer is still as the draw finds it."""
    if not (get(gl.GL_DEPTH_TEST) and get(gl.GL_DEPTH_WRITEMASK) and (store := depth_store())):
        return
    if first_used.get(store, -1) is None or get(gl.GL_DEPTH_FUNC) == gl.GL_ALWAYS:
        first_used[store] = seen.frames
    if first_used.get(store) != seen.frames:
        passed, made = fragments_with(draw, {}), fragments_with(draw, {gl.GL_DEPTH_TEST: 0})
        message = f"The depth buffer is not cleared: old depths stop {made - passed:,} of {made:,} fragments."
        fix = "Add GL_DEPTH_BUFFER_BIT to each frame's glClear, for this framebuffer, with glDepthMask on."
        if passed < made:
            yield found(draw.call.place, message, fix, 5)


def examine(draw: Draw) -> Iterator[Finding]:
    if not draw.fragments:
        yield from stopped(draw)
    elif draw.changed == 0:
        yield from unchanged(draw)
    elif draw.clip is not None and draw.clip.shape[1] == 3 and draw.changed:
        yield from out_of_order(draw, draw.clip)


def stopped(draw: Draw) -> Iterator[Finding]:
    place = draw.call.place
    if not (made := fragments_with(draw, NO_TESTS)):
        if len(sketch(draw).paint):
            message = f"The viewport is {get(gl.GL_VIEWPORT)}, which puts the draw outside the framebuffer."
            yield lost(place, message, "Call glViewport(0, 0, width, height) of this framebuffer.", 1)
        elif draw.facing is not None and draw.facing.any():
            message = "Something is in view and faces us, and no fragment comes of it. I could not tell why."
            yield lost(place, message, "If the fragment shader has a `discard`, try without it.", 17)
        return
    tests = {
        gl.GL_SCISSOR_TEST: ("scissor", f"Its box is {get(gl.GL_SCISSOR_BOX)}. Widen it, or disable it."),
        gl.GL_STENCIL_TEST: ("stencil", "Check glStencilFunc, and what the stencil buffer was given."),
        gl.GL_DEPTH_TEST: ("depth", "Use GL_LESS, clear to 1, keep near above 0, and draw nothing in front."),
    }
    for test, (name, fix) in tests.items():
        if not fragments_with(draw, {other: 0 for other in tests if other != test}):
            message = f"The {name} test stops all {made:,} fragments."
            if name == "depth" and len(depths := (alone := sketch(draw)).depth[alone.covered]):
                function = name_of(get(gl.GL_DEPTH_FUNC), *FUNCTIONS)
                cleared = get(gl.GL_DEPTH_CLEAR_VALUE) > 0
                message += f" Their depth is {span(depths)}, the test is {function},"
                message += f" and clearing gives {cleared:d}."
            yield lost(place, message, fix, 5)


def unchanged(draw: Draw) -> Iterator[Finding]:
    place, said = draw.call.place, f"{draw.fragments:,} fragments pass, and change no pixel"
    paint = (alone := sketch(draw)).colour[alone.covered]
    if not any(get(gl.GL_COLOR_WRITEMASK)[:3]):
        draw.passes_on = True  # it may be for the depth or the stencil alone
        yield lost(place, f"{said}: glColorMask is off.", "Turn it on again before you draw.", 17)
    elif len(paint) and get(gl.GL_BLEND) and paint[:, :3].any():
        message = f"{said} once they are blended. Their alpha is {span(paint[:, 3] / 255)}."
        yield lost(place, message, "Write an alpha of 1, or check glBlendFunc.", 17)
    elif len(np.unique(paint[:, :3], axis=0)) <= 1:  # otherwise it is drawn over its own last picture
        colour = f", which is {tuple((paint[0, :3] / 255).round(2).tolist())}" if len(paint) else ""
        fix = "Clear to another colour to see the shape. Colours run from 0 to 1; light needs N·L above 0."
        yield lost(place, f"{said}: they have the background's colour{colour}.", fix, 17)


def out_of_order(draw: Draw, clip: Array) -> Iterator[Finding]:
    """Flat things, skies and see-through things are drawn in order on purpose, and are left out."""
    so_far = layers.setdefault((seen.frames, draw.target), Layers())
    so_far.any_tested |= bool(get(gl.GL_DEPTH_TEST) and depth_store() and is_a_real_test())
    flat = not np.ptp(clip[..., 2], axis=1).any() and (clip[..., 3] == 1).all()
    if so_far.any_tested or so_far.is_wrong or flat or get(gl.GL_POLYGON_MODE) != gl.GL_FILL:
        return
    painted, tested = sketch(draw, {gl.GL_DEPTH_FUNC: gl.GL_ALWAYS}), sketch(draw)
    blended = sketch(draw, {gl.GL_DEPTH_FUNC: gl.GL_ALWAYS, gl.GL_BLEND: 1}) if get(gl.GL_BLEND) else painted
    if (blended.colour != painted.colour).any(axis=2).sum() > 0.2 * len(painted.paint):
        return
    if painted.covered.all() and np.array_equal(painted.colour, tested.colour):
        return
    nearer = tested.covered & (tested.depth <= so_far.depth + 1e-5)
    so_far.painted[painted.covered] = painted.colour[painted.covered]
    so_far.tested[nearer], so_far.depth[nearer] = tested.colour[nearer], tested.depth[nearer]
    wrong = (np.abs(so_far.painted - so_far.tested).max(axis=2) > 8).sum()
    if wrong > max(8, 0.005 * (so_far.depth < 1).sum()):
        so_far.is_wrong = True
        why, fix = "the depth test is off", "Call glEnable(GL_DEPTH_TEST), and clear GL_DEPTH_BUFFER_BIT."
        if get(gl.GL_DEPTH_TEST) and not depth_store():
            why, fix = "this framebuffer has no depth buffer", "Attach one, or ask the window for one."
        elif get(gl.GL_DEPTH_TEST):
            why, fix = "glDepthMask or glDepthFunc undoes the depth test", "Use GL_TRUE and GL_LESS."
        message = f"Far surfaces cover near ones, because {why}. With it, the picture changes."
        yield found(draw.call.place, message, fix, 5, lambda: not so_far.any_tested, symptom=True)


def is_a_real_test() -> bool:
    return bool(get(gl.GL_DEPTH_WRITEMASK) and get(gl.GL_DEPTH_FUNC) != gl.GL_ALWAYS)
