"""One view of the scene, or two side by side: outside and inside, or plain and in linear light."""

from dataclasses import dataclass, replace

import numpy as np
from OpenGL import GL as gl

from solar.files.scenes import Scene, adjusted
from solar.renderer import Viewport
from solar.tools.rendering.drawing import guides
from solar.tools.rendering.drawing.lines import canvas_of, draw_segments
from solar.tools.rendering.drawing.outside import draw_from_outside
from solar.tools.rendering.drawing.passes import clear_to_theme, draw_pane
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.rendering.gpu.state import only, switched
from solar.tools.rendering.planning.labels import Mark
from solar.tools.rendering.planning.pane import Pane, plan_pane


@dataclass(frozen=True)
class DrawnPane:
    pane: Pane
    marks: list[Mark]
    title: str = ""


def draw_panes(
    gpu: Gpu, scene: Scene, time: float, stage: Viewport, aspect: float, draft: bool
) -> list[DrawnPane]:
    """`aspect` is the whole window's, which is the shape of the camera that an observer sees."""
    view = scene.view

    def planned(scene: Scene, viewport: Viewport, aspect: float | None = None) -> Pane:
        return replace(plan_pane(scene, time, viewport, aspect), draft=draft)

    def inset(pane: Pane, title: str, framed: bool = False) -> DrawnPane:
        with only(pane.viewport):
            marks = draw_pane(gpu, pane)
            if framed:
                with switched(gl.GL_DEPTH_TEST, False):
                    corners = guides.NDC_CORNERS[[(0, 1), (1, 3), (3, 2), (2, 0)], :3] * (1, 1, 0)
                    draw_segments(canvas_of(gpu, pane), corners, np.identity(4), guides.AMBER, 4)
        return DrawnPane(pane, marks, title)

    def outside(pane: Pane, title: str) -> DrawnPane:
        with only(pane.viewport):
            return DrawnPane(*draw_from_outside(gpu, pane), title)

    if view.is_single:
        pane = planned(scene, stage)
        return [DrawnPane(pane, draw_pane(gpu, pane))]
    clear_to_theme(view.theme)
    if view.stepper:
        return [outside(planned(scene, stage, aspect), "")]
    if view.frustum:
        left, right = split(stage, 0.6)
        right = no_taller_than(right, aspect)
        first = outside(planned(scene, left, right[2] / right[3]), "From outside")
        return [first, inset(planned(scene, right), "What the camera sees", framed=True)]
    left, right = split(stage, 0.5)
    plain = inset(planned(adjusted(scene, "view", srgb=False), left), "The plain formula")
    return [plain, inset(planned(scene, right), "Linear light")]


def split(stage: Viewport, share: float) -> tuple[Viewport, Viewport]:
    left, bottom, width, height = stage
    first = max(1, int(width * share))
    return (left, bottom, first, height), (left + first, bottom, max(1, width - first), height)


def no_taller_than(viewport: Viewport, aspect: float) -> Viewport:
    left, bottom, width, height = viewport
    fitted = max(1, min(height, round(width / aspect)))
    return left, bottom + (height - fitted) // 2, width, fitted
