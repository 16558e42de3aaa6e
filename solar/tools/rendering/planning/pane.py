"""One view of the scene in one part of the window: all about it that needs no OpenGL."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from solar.files.depth import Span, bounding_radius, depth_range, distances, in_slices
from solar.files.scenes import Scene, adjusted
from solar.files.schema.switches import TERMS
from solar.frame import Frame, plan_frame
from solar.graph import Placement
from solar.transforms import Matrix, orthographic, perspective

from . import sandbox
from .lookup import placement_of, subject, target_distance, world_camera

Viewport = tuple[int, int, int, int]  # as the renderer's, which cannot be imported without OpenGL
WIDE = 16 / 9
BLACK = (0.0, 0.0, 0.0)
BACKGROUNDS = {"dark": BLACK, "light": (1.0, 1.0, 1.0)}

# These are fractions of the distance from the eye to its target.
VERY_NEAR = 0.01  # for rings and rocks, which may pass close by the eye
SHOWN_NEAR = 0.6  # where the planes start when they are on show
SHOWN_FAR = 1.5
ROOM = 0.1  # the fraction by which a plane stands clear of what it must not cut


@dataclass(frozen=True)
class Pane:
    scene: Scene
    time: float
    viewport: Viewport
    frame: Frame  # with one projection, all the way from near to far
    slices: list[Frame]  # what is drawn: that frame, or for a vast scene its parts, farthest first
    near: float
    far: float
    camera_projection: Matrix  # the frame's own, unless an observer looks on
    ghost: Placement | None  # the subject, before the sandbox's factors
    from_outside: bool = False  # an observer looks on
    draft: bool = False  # a moving picture on a software renderer, which takes short cuts

    @property
    def aspect(self) -> float:
        return self.viewport[2] / self.viewport[3]


def plan_pane(scene: Scene, time: float, viewport: Viewport, aspect: float | None = None) -> Pane:
    """The switches change what goes into the core's plan_frame, and then its planes are fitted."""
    aspect = aspect or viewport[2] / viewport[3]
    if scene.view.wide and aspect < WIDE - 1e-3:
        scene = adjusted(widened(scene, WIDE / aspect), "view", wide=False)
    view = scene.view
    camera = replace(world_camera(scene, time), background=BACKGROUNDS[view.theme])
    light = replace(scene.light, **{term: BLACK for term in TERMS if term not in view.terms})
    bodies = scene.bodies

    frame = plan_frame(bodies, light, camera, time, aspect)
    spans = [distances(placement, view.detail) for placement in frame.placements]
    usual_projection = perspective(camera.fov_y, aspect, camera.near, camera.far)
    is_usual = np.array_equal(frame.clip_from_view, usual_projection)

    def projection(near: float, far: float) -> Matrix:
        if scene.is_orthographic:
            top = target_distance(camera) * math.tan(camera.fov_y / 2)  # the target keeps its size
            return orthographic(-top * aspect, top * aspect, -top, top, near, far)
        if is_usual:  # this saves placing every body again
            return perspective(camera.fov_y, aspect, near, far)
        return plan_frame(bodies, light, replace(camera, near=near, far=far), time, aspect).clip_from_view

    ghost = placement_of(frame, subject(scene).name) if view.factors or view.ghost else None
    if ghost and view.factors and not view.stepper:
        shaped = sandbox.transformed(ghost, sandbox.product(scene))
        frame = replace(frame, placements=[shaped if each is ghost else each for each in frame.placements])
        spans.append(sandbox.distances(shaped))

    near, far = choose_planes(scene, frame, spans)
    frame = replace(frame, clip_from_view=projection(near, far))
    slices = [frame]
    if scene.file.camera.near == "auto":  # one set by hand is there to show what it does, z-fighting and all
        slices = in_slices(frame, near, far, projection)
    return Pane(scene, time, viewport, frame, slices, near, far, frame.clip_from_view, ghost)


def widened(scene: Scene, factor: float) -> Scene:
    """A narrower viewport shows a smaller picture, not less of it."""
    fov_y = 2 * math.atan(math.tan(scene.camera.fov_y / 2) * factor)
    return adjusted(scene, "camera", fov=min(math.degrees(fov_y), 170))


def choose_planes(scene: Scene, frame: Frame, bodies: list[Span]) -> Span:
    """Near and far: fitted round the bodies, then moved for the switches and for what effects add."""
    view = scene.view
    near, far = depth_range(bodies, frame.clip_from_view)
    distance = target_distance(scene.camera)
    from_origin = math.hypot(*frame.view_from_world[:3, 3])

    if view.rings or view.belt:
        rings = [max(body.scale) * body.radius * body.rings.outer for body in scene.file.body if body.rings]
        near = min(near, VERY_NEAR * distance)
        far += 2 * max([scene.file.belt.outer, *rings]) + from_origin
    if view.orbits:
        far = max(far, from_origin + scene.reach)
    if scene.is_orthographic:
        # A box takes in what is beside the eye. What is partly in front of the eye is held whole.
        near = VERY_NEAR * distance
        for back, front in sorted(depth_spans(scene, frame), reverse=True):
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
        for back, front in *depth_spans(scene, frame), *belt_span(scene, frame):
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


def depth_spans(scene: Scene, frame: Frame) -> Iterator[tuple[float, float]]:
    """How far in front of the eye each body ends and begins, if it may be between the frustum's sides."""
    focal_x, focal_y, _, _ = frame.clip_from_view.diagonal()  # it is still the core's perspective
    for placement in frame.placements:
        body = placement.body
        x, y, z = placement.view_from_model[:3, 3].tolist()
        radius = bounding_radius(body)
        if body.name in scene.rings:
            radius = max(radius, max(body.radii) * scene.rings[body.name].outer)
        widest_at = target_distance(scene.camera) if scene.is_orthographic else radius - z
        if max(focal_x * (abs(x) - radius), focal_y * (abs(y) - radius)) < widest_at:
            holds_eye = body.mesh == "sphere" and math.hypot(x, y, z) < min(body.radii)
            yield radius - z, 1e-6 * radius if holds_eye else -z - radius


def belt_span(scene: Scene, frame: Frame) -> Iterator[tuple[float, float]]:
    if scene.view.belt:
        belt = scene.file.belt
        matrix = placement_of(frame, belt.parent).view_from_model if belt.parent else frame.view_from_world
        radius = belt.outer + belt.size
        yield radius - matrix[2, 3], -radius - matrix[2, 3]
