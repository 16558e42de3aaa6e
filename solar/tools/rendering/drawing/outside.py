"""The scene through a second camera, the observer, which can see the first: frustum view and stepper."""

import math
from dataclasses import replace

import numpy as np

from solar.camera import axes, bearing
from solar.frame import Frame
from solar.graph import Placement
from solar.tools.rendering.drawing import guides
from solar.tools.rendering.drawing.lines import canvas_of
from solar.tools.rendering.drawing.passes import draw_pane
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.rendering.planning import stepper
from solar.tools.rendering.planning.labels import Mark
from solar.tools.rendering.planning.lookup import placement_of, subject
from solar.tools.rendering.planning.pane import Pane
from solar.tools.rendering.planning.stepper import CLIP, FLIP_Z, VIEW, WORLD
from solar.transforms import Matrix, Vector, look_at, normal_matrix, perspective

FIELD_OF_VIEW = math.radians(18)


def draw_from_outside(gpu: Gpu, pane: Pane) -> tuple[Pane, list[Mark]]:
    """Returns the pane as it was really drawn, and its marks."""
    view = pane.scene.view
    step = view.step if view.stepper else WORLD
    centre, radius = framing(pane, step)
    observer_from_shown, clip_from_observer = observer(pane, centre, radius)
    clip_from_shown = clip_from_observer @ observer_from_shown

    if step < WORLD:
        frame = alone(pane, step, observer_from_shown, clip_from_observer, radius)
    else:
        frame = replace(pane.frame, projections=[clip_from_shown @ stepper.shown_from_view(pane, step)])
    pane = replace(pane, frame=frame, from_outside=True)
    marks = draw_pane(gpu, pane, bodies_only=not WORLD <= step <= VIEW, cut_to_lens=step > VIEW)

    canvas = canvas_of(gpu, pane)
    if step >= WORLD:
        marks += guides.draw_frustum(pane, canvas, with_eye=step <= VIEW)
    if view.stepper:
        clip_from_space = clip_from_shown @ FLIP_Z if step > VIEW else clip_from_shown
        length = 1.35 if step > CLIP + 0.9 else radius * (0.75 if step < WORLD else 0.22)
        marks += guides.draw_axes(canvas, clip_from_space, length)
    return pane, marks


def framing(pane: Pane, step: float) -> tuple[Vector, float]:
    """The middle of what is on show, and the half-height of a picture that holds it."""
    aspect = pane.viewport[2] / pane.viewport[3]
    if WORLD - 1 < step < WORLD:
        (start, small), (end, large), blend = framing(pane, WORLD - 1), framing(pane, WORLD), step % 1
        return start + blend * (end - start), small + blend * (large - small)
    if step < WORLD:
        matrix = stepper.model_matrix(pane, step)
        size = float(np.linalg.norm(matrix[:3, :3], axis=0).max())
        size *= 1 if subject(pane.scene).mesh == "sphere" else 1.3  # it may have corners
        room = 1.7 * min(max(1, size), 4 * size)  # holds still while the body shrinks, within reason
        return matrix[:3, 3] / 2, (math.hypot(*matrix[:3, 3]) / 2 + room) / min(aspect, 1)

    points = guides.frustum_corners(pane.lens)
    eye = points[:4].mean(axis=0) * (*[stepper.share(step, CLIP)] * 3, 1)  # it slides out of the picture
    if not pane.scene.view.stepper:  # a far plane that is brought in should be seen to pass the target
        points = np.vstack([points, (0, 0, -1.4 * bearing(pane.scene.camera)[2], 1)])
    points = np.vstack([points, eye]) @ stepper.shown_from_view(pane, step).T
    turn = axes(*np.radians(pane.scene.view.observer))
    seen = (points[:, :3] / points[:, 3:]) @ turn.T
    middle = (seen.min(axis=0) + seen.max(axis=0)) / 2
    across, up, closer = (seen - middle).T
    needed = 1.2 * np.maximum(np.abs(across) / aspect, np.abs(up)) + closer * math.tan(FIELD_OF_VIEW / 2)
    return middle @ turn, float(max(needed.max(), 0.3 * closer.max()))


def observer(pane: Pane, centre: Vector, radius: float) -> tuple[Matrix, Matrix]:
    """The observer's view and projection matrices."""
    aspect = pane.viewport[2] / pane.viewport[3]
    distance = radius / math.tan(FIELD_OF_VIEW / 2)
    _, up, backward = axes(*np.radians(pane.scene.view.observer))
    far = 2 * (distance + pane.scene.reach)
    view = look_at(centre + distance * backward, centre, up)
    return view, perspective(FIELD_OF_VIEW, aspect, distance / 5, far)


def alone(pane: Pane, step: float, view_from_world: Matrix, clip_from_view: Matrix, radius: float) -> Frame:
    """Only the subject, part of the way to its place. A lamp by the observer stands in for the Sun."""
    body = placement_of(pane.frame, subject(pane.scene).name).body
    world_from_model = stepper.model_matrix(pane, step)
    view_from_model = view_from_world @ world_from_model
    placements = [Placement(body, world_from_model, view_from_model, normal_matrix(view_from_model))]
    frame = replace(pane.frame, placements=placements, light_view=radius * np.array([-2.0, 2.0, 0.0]))
    return replace(frame, view_from_world=view_from_world, projections=[clip_from_view])
