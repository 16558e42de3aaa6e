"""Normals: worked out where a model lacks them, and trusted to say which side is the front."""

import math

import numpy as np

from solar.mesh import Mesh

from .surface import Array, Surface, distinct, welded

CREASE = math.radians(40)  # faces that meet at more than this keep a sharp edge between them
BATCHES = 16  # working on a part of the triangles at a time saves memory


def unit(vectors: Array) -> Array:
    lengths = np.sqrt(np.einsum("...x,...x", vectors, vectors))[..., None]
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def face_normals(corners: Array) -> Array:
    return unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))


def normals_of_faces(surface: Surface) -> Array:
    """A triangle with no area gets zeros."""
    batches = np.array_split(surface.triangles, BATCHES)
    return np.vstack([face_normals(surface.positions[batch]) for batch in batches], dtype=np.float32)


def is_inside_out(mesh: Mesh) -> bool:
    """A closed surface's areas, as vectors, add up to nothing. Its volume is negative if they point in."""
    total = np.zeros(3)
    volume = 0.0
    for batch in np.array_split(mesh.indices, BATCHES):
        a, b, c = mesh.positions[batch.T]
        areas = np.cross(b - a, c - a)
        total += areas.sum(axis=0)
        volume += np.vdot(a, areas) / 6
    return bool(volume < -1e-3 and np.abs(total).max() < 1e-4)


def with_normals(surface: Surface, faces: Array) -> Surface:
    """`faces` has each triangle's normal, by its winding."""
    sizes = np.abs(surface.normals).sum(axis=1)
    is_usable = (sizes > 1e-12) & (sizes < 1e12)  # it is not zero, infinite or NaN
    surface.normals = unit(np.where(is_usable[:, None], surface.normals, 0))
    if is_usable.any():
        agreements = [np.einsum("tx,tx->t", surface.normals[corner], faces) for corner in surface.triangles.T]
        is_backwards = np.all(np.less(agreements, 0), axis=0)
        surface.triangles[is_backwards] = surface.triangles[is_backwards, ::-1]
        faces[is_backwards] *= -1
    if is_usable.all():
        return surface

    # A vertex with no normal becomes one for each fan that meets there.
    fans = smooth_fans(surface, faces)
    fan_normals = normals_of_fans(surface, faces, fans)
    old = surface.triangles.ravel()
    first, new = distinct(old, np.where(is_usable[old], 0, fans))
    surface = surface.with_vertices(old[first], new)
    is_missing = ~is_usable[old[first]]
    surface.normals[is_missing] = fan_normals[fans[first[is_missing]]]
    return surface


def opposite_corners(surface: Surface) -> Array:
    """For each corner, the one whose edge runs the other way along its own. It is -1 on an open edge."""
    corners = welded(surface.positions)[surface.triangles]
    start = corners.ravel()
    end = np.roll(corners, -1, axis=1).ravel()
    _, edge = distinct(np.minimum(start, end), np.maximum(start, end))
    direction = (start < end).view(np.int8)
    along = np.full((int(edge.max()) + 1, 2), -1, dtype=np.int32)  # a corner, for each edge and direction
    along[edge, direction] = np.arange(len(edge), dtype=np.int32)
    return along[edge, 1 - direction]


def smooth_fans(surface: Surface, faces: Array) -> Array:
    """Round a vertex, the faces between one sharp edge and the next are a fan, which has one normal.

    Returns a number for each corner, which it shares with the rest of its fan.
    """
    across = opposite_corners(surface)
    cosines = [np.einsum("tx,tx->t", faces, faces[column // 3]) for column in across.reshape(-1, 3).T]
    is_smooth = (across >= 0) & (np.column_stack(cosines).ravel() > math.cos(CREASE))

    # The edge across ends at our vertex, so the corner after it is there too.
    corners = np.arange(len(across), dtype=np.int32)
    onward = np.where(is_smooth, across - across % 3 + (across + 1) % 3, corners)

    # Walk round each vertex in strides that double, and give each fan the least number in it.
    # The walk goes only one way. So if a fan has an end, the least number must start there.
    fans = np.where(is_smooth, corners + len(corners), corners)
    while (fans[onward] < fans).any():
        fans = np.minimum(fans, fans[onward])
        onward = onward[onward]
    fans = fans[onward] % len(corners)

    # Number them again, with no gaps.
    is_used = np.bincount(fans) > 0
    return np.asarray(is_used.cumsum(dtype=np.int32)[fans] - 1)


def normals_of_fans(surface: Surface, faces: Array, fans: Array) -> Array:
    """Each face counts by its angle at the vertex, so it does not matter how a quad was cut."""
    batches = np.array_split(surface.triangles, BATCHES)
    angles = np.vstack([corner_angles(surface.positions[batch]) for batch in batches])
    sums = [np.bincount(fans, (angles * component[:, None]).ravel()) for component in faces.T]
    return unit(np.column_stack(sums)).astype(np.float32)


def corner_angles(corners: Array) -> Array:
    sides = unit((np.roll(corners, -1, axis=1) - corners).astype(np.float32))
    cosines = -np.einsum("tcx,tcx->tc", sides, np.roll(sides, 1, axis=1))
    return np.asarray(np.arccos(cosines.clip(-1, 1)) + 1e-9)
