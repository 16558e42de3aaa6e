"""A model file made into a mesh: centred, scaled, and given the normals and uvs that it lacks."""

import math
from pathlib import Path

import numpy as np

from solar.files.errors import BadInput
from solar.files.obj import MOST_TRIANGLES, Floats, read_obj
from solar.mesh import Mesh

CREASE = math.radians(40)  # faces that meet at more than this keep a sharp edge between them
# The directions in which u and v grow, seen along z, along y and along x.
UV_DIRECTIONS = [(1, 0, 0), (0, 1, 0)], [(1, 0, 0), (0, 0, -1)], [(0, 0, -1), (0, 1, 0)]


def read_model(path: Path) -> Mesh:
    if path.suffix.lower() != ".obj":
        raise BadInput(f"{path}: a model must be an .obj file. Export it as Wavefront OBJ.")
    corners = read_obj(path)
    corners = corners[face_normals(corners[..., :3]).any(axis=1)]  # a triangle with no area faces no way
    if len(corners) == 0:
        raise BadInput(f"{path}: there is no triangle in it. An OBJ file needs `v` lines and `f` lines.")

    positions, uvs, normals = np.split(corners, [3, 5], axis=2)  # views, so these change `corners`
    low, high = positions.min(axis=(0, 1)), positions.max(axis=(0, 1))
    positions[:] = (2 * positions - low - high) / (high - low).max()

    # With no uvs, a map is projected onto it along its thinnest direction.
    thinnest = (high - low)[::-1].argmin()
    projected = (positions @ np.transpose(UV_DIRECTIONS[thinnest]) + 1) / 2
    uvs[:] = np.where(np.isnan(uvs), projected, uvs)
    missing = ~(np.abs(normals).sum(axis=2) > 0)  # zero or NaN
    if missing.any():
        normals[missing] = smooth_normals(positions)[missing]

    rows = within_one_map(corners, path).reshape(-1, 8)
    rows, indices = distinct(rows)
    return Mesh(rows[:, :3], unit(rows[:, 5:]), rows[:, 3:5], indices.reshape(-1, 3))


def distinct(rows: Floats) -> tuple[Floats, np.typing.NDArray[np.int64]]:
    """The different rows, and which of them each row is. Comparing them as bytes is the quick way."""
    packed = np.ascontiguousarray(rows + 0.0).view(f"V{rows.shape[1] * 8}").ravel()
    _, first, which = np.unique(packed, return_index=True, return_inverse=True)
    return rows[first], which


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-300))


def face_normals(corners: Floats) -> Floats:
    return unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))


def smooth_normals(positions: Floats) -> Floats:
    """Round a vertex, the faces between one sharp edge and the next share the average of their normals."""
    faces = np.repeat(face_normals(positions), 3, axis=0)  # by corner, as is all below
    _, vertex = distinct(positions.reshape(-1, 3).round(7))
    following = np.roll(np.arange(len(vertex)).reshape(-1, 3), -1, axis=1).ravel()

    # The face across a corner's edge runs along it the other way, and so ends at the same vertex.
    edge = vertex * len(vertex) + vertex[following]
    backwards = vertex[following] * len(vertex) + vertex
    order = edge.argsort()
    across = order[np.searchsorted(edge, backwards, sorter=order) % len(edge)]
    smooth = (edge[across] == backwards) & ((faces * faces[across]).sum(axis=1) > math.cos(CREASE))

    # Walk round each vertex, in strides that double, and name each fan by its least corner.
    fan = np.arange(len(vertex))
    onward = np.where(smooth, following[across], fan)
    for _ in range(int(np.bincount(vertex).max()).bit_length()):
        fan = np.minimum(fan, fan[onward])
        onward = onward[onward]
    fan = fan[onward]

    # Each face counts by its angle at the vertex, so it does not matter how a quad was cut.
    sides = unit(np.roll(positions, -1, axis=1) - positions)
    angles = np.arccos(-(sides * np.roll(sides, 1, axis=1)).sum(axis=2).clip(-1, 1))
    sums = np.zeros_like(faces)
    np.add.at(sums, fan, faces * (angles.reshape(-1, 1) + 1e-9))
    return sums[fan].reshape(-1, 3, 3)


def within_one_map(corners: Floats, path: Path) -> Floats:
    """Maps do not repeat in v, for the poles' sake. So triangles are cut where v is whole, and moved."""
    while True:
        v = corners[..., 4]
        low = np.floor(v.min(axis=1) + 1e-3)
        high = np.ceil(v.max(axis=1) - 1e-3)
        if len(corners) + 2 * (high - low - 1).clip(0).sum() > MOST_TRIANGLES:
            raise BadInput(f"{path}: its map repeats so often that it passes {MOST_TRIANGLES:,} triangles.")
        spans = high - low > 1
        if not spans.any():
            if v.min() < -1e-3 or v.max() > 1.001:
                v -= low[:, None]
            return corners[face_normals(corners[..., :3]).any(axis=1)]

        # Put first the corner that is alone on its side of the line, and cut both of its edges.
        line = ((low + high) // 2)[spans, None]
        above = v[spans] > line
        alone = (above == (above.sum(axis=1, keepdims=True) == 1)).argmax(axis=1)
        a, b, c = (corners[spans, (alone + n) % 3] for n in range(3))
        ab, ac = (a + (end - a) * (line - a[:, 4:5]) / (end - a)[:, 4:5] for end in (b, c))
        pieces = [np.stack(piece, axis=1) for piece in ((a, ab, ac), (ab, b, c), (ab, c, ac))]
        corners = np.concatenate([corners[~spans], *pieces])
