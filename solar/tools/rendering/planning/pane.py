"""One view of the scene in one part of the window: all about it that needs no OpenGL."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from solar.bodies import build_graph
from solar.camera import view_matrix
from solar.depth import depth_range
from solar.files.scenes import Scene, adjusted
from solar.files.schema.switches import TERMS
from solar.frame import Frame, light_in_world
from solar.graph import Placement, walk
from solar.tools.rendering.planning.lookup import placement_of, subject, world_camera
from solar.tools.rendering.planning.projection import fit_planes, projection, slices
from solar.tools.rendering.planning.sandbox import product, shaped
from solar.transforms import Matrix

Box = tuple[int, int, int, int]  # a viewport
WIDE = 16 / 9
BLACK = (0.0, 0.0, 0.0)  # a term is switched off by a black light
BACKGROUNDS = {"dark": BLACK, "light": (1.0, 1.0, 1.0)}
last_view_matrix = lru_cache(maxsize=1)(view_matrix)  # in most frames, the camera has not moved


@dataclass(frozen=True)
class Pane:
    scene: Scene
    time: float
    viewport: Box
    frame: Frame
    lens: Matrix  # the camera's projection from near to far, which the frame may draw in slices
    ghost: Placement | None = None  # the subject, before the sandbox's factors
    from_outside: bool = False  # an observer looks on, and the frame has the observer's projection
    draft: bool = False  # a moving picture on a slow renderer: work that cannot be seen is skipped

    @property
    def clip_from_view(self) -> Matrix:
        return self.frame.projections[0] if self.from_outside else self.lens


def widened(scene: Scene, factor: float) -> Scene:
    """A narrower stage shows a smaller picture, not less of it."""
    fov_y = 2 * math.atan(math.tan(scene.camera.fov_y / 2) * factor)
    return adjusted(scene, "camera", fov=min(math.degrees(fov_y), 170))


def plan_pane(scene: Scene, time: float, viewport: Box, aspect: float | None = None) -> Pane:
    """The steps of the core's plan_frame, with the switches for the camera, maps and terms between them."""
    aspect = aspect or viewport[2] / viewport[3]
    if scene.view.wide and aspect < WIDE - 1e-3:
        scene = adjusted(widened(scene, WIDE / aspect), "view", wide=False)
    view, camera, bodies = scene.view, world_camera(scene, time), scene.bodies
    if not view.textures:
        bodies = [replace(body, texture=None, specular_map=None) for body in bodies]
    light = replace(scene.light, **{term: BLACK for term in TERMS if term not in view.terms})
    view_from_world = last_view_matrix(camera)
    placements = list(walk(build_graph(bodies, time), np.identity(4), view_from_world))
    light_view = (view_from_world @ light_in_world(light, placements))[:3]
    near, far = depth_range(placements, camera.fov_y, aspect)
    frame = Frame(placements, view_from_world, near, far, [], light, light_view)

    ghost = placement_of(frame, subject(scene).name) if view.factors or view.ghost else None
    if ghost and view.factors and not view.stepper:
        placements = [shaped(each, product(scene)) if each is ghost else each for each in placements]
        near, far = depth_range([*placements, ghost], camera.fov_y, aspect)
        frame = replace(frame, placements=placements, near=max(near, min(frame.near, 1e-3 * far)), far=far)

    near, far = fit_planes(scene, frame, camera, aspect)
    parts = [projection(scene, camera, aspect, *planes) for planes in slices(scene, near, far)]
    lens = projection(scene, camera, aspect, near, far) if parts[1:] else parts[0]
    return Pane(scene, time, viewport, replace(frame, near=near, far=far, projections=parts), lens, ghost)
