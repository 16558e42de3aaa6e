"""The primitive that a fragment came from, and the vertex shader's values at its corners."""

import numpy as np
from OpenGL import GL as gl

from ..experiments.clipping import MOST_CORNERS, survives_culling
from ..experiments.draws import Draw
from ..experiments.programs import CannotExamine
from ..experiments.queries import positions
from ..job import Report
from ..source.outputs import TARGETS
from ..watching.calls import Array
from ..watching.state import get
from .fragment import Pixel
from .shader import Shader
from .variables import describe_shader, plain

SNAPPING = 0.01  # of a pixel: the rasteriser moves corners by a little less than this
SAME_DEPTH = 1e-6


def describe_primitive(draw: Draw, pixel: Pixel, depth: float) -> Report:
    """The one at the pixel's centre with the fragment's depth, its weights, and how many others fit."""
    clip = positions(draw)
    if clip.size >= 4 * MOST_CORNERS:
        raise CannotExamine(f"I follow only {MOST_CORNERS:,} vertices, so I do not know its triangle")
    left, bottom, width, height = get(gl.GL_VIEWPORT)
    centre = np.add(pixel, 0.5) - (left + width / 2, bottom + height / 2)
    corners = clip.astype(float)
    offsets = corners[..., :2] * (width / 2, height / 2) - centre * corners[..., 3:]  # in pixels, times w
    weights = weights_at_centre(offsets)

    # Weights that are negative are outside the primitive. Without them, this is a point on it.
    point = np.einsum("pc,pcx->px", weights.clip(0), np.concatenate([offsets, corners[..., 2:]], axis=2))
    x, y, z, w = point.T
    near, far = gl.glGetFloatv(gl.GL_DEPTH_RANGE)
    distance = np.hypot(x, y) / w
    depth_error = np.abs(near + (far - near) * (z / w + 1) / 2 - depth)
    is_possible = (w > 0) & survives_culling(clip) & np.isfinite(distance + depth_error)
    if not is_possible.any():
        raise CannotExamine("I could not find the primitive that it came from")

    is_triangle = clip.shape[1] == 3
    reach = distance[is_possible].min() + (SNAPPING if is_triangle else 1)
    covers = is_possible & (distance <= reach)
    fits = covers & (depth_error <= depth_error[covers].min() + SAME_DEPTH)
    if (fits & (distance < 1e-6)).any():  # on a shared edge, the one that holds the centre
        fits &= distance < 1e-6
    indices = np.flatnonzero(fits)
    first_stays = get(gl.GL_DEPTH_TEST) and get(gl.GL_DEPTH_WRITEMASK) and get(gl.GL_DEPTH_FUNC) == gl.GL_LESS
    index = int(indices[0 if first_stays else -1])
    return {
        "number": index,
        "weights": plain(weights[index]),
        "others_as_near": len(indices) - 1,
        "clip": plain(clip[index]),
    }


def weights_at_centre(offsets: Array) -> Array:
    """Perspective-correct weights of each primitive's corners, for its point that is nearest the centre."""
    if offsets.shape[1] == 1:
        return np.ones((len(offsets), 1))
    if offsets.shape[1] == 2:
        start = offsets[:, 0]
        along = offsets[:, 1] - start
        share = np.clip(-(start * along).sum(axis=1) / (along * along).sum(axis=1), 0, 1)
        return np.stack([1 - share, share], axis=1)
    # Of the triangles that the centre makes with each edge.
    areas = np.cross(offsets[..., 0], offsets[..., 1])
    return np.array(areas / areas.sum(axis=1, keepdims=True))


def describe_vertices(draw: Draw, primitive: int) -> Report:
    """The rewritten shader puts what is asked for in gl_Position, which transform feedback captures."""
    shader = Shader(draw, gl.GL_VERTEX_SHADER)

    def run(site: int, **limits: int) -> Array:
        targets = []
        for target in range(2 if site else TARGETS):
            ask_for(site, mode=target, **limits)
            targets.append(positions(draw)[primitive])
        return np.hstack(targets)

    with shader.in_use() as ask_for:
        return describe_shader(shader, run)
