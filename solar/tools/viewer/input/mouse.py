"""What a click or a drag does."""

import math
from dataclasses import dataclass, replace

import numpy as np

from solar.software.magnified import GRID
from solar.tools.rendering.drawing.split import DrawnPane
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.rendering.planning.labels import body_labels
from solar.tools.rendering.planning.pane import Pane

from ..explain.magnifier import EXTENT, MARGIN
from ..explain.probe import fragment_at
from ..explain.probe_position import position_of
from ..session import Drag, Session
from ..text.buttons import DragOnGrid, EditFactors, EditNumber, GoToStep, OpenPanel, PressKey, SlideDial
from ..text.cards import Hotspot
from ..text.page import Page
from . import dials, factors
from .actions import show_step, turn_page
from .controls import STAGES
from .events import Click, Events
from .keys import BINDINGS
from .travel import select

NO_CORNER = -1


@dataclass
class Mouse:
    session: Session
    gpu: Gpu
    page: Page  # these two are of the picture that the user saw
    panes: list[DrawnPane]

    def handle(self, events: Events) -> bool:
        """Returns whether a drag began on a view from outside, where it turns the observer."""
        for click in events.clicks:
            self.session.attempt(self.click, click)
        self.session.attempt(self.drag, events)
        pane = self.pane_at(events.dragging_from) if events.dragging_from else None
        return pane is not None and pane.from_outside

    def pane_at(self, click: Click) -> Pane | None:
        for drawn in self.panes:
            left, bottom, width, height = drawn.pane.viewport
            if left <= click.x < left + width and bottom <= click.y < bottom + height:
                return drawn.pane
        return None

    def click(self, click: Click) -> None:
        session = self.session
        session.attempt(factors.type_key, session, "Enter")
        session.typing = None
        pane = self.pane_at(click)
        if hotspot := self.page.hotspot_at(click.x, click.y):
            session.hint = ""  # whoever works a control has found them
            self.press(hotspot, click)
        elif session.view.keys:
            session.set({"view.keys": False})
        elif session.is_asking and not click.secondary:
            turn_page(session, 1)
        elif pane and pane.scene.path == session.scene.path:
            self.click_scene(pane, click)

    def click_scene(self, pane: Pane, click: Click) -> None:
        session = self.session
        left, bottom, _, height = pane.viewport
        x, y = int(click.x - left), int(click.y - bottom)
        if not click.secondary and session.view.probe is False:
            hit = fragment_at(self.gpu, pane, x, y)
            select(session, hit.placement.body.name if hit else self.body_beside(pane, click))
        elif session.view.is_single:
            position = position_of((x, height - 1 - y), pane, session.shown())
            session.set({"view.probe": position, "view.paused": True})
            session.panel = ""  # the probe's own needs the room
            session.seek(pane.time)  # of the picture that was clicked
        else:
            session.say("The probe needs a single view: no stepper, frustum or side by side.")

    def body_beside(self, pane: Pane, click: Click) -> str:
        """The name of a tiny body that the click only just missed, or ""."""
        gaps = [(math.hypot(body.x - click.x, body.y - click.y), body.name) for body in body_labels(pane)]
        return min([*gaps, (self.page.font_size, "")])[1]

    def press(self, hotspot: Hotspot, click: Click) -> None:
        session = self.session
        match hotspot.button:
            case PressKey(name):
                BINDINGS[name](session)
            case OpenPanel(""):
                session.panel = "" if session.panel in STAGES else session.last_stage
                session.set({"view.overlay": True, "view.keys": False})
            case OpenPanel("steps"):
                session.panel = "" if session.panel == "steps" else "steps"
            case OpenPanel(stage):
                session.panel = session.last_stage = stage
            case GoToStep(index):
                show_step(session, index)
                session.panel = ""
            case EditFactors(what, which):
                session.set(factors.edited(session.scene, what, which))
            case EditNumber(path):
                session.typing = path, ""
                session.say("Type a number, and then Enter. Or drag one sideways.")
            case SlideDial() | DragOnGrid():
                self.drag_to(self.begin_drag(hotspot, click), click)

    def drag(self, events: Events) -> None:
        """A drag that begins on a control works that, and leaves the camera alone."""
        session, start = self.session, events.dragging_from
        if not (session.drag and session.drag.start == start):
            session.drag = None
            hotspot = self.page.hotspot_at(start.x, start.y) if start else None
            if start and hotspot:
                session.drag = self.begin_drag(hotspot, start)
        if session.drag:
            events.motion = replace(events.motion, orbit_right=0, orbit_up=0)
            if events.cursor:
                self.drag_to(session.drag, events.cursor)

    def begin_drag(self, hotspot: Hotspot, start: Click) -> Drag:
        scene = self.session.scene
        value = 0.0
        match hotspot.button:
            case EditNumber(path):
                value = factors.look_up(factors.factor_tables(scene), path)
            case DragOnGrid():  # the value is the number of the nearest corner
                corners = scene.view.corners if scene.view.magnifier == "shared" else scene.view.corners[:3]
                gaps = [math.dist(corner, on_grid(hotspot, start)) for corner in corners]
                value = gaps.index(min(gaps)) if min(gaps) < 0.7 else NO_CORNER
        return Drag(hotspot, start, value)

    def drag_to(self, drag: Drag, to: Click) -> None:
        session, hotspot, em = self.session, drag.hotspot, self.page.font_size
        match hotspot.button:
            case SlideDial(name):
                fraction = (to.x - hotspot.left - em / 2) / max(hotspot.width - em, 1)
                dials.slide(session, name, min(max(fraction, 0), 1))
            case EditNumber(path):
                value = factors.dragged(drag.value, path, (to.x - drag.start.x) / em)
                session.set(factors.with_number(session.scene, path, value))
            case DragOnGrid() if drag.value == NO_CORNER:
                pixel = np.clip(on_grid(hotspot, to), 0, np.subtract(GRID, 1)).astype(int)
                session.set({"view.pixel": pixel.tolist()})
            case DragOnGrid():
                corners = np.array(session.view.corners, dtype=float)
                corners[int(drag.value)] = np.round(4 * np.clip(on_grid(hotspot, to), 0, GRID)) / 4
                session.set({"view.corners": corners.tolist()})


def on_grid(grid: Hotspot, click: Click) -> tuple[float, float]:
    """From the window's pixels to the magnifier's."""
    across = (click.x - grid.left) / grid.width
    up = (click.y - grid.bottom) / grid.height
    return across * EXTENT[0] - MARGIN, up * EXTENT[1] - MARGIN
