"""Where a screen's text, controls and flat pictures go, and what area that leaves for the scene."""

import math
from typing import TYPE_CHECKING

from solar.renderer import Viewport
from solar.tools.rendering.drawing.split import DrawnPane
from solar.tools.rendering.planning.labels import Label, body_labels

from ..text.buttons import OpenPanel
from ..text.cards import Hotspot
from ..text.page import SMALL, Page
from ..text.panel import Text, legible
from . import slide_layout
from .screen import COLUMNS, Screen
from .status import status

if TYPE_CHECKING:
    from ..explain.probe import Probe

PANEL_WIDTH = 0.3  # of the window's. Beside it, a tool's column is no wider.
TITLE_COLOURS = {"Wrong": "bad", "Right": "good"}
MOST_LABELS = 40


def scene_area(page: Page, screen: Screen) -> Viewport:
    """Adds the text that goes round the picture, and returns the area that is left for it."""
    view, slide = screen.scene.view, screen.slide
    if not view.overlay or view.keys:
        return page.stage
    slide_layout.add_title_and_caption(page, screen)
    tool_width = int(COLUMNS.get(screen.tool, 0) * page.size[0])
    if screen.panel:
        page.right = page.size[0] - int(PANEL_WIDTH * page.size[0])
        tool_width = min(tool_width, page.size[0] - page.right)
    if screen.is_flat and screen.corner and not slide.title:
        page.top -= page.top_row  # the corner would cover some of it

    if screen.panel:  # the controls take the words' room
        page.take_column(tool_width)
    elif slide.has_scene or slide.picture:
        slide_layout.add_beside_picture(page, screen, tool_width)
    else:
        slide_layout.add_alone(page, screen)
    left, bottom, width, height = page.stage
    has_titles = not screen.is_flat and (view.mistake or view.frustum or view.srgb == "split")
    return left, bottom, width, max(1, height - page.top_row) if has_titles else height


def add_text(
    page: Page, screen: Screen, area: Viewport, panes: list[DrawnPane], probe: "Probe | None"
) -> None:
    """Adds all the rest. Labels come last, and take what room is left."""
    view = screen.scene.view
    width, height = page.size
    if screen.is_flat and not (screen.broken or view.keys):
        from .side_panels import add_flat_picture

        add_flat_picture(page, screen, area)
    if not view.overlay:  # the corner still brings the text back
        page.over_bottom(screen.notices, 0.45, SMALL)
        side = page.top_row
        page.hotspots.append(Hotspot(OpenPanel(""), width - side, height - side, side, side))
        return
    page.over_top(status(screen), right=page.in_corner(screen.corner))
    page.at_side(screen.panel, page.right, width - page.right, on_left=True, scale=SMALL)
    page.over_bottom(screen.notices, 0.45, SMALL)
    if view.keys:
        from ..input.keys import key_panel

        page.top -= page.top_row if screen.corner else 0
        page.over_bottom(key_panel(), 1, 1)
        return
    if screen.tool or probe:
        from .side_panels import add_side_panel

        add_side_panel(page, screen, panes, probe)
    for drawn in panes:
        if drawn.title:
            left, bottom, width, height = drawn.pane.viewport
            top = area[1] + area[3] if view.mistake else bottom + height  # a mistake's panes have no border
            title = Text(drawn.title, TITLE_COLOURS.get(drawn.title, "plain"))
            page.beside(title, (left + width / 2, top, 0))
    for drawn in panes:
        add_labels(page, drawn)


def add_labels(page: Page, drawn: DrawnPane) -> None:
    """The tips of arrows, the selected body and, with labels on, the largest others that are not hidden."""
    view = drawn.pane.scene.view
    names_selected = view.select and not view.follow and not view.stepper
    bodies = body_labels(drawn.pane) if (view.labels or names_selected) and not view.mistake else []
    bodies = sorted(bodies, key=lambda body: (body.name != view.select, -body.radius))[:MOST_LABELS]
    named = [body for body in bodies if (view.labels or body.name == view.select) and in_sight(body, bodies)]
    avoid = [label.disc for label in drawn.labels + bodies]
    for label in drawn.labels + named:
        colour = "accent" if label.name == view.select else "plain"
        text = Text(label.name, legible(label.colour, view.theme) if label.colour else colour)
        page.beside(text, label.disc, label.direction, avoid)


def in_sight(body: Label, others: list[Label]) -> bool:
    nearer = (other for other in others if other.depth < body.depth)
    return not any(math.hypot(other.x - body.x, other.y - body.y) < other.radius for other in nearer)
