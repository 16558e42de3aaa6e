"""The sandbox: `view.factors`, multiplied as written, shape the subject before its own transform."""

import math
from dataclasses import replace

import numpy as np

from solar.files.scenes import Scene
from solar.files.switches import Factor
from solar.graph import Placement
from solar.transforms import Matrix, rotate, scale, translate
from solar.views.lookup import subject


def matrix_of(factor: Factor) -> Matrix:
    if factor.translate is not None:
        return translate(factor.translate)
    if factor.scale is not None:
        return scale(factor.scale)
    if factor.rotate is not None:
        return rotate(math.radians(factor.rotate), factor.axis)
    matrix, given = np.identity(4), np.array(factor.matrix)
    matrix[: len(given), : len(given)] = given
    return matrix


def product(scene: Scene) -> Matrix:
    matrix = np.identity(4)
    for factor in scene.view.factors:
        matrix = matrix @ matrix_of(factor) if factor.on else matrix
    return matrix


def mirrored(scene: Scene) -> str | None:
    """The name of the body whose winding is reversed, if one's is."""
    return subject(scene).name if scene.view.factors and np.linalg.det(product(scene)) < 0 else None


def shaped(placement: Placement, matrix: Matrix) -> Placement:
    """Cofactors carry normals as the inverse transpose does, and are still there when it is not."""
    view_from_model, body = placement.view_from_model @ matrix, placement.body
    x, y, z = view_from_model[:3, :3].T
    cofactors = np.column_stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)])
    normal_matrix = cofactors / (np.abs(cofactors).max() or 1) * (-1 if np.linalg.det(matrix) < 0 else 1)

    # The body's radius now only says how far it may reach, which is what the planes are fitted to.
    least_w = max(abs(matrix[3, 3]) - np.abs(matrix[3, :3]).sum(), 0.05)
    reach = (np.linalg.norm(matrix[:3, :3], 2) + np.linalg.norm(matrix[:3, 3])) / least_w
    body = replace(body, radius=max(body.radii) * max(float(reach), 1e-6), scale=(1, 1, 1))
    return Placement(body, placement.world_from_model @ matrix, view_from_model, normal_matrix)
