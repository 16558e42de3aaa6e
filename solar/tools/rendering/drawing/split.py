"""One view of the scene, or two side by side: outside and inside, or plain and in linear light.

The view from outside is through a second camera, the observer, which can see the first.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from OpenGL import GL as gl

from solar.files.scenes import Scene, adjusted
from solar.frame import Frame
from solar.graph import Placement
from solar.tools.check.watching.state import temporarily
from solar.transforms import Matrix, Vector, look_at, normal_matrix, perspective

from ..effects.context import DrawContext
from ..gpu.cache import Gpu
from ..planning import stepper
from ..planning.labels import Label
from ..planning.lookup import camera_axes, placement_of, subject, target_distance
from ..planning.pane import Pane, Viewport, plan_pane
from ..planning.stepper import CLIP, FLIP_Z, VIEW, WORLD
from . import guides
from .lines import draw_segments
from .passes import clear_to_theme, draw_pane

BORDER = guides.NDC_CORNERS[[(0, 1), (1, 3), (3, 2), (2, 0)], :3] * (1, 1, 0)
FIELD_OF_VIEW = math.radians(18)  # the observer's
SLOPE = math.tan(FIELD_OF_VIEW / 2)


@dataclass(frozen=True)
class DrawnPane:
    pane: Pane
    labels: list[Label]
    title: str = ""


def draw_panes(
    gpu: Gpu, scene: Scene, time: float, area: Viewport, aspect: float, draft: bool
) -> list[DrawnPane]:
    """`aspect` is the whole window's, which is the shape of the camera that an observer sees."""
    view = scene.view

    def planned(scene: Scene, viewport: Viewport, aspect: float | None = None) -> Pane:
        return replace(plan_pane(scene, time, viewport, aspect), draft=draft)

    def inside(pane: Pane, title: str = "") -> DrawnPane:
        return DrawnPane(pane, draw_pane(gpu, pane), title)

    if view.is_single:
        return [inside(planned(scene, area))]
    clear_to_theme(view.theme)
    if view.stepper:
        return [draw_from_outside(gpu, planned(scene, area, aspect))]
    if view.frustum:
        left, right = split(area, 0.6)
        pane = planned(scene, no_taller_than(right, aspect))
        panes = [draw_from_outside(gpu, planned(scene, left, pane.aspect), "From outside")]
        panes.append(inside(pane, "What the camera sees"))
        with temporarily({gl.GL_DEPTH_TEST: False}):
            draw_segments(DrawContext(gpu, pane, pane.frame), BORDER, np.identity(4), guides.AMBER, 4)
        return panes
    left, right = split(area, 0.5)
    plain = inside(planned(adjusted(scene, "view", srgb=False), left), "The plain formula")
    return [plain, inside(planned(scene, right), "Linear light")]


def split(area: Viewport, fraction: float) -> tuple[Viewport, Viewport]:
    left, bottom, width, height = area
    first = max(1, int(width * fraction))
    return (left, bottom, first, height), (left + first, bottom, max(1, width - first), height)


def no_taller_than(viewport: Viewport, aspect: float) -> Viewport:
    left, bottom, width, height = viewport
    fitted = max(1, min(height, round(width / aspect)))
    return left, bottom + (height - fitted) // 2, width, fitted


def draw_from_outside(gpu: Gpu, pane: Pane, title: str = "") -> DrawnPane:
    """The frustum view or the stepper. The pane that it returns has the observer's matrices."""
    view = pane.scene.view
    step = view.step if view.stepper else WORLD
    centre, radius = framing(pane, step)
    distance = radius / SLOPE
    _, up, backward = observer_axes(pane)
    observer_from_shown = look_at(centre + distance * backward, centre, up)
    far = 2 * (distance + pane.scene.reach)
    clip_from_observer = perspective(FIELD_OF_VIEW, pane.aspect, distance / 5, far)
    clip_from_shown = clip_from_observer @ observer_from_shown

    if step < WORLD:
        frame = replace(subject_alone(pane, observer_from_shown, radius), clip_from_view=clip_from_observer)
    else:
        frame = replace(pane.frame, clip_from_view=clip_from_shown @ stepper.shown_from_view(pane, step))
    pane = replace(pane, frame=frame, slices=[frame], from_outside=True)
    labels = draw_pane(gpu, pane, bodies_only=not WORLD <= step <= VIEW)

    context = DrawContext(gpu, pane, frame)
    if step >= WORLD:
        labels += guides.draw_frustum(context, with_eye=step <= VIEW)
    if view.stepper:
        length = radius * (0.75 if step < WORLD else 0.22)
        if step > CLIP + 0.9:  # what is on show is by now the cube from -1 to 1
            length = 1.35
        clip_from_space = clip_from_shown @ FLIP_Z if step > VIEW else clip_from_shown
        labels += guides.draw_axes(context, clip_from_space, length)
    return DrawnPane(pane, labels, title)


def observer_axes(pane: Pane) -> Matrix:
    return camera_axes(*np.radians(pane.scene.view.observer))


def framing(pane: Pane, step: float) -> tuple[Vector, float]:
    """The middle of what is on show, and the half-height of a picture that holds it."""
    if step >= WORLD:
        return frustum_framing(pane, step)
    start, small = subject_framing(pane, min(step, WORLD - 1))
    if step <= WORLD - 1:
        return start, small
    end, large = frustum_framing(pane, WORLD)
    blend = stepper.progress(step, WORLD)
    return start + blend * (end - start), small + blend * (large - small)


def subject_framing(pane: Pane, step: float) -> tuple[Vector, float]:
    matrix = stepper.model_matrix(pane, step)
    size = float(np.linalg.norm(matrix[:3, :3], axis=0).max())
    if subject(pane.scene).mesh != "sphere":
        size *= 1.3  # it may have corners
    margin = 1.7 * min(max(1, size), 4 * size)  # this holds still while the body shrinks, within reason
    middle = matrix[:3, 3] / 2
    return middle, (math.hypot(*middle) + margin) / min(pane.aspect, 1)


def frustum_framing(pane: Pane, step: float) -> tuple[Vector, float]:
    points = list(guides.frustum_corners(pane.camera_projection))
    near_middle = np.mean(points[:4], axis=0)[:3]
    points.append((*(stepper.progress(step, CLIP) * near_middle), 1))  # the eye slides out of the picture
    if not pane.scene.view.stepper:  # a far plane that is brought in should be seen to pass the target
        points.append((0, 0, -1.4 * target_distance(pane.scene.camera), 1))
    shown = np.array(points) @ stepper.shown_from_view(pane, step).T

    axes = observer_axes(pane)
    seen = (shown[:, :3] / shown[:, 3:]) @ axes.T
    middle = (seen.min(axis=0) + seen.max(axis=0)) / 2
    across, up, closer = (seen - middle).T
    needed = 1.2 * np.maximum(np.abs(across) / pane.aspect, np.abs(up)) + closer * SLOPE
    return middle @ axes, float(max(needed.max(), 0.3 * closer.max()))


def subject_alone(pane: Pane, view_from_world: Matrix, radius: float) -> Frame:
    """Only the subject, part of the way to its place. A lamp by the observer stands in for the Sun."""
    body = placement_of(pane.frame, subject(pane.scene).name).body
    world_from_model = stepper.model_matrix(pane, pane.scene.view.step)
    view_from_model = view_from_world @ world_from_model
    placements = [Placement(body, world_from_model, view_from_model, normal_matrix(view_from_model))]
    lamp = radius * np.array([-2.0, 2.0, 0.0])
    return replace(pane.frame, placements=placements, light_view=lamp, view_from_world=view_from_world)
