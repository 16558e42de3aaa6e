"""The form of a mesh that a view needs. Flat shading and the wireframe want no vertex shared."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solar.files.models import face_normals
from solar.files.schema.switches import View
from solar.files.shapes import make_mesh
from solar.mesh import Mesh

from .sandbox import Warped


class MeshKey(NamedTuple):
    name: Path | str | Warped
    detail: int
    unshared: bool = False  # each triangle has three vertices of its own
    faceted: bool = False  # and they have its normal


def mesh_key(view: View, name: Path | str | Warped) -> MeshKey:
    shape = name.name if isinstance(name, Warped) else name
    detail = view.detail if shape in ("sphere", "torus") else 0
    faceted = view.shading == "flat"
    return MeshKey(name, detail, faceted or view.wireframe or view.edges, faceted)


@lru_cache(maxsize=6)
def mesh_of(key: MeshKey) -> Mesh:
    name, detail, unshared, faceted = key
    mesh = name.applied(make_mesh(name.name, detail)) if isinstance(name, Warped) else make_mesh(name, detail)
    if not unshared:
        return mesh
    used = mesh.indices.ravel()
    normals = face_normals(mesh.positions[mesh.indices]).repeat(3, axis=0) if faceted else mesh.normals[used]
    return Mesh(mesh.positions[used], normals, mesh.uvs[used], np.arange(len(used)).reshape(-1, 3))
