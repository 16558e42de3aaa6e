"""Near and far planes for a scene file of any size: nothing is cut, and depths can still be told apart."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from solar.bodies import Body, Name
from solar.files.models.normals import face_normals
from solar.files.shapes import make_mesh
from solar.frame import Frame
from solar.graph import Placement
from solar.transforms import Matrix

DEEPEST = 10_000  # the greatest far / near that one depth buffer serves
Span = tuple[float, float]  # two distances from the eye, the nearer first


def depth_range(spans: list[Span], clip_from_view: Matrix) -> Span:
    """Precision depends almost wholly on near, so that goes as far out as it can, and far is generous."""
    nearest, farthest = zip(*spans, strict=True)
    # The corners of the near plane are farther from the eye than its middle is.
    to_corner = math.hypot(1, 1 / clip_from_view[0, 0], 1 / clip_from_view[1, 1])
    return 0.9 * min(nearest) / to_corner, 2 * max(farthest)


def in_slices(
    frame: Frame, near: float, far: float, projection: Callable[[float, float], Matrix]
) -> list[Frame]:
    """The frame once for each part of the range that one depth buffer can serve, farthest first."""
    slices = []
    least = max(abs(near), 1e-20 * far)  # an orthographic box may start behind the eye
    ratio = DEEPEST
    while far > ratio * least:
        start = 0.98 * far / ratio  # the parts overlap, so that no crack opens
        slices.append(replace(frame, clip_from_view=projection(start, far)))
        frame = replace(frame, background=None)  # a nearer slice goes over the farther ones
        far /= ratio
        ratio = 100  # nearer parts are thinner, because they may cut through huge triangles
    return [*slices, replace(frame, clip_from_view=projection(near, far))]


def distances(placement: Placement, detail: int) -> Span:
    """No point of the body's surface is nearer to the eye than the first, or farther than the second."""
    body, centre = placement.body, placement.view_from_model[:3, 3]
    to_centre = math.hypot(*centre.tolist())
    radius = bounding_radius(body)
    nearest = to_centre - radius
    if nearest < 0.1 * radius:  # so close, the bounding sphere says little about the surface
        eye_model = -centre @ placement.normal_matrix
        nearest = max(nearest, min(body.radii) * distance_to_mesh(eye_model, body.mesh, detail))
    return max(nearest, 1e-6 * radius), to_centre + radius


def bounding_radius(body: Body) -> float:
    """The radius of a sphere that holds the body. Other meshes may reach the corners of their cube."""
    return max(body.radii) if body.mesh == "sphere" else math.hypot(*body.radii)


def distance_to_mesh(point: Matrix, name: Name, detail: int) -> float:
    """A lower bound: a triangle is no nearer than its bounding box is, or than its plane is."""
    low, high, normals, offsets = triangle_bounds(name, detail)
    to_box = np.maximum(low - point[:, None], point[:, None] - high).max(axis=0)
    to_plane = np.abs(normals @ point - offsets)
    return float(np.maximum(to_box, to_plane).min())


@lru_cache(maxsize=16)
def triangle_bounds(name: Name, detail: int) -> tuple[Matrix, Matrix, Matrix, Matrix]:
    """Each triangle's bounding box, as rows of x, y and z, and its plane's normal and offset."""
    mesh = make_mesh(name, detail)
    corners = mesh.positions[mesh.indices]
    normals = face_normals(corners)
    low, high = corners.min(axis=1).T.copy(), corners.max(axis=1).T.copy()
    return low, high, normals, np.vecdot(normals, corners[:, 0])
