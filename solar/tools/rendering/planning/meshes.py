"""The form of a mesh that a view needs: how fine it is, and whether its triangles share vertices."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solar.bodies import Name
from solar.files.models.normals import face_normals
from solar.files.schema.switches import View
from solar.files.shapes import in_parts, with_body
from solar.frame import Frame
from solar.mesh import Mesh
from solar.transforms import Matrix

from .sandbox import Warped


class MeshKey(NamedTuple):
    name: Name
    detail: int
    unshared: bool = False  # each triangle has three vertices of its own, for flat shading or the wireframe
    faceted: bool = False  # and they have its normal

    @property
    def plain(self) -> "MeshKey":
        """The mesh that this is a form of."""
        return MeshKey(unwarped(self.name), self.detail)

    @property
    def is_passing(self) -> bool:
        """A slider makes one of these after another."""
        return self.detail > 0 or isinstance(self.name, Warped)


def unwarped(name: Name) -> Name:
    return name.name if isinstance(name, Warped) else name


def mesh_key(view: View, name: Name) -> MeshKey:
    detail = view.detail if unwarped(name) in ("sphere", "torus") else 0
    faceted = view.shading == "flat"
    return MeshKey(name, detail, faceted or view.wireframe or view.edges, faceted)


def in_form(mesh: Mesh, key: MeshKey) -> Mesh:
    if isinstance(key.name, Warped):
        mesh = key.name.applied(mesh)
    if not key.unshared:
        return mesh
    used = mesh.indices.ravel()
    normals = mesh.normals[used]
    if key.faceted:
        normals = face_normals(mesh.positions[mesh.indices]).repeat(3, axis=0)
    return Mesh(mesh.positions[used], normals, mesh.uvs[used], np.arange(len(used)).reshape(-1, 3))


def with_parts(frame: Frame, view: View) -> Frame:
    """The frame with each model in its parts, so that the switches can be applied to each."""
    parts = []
    for placement in frame.placements:
        name = placement.body.mesh
        if not isinstance(name, Warped):
            parts += in_parts(placement)
            continue
        for part in in_parts(with_body(placement, mesh=name.name)):
            parts.append(with_body(part, mesh=replace(name, name=part.body.mesh)))
    if not view.textures:
        parts = [with_body(part, texture=None, specular_map=None) for part in parts]
    return replace(frame, placements=parts)


def radius_in_pixels(clip_from_model: Matrix, width: int, height: int) -> tuple[float, float]:
    """Bounds on a sphere's size on the screen. They are 0 and infinity if it reaches behind the eye."""
    x_row, y_row, _, (*w_row, w) = clip_from_model.tolist()
    nearest_w = w - math.hypot(*w_row)
    if nearest_w <= 0:
        return 0, math.inf
    radii = math.hypot(*x_row[:3]) * width / 2, math.hypot(*y_row[:3]) * height / 2
    return min(radii) / w, max(radii) / nearest_w


def flatness(segments: int) -> float:
    """How far a polygon's sides fall inside its circle, as a fraction of the radius."""
    return 1 - math.cos(math.pi / segments)
