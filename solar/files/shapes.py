"""The meshes that a scene can name, beyond the core's sphere and cube."""

import math
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np

from solar.bodies import Body
from solar.files import DATA
from solar.files.models import read_model
from solar.mesh import Mesh, cube
from solar.sphere import sphere

SHAPES = ("sphere", "cube", "plane", "triangle", "torus", "ship")
TUBE = 0.3  # the torus's own radius; its outer edge is at 1


def other_meshes(bodies: Iterable[Body], detail: int) -> dict[Path | str, Mesh]:
    """Each mesh that the bodies use, once. A name that is not known here is the caller's to supply."""
    names = {body.mesh for body in bodies} - {"sphere", "cube"}
    return {name: make_mesh(name, detail) for name in names if name in SHAPES or Path(name).suffix}


def make_mesh(name: Path | str, detail: int) -> Mesh:
    if name == "sphere":
        return sphere(detail)
    if name == "torus":
        return torus(detail)
    return cube() if name == "cube" else model(name)


@lru_cache(maxsize=16)
def model(name: Path | str) -> Mesh:
    return read_model(DATA / "models" / f"{name}.obj" if name in SHAPES else Path(name))


def torus(segments: int) -> Mesh:
    """Lying in the XZ plane. u goes round Y as on the sphere, and v round the tube from its inner edge."""
    rings = max(3, segments // 2)
    row, column = np.indices((rings + 1, segments + 1)).reshape(2, -1)
    east = math.tau * (column % segments / segments - 0.5)
    north = math.tau * (row % rings / rings - 0.5)
    outward = np.column_stack([np.cos(east), 0 * east, -np.sin(east)])
    normals = np.cos(north)[:, None] * outward + np.sin(north)[:, None] * (0, 1, 0)
    cells = np.flatnonzero((row < rings) & (column < segments))
    indices = cells[:, None] + (0, 1, segments + 2, 0, segments + 2, segments + 1)
    uvs = np.column_stack([column / segments, row / rings])
    return Mesh((1 - TUBE) * outward + TUBE * normals, normals, uvs, indices.reshape(-1, 3))
