"""What the tools put on a page: a picture in place of the scene, and a panel beside it."""

from solar.renderer import Viewport
from solar.tools.rendering.drawing.split import DrawnPane
from solar.tools.rendering.planning.pane import plan_pane
from solar.tools.viewer.explain import magnifier
from solar.tools.viewer.explain import matrices as panels
from solar.tools.viewer.explain.probe import Probe
from solar.tools.viewer.explain.probe_text import probe_panel
from solar.tools.viewer.explain.side_view import side_view
from solar.tools.viewer.input import factors
from solar.tools.viewer.screen.screen import Screen
from solar.tools.viewer.text.page import Page, Spot
from solar.tools.viewer.text.panel import one_line
from solar.tools.viewer.text.pictures import picture

PROBE = 0.46  # of the window's width


def flat_picture(page: Page, screen: Screen, stage: Viewport) -> None:
    view, box = screen.scene.view, (max(1, stage[2] - 2 * page.gap), max(1, stage[3] - 2 * page.gap))
    if screen.picture:
        page.centred(picture(screen.picture, box), stage)
        return
    card = page.centred(magnifier.picture(view.magnifier, view.corners, view.pixel, view.theme, box), stage)
    if view.magnifier != "floor":
        page.spots.append(Spot(("grid",), card.left, card.bottom, *card.image.size))


def beside(page: Page, screen: Screen, column: int, panes: list[DrawnPane], probe: Probe | None) -> None:
    scene, view, tool = screen.scene, screen.scene.view, screen.tool
    if tool == "vectors" and probe and probe.hit:
        free = page.top - page.bottom
        image = side_view(probe.hit.lighting, view.shading, view.theme, (column - 2 * page.gap, free))
        page.centred(image, (0, page.bottom, column, free))
    elif probe:
        on_left = bool(column or screen.panel) or probe.pixel[0] > page.size[0] / 2
        page.at_side(probe_panel(probe), column or int(PROBE * page.size[0]), on_left)
    elif tool == "vectors" and screen.live:
        page.at_side(one_line("Right-click a body to see its vectors.", "key"), column)
    elif tool == "magnifier":
        page.at_side(magnifier.panel(view.magnifier, view.corners, view.pixel, screen.live), column)
    elif tool == "sandbox":
        page.at_side(factors.editor(scene, screen.typing, screen.live), column)
    elif tool == "stepper":  # the pane that was drawn is the observer's, and these are the camera's
        page.at_side(panels.steps(plan_pane(scene, screen.time, (0, 0, *page.size))), column)
    elif tool == "tree" and panes:
        page.at_side(panels.tree(panes[-1].pane), column)
