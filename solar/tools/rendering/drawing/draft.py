"""What a draft skips, since it costs a software renderer much and can hardly be seen while things move."""

import math

from solar.bodies import Body
from solar.files.schema.switches import View
from solar.graph import Placement
from solar.tools.rendering.effects.effect import Canvas
from solar.tools.rendering.gpu.patches import Patch
from solar.tools.rendering.planning.meshes import MeshKind, mesh_kind

# Such a renderer runs both sides of every `if`. Told what is constant for a body, its compiler drops one.
EMISSIVE = Patch(swap=(r"\bmaterial\.emissive\b", "true"))
MATT = Patch(swap=(r"\bmaterial\.specular\b", "vec3(0.0)"))
ONE_MAP = Patch(swap=(r"\btexture\(specular_map\b", "texture(surface_map"))


def known_patches(body: Body) -> list[Patch]:
    if body.emissive:
        return [EMISSIVE]
    return [MATT] if not any(body.material.specular) else [] if body.specular_map else [ONE_MAP]


def coarsest_mesh(view: View, canvas: Canvas, placement: Placement) -> MeshKind:
    """Where only a sphere's outline shows its mesh: the fewest segments that keep it within half a pixel."""
    shows_mesh = view.shading in ("flat", "gouraud") or view.wireframe or view.edges
    if shows_mesh or not isinstance(view.probe, bool) or placement.body.mesh != "sphere":
        return mesh_kind(view, placement.body)
    radius, to_clip = max(placement.body.radii), canvas.clip_from_view
    w = to_clip[3, 3] + to_clip[3, 2] * (placement.view_from_model[2, 3] + radius)  # of its nearest point
    pixels = radius * to_clip[1, 1] / w * canvas.viewport[3] / 2 if w > 0 else math.inf
    enough = (detail for detail in (12, 16, 24, 32, 48) if pixels * (1 - math.cos(math.pi / detail)) < 0.5)
    return "sphere", min(next(enough, view.detail), view.detail), False, False
