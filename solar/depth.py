"""Choosing the near and far planes, so that nothing is cut and depths can still be told apart.

A first reading can skip this, and think of near as 0.1 and far as 100. Chapter 6.
"""

import math

from solar.bodies import Body
from solar.graph import Placement


def bounding_radius(body: Body) -> float:
    """Of a ball that holds the body. Any mesh but the sphere may reach the corners of its cube."""
    return max(body.radii) if body.mesh == "sphere" else math.hypot(*body.radii)


def depth_range(placements: list[Placement], fov_y: float, aspect: float) -> tuple[float, float]:
    """Precision depends almost wholly on near, so that goes as far out as it can, and far is generous."""
    nearest, farthest = math.inf, 0.0
    for placement in placements:
        distance = math.hypot(*placement.view_from_model[:3, 3].tolist())
        radius = bounding_radius(placement.body)
        gap = max(distance - radius, 1e-6 * radius)  # inside the ball, the surface could be anywhere
        nearest, farthest = min(nearest, gap), max(farthest, distance + radius)

    # The corners of the near plane are farther from the eye than its middle is.
    to_corner = math.hypot(1, math.tan(fov_y / 2) * math.hypot(1, aspect))
    return 0.9 * nearest / to_corner, 2 * farthest


def depth_slices(near: float, far: float) -> list[tuple[float, float]]:
    """A depth buffer cannot serve a far of over 10,000 times near. Such a range is drawn in parts."""
    slices, widest = [], 10_000
    while far > widest * near:
        slices.append((0.98 * far / widest, far))  # the parts overlap, so that no crack opens
        far, widest = far / widest, 100  # nearer ones are thinner: they may cut through huge triangles
    return [*slices, (near, far)]
