"""The lamp's handle. At the middle it shines from the eye, and at the rim from behind the target.

The angle goes by the cube of the handle's distance out, which keeps it clear of the highlight.
"""

import math

import numpy as np

from solar.camera import view_matrix
from solar.files.scenes import Scene
from solar.files.schema.values import Settings
from solar.tools.rendering.planning.labels import body_labels
from solar.tools.rendering.planning.lookup import world_camera
from solar.tools.rendering.planning.pane import Pane

from ..text.page import Page
from ..text.panel import Text


def place_handle(page: Page, pane: Pane) -> None:
    left, bottom, width, height = pane.viewport
    x = left + width // 2
    y = bottom + height // 2
    rim = 0.47 * min(width, height)
    image = page.render(((Text("☀ lamp", "accent", action=("lamp", x, y, rim)),),), *page.size, 0.85)

    lamp = pane.scene.light.position
    if isinstance(lamp, str):  # it is in a body, until it is dragged out
        place = next(((label.x, label.y) for label in body_labels(pane) if label.name == lamp), (x, y))
    else:
        target = world_camera(pane.scene, pane.time).target
        right, up, back = pane.frame.view_from_world[:3, :3] @ np.subtract(lamp, target)
        out = rim * math.cbrt(math.atan2(math.hypot(right, up), back) / math.pi)
        around = math.atan2(up, right)
        place = x + out * math.cos(around), y + out * math.sin(around)
    page.centred(image, (round(place[0]), round(place[1]), 0, 0))


def moved(scene: Scene, time: float, right: float, up: float) -> Settings:
    """The light for a handle that is so far from the middle, with 1 for the rim."""
    camera = world_camera(scene, time)
    angle = math.pi * min(math.hypot(right, up), 0.999) ** 3
    around = math.atan2(up, right)
    direction_view = math.sin(angle) * math.cos(around), math.sin(angle) * math.sin(around), math.cos(angle)
    direction = direction_view @ view_matrix(camera)[:3, :3]
    lamp = scene.light.position
    distance = 2 * scene.reach if isinstance(lamp, str) else math.dist(lamp, camera.target) or scene.reach
    return {"light.position": (camera.target + distance * direction).tolist()}
