"""The form of a mesh that a view needs. Flat shading and the wireframe want no vertex shared."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from solar.bodies import Body
from solar.files.schema.switches import View
from solar.files.shapes import make_mesh
from solar.mesh import Mesh
from solar.tools.rendering.planning.sandbox import Warped

MeshKind = tuple[Path | str | Warped, int, bool, bool]  # name, detail, unshared, faceted


def mesh_kind(view: View, body: Body) -> MeshKind:
    name = body.mesh.name if isinstance(body.mesh, Warped) else body.mesh
    flat, detail = view.shading == "flat", view.detail if name in ("sphere", "torus") else 0
    return body.mesh, detail, flat or view.wireframe or view.edges, flat


@lru_cache(maxsize=6)
def mesh_of(kind: MeshKind) -> Mesh:
    name, detail, unshared, faceted = kind
    mesh = name.applied(make_mesh(name.name, detail)) if isinstance(name, Warped) else make_mesh(name, detail)
    if not unshared:
        return mesh
    from solar.files.models import face_normals

    used = mesh.indices.ravel()
    normals = face_normals(mesh.positions[mesh.indices]).repeat(3, axis=0) if faceted else mesh.normals[used]
    return Mesh(mesh.positions[used], normals, mesh.uvs[used], np.arange(len(used)).reshape(-1, 3))
