"""The lamp's handle. At the middle it shines from the eye, and at the rim from behind the target.

The angle goes by the cube of the way out, which keeps the handle clear of the highlight that it makes.
"""

import math

import numpy as np

from solar.camera import view_matrix
from solar.files.scenes import Scene
from solar.files.schema.values import Settings
from solar.tools.rendering.planning.labels import body_marks
from solar.tools.rendering.planning.lookup import world_camera
from solar.tools.rendering.planning.pane import Pane
from solar.tools.viewer.text.page import Page
from solar.tools.viewer.text.panel import Text


def place_handle(page: Page, pane: Pane) -> None:
    (left, bottom, width, height), lamp = pane.viewport, pane.scene.light.position
    x, y, reach = left + width // 2, bottom + height // 2, 0.47 * min(width, height)
    image = page.set(((Text("☀ lamp", "key", action=("lamp", x, y, reach)),),), *page.size, 0.85)
    if isinstance(lamp, str):  # it is in a body, until it is dragged out
        places = [(mark.x, mark.y) for mark in body_marks(pane) if mark.name == lamp] or [(x, y)]
    else:
        target = world_camera(pane.scene, pane.time).target
        right, up, back = pane.frame.view_from_world[:3, :3] @ np.subtract(lamp, target)
        angle, turn = math.atan2(math.hypot(right, up), back), math.atan2(up, right)
        out = reach * math.cbrt(angle / math.pi)
        places = [(x + out * math.cos(turn), y + out * math.sin(turn))]
    page.centred(image, (round(places[0][0]), round(places[0][1]), 0, 0))


def moved(scene: Scene, time: float, right: float, up: float) -> Settings:
    """For a handle that is so far from the middle, with 1 for the rim."""
    camera, lamp = world_camera(scene, time), scene.light.position
    angle, turn = math.pi * min(math.hypot(right, up), 0.999) ** 3, math.atan2(up, right)
    way = math.sin(angle) * math.cos(turn), math.sin(angle) * math.sin(turn), math.cos(angle)
    distance = 2 * scene.reach if isinstance(lamp, str) else math.dist(lamp, camera.target) or scene.reach
    return {"light.position": (camera.target + distance * (way @ view_matrix(camera)[:3, :3])).tolist()}
