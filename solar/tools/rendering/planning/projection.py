"""The projection and its planes: the core's, adjusted for the switches and for what effects add."""

import math
from collections.abc import Iterator

from solar.camera import Camera, bearing
from solar.depth import bounding_radius, depth_slices
from solar.files.scenes import Scene
from solar.frame import Frame
from solar.transforms import Matrix, orthographic, perspective


def fit_planes(scene: Scene, frame: Frame, camera: Camera, aspect: float) -> tuple[float, float]:
    view, asked, near, far = scene.view, scene.file.camera, frame.near, frame.far
    distance, from_origin = bearing(camera)[2], math.hypot(*camera.eye)
    if view.rings or view.belt:  # the core fits the planes round the bodies alone
        rings = [max(body.scale) * body.radius * body.rings.outer for body in scene.file.body if body.rings]
        near, far = min(near, 0.01 * distance), far + 2 * max([scene.file.belt.outer, *rings]) + from_origin
    if view.orbits:
        far = max(far, from_origin + scene.reach)

    if asked.projection == "orthographic":
        # A box takes in what is beside the eye. What is partly in front of the eye is held whole.
        near = 0.01 * distance
        for back, front in sorted(spans(scene, frame, camera, aspect), reverse=True):
            if back > min(near, 0):
                near = min(near, front - 0.1 * abs(front))

    if view.frustum or view.stepper or view.show == "depth":
        # The planes are being looked at: close round the scene, and as still as they can be.
        middle, safe = -frame.view_from_world[2, 3], min(near, 0.6 * distance)
        if middle > 1.5 * scene.reach:  # from well outside, they can hold all that ever happens
            near, far = middle - scene.reach, middle + scene.reach
            safe = min(safe, near)
        else:
            near, far = 0.6 * distance, 1.5 * distance
        for back, front in [*spans(scene, frame, camera, aspect), *belt_span(scene, frame)]:
            near, far = (min(near, max(front, safe)), max(far, back)) if back > 0 else (near, far)

    if asked.near != "auto":
        near, far = asked.near, max(far, 1.1 * asked.near)
    if asked.far != "auto":
        near, far = near if near < asked.far else asked.far / 10, asked.far
    return near, far


def spans(scene: Scene, frame: Frame, camera: Camera, aspect: float) -> Iterator[tuple[float, float]]:
    """How far in front of the eye each body ends and begins, if it may be between the frustum's sides."""
    slope, distance = math.tan(camera.fov_y / 2), bearing(camera)[2]
    rings = {table.name: table.rings.outer for table in scene.file.body if table.rings}
    for placement in frame.placements:
        body, (x, y, z) = placement.body, placement.view_from_model[:3, 3].tolist()
        radius = max(bounding_radius(body), max(body.radii) * rings.get(body.name, 1))
        widest_at = radius - z if scene.file.camera.projection == "perspective" else distance
        if max((abs(x) - radius) / aspect, abs(y) - radius) < slope * widest_at:
            holds_eye = body.mesh == "sphere" and math.hypot(x, y, z) < min(body.radii)
            yield radius - z, 1e-6 * radius if holds_eye else -z - radius


def belt_span(scene: Scene, frame: Frame) -> list[tuple[float, float]]:
    belt = scene.file.belt
    centres = [each.view_from_model for each in frame.placements if each.body.name == belt.parent]
    middle, radius = -(centres or [frame.view_from_world])[0][2, 3], belt.outer + belt.size
    return [(middle + radius, middle - radius)] if scene.view.belt else []


def slices(scene: Scene, near: float, far: float) -> list[tuple[float, float]]:
    """A near plane that was set by hand is there to show what it does, z-fighting and all."""
    if scene.file.camera.near != "auto":
        return [(near, far)]
    *farther, (_, end) = depth_slices(max(abs(near), 1e-20 * far), far)  # a box may start behind the eye
    return [*farther, (near, end)]


def projection(scene: Scene, camera: Camera, aspect: float, near: float, far: float) -> Matrix:
    if scene.file.camera.projection == "perspective":
        return perspective(camera.fov_y, aspect, near, far)
    top = bearing(camera)[2] * math.tan(camera.fov_y / 2)  # things at the target keep their size
    return orthographic(-top * aspect, top * aspect, -top, top, near, far)
