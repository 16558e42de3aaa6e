"""What the tools put on a page: a picture in place of the scene, and a panel beside it."""

from solar.tools.rendering.drawing.split import DrawnPane
from solar.tools.rendering.planning.pane import Viewport, plan_pane

from ..explain import magnifier, panels
from ..explain.probe import Probe
from ..explain.probe_text import probe_panel
from ..explain.side_view import side_view
from ..input import factors
from ..text.page import Hotspot, Page
from ..text.panel import one_line
from ..text.pictures import picture
from .screen import Screen

PROBE_WIDTH = 0.46  # of the window's


def add_flat_picture(page: Page, screen: Screen, area: Viewport) -> None:
    view = screen.scene.view
    box = max(1, area[2] - 2 * page.gap), max(1, area[3] - 2 * page.gap)
    if screen.picture:
        page.centred(picture(screen.picture, box), area)
        return
    card = page.centred(magnifier.picture(view.magnifier, view.corners, view.pixel, view.theme, box), area)
    if view.magnifier != "floor":
        page.hotspots.append(Hotspot(("grid",), card.left, card.bottom, *card.image.size))


def add_side_panel(
    page: Page, screen: Screen, width: int, panes: list[DrawnPane], probe: Probe | None
) -> None:
    scene, view, tool = screen.scene, screen.scene.view, screen.tool
    if tool == "vectors" and probe and probe.hit:
        height = page.top - page.bottom
        image = side_view(probe.hit.lighting, view.shading, view.theme, (width - 2 * page.gap, height))
        page.centred(image, (0, page.bottom, width, height))
    elif probe:
        on_left = bool(width or screen.panel) or probe.pixel[0] > page.size[0] / 2
        page.at_side(probe_panel(probe), width or int(PROBE_WIDTH * page.size[0]), on_left)
    elif tool == "vectors" and screen.live:
        page.at_side(one_line("Right-click a body to see its vectors.", "accent"), width)
    elif tool == "magnifier":
        page.at_side(magnifier.panel(view.magnifier, view.corners, view.pixel, screen.live), width)
    elif tool == "sandbox":
        page.at_side(factors.editor(scene, screen.typing, screen.live), width)
    elif tool == "stepper":  # the pane that was drawn is the observer's, and these are the camera's
        page.at_side(panels.stepper_panel(plan_pane(scene, screen.time, (0, 0, *page.size))), width)
    elif tool == "tree" and panes:
        page.at_side(panels.tree_panel(panes[-1].pane), width)
