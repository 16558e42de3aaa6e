"""What the tools put on a page: a picture in place of the scene, and a panel beside it."""

from solar.tools.rendering.drawing.split import DrawnPane
from solar.tools.rendering.planning.pane import Viewport, plan_pane

from ..explain import magnifier, panels
from ..explain.probe import Probe
from ..explain.probe_text import probe_panel
from ..explain.side_view import side_view
from ..input import factors
from ..text.buttons import DragOnGrid
from ..text.cards import Card
from ..text.page import BODY, TITLE, Page
from ..text.panel import Panel, one_line
from ..text.pictures import picture
from .screen import Screen

PROBE_WIDTH = 0.46  # of the window's


def add_flat_picture(page: Page, screen: Screen, area: Viewport) -> None:
    view = screen.scene.view
    box = area[2], max(1, area[3] - page.gap)
    if screen.slide.picture:
        page.centred(Card(picture(screen.slide.picture, box, view.theme)), area)
    elif screen.slide.has_scene:
        image = magnifier.picture(view, box)
        card = page.centred(Card(image), area)
        if view.magnifier != "floor":
            page.hotspots.append(card.as_hotspot(DragOnGrid()))


def add_side_panel(page: Page, screen: Screen, panes: list[DrawnPane], probe: Probe | None) -> None:
    view = screen.scene.view
    _, _, width, height = page.column
    if screen.tool == "vectors" and probe and probe.hit:
        image = side_view(probe.hit.lighting, view.shading, view.theme, (width, height))
        page.centred(Card(image), page.column)
    elif probe and not screen.tool:
        left, _, stage_width, _ = page.stage
        width = min(int(PROBE_WIDTH * page.size[0]), stage_width)
        on_left = probe.pixel[0] > stage_width / 2
        page.at_side(probe_panel(probe), left if on_left else page.right - width, width, on_left)
    elif panel := tool_panel(page, screen, panes, probe):
        page.in_column(page.render(panel, width, height, TITLE if probe else BODY))


def tool_panel(page: Page, screen: Screen, panes: list[DrawnPane], probe: Probe | None) -> Panel:
    scene, view, tool = screen.scene, screen.scene.view, screen.tool
    if probe:
        return probe_panel(probe, view.probe_stage)
    if view.magnifier == "floor" and screen.asking:  # its panel is all explanation
        return ()
    if tool == "magnifier":
        return magnifier.panel(view, screen.live)
    if tool == "sandbox":
        return factors.editor(scene, screen.typing, screen.live, screen.asking)
    if tool == "stepper":  # the pane that was drawn is the observer's, and these are the camera's
        return panels.stepper_panel(plan_pane(scene, screen.time, (0, 0, *page.size)))
    if tool == "tree":
        return panels.tree_panel(panes[-1].pane) if panes else ()
    return one_line("Right-click a body to probe it." if screen.live else "", "accent")
