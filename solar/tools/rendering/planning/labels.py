"""Where things land on the screen, for labels and for clicks."""

import math
from dataclasses import dataclass

from solar.files.scenes import Scene
from solar.files.schema.switches import TREE
from solar.renderer import Viewport
from solar.tools.rendering.planning.pane import WIDE, Pane
from solar.transforms import Numbers, Triple


@dataclass(frozen=True)
class Mark:
    """A named disc on the screen, in pixels from the bottom left: a body, or the tip of an arrow."""

    name: str
    x: float
    y: float
    radius: float = 0
    depth: float = 0
    colour: Triple | None = None
    heading: tuple[float, float] = (0, 1)  # the side on which its label is least in the way

    @property
    def disc(self) -> tuple[float, float, float]:
        return self.x, self.y, self.radius


def mark(name: str, clip: Numbers, viewport: Viewport, colour: Triple | None = None) -> list[Mark]:
    """A mark at a point in clip space, or none if it is out of sight."""
    x, y, z, w = clip
    if w <= 0 or abs(x) > w or abs(y) > w:
        return []
    left, bottom, width, height = viewport
    return [Mark(name, left + (x / w + 1) * width / 2, bottom + (y / w + 1) * height / 2, 0, z / w, colour)]


def body_marks(pane: Pane) -> list[Mark]:
    """The bodies in sight, nearest first."""
    marks = []
    for placement in pane.frame.placements:
        clip_from_model = placement.clip_from_model(pane.clip_from_view)
        centre = clip_from_model[:, 3]
        for found in mark(placement.body.name, centre, pane.viewport):
            rise = clip_from_model[1, :3] - clip_from_model[3, :3] * centre[1] / centre[3]
            radius = math.hypot(*rise) / centre[3] * pane.viewport[3] / 2
            radius *= placement.body.mesh == "sphere"  # any other is no disc, and is marked at its middle
            if abs(found.depth) <= 1:
                marks.append(Mark(found.name, found.x, found.y, radius, found.depth))
    return sorted(marks, key=lambda found: found.depth)


def full_height(pane: Pane, scene: Scene) -> float:
    """In pixels, of the picture that shares are of. A narrow pane may have a wider field of view."""
    own = math.tan(scene.camera.fov_y / 2) / (1 - TREE if scene.view.tree and scene.view.overlay else 1)
    return pane.viewport[3] * own / math.tan(pane.scene.camera.fov_y / 2)


def share_at(pixel: tuple[int, int], pane: Pane, scene: Scene) -> list[float]:
    """A pixel, from the top left, as shares of the scene's 16:9 picture: the same spot in any pane."""
    (x, y), (_, _, width, height), full = pixel, pane.viewport, full_height(pane, scene)
    right, down = (x + 0.5 - width / 2) / (WIDE * full), (y + 0.5 - height / 2) / full
    return [round(0.5 + right, 6), round(0.5 + down, 6)]


def pixel_at(place: tuple[float, float], pane: Pane, scene: Scene) -> tuple[int, int]:
    """The way back. Whole numbers are pixels already."""
    (x, y), (_, _, width, height), full = place, pane.viewport, full_height(pane, scene)
    column = x if isinstance(x, int) else math.floor(width / 2 + (x - 0.5) * WIDE * full)
    return column, y if isinstance(y, int) else math.floor(height / 2 + (y - 0.5) * full)
