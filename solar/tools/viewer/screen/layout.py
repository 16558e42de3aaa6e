"""Where a screen's text, controls and flat pictures go, and what stage that leaves for the scene."""

import math
from typing import TYPE_CHECKING

from solar.renderer import Viewport
from solar.tools.rendering.drawing.split import DrawnPane
from solar.tools.rendering.planning.labels import Mark, body_marks
from solar.tools.viewer.input import lamp
from solar.tools.viewer.screen.screen import COLUMNS, Screen
from solar.tools.viewer.screen.status import status
from solar.tools.viewer.text.page import Page, Spot
from solar.tools.viewer.text.panel import Text, legible, one_line

if TYPE_CHECKING:
    from solar.tools.viewer.explain.probe import Probe

CONTROLS = 0.34  # of the window's width
TITLE_INKS = {"Wrong": "bad", "Right": "good"}
MOST_LABELS = 40


def make_room(page: Page, screen: Screen) -> Viewport:
    """Writes what goes under the stage, and returns the stage."""
    view, (width, height) = screen.scene.view, page.size
    if not view.overlay:
        return 0, 0, width, height
    page.at_bottom(screen.controls, 0.12, 0.9)
    if view.mistake and not screen.asking:
        from solar.tools.viewer.explain import matrices as panels

        page.at_bottom(panels.mistake(view.mistake), 0.3, 0.9)
    # An answer has its room while it is held back, so that the picture does not jump when it is told.
    page.at_bottom(one_line(screen.answer, "key"), 0.2, 1.1, hidden=screen.asking)
    page.at_bottom(one_line(screen.caption), 0.3, 1.1)

    has_titles = view.mistake or view.frustum or view.srgb == "split"
    top = height - page.top_row * bool(screen.live if screen.is_flat else has_titles)
    left, right = int(COLUMNS.get(screen.tool, 0) * width), int(CONTROLS * width) * bool(screen.panel)
    bottom = min(page.bottom, height - 1)
    return left, bottom, max(1, width - left - right), max(1, top - bottom)


def write(page: Page, screen: Screen, stage: Viewport, panes: list[DrawnPane], probe: "Probe | None") -> None:
    """All the rest. Labels come last, and take what room is left."""
    view = screen.scene.view
    if screen.is_flat and not screen.broken:
        from solar.tools.viewer.screen import side_panels as tools

        tools.flat_picture(page, screen, stage)
    page.at_bottom(screen.notices, 0.45, 0.85)
    if not view.overlay:  # the corner still brings the text back
        side = page.top_row
        page.spots.append(Spot(("panel", ""), page.size[0] - side, page.size[1] - side, side, side))
        return
    page.at_top(status(screen), screen.corner)
    if view.keys:
        from solar.tools.viewer.input.keys import key_panel

        page.at_bottom(key_panel(), 1)
        return
    page.at_side(screen.panel, int(CONTROLS * page.size[0]), on_left=False, scale=0.78)
    if screen.tool or probe:
        from solar.tools.viewer.screen import side_panels as tools

        tools.beside(page, screen, stage[0], panes, probe)
    if screen.lamp and panes and view.is_single:
        lamp.place_handle(page, panes[0].pane)
    for drawn in panes:
        left, bottom, width, height = drawn.pane.viewport
        if title := drawn.title:
            page.near(Text(title, TITLE_INKS.get(title, "plain")), (left + width / 2, bottom + height, 0))
    for drawn in panes:
        label(page, drawn)


def label(page: Page, drawn: DrawnPane) -> None:
    """The tips of arrows, the selected body and, with labels on, the largest others that are not hidden."""
    view = drawn.pane.scene.view
    names_one = view.select and not view.follow and not view.stepper
    bodies = body_marks(drawn.pane) if (view.labels or names_one) and not view.mistake else []
    bodies = sorted(bodies, key=lambda mark: (mark.name != view.select, -mark.radius))[:MOST_LABELS]
    named = [mark for mark in bodies if (view.labels or mark.name == view.select) and in_sight(mark, bodies)]
    avoid = [mark.disc for mark in drawn.marks + bodies]
    for mark in drawn.marks + named:
        ink = "key" if mark.name == view.select else "plain"
        text = Text(mark.name, legible(mark.colour, view.theme) if mark.colour else ink)
        page.near(text, mark.disc, mark.heading, avoid)


def in_sight(mark: Mark, others: list[Mark]) -> bool:
    nearer = (other for other in others if other.depth < mark.depth)
    return not any(math.hypot(other.x - mark.x, other.y - mark.y) < other.radius for other in nearer)
