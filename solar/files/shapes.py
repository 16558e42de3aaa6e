"""The meshes that a scene can name, beyond the core's sphere and cube."""

import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from solar import MODELS
from solar.bodies import Body, Name
from solar.files.errors import warn
from solar.files.models import Model, Part, read_model
from solar.frame import Models
from solar.mesh import Mesh, cube
from solar.sphere import sphere

SHAPES = ("sphere", "cube", "plane", "triangle", "torus", "ship")
TUBE = 0.3  # the torus's own radius; its outer edge is at 1


def is_a_file(name: Name) -> bool:
    return isinstance(name, Path) or (isinstance(name, str) and "." in name)


def other_meshes(bodies: Iterable[Body], detail: int) -> dict[Name, Mesh]:
    """Each mesh that the bodies use, once. A name that is not known here is the caller's to supply."""
    names = {body.mesh for body in bodies} - {"sphere", "cube"}
    known = [name for name in names if name in SHAPES or is_a_file(name) or isinstance(name, Part)]
    return {name: make_mesh(name, detail) for name in known}


def make_mesh(name: Name, detail: int) -> Mesh:
    if isinstance(name, Part):
        return name.mesh
    if name == "sphere":
        return sphere(detail)
    if name == "torus":
        return torus(detail)
    return cube() if name == "cube" else model(name).mesh


@cache
def model(name: Path | str) -> Model:
    path = MODELS / f"{name}.obj" if name in SHAPES else Path(name)
    read = read_model(path)
    for warning in read.shape_warnings:
        warn_once(name, warning)
    return read


def models_of(bodies: Iterable[Body]) -> Models:
    """The parts of each model that has colours of its own."""
    models = {}
    for body in bodies:
        if not is_a_file(body.mesh):
            continue
        if not body.has_own_material:
            for warning in model(body.mesh).paint_warnings:
                warn_once(body.mesh, warning)
        if parts := parts_as_bodies(body.mesh):
            models[body.mesh] = parts
    return models


@cache
def parts_as_bodies(name: Path | str) -> list[Body]:
    read = model(name)
    return [
        Body(
            "part",
            mesh=name if part.mesh is read.mesh else part,
            material=part.material,
            texture=part.texture,
        )
        for part in read.parts
    ]


@cache
def warn_once(name: Path | str, warning: str) -> None:
    warn(f"{name}: {warning}.")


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
