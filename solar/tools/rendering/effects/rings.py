"""Rings: a see-through annulus, blended over what is behind it. Chapter 26.

Blending mixes with what has been drawn so far, so rings come after all that is solid, farthest first.
"""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from OpenGL import GL as gl

from solar.bodies import Body, Material
from solar.buffers import VertexArray, create_vertex_array
from solar.graph import Placement
from solar.renderer import draw_body
from solar.shaders import Program, location, set_matrix
from solar.textures import bind_texture

from ..gpu.patches import Patch
from .context import DrawContext

STRIP_UNIT = 2


def draw(context: DrawContext) -> None:
    scene, gpu = context.pane.scene, context.gpu
    planets = [placement for placement in context.frame.placements if placement.body.name in scene.rings]
    for planet in sorted(planets, key=lambda placement: placement.view_from_model[2, 3]):
        # The rings lie in the planet's own equator, so they borrow its matrices.
        rings = scene.rings[planet.body.name]
        material = Material(diffuse=rings.gain, specular=0)
        strip = scene.paths[rings.texture]
        body = Body("rings", mesh=planet.body.mesh, scale=planet.body.radii, material=material, texture=strip)
        placement = replace(planet, body=body)

        patches = [Patch("effects/sunlight.frag")]
        patches.append(Patch("effects/rings.frag", partial(set_uniforms, context, planet)))
        if context.casters:
            patches += context.casters.patches(placement, rings.outer)
        mesh = gpu.arrays.get(rings, partial(upload_annulus, rings.inner, rings.outer))
        draw_body(context.use_phong(patches), placement, context.frame.clip_from_view, mesh, gpu.maps)


def shadow_patches(context: DrawContext, planet: Placement) -> list[Patch]:
    """For the shadow of a planet's rings on the planet."""
    if planet.body.name not in context.pane.scene.rings:
        return []
    return [Patch("effects/ring_shadow.frag", partial(set_uniforms, context, planet))]


def set_uniforms(context: DrawContext, planet: Placement, program: Program) -> None:
    scene = context.pane.scene
    rings = scene.rings[planet.body.name]
    bind_texture(STRIP_UNIT, context.gpu.maps[scene.paths[rings.texture]])
    gl.glUniform1i(location(program, "ring_strip"), STRIP_UNIT)
    set_matrix(program, "rings_from_view", np.linalg.inv(planet.view_from_model))
    gl.glUniform2f(location(program, "ring_edges"), rings.inner, rings.outer)


def upload_annulus(inner: float, outer: float, segments: int = 72) -> VertexArray:
    """A flat ring in the XZ plane, with u running from 0 at the inner edge to 1 at the outer."""
    corners = (2 * np.arange(segments)[:, None] + (0, 1, 3, 0, 3, 2)).ravel()  # inner and outer by turns
    angle = corners // 2 % segments * math.tau / segments
    u = corners % 2.0
    radius = inner + u * (outer - inner)
    positions = np.column_stack([radius * np.cos(angle), 0 * u, -radius * np.sin(angle)])
    uvs = np.column_stack([u, 0 * u + 0.5])
    return create_vertex_array([positions, [(0, 1, 0)] * len(u), uvs], np.arange(len(u)))
