"""The near and far planes: fitted round the bodies, then moved for the switches and for what effects add."""

import math
from collections.abc import Iterator
from functools import partial

from solar.camera import Camera
from solar.files.depth import Span, bounding_radius, depth_range
from solar.files.scenes import Scene
from solar.frame import Frame

from .lookup import placement_of, target_distance

# These are fractions of the distance from the eye to its target.
VERY_NEAR = 0.01  # for rings and rocks, which may pass close by the eye
SHOWN_NEAR = 0.6  # where the planes start when they are on show
SHOWN_FAR = 1.5
ROOM = 0.1  # the fraction by which a plane stands clear of what it must not cut


def choose_planes(scene: Scene, frame: Frame, camera: Camera, aspect: float, bodies: list[Span]) -> Span:
    view = scene.view
    near, far = depth_range(bodies, frame.clip_from_view)
    distance = target_distance(camera)
    from_origin = math.hypot(*camera.eye)
    in_view = partial(depth_spans, scene, frame, camera, aspect)

    if view.rings or view.belt:
        rings = [max(body.scale) * body.radius * body.rings.outer for body in scene.file.body if body.rings]
        near = min(near, VERY_NEAR * distance)
        far += 2 * max([scene.file.belt.outer, *rings]) + from_origin
    if view.orbits:
        far = max(far, from_origin + scene.reach)
    if scene.is_orthographic:
        # A box takes in what is beside the eye. What is partly in front of the eye is held whole.
        near = VERY_NEAR * distance
        for back, front in sorted(in_view(), reverse=True):
            if back > min(near, 0):
                near = min(near, front - ROOM * abs(front))

    if view.frustum or view.stepper or view.show == "depth":
        # The planes are being looked at, so they are close round the scene, and as still as they can be.
        nearest = min(near, SHOWN_NEAR * distance)
        near = SHOWN_NEAR * distance
        far = SHOWN_FAR * distance
        origin_depth = -frame.view_from_world[2, 3]
        is_well_outside = origin_depth > 1.5 * scene.reach
        if is_well_outside:  # they can then hold all that ever happens
            near = origin_depth - scene.reach
            far = origin_depth + scene.reach
        for back, front in *in_view(), *belt_span(scene, frame):
            if back > 0:
                near = min(near, max(front, nearest))
                far = max(far, back)

    # A plane that was set by hand wins, and the other keeps to its own side of it.
    asked = scene.file.camera
    if asked.near != "auto":
        near = asked.near
        far = max(far, (1 + ROOM) * near)
    if asked.far != "auto":
        far = asked.far
        near = near if near < far else far / 10
    return near, far


def depth_spans(scene: Scene, frame: Frame, camera: Camera, aspect: float) -> Iterator[tuple[float, float]]:
    """How far in front of the eye each body ends and begins, if it may be between the frustum's sides."""
    for placement in frame.placements:
        body = placement.body
        x, y, z = placement.view_from_model[:3, 3].tolist()
        radius = bounding_radius(body)
        if body.name in scene.rings:
            radius = max(radius, max(body.radii) * scene.rings[body.name].outer)
        widest_at = target_distance(camera) if scene.is_orthographic else radius - z
        if max((abs(x) - radius) / aspect, abs(y) - radius) < math.tan(camera.fov_y / 2) * widest_at:
            holds_eye = body.mesh == "sphere" and math.hypot(x, y, z) < min(body.radii)
            yield radius - z, 1e-6 * radius if holds_eye else -z - radius


def belt_span(scene: Scene, frame: Frame) -> Iterator[tuple[float, float]]:
    if scene.view.belt:
        belt = scene.file.belt
        matrix = placement_of(frame, belt.parent).view_from_model if belt.parent else frame.view_from_world
        radius = belt.outer + belt.size
        yield radius - matrix[2, 3], -radius - matrix[2, 3]
