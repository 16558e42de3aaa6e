"""Where a screen's text, controls and flat pictures go, and what area that leaves for the scene."""

import math
from typing import TYPE_CHECKING

from solar.renderer import Viewport
from solar.tools.rendering.drawing.split import DrawnPane
from solar.tools.rendering.planning.labels import Label, body_labels

from ..input import lamp
from ..text.page import Hotspot, Page
from ..text.panel import Text, legible, one_line
from .screen import COLUMNS, Screen
from .status import status

if TYPE_CHECKING:
    from ..explain.probe import Probe

PANEL_WIDTH = 0.34  # of the window's
TITLE_COLOURS = {"Wrong": "bad", "Right": "good"}
MOST_LABELS = 40


def scene_area(page: Page, screen: Screen) -> Viewport:
    """Adds the text that goes under the scene, and returns the area that is left."""
    view = screen.scene.view
    width, height = page.size
    if not view.overlay:
        return 0, 0, width, height
    page.at_bottom(screen.controls, 0.12, 0.9)
    if view.mistake and not screen.asking:
        from ..explain.panels import mistake_panel

        page.at_bottom(mistake_panel(view.mistake), 0.3, 0.9)
    # An answer has its room while it is held back, so that the picture does not jump when it is shown.
    page.at_bottom(one_line(screen.answer, "accent"), 0.2, 1.1, hidden=screen.asking)
    page.at_bottom(one_line(screen.caption), 0.3, 1.1)

    has_titles = view.mistake or view.frustum or view.srgb == "split"
    needs_top_row = screen.live if screen.is_flat else has_titles
    top = height - page.top_row if needs_top_row else height
    bottom = min(page.bottom, height - 1)
    left = int(COLUMNS.get(screen.tool, 0) * width)
    right = width - int(PANEL_WIDTH * width) if screen.panel else width
    return left, bottom, max(1, right - left), max(1, top - bottom)


def add_text(
    page: Page, screen: Screen, area: Viewport, panes: list[DrawnPane], probe: "Probe | None"
) -> None:
    """Adds all the rest. Labels come last, and take what room is left."""
    view = screen.scene.view
    width, height = page.size
    if screen.is_flat and not screen.broken:
        from .side_panels import add_flat_picture

        add_flat_picture(page, screen, area)
    page.at_bottom(screen.notices, 0.45, 0.85)
    if not view.overlay:  # the corner still brings the text back
        side = page.top_row
        page.hotspots.append(Hotspot(("panel", ""), width - side, height - side, side, side))
        return
    page.at_top(status(screen), screen.corner)
    if view.keys:
        from ..input.keys import key_panel

        page.at_bottom(key_panel(), 1)
        return
    page.at_side(screen.panel, int(PANEL_WIDTH * width), on_left=False, scale=0.78)
    if screen.tool or probe:
        from .side_panels import add_side_panel

        add_side_panel(page, screen, area[0], panes, probe)
    if screen.lamp and panes and view.is_single:
        lamp.place_handle(page, panes[0].pane)
    for drawn in panes:
        if drawn.title:
            left, bottom, width, height = drawn.pane.viewport
            title = Text(drawn.title, TITLE_COLOURS.get(drawn.title, "plain"))
            page.beside(title, (left + width / 2, bottom + height, 0))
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
