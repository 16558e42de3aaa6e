"""A mistake beside its fix: the real main.py, with and without the faulty line."""

from solar.files.scenes import Scene
from solar.renderer import Viewport
from solar.tools.mistakes.gallery import find_mistake
from solar.tools.mistakes.run import Run
from solar.tools.mistakes.sources import Edit
from solar.tools.rendering.drawing.passes import clear_to_theme
from solar.tools.rendering.drawing.split import DrawnPane, no_taller_than, split
from solar.tools.rendering.gpu.cache import Shelf
from solar.tools.rendering.gpu.state import only
from solar.tools.rendering.planning.lookup import world_camera
from solar.tools.rendering.planning.pane import plan_pane

ON_WHITE = Edit("solar/renderer.py", "gl.glClearColor(0, 0, 0, 1)", "gl.glClearColor(1, 1, 1, 1)")


def draw_mistake(runs: Shelf, scene: Scene, time: float, stage: Viewport) -> list[DrawnPane]:
    view, needs = scene.view, frozenset((b.mesh, b.texture, b.specular_map) for b in scene.bodies)

    def half(edit: Edit | None, title: str, area: Viewport) -> DrawnPane:
        def start() -> Run:
            texts = ON_WHITE.applied() if view.theme == "light" else {}
            return Run(scene, edit.applied(texts) if edit else texts)

        run = runs.get((edit, view.detail, view.theme, needs), start)
        with only(viewport := no_taller_than(area, 4 / 3)):  # a square would hide a missing aspect ratio
            run.draw(scene, world_camera(scene, time), time, viewport)
        return DrawnPane(plan_pane(scene, time, viewport), [], title)

    clear_to_theme(view.theme)
    left, right = split(stage, 0.5)
    return [half(find_mistake(view.mistake).edit, "Wrong", left), half(None, "Right", right)]
