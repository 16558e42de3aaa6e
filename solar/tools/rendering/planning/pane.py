"""One view of the scene in one part of the window: all about it that needs no OpenGL."""

import math
from dataclasses import dataclass, replace

import numpy as np

from solar.files.depth import distances, in_slices
from solar.files.scenes import Scene, adjusted
from solar.files.schema.switches import TERMS
from solar.frame import Frame, plan_frame
from solar.graph import Placement
from solar.transforms import Matrix, orthographic, perspective

from . import sandbox
from .lookup import placement_of, subject, target_distance, world_camera
from .projection import choose_planes

Viewport = tuple[int, int, int, int]  # as the renderer's, which cannot be imported without OpenGL
WIDE = 16 / 9
BLACK = (0.0, 0.0, 0.0)
BACKGROUNDS = {"dark": BLACK, "light": (1.0, 1.0, 1.0)}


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

    near, far = choose_planes(scene, frame, camera, aspect, spans)
    frame = replace(frame, clip_from_view=projection(near, far))
    slices = [frame]
    if scene.file.camera.near == "auto":  # one set by hand is there to show what it does, z-fighting and all
        slices = in_slices(frame, near, far, projection)
    return Pane(scene, time, viewport, frame, slices, near, far, frame.clip_from_view, ghost)


def widened(scene: Scene, factor: float) -> Scene:
    """A narrower viewport shows a smaller picture, not less of it."""
    fov_y = 2 * math.atan(math.tan(scene.camera.fov_y / 2) * factor)
    return adjusted(scene, "camera", fov=min(math.degrees(fov_y), 170))
