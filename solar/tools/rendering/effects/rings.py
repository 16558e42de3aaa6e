"""Rings: a see-through annulus, blended over what is behind it. Chapter 22.

Blending mixes with what has been drawn so far, so rings come after all that is solid, farthest first.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from OpenGL import GL as gl

from solar.bodies import Material
from solar.buffers import VertexArray, create_vertex_array
from solar.files.schema.scene import RingsTable
from solar.files.schema.values import rgb
from solar.frame import Frame
from solar.graph import Placement
from solar.renderer import draw_body
from solar.shaders import Program, location, set_matrix
from solar.textures import bind_texture
from solar.tools.rendering.effects.effect import Canvas, Effect
from solar.tools.rendering.effects.shadows import Casters
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.rendering.gpu.patches import Patch
from solar.tools.rendering.gpu.state import blending

OPACITY_UNIT = 2


@dataclass(frozen=True)
class Settings:
    rings: dict[str, RingsTable]  # by the planet's name
    maps: Mapping[str | None, Path]
    shadows: bool


def prepare(frame: Frame, settings: Settings) -> Effect:
    planets = [placement for placement in frame.placements if placement.body.name in settings.rings]
    casters = Casters(frame) if settings.shadows and planets else None

    def patch(file: str, planet: Placement) -> Patch:
        rings = settings.rings[planet.body.name]
        return Patch(file, partial(set_uniforms, rings, settings.maps[rings.texture], planet))

    def shadow_on(planet: Placement) -> Patch | None:
        shaded = settings.shadows and planet.body.name in settings.rings
        return patch("effects/ring_shadow.frag", planet) if shaded else None

    def draw(canvas: Canvas) -> None:
        for planet in sorted(planets, key=lambda placement: placement.view_from_model[2, 3]):
            # The rings lie in the planet's own equator, so they borrow its matrices.
            rings = settings.rings[planet.body.name]
            look = Material(diffuse=rgb(rings.gain), specular=(0, 0, 0))
            body = replace(planet.body, material=look, texture=settings.maps[rings.texture], emissive=False)
            ring = replace(planet, body=body)
            shadow = casters.patch(ring, rings.outer) if casters else None
            program = canvas.use_phong([patch("effects/rings.frag", planet), *filter(None, [shadow])])
            mesh = canvas.gpu.arrays.get(rings, partial(upload_annulus, rings.inner, rings.outer))
            with blending():
                draw_body(program, ring, canvas.clip_from_view, mesh, canvas.gpu.maps)

    return Effect(shadow_on, draw=draw)


def upload_annulus(inner: float, outer: float, segments: int = 72) -> VertexArray:
    """A flat ring in the XZ plane, with u running from 0 at the inner edge to 1 at the outer."""
    corners = (2 * np.arange(segments)[:, None] + (0, 1, 3, 0, 3, 2)).ravel()  # inner and outer by turns
    angle, u = corners // 2 % segments * math.tau / segments, corners % 2.0
    radius = inner + u * (outer - inner)
    positions = np.stack([radius * np.cos(angle), 0 * u, -radius * np.sin(angle)], axis=1)
    normals, uvs = np.tile([0.0, 1.0, 0.0], (len(u), 1)), np.stack([u, 0 * u + 0.5], axis=1)
    return create_vertex_array([positions, normals, uvs], np.arange(len(u)))


def set_uniforms(rings: RingsTable, strip: Path, planet: Placement, gpu: Gpu, program: Program) -> None:
    bind_texture(OPACITY_UNIT, gpu.opacities[strip])
    gl.glUniform1i(location(program, "ring_opacity"), OPACITY_UNIT)
    set_matrix(program, "rings_from_view", np.linalg.inv(planet.view_from_model))
    gl.glUniform2f(location(program, "ring_edges"), rings.inner, rings.outer)
