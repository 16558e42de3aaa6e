"""The primitive that a fragment came from: its corners' attributes and gl_Position."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from OpenGL import GL as gl

from ..experiments.clipping import survives_culling
from ..experiments.draws import MOST_CORNERS, Draw, positions
from ..experiments.programs import CannotExamine, attributes_of, build, using
from ..experiments.uniforms import TYPES
from ..watching.calls import Array
from ..watching.state import get
from .fragment import Pixel
from .values import Value, plain

# A vertex shader that passes one input through, so that transform feedback can capture it.
PASS_THROUGH = """#version 330
layout(location = {location}) in {prefix}vec4 given;
void main() {{ gl_Position = vec4({output}); }}"""
PREFIXES = {"f": "", "i": "i", "ui": "u"}
SNAPPING = 0.01  # of a pixel: the rasteriser moves corners by a little less than this
SAME_DEPTH = 1e-6


def describe(draw: Draw, pixel: Pixel, depth: float) -> tuple[dict[str, Any], list[Value]]:
    """The primitive's number and weights, and its values. Each of those has an entry for each corner."""
    clip = positions(draw)
    if clip.size >= 4 * MOST_CORNERS:
        raise CannotExamine(f"I follow only {MOST_CORNERS:,} corners, so I do not know its triangle")
    index, weights, equals = find_primitive(clip, pixel, depth)
    summary = {"number": index, "weights": plain(weights), "others_as_near": equals}
    values = list(attributes(draw, index)) if gl.GL_GEOMETRY_SHADER not in draw.sources else []
    return summary, [*values, {"name": "gl_Position", "kind": "position", "value": plain(clip[index])}]


def find_primitive(clip: Array, pixel: Pixel, depth: float) -> tuple[int, Array, int]:
    """The one at the pixel's centre with the fragment's depth, its weights, and how many others fit."""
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
    return index, weights[index], len(indices) - 1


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


def attributes(draw: Draw, index: int) -> Iterator[Value]:
    vertex, instance = passed_through(draw, 0, "f", "gl_VertexID, gl_InstanceID, given.xy")[index].T[:2]
    yield {"name": "gl_VertexID", "kind": "attribute", "value": plain(vertex, int)}
    if "Instanced" in draw.call.name:
        yield {"name": "gl_InstanceID", "kind": "attribute", "value": plain(instance, int)}

    first_locations: dict[str, int] = {}
    for location, (name, constant) in sorted(attributes_of(draw.program).items()):
        kind = TYPES[constant]
        column = location - first_locations.setdefault(name, location)
        numbers = passed_through(draw, location, kind.suffix, "given")[index, :, : kind.shape[-1]]
        if kind.shape == (1,):
            numbers = numbers[:, 0]
        yield {
            "name": f"{name}[{column}]" if len(kind.shape) == 2 else name,
            "kind": "attribute",
            "value": plain(numbers, float if kind.suffix == "f" else int),
        }


def passed_through(draw: Draw, location: int, suffix: str, output: str) -> Array:
    source = PASS_THROUGH.format(location=location, prefix=PREFIXES[suffix], output=output)
    with using(build(((gl.GL_VERTEX_SHADER, source),))):
        return positions(draw)
