"""Eclipses: how much of the Sun's disc can each fragment see? Chapter 21.

The shader does the geometry. This module tells it which few bodies could be in the way. It sees each
as a disc, so only spheres cast shadows, though they fall on any mesh.
"""

import math
from functools import partial

import numpy as np
from OpenGL import GL as gl

from solar.depth import bounding_radius
from solar.frame import Frame
from solar.graph import Placement
from solar.shaders import Program, location, set_matrix
from solar.tools.rendering.effects.effect import Effect
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.rendering.gpu.patches import Patch

MOST_CASTERS = 4  # on one body at one time


def prepare(frame: Frame, settings: None) -> Effect:
    return Effect(Casters(frame).patch)


class Casters:
    """The bodies of one frame that can cast a shadow, as balls seen from the light."""

    def __init__(self, frame: Frame) -> None:
        self.light_view = frame.light_view
        balls = [placement for placement in frame.placements if placement.body.mesh == "sphere"]
        sources = [ball.body for ball in balls if ball.body.name == frame.light.position]
        self.light_radius = sum(sources[0].radii) / 3 if sources else 0.0  # any other light is a point

        self.balls = [ball for ball in balls if not (ball.body.emissive and self.holds_light(ball))]
        centres = np.reshape([ball.view_from_model[:3, 3] for ball in self.balls], (-1, 3))
        self.centres = centres - self.light_view
        self.radii = np.array([max(ball.body.radii) for ball in self.balls])

    def holds_light(self, ball: Placement) -> bool:
        return bool(math.dist(ball.view_from_model[:3, 3], self.light_view) < max(ball.body.radii))

    def near_the_path(self, receiver: Placement, radius: float) -> list[Placement]:
        """Those that touch the cone from the light's ball to the receiver's, the most central first."""
        path = receiver.view_from_model[:3, 3] - self.light_view
        along = np.minimum(np.maximum(self.centres @ path / max(float(path @ path), 1e-300), 0), 1)
        aside = self.centres - along[:, None] * path
        gap = np.sqrt(np.vecdot(aside, aside)) - self.radii
        gap -= 1.2 * (self.light_radius + along * (radius - self.light_radius))
        return [self.balls[index] for index in gap.argsort()[: MOST_CASTERS + 1].tolist() if gap[index] < 0]

    def patch(self, receiver: Placement, extent: float = 1) -> Patch | None:
        """A convex body needs no shadow from itself: N.L already says where its night is."""
        radius = extent * bounding_radius(receiver.body)
        found = [] if receiver.body.emissive else self.near_the_path(receiver, radius)
        casters = [caster for caster in found if caster is not receiver][:MOST_CASTERS]
        count = "CASTERS = 1", f"CASTERS = {len(casters)}"
        return Patch("effects/shadows.frag", partial(self.set_uniforms, casters), count) if casters else None

    def set_uniforms(self, casters: list[Placement], gpu: Gpu, program: Program) -> None:
        gl.glUniform1f(location(program, "light_radius"), self.light_radius)
        for index, caster in enumerate(casters):
            set_matrix(program, f"caster_from_view[{index}]", np.linalg.inv(caster.view_from_model))
