"""Clipping and culling: where did the vertex shader put the corners?"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from OpenGL import GL as gl

from .lab import NO_TESTS, Draw, fragments_with, sketch
from .record import Finding, loss
from .state import Array, get

lost = partial(loss, "geometry")
ORDER = "Check the view matrix, and that the product is projection * view * model * position."
BEYOND = [  # the six planes: x, y and z below -w, and then above w
    ("off to the left", ORDER),
    ("below the picture", ORDER),
    ("nearer than the near plane", "Move the eye back, or bring the near plane in."),
    ("off to the right", ORDER),
    ("above the picture", ORDER),
    ("past the far plane", "Move the far plane out, or the eye closer. Near must be less than far."),
]
UNPROJECTED = "outside the cube", "Scale it to fit, or project it."
right_way_out: set[int] = set()  # the framebuffers in which something is


def outside(clip: Array) -> Array:
    """For each corner, whether it is beyond each of the six planes."""
    xyz, w = clip[..., :3], clip[..., 3:]
    return np.concatenate([xyz < -w, xyz > w], axis=-1)


def in_frustum(clip: Array) -> Array:
    return np.array(~outside(clip).any(axis=-1) & (clip[..., 3] > 0))


def may_show(clip: Array) -> Array:
    """Those primitives that no one plane has all to itself."""
    return np.array(~np.array(outside(clip).all(axis=1)).any(axis=1) & (clip[..., 3] > 0).any(axis=1))


def is_facing(clip: Array) -> Array:
    """The sign of this determinant is the winding on the screen, even with a corner behind the eye."""
    if clip.shape[1] < 3 or not get(gl.GL_CULL_FACE):
        return np.ones(len(clip), dtype=bool)
    a, b, c = clip[..., [0, 1, 3]].astype(float).transpose(1, 0, 2)
    front = (np.cross(a, b) * c).sum(axis=1) * (1 if get(gl.GL_FRONT_FACE) == gl.GL_CCW else -1)
    kept = {gl.GL_BACK: 1, gl.GL_FRONT: -1}.get(get(gl.GL_CULL_FACE_MODE), 0)
    return np.array(kept * front > 0)


def span(values: Array) -> str:
    return " to ".join(dict.fromkeys(f"{number:z.4g}" for number in (values.min(), values.max())))


def examine(draw: Draw) -> Iterator[Finding]:
    if draw.clip is None:
        return
    place, clip = draw.call.place, draw.clip
    if not len(clip):
        yield lost(place, f"{draw.call} makes no whole primitive.", "Check its mode and its counts.", 2)
    elif draw.fragments:
        yield from seen_from_inside(draw, clip)
    elif not fragments_with(draw, NO_TESTS):
        yield from nothing_left(draw, clip)


def nothing_left(draw: Draw, clip: Array) -> Iterator[Finding]:
    place, w, solid = draw.call.place, clip[..., 3], clip.shape[1] == 3
    if not np.isfinite(clip).all():
        yield lost(place, "gl_Position is NaN or infinite.", "Look for a division by 0 on the way to it.", 6)
    elif not w.any():
        fix = "A point is vec4(position, 1.0). With perspective, the eye must not be level with it."
        yield lost(place, "Every vertex has w = 0, and x, y and z are divided by w.", fix, 6)
    elif (w <= 0).all():
        fix = f"The eye looks down -z, and the view matrix moves the world by minus the eye. {ORDER}"
        yield lost(place, f"Everything is behind the eye: w is {span(w)}, and must be above 0.", fix, 6)
    elif not draw.inside:
        beyond = np.array(outside(clip[w > 0]).all(axis=0))
        plane = next((plane for plane in (2, 5, 0, 3, 1, 4) if beyond[plane]), None)
        if plane is None:
            yield lost(place, "No primitive reaches into the frustum: they lie all round it.", ORDER, 6)
            return
        if plane == 5 and np.allclose(clip[..., 2], w, rtol=1e-3):
            fix = f"{BEYOND[5][1]} Keep near well above 0."
            yield lost(place, "Everything is just past the far plane: z is barely above w.", fix, 6)
        ndc = span(clip[w > 0][:, plane % 3] / w[w > 0])
        where, fix = BEYOND[plane] if (w != 1).any() else UNPROJECTED
        numbers = f"{'xyz'[plane % 3]}/w is {ndc}, and must be from -1 to 1. w, the distance, is {span(w)}"
        yield lost(place, f"Everything is {where}: {numbers}.", fix, 6)
    elif get(gl.GL_CULL_FACE) and (count := fragments_with(draw, NO_TESTS | {gl.GL_CULL_FACE: 0})):
        message = f"Every triangle in view is culled. With culling off, there are {count:,} fragments"
        if (w <= 0).any() and sketch(draw, {gl.GL_CULL_FACE: 0}).covered.all():
            yield lost(place, f"{message}, all round the eye: it is inside the mesh.", "Move the eye out.", 6)
        fix = "List the corners counter-clockwise as seen from the front. Check glCullFace and glFrontFace."
        yield lost(place, f"{message}.", fix, 7)
    elif (w > 0).all():
        pixels = clip[..., :2] / clip[..., 3:] * get(gl.GL_VIEWPORT)[2:] / 2
        across, up = np.ptp(pixels, axis=(0, 1))
        size = f"It is {across:.2g} by {up:.2g} pixels"
        a, b = (pixels - pixels[:, :1])[:, -2:].transpose(1, 0, 2) if solid else (pixels[:, 0],) * 2
        if 0 < max(across, up) < 2:
            yield lost(place, f"{size}: too small to cover one.", "Scale it up, or bring the eye nearer.", 6)
        elif solid and np.abs(a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]).max() < 0.5:
            fix = "It is edge on, or scaled by 0, or a triangle's corners are not three different points."
            yield lost(place, f"No triangle has any area. {size}.", fix, 5)


def seen_from_inside(draw: Draw, clip: Array) -> Iterator[Finding]:
    if clip.shape[1] < 3 or not draw.changed:
        return
    if (clip[..., 3] <= 0).any() and sketch(draw).covered.all():  # a sky too, but that is not one colour
        message = "The mesh is on both sides of the eye and fills the picture: the eye is inside it."
        yield lost(draw.call.place, message, "Move the eye out, or make the mesh smaller.", 6)
    elif get(gl.GL_CULL_FACE) and draw.target not in right_way_out:
        kept, both = sketch(draw), sketch(draw, {gl.GL_CULL_FACE: 0})
        if (kept.covered & (both.depth < kept.depth)).sum() > max(20, 0.9 * both.covered.sum()):
            message = "The mesh is inside out: culling takes its near side away, and leaves its far side."
            fix = "Reverse its winding, or check glCullFace, glFrontFace and any matrix that mirrors."
            holds = partial(right_way_out.isdisjoint, [draw.target])  # an outline is drawn so on purpose
            yield Finding("geometry", draw.call.place, message, fix, 7, holds, symptom=True)
        elif len(kept.paint) > 20:
            right_way_out.add(draw.target)
    else:
        right_way_out.add(draw.target)
