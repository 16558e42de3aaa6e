"""The depth buffer: is it cleared, and is it used where it would change the picture?"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from OpenGL import GL as gl

from ...experiments.draws import THUMBNAIL_SIDE, Thumbnail, draw_alone, fragments_with
from ...watching.records import records
from ...watching.state import depth_buffer, get
from ..evidence import CheckedDraw
from ..findings import Finding

finding = partial(Finding, "fragments")


def is_tested() -> bool:
    is_on = get(gl.GL_DEPTH_TEST) and get(gl.GL_DEPTH_WRITEMASK) and get(gl.GL_DEPTH_FUNC) != gl.GL_ALWAYS
    return bool(is_on and depth_buffer())


def not_cleared(draw: CheckedDraw) -> Iterator[Finding]:
    """It is asked while the depth buffer is still as the draw finds it."""
    if get(gl.GL_DEPTH_TEST) and get(gl.GL_DEPTH_FUNC) == gl.GL_ALWAYS:  # a draw can stand for a clear
        records.depth_cleared_in[depth_buffer()] = records.frame
    if not is_tested() or records.depth_cleared_in.get(depth_buffer(), -1) >= records.frame - 1:
        return
    made = fragments_with(draw, {gl.GL_DEPTH_TEST: 0})
    stopped = made - fragments_with(draw, {})
    if stopped:
        message = f"The depth buffer is not cleared: old depths stop {stopped:,} of {made:,} fragments."
        fix = "Add GL_DEPTH_BUFFER_BIT to each frame's glClear, for this framebuffer, with glDepthMask on."
        yield finding(draw.place, message, fix, 5)


class Layers:
    """One frame's solids, as they were painted, and as a depth test would have had them."""

    def __init__(self) -> None:
        self.depth = np.ones((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
        self.painted = np.zeros((THUMBNAIL_SIDE, THUMBNAIL_SIDE, 4), dtype=int)
        self.tested = self.painted.copy()
        self.has_tested_draw = False
        self.is_reported = False

    def add(self, painted: Thumbnail, tested: Thumbnail) -> None:
        is_nearer = tested.covered & (tested.depth <= self.depth + 1e-5)
        self.painted[painted.covered] = painted.rgba[painted.covered]
        self.tested[is_nearer] = tested.rgba[is_nearer]
        self.depth[is_nearer] = tested.depth[is_nearer]

    def differ(self) -> bool:
        wrong = (np.abs(self.painted - self.tested).max(axis=2) > 8).sum()
        return bool(wrong > max(8, 0.005 * (self.depth < 1).sum()))


def out_of_order(draw: CheckedDraw) -> Iterator[Finding]:
    """Flat things, skies and see-through things are drawn in order on purpose, and are left out."""
    if not draw.has_triangles or not draw.counts.get("changed"):
        return
    layers = draw.others.layers.setdefault((records.frame, draw.framebuffer), Layers())
    layers.has_tested_draw |= is_tested()
    is_flat = not np.ptp(draw.clip[..., 2], axis=1).any() and (draw.clip[..., 3] == 1).all()
    if layers.has_tested_draw or layers.is_reported or is_flat or records.polygon_mode != gl.GL_FILL:
        return
    in_order = {gl.GL_DEPTH_FUNC: gl.GL_ALWAYS}
    painted = draw_alone(draw, in_order)
    tested = draw_alone(draw)
    blended = draw_alone(draw, in_order | {gl.GL_BLEND: 1}) if get(gl.GL_BLEND) else painted
    is_see_through = (blended.rgba != painted.rgba).any(axis=2).sum() > 0.2 * painted.covered.sum()
    is_sky = painted.covered.all() and np.array_equal(painted.rgba, tested.rgba)
    if is_see_through or is_sky:
        return
    layers.add(painted, tested)
    if layers.differ():
        layers.is_reported = True
        why, fix = why_not_tested()
        message = f"Far surfaces cover near ones, because {why}. With it, the picture changes."
        yield finding(draw.place, message, fix, 5, lambda: not layers.has_tested_draw, is_symptom=True)


def why_not_tested() -> tuple[str, str]:
    """The reason, and its fix."""
    if not get(gl.GL_DEPTH_TEST):
        return "the depth test is off", "Call glEnable(GL_DEPTH_TEST), and clear GL_DEPTH_BUFFER_BIT."
    if not depth_buffer():
        return "this framebuffer has no depth buffer", "Attach one, or ask the window for one."
    return "glDepthMask or glDepthFunc undoes the depth test", "Use GL_TRUE and GL_LESS."
