"""The sandbox: `view.factors`, multiplied as written, shape the subject before its own transform."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from solar.files.scenes import Scene
from solar.files.schema.switches import Factor
from solar.graph import Placement
from solar.mesh import Mesh
from solar.tools.rendering.planning.lookup import subject
from solar.transforms import Matrix, rotate, scale, translate

LEAST_W, THINNEST = 0.02, 1e-3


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
    """The stepper has factors of its own to show, and leaves these out."""
    matrix = np.identity(4)
    for factor in () if scene.view.stepper else scene.view.factors:
        matrix = matrix @ matrix_of(factor) if factor.on else matrix
    return matrix


def mirrored(scene: Scene) -> str | None:
    """The name of the body whose winding is reversed, if one's is."""
    return subject(scene).name if scene.view.factors and np.linalg.det(product(scene)) < 0 else None


@dataclass(frozen=True)
class Warped:
    """Stands for a mesh's name. A last row that changes w needs a divide, which the lighting lacks."""

    name: Path | str
    rows: tuple[tuple[float, ...], ...]

    def applied(self, mesh: Mesh) -> Mesh:
        """A normal belongs to a plane, and planes go by the cofactors. Where w is 0 or less, it flies off."""
        matrix = np.array(self.rows)
        points = np.column_stack([mesh.positions, np.ones(len(mesh.positions))]) @ matrix.T
        planes = np.column_stack([mesh.normals, -(mesh.normals * mesh.positions).sum(axis=1)])
        normals = (planes @ cofactors(matrix).T)[:, :3]
        return replace(mesh, positions=points[:, :3] / points[:, 3:].clip(LEAST_W), normals=normals)


def cofactors(matrix: Matrix) -> Matrix:
    """They point as the inverse transpose does, and are still there when it is not."""
    rest = [np.delete(np.arange(len(matrix)), n) for n in range(len(matrix))]
    minors = np.linalg.det([[matrix[np.ix_(rows, columns)] for columns in rest] for rows in rest])
    signs = (-1) ** np.add.outer(range(len(matrix)), range(len(matrix)))
    return np.asarray(signs * minors / (np.abs(minors).max() or 1) * (-1 if np.linalg.det(matrix) < 0 else 1))


def shaped(placement: Placement, matrix: Matrix) -> Placement:
    matrix = -matrix if matrix[3, 3] < 0 else matrix  # after the divide by w, the two are the same
    # The body's radius now only says how far it may reach, which is what the planes are fitted to.
    least_w = max(matrix[3, 3] - np.abs(matrix[3, :3]).sum(), LEAST_W)
    reach = (np.linalg.norm(matrix[:3, :3], 2) + np.linalg.norm(matrix[:3, 3])) / least_w
    radius = max(placement.body.radii) * max(float(reach), 1e-6)
    body = replace(placement.body, radius=radius, scale=(1, 1, 1))
    if (matrix[3] != (0, 0, 0, 1)).any():
        return replace(placement, body=replace(body, mesh=Warped(body.mesh, tuple(map(tuple, matrix)))))
    normals = placement.normal_matrix @ cofactors(matrix[:3, :3])
    solid = thickened(matrix)
    return Placement(body, placement.world_from_model @ solid, placement.view_from_model @ solid, normals)


def thickened(matrix: Matrix) -> Matrix:
    """Shadows, rings and the glow undo a body's matrix, so what is flat keeps a trace of thickness."""
    left, stretches, right = np.linalg.svd(matrix[:3, :3])
    if stretches[2] >= (least := THINNEST * np.clip(stretches[0], 1e-6, 1)):
        return matrix
    stretches = stretches.clip(least)
    stretches[2] *= np.linalg.det(left @ right) * (-1 if np.linalg.det(matrix) < 0 else 1)
    return np.block([[left * stretches @ right, matrix[:3, 3:]], [matrix[3]]])
