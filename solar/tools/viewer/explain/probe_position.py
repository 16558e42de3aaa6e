"""`view.probe` as fractions of the scene's 16:9 picture, which find the same point in any pane."""

import math

from solar.files.scenes import Scene
from solar.files.schema.switches import TREE_WIDTH
from solar.tools.rendering.planning.pane import WIDE, Pane


def position_of(pixel: tuple[int, int], pane: Pane, scene: Scene) -> list[float]:
    """Both count from the top left."""
    _, _, width, height = pane.viewport
    right = (pixel[0] + 0.5 - width / 2) / (WIDE * full_height(pane, scene))
    down = (pixel[1] + 0.5 - height / 2) / full_height(pane, scene)
    return [round(0.5 + right, 6), round(0.5 + down, 6)]


def pixel_at(position: tuple[float, float], pane: Pane, scene: Scene) -> tuple[int, int]:
    """The way back. Whole numbers are pixels already."""
    x, y = position
    _, _, width, height = pane.viewport
    if not isinstance(x, int):
        x = math.floor(width / 2 + (x - 0.5) * WIDE * full_height(pane, scene))
    if not isinstance(y, int):
        y = math.floor(height / 2 + (y - 0.5) * full_height(pane, scene))
    return x, y


def full_height(pane: Pane, scene: Scene) -> float:
    """The height in pixels of the 16:9 picture. A narrow pane may have a wider field of view."""
    slope = math.tan(scene.camera.fov_y / 2)
    if scene.view.tree and scene.view.overlay:
        slope /= 1 - TREE_WIDTH
    return pane.viewport[3] * slope / math.tan(pane.scene.camera.fov_y / 2)
