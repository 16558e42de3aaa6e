"""What a click or a drag does. A control carries its action, as a tuple."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from solar.software.magnified import GRID
from solar.tools.rendering.drawing.split import DrawnPane
from solar.tools.rendering.in_numpy import fragment_at
from solar.tools.rendering.planning.labels import body_marks, share_at
from solar.tools.rendering.planning.pane import Pane
from solar.tools.viewer.explain.magnifier import EXTENT, MARGIN
from solar.tools.viewer.input import dials, factors, lamp
from solar.tools.viewer.input.actions import show_step
from solar.tools.viewer.input.controls import STAGES
from solar.tools.viewer.input.events import Click, Events
from solar.tools.viewer.input.keys import BINDINGS
from solar.tools.viewer.input.travel import select
from solar.tools.viewer.session import Grip, Session
from solar.tools.viewer.text.page import Page, Spot


@dataclass
class Mouse:
    session: Session
    page: Page  # these two are of the picture that the user saw
    panes: list[DrawnPane]

    def handle(self, events: Events) -> bool:
        """Returns whether a drag began on a view from outside, where it turns the observer."""
        for click in events.clicks:
            self.session.attempt(partial(self.click, click))
        self.session.attempt(partial(self.drag, events))
        pane = self.pane_at(events.dragging_from) if events.dragging_from else None
        return pane is not None and pane.from_outside

    def pane_at(self, click: Click) -> Pane | None:
        for drawn in self.panes:
            left, bottom, width, height = drawn.pane.viewport
            if left <= click.x < left + width and bottom <= click.y < bottom + height:
                return drawn.pane
        return None

    def click(self, click: Click) -> None:
        session, pane = self.session, self.pane_at(click)
        session.attempt(partial(factors.type_key, session, "Enter"))
        session.typing = None
        if spot := self.page.spot_at(click.x, click.y):
            session.hint = ""  # whoever works a control has found them
            self.press(spot, click)
        elif session.scene.view.keys:
            session.set({"view.keys": False})
        elif session.step and session.step.answer and not (session.told or click.secondary):
            session.told, session.hint = True, ""
        elif pane and pane.scene.path == session.scene.path:
            self.click_scene(pane, click)

    def click_scene(self, pane: Pane, click: Click) -> None:
        session, (left, bottom, _, height) = self.session, pane.viewport
        x, y = int(click.x - left), int(click.y - bottom)
        if not click.secondary and session.scene.view.probe is False:
            gaps = [(math.dist((mark.x, mark.y), (click.x, click.y)), mark.name) for mark in body_marks(pane)]
            near = [name for gap, name in sorted(gaps) if gap < self.page.type_size]  # a tiny one, nearly hit
            hit = [found.placement.body.name] if (found := fragment_at(pane, x, y)) else near
            select(session, hit[0] if hit else "")
        elif session.scene.view.is_single:
            place = share_at((x, height - 1 - y), pane, session.shown())
            session.set({"view.probe": place, "view.paused": True})
            session.panel = ""  # the probe's own needs the room
            session.seek(pane.time)  # of the picture that was clicked
        else:
            session.say("The probe needs a single view: no stepper, frustum or side by side.")

    def press(self, spot: Spot, click: Click) -> None:
        session = self.session
        match spot.action:
            case ("key", name):
                action, which = BINDINGS[name]
                action(session, which)
            case ("panel", ""):
                session.panel = "" if session.panel in STAGES else session.last_stage
                session.set({"view.overlay": True, "view.keys": False})
            case ("panel", name):
                session.panel = "" if session.panel == name == "steps" else name
                session.last_stage = name if name in STAGES else session.last_stage
            case ("step", index):
                show_step(session, index)
                session.panel = ""
            case ("factor", what, which):
                session.set(factors.edited(session.scene, what, which))
            case ("number", *place):
                session.typing = tuple(place), ""
                session.say("Type a number, and then Enter. Or drag one sideways.")
            case ("dial", _) | ("grid",):
                self.pull(self.take_hold(spot, click), click)

    def drag(self, events: Events) -> None:
        """One that begins on a control works that, and leaves the camera alone."""
        session, start = self.session, events.dragging_from
        if session.grip and session.grip.start != start:
            session.grip = None
        if start and not session.grip and (spot := self.page.spot_at(start.x, start.y)):
            session.grip = self.take_hold(spot, start)
        if session.grip:
            events.motion = replace(events.motion, orbit_right=0, orbit_up=0)
            if events.cursor:
                self.pull(session.grip, events.cursor)

    def take_hold(self, spot: Spot, start: Click) -> Grip:
        scene, value = self.session.scene, 0.0
        if spot.action[:1] == ("number",):
            value = factors.value_at(scene, spot.action[1:])
        elif spot.action == ("grid",):  # the nearest corner, or -1 for none
            corners = scene.view.corners if scene.view.magnifier == "shared" else scene.view.corners[:3]
            gaps = [math.dist(corner, on_grid(spot, start)) for corner in corners]
            value = gaps.index(min(gaps)) if min(gaps) < 0.7 else -1
        return Grip(spot, start, value)

    def pull(self, grip: Grip, to: Click) -> None:
        session, spot, em = self.session, grip.spot, self.page.type_size
        match spot.action:
            case ("dial", name):
                share = (to.x - spot.left - em / 2) / max(spot.width - em, 1)
                dials.slide(session, name, min(max(share, 0), 1))
            case ("number", *place):
                value = factors.dragged(grip.value, tuple(place), (to.x - grip.start.x) / em)
                session.set(factors.with_number(session.scene, tuple(place), value))
            case ("grid",) if grip.value >= 0:
                corners = [list(corner) for corner in session.scene.view.corners]
                corners[int(grip.value)] = (np.round(4 * np.clip(on_grid(spot, to), 0, GRID)) / 4).tolist()
                session.set({"view.corners": corners})
            case ("grid",):
                pixel = np.clip(on_grid(spot, to), 0, np.subtract(GRID, 1)).astype(int)
                session.set({"view.pixel": pixel.tolist()})
            case ("lamp", x, y, reach):
                session.set(lamp.moved(session.scene, session.time, (to.x - x) / reach, (to.y - y) / reach))


def on_grid(spot: Spot, click: Click) -> tuple[float, float]:
    """From the window's pixels to the magnifier's."""
    across, up = (click.x - spot.left) / spot.width, (click.y - spot.bottom) / spot.height
    return across * EXTENT[0] - MARGIN, up * EXTENT[1] - MARGIN
