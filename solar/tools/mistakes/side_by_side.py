"""A mistake beside its fix: the real main.py, with and without the faulty line."""

from dataclasses import replace

from solar.files.scenes import Scene
from solar.tools.rendering.drawing.passes import clear_to_theme
from solar.tools.rendering.drawing.split import DrawnPane, no_taller_than, split
from solar.tools.rendering.gpu.cache import LruCache
from solar.tools.rendering.planning.lookup import world_camera
from solar.tools.rendering.planning.pane import BACKGROUNDS, Viewport, plan_pane

from .gallery import find_mistake
from .main_program import MainProgram


def draw_mistake(runs: LruCache, scene: Scene, time: float, area: Viewport) -> list[DrawnPane]:
    view = scene.view
    assets = frozenset((body.mesh, body.texture, body.specular_map) for body in scene.bodies)
    camera = replace(world_camera(scene, time), background=BACKGROUNDS[view.theme])

    def draw_half(mistake: str, title: str, half: Viewport) -> DrawnPane:
        run = runs.get(
            (mistake, view.detail, assets),
            lambda: MainProgram(scene, find_mistake(mistake).edited_files() if mistake else {}),
        )
        viewport = no_taller_than(half, 4 / 3)  # a square would hide a missing aspect ratio
        run.draw(scene, camera, time, viewport)
        return DrawnPane(plan_pane(scene, time, viewport), [], title)

    clear_to_theme(view.theme)
    left, right = split(area, 0.5)
    return [draw_half(view.mistake, "Wrong", left), draw_half("", "Right", right)]
