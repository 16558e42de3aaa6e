"""The sandbox: `view.factors`, multiplied as written, shape the subject before its own transform."""

import math
from dataclasses import dataclass, replace

import numpy as np

from solar.bodies import Name
from solar.files.depth import Span, bounding_radius
from solar.files.scenes import Scene
from solar.files.schema.switches import Factor
from solar.graph import Placement
from solar.mesh import Mesh
from solar.transforms import Matrix, normal_matrix, rotate, scale, translate

from .lookup import subject

LEAST_W = 0.02
THINNEST = 1e-3


@dataclass(frozen=True)
class Warped:
    """Stands for a mesh's name. A last row that changes w needs a divide, which the lighting lacks."""

    name: Name
    rows: tuple[tuple[float, ...], ...]

    def applied(self, mesh: Mesh) -> Mesh:
        """A normal belongs to a plane, and planes go by the inverse. Where w is 0 or less, it flies off."""
        matrix = np.array(self.rows)
        points = np.insert(mesh.positions, 3, 1, axis=1) @ matrix.T
        planes = np.column_stack([mesh.normals, -np.vecdot(mesh.normals, mesh.positions)])
        normals = (planes @ np.linalg.inv(thickened(matrix)))[:, :3]
        return replace(mesh, positions=points[:, :3] / points[:, 3:].clip(LEAST_W), normals=normals)


def product(scene: Scene) -> Matrix:
    """The stepper has factors of its own to show, and leaves these out."""
    matrix = np.identity(4)
    for factor in scene.view.factors:
        if factor.on and not scene.view.stepper:
            matrix = matrix @ matrix_of(factor)
    return matrix


def matrix_of(factor: Factor) -> Matrix:
    if factor.translate is not None:
        return translate(factor.translate)
    if factor.scale is not None:
        return scale(factor.scale)
    if factor.rotate is not None:
        return rotate(math.radians(factor.rotate), factor.axis)
    given = np.array(factor.matrix)
    matrix = np.identity(4)
    matrix[: len(given), : len(given)] = given
    return matrix


def mirrored_body(scene: Scene) -> str | None:
    """The name of the body whose front is to be its clockwise side, if there is one."""
    is_mirrored = scene.view.factors and handedness(product(scene)) < 0
    return subject(scene).name if is_mirrored and scene.view.mirror_fix else None


def handedness(matrix: Matrix) -> int:
    return -1 if np.linalg.det(matrix) < 0 else 1


def transformed(placement: Placement, matrix: Matrix) -> Placement:
    if matrix[3, 3] < 0:
        matrix = -matrix  # after the divide by w, the two are the same

    # The body's radius now only says how far it may reach, which is what the planes are fitted to.
    least_w = max(matrix[3, 3] - np.abs(matrix[3, :3]).sum(), LEAST_W)
    reach = (np.linalg.norm(matrix[:3, :3], 2) + np.linalg.norm(matrix[:3, 3])) / least_w
    radius = max(placement.body.radii) * max(float(reach), 1e-6)
    body = replace(placement.body, radius=radius, scale=(1, 1, 1))

    if (matrix[3] != (0, 0, 0, 1)).any():
        body.mesh = Warped(body.mesh, tuple(map(tuple, matrix)))
        return replace(placement, body=body)
    solid = matrix.copy()
    solid[:3, :3] = thickened(matrix[:3, :3])
    view_from_model = placement.view_from_model @ solid
    return Placement(
        body, placement.world_from_model @ solid, view_from_model, normal_matrix(view_from_model)
    )


def distances(shaped: Placement) -> Span:
    """From the eye to the nearest and farthest that a transformed body may be. It may reach the eye."""
    to_centre = math.hypot(*shaped.view_from_model[:3, 3])
    radius = bounding_radius(shaped.body)
    return max(to_centre - radius, 2e-3 * radius), to_centre + radius


def thickened(matrix: Matrix) -> Matrix:
    """Normals, shadows, rings and the glow need an inverse, so what is flat keeps a trace of thickness."""
    left, stretches, right = np.linalg.svd(matrix)
    least = THINNEST * np.clip(stretches[0], 1e-6, 1)
    stretches = stretches.clip(max(least, 1e-9 * stretches[0]))  # in a huge matrix, less is lost in rounding
    stretches[-1] *= handedness(left @ right) * handedness(matrix)  # it must not become a mirror
    return np.asarray(left * stretches @ right)
