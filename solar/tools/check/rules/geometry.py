"""Clipping and culling: where did the vertex shader put the corners?"""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np
from OpenGL import GL as gl

from ..experiments.clipping import PLANES, beyond, span
from ..experiments.draws import NO_CULLING, NO_TESTS, changes_picture, draw_alone, fragments_with
from ..experiments.programs import with_source
from ..source.tokens import closing, split, text_of, tokenize, without_comments, words
from ..watching.places import shader_place
from ..watching.state import get, temporarily
from .evidence import CheckedDraw
from .findings import Finding, loss

lost = partial(loss, "geometry")
ORDER = "Check the view matrix, and that the product is projection * view * model * position."
BEYOND = {
    "near": ("nearer than the near plane", "Move the eye back, or bring the near plane in."),
    "far": ("past the far plane", "Move the far plane out, or the eye closer. Near must be less than far."),
    "left": ("off to the left", ORDER),
    "right": ("off to the right", ORDER),
    "bottom": ("below the picture", ORDER),
    "top": ("above the picture", ORDER),
}
MOSTLY = 3  # times as many pixels with no culling. A closed mesh has the same number.
FEWEST_PIXELS = 20  # of a thumbnail, from which to tell a mesh's inside from its outside


def examine(draw: CheckedDraw) -> Iterator[Finding]:
    yield from point_size_ignored(draw)
    if not len(draw.clip):
        yield lost(draw.place, f"{draw.call} makes no whole primitive.", "Check its mode and its counts.", 2)
    elif draw.fragments:
        if draw.has_triangles and draw.counts.get("changed"):
            yield from wrong_side_culled(draw)
    elif not fragments_with(draw, NO_TESTS):
        yield from point_as_direction(draw)
        yield from wrong_w(draw)
        yield from culled_or_flat(draw) if draw.counts.get("inside") else out_of_view(draw)


def point_size_ignored(draw: CheckedDraw) -> Iterator[Finding]:
    sets_size = draw.corners == 1 and "gl_PointSize" in words(" ".join(draw.sources.values()))
    if sets_size and changes_picture(draw, temporarily({gl.GL_PROGRAM_POINT_SIZE: 1})):
        message = "The shader's gl_PointSize is ignored. With it, the points change."
        yield Finding("geometry", draw.place, message, "Call glEnable(GL_PROGRAM_POINT_SIZE).", 29)


def point_as_direction(draw: CheckedDraw) -> Iterator[Finding]:
    """Try each vec4(..., 0.0) of the vertex shader with a w of 1."""
    source = draw.sources[gl.GL_VERTEX_SHADER]
    tokens = tokenize(without_comments(source))
    for index, token in enumerate(tokens[:-1]):
        if (token.text, tokens[index + 1].text) != ("vec4", "("):
            continue
        *others, w = split(tokens[index + 2 : closing(tokens, index + 1)], ",")
        if not others or not re.fullmatch(r"[0.]+f?", text_of(w)):
            continue
        with with_source(draw, gl.GL_VERTEX_SHADER, f"{source[: w[0].start]}1.0{source[w[0].end :]}"):
            fragments = fragments_with(draw, NO_TESTS)
        if fragments:
            message = "Every vertex has w = 0 here, which makes it a direction and not a point."
            message += f" With w = 1 there are {fragments:,} fragments."
            place = shader_place(source, w[0].line, draw.place)
            yield lost(place, message, "A point is vec4(position, 1.0).", 5)


def wrong_w(draw: CheckedDraw) -> Iterator[Finding]:
    w = draw.clip[..., 3]
    if not np.isfinite(draw.clip).all():
        fix = "Look for a division by 0 on the way to it."
        yield lost(draw.place, "gl_Position is NaN or infinite.", fix, 6)
    elif not w.any():
        fix = "A point is vec4(position, 1.0). With perspective, the eye must not be level with it."
        yield lost(draw.place, "Every vertex has w = 0, and x, y and z are divided by w.", fix, 6)
    elif (w <= 0).all():
        fix = f"The eye looks down -z, and the view matrix moves the world by minus the eye. {ORDER}"
        yield lost(draw.place, f"Everything is behind the eye: w is {span(w)}, and must be above 0.", fix, 6)


def out_of_view(draw: CheckedDraw) -> Iterator[Finding]:
    ahead = draw.clip[draw.clip[..., 3] > 0]
    w = ahead[:, 3]
    is_beyond = np.array(beyond(ahead).all(axis=0))  # for each plane
    for plane, (where, fix) in BEYOND.items():
        index = PLANES.index(plane)
        if is_beyond[index]:
            if (w == 1).all():
                where = "outside the cube"
                fix = "Scale it to fit, or project it."
            axis = index % 3
            numbers = f"{'xyz'[axis]}/w is {span(ahead[:, axis] / w)}, and must be from -1 to 1."
            yield lost(draw.place, f"Everything is {where}: {numbers} w, the depth, is {span(w)}.", fix, 6)
            return
    fix = f"If it surrounds the eye, as a sky does, move the far plane out. {ORDER}"
    yield lost(draw.place, "No primitive reaches into the frustum: they lie all round it.", fix, 6)


def culled_or_flat(draw: CheckedDraw) -> Iterator[Finding]:
    is_all_ahead = (draw.clip[..., 3] > 0).all()
    if unculled := fragments_with(draw, NO_TESTS | NO_CULLING):
        message = f"Every triangle in view is culled. With culling off, there are {unculled:,} fragments."
        if not is_all_ahead and draw_alone(draw, NO_CULLING).covered.all():
            message += " They are all round the eye, as when it is inside the mesh."
        yield lost(draw.place, message, culling_advice(), 7)
    if not is_all_ahead:
        return
    pixels = draw.clip[..., :2] / draw.clip[..., 3:] * get(gl.GL_VIEWPORT)[2:] / 2
    width, height = np.ptp(pixels, axis=(0, 1))
    size = f"It is {width:.2g} by {height:.2g} pixels"
    if 0 < max(width, height) < 2:
        yield lost(
            draw.place,
            f"It is too small to cover a pixel. {size}.",
            "Scale it up, or bring the eye nearer.",
            6,
        )
    if draw.has_triangles:
        edges = pixels[:, 1:] - pixels[:, :1]
        if np.abs(np.linalg.det(edges)).max() < 0.5:
            fix = "It is edge on, or scaled by 0, or a triangle's vertices are not three different points."
            yield lost(draw.place, f"No triangle has any area. {size}.", fix, 5)


def culling_advice() -> str:
    """How to have the triangles that are culled now drawn, and the others culled."""
    if get(gl.GL_CULL_FACE_MODE) != gl.GL_BACK:
        return "glCullFace(GL_FRONT) is in force. With GL_BACK, they are drawn."
    if get(gl.GL_FRONT_FACE) == gl.GL_CW:
        return "glFrontFace(GL_CW) is in force. With GL_CCW, they are drawn."
    return "They run clockwise on the screen. Reverse their vertices, undo a mirroring, or turn culling off."


def wrong_side_culled(draw: CheckedDraw) -> Iterator[Finding]:
    right_way_out = draw.others.right_way_out
    if not get(gl.GL_CULL_FACE):
        right_way_out.add(draw.framebuffer)
        return

    culled = draw_alone(draw)
    whole = draw_alone(draw, NO_CULLING)
    area = culled.covered.sum()
    whole_area = whole.covered.sum()
    far_side = (culled.covered & (whole.depth < culled.depth)).sum()
    if far_side > max(FEWEST_PIXELS, 0.9 * whole_area):
        message = "The mesh is inside out: culling takes its near side away, and leaves its far side."
        draw.note(f"{draw.label}: {message} An outline is drawn so on purpose.")
        is_alone = partial(right_way_out.isdisjoint, [draw.framebuffer])
        yield Finding("geometry", draw.place, message, culling_advice(), 7, is_alone, is_symptom=True)
    elif whole_area > max(FEWEST_PIXELS, MOSTLY * area):
        share = 1 - area / whole_area
        draw.note(f"{draw.label}: culling takes away {share:.0%} of its pixels. {culling_advice()}")
    elif area > FEWEST_PIXELS:
        right_way_out.add(draw.framebuffer)
