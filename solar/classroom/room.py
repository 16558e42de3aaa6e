"""One turn of the classroom's loop, with no window in sight: input, update, draw."""

import itertools
import math
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from solar.camera import Motion
from solar.classroom import controls, mouse
from solar.classroom.actions import ONCE_MORE, select
from solar.classroom.dials import dial_status
from solar.classroom.keys import BINDINGS, key_panel
from solar.classroom.painter import Painter
from solar.classroom.panels import spell
from solar.classroom.screen import Screen
from solar.classroom.session import Session
from solar.explain.probe import share_at
from solar.files.errors import BadInput, Failure
from solar.files.output import write_picture
from solar.overlay.text import Panel, Text
from solar.views.in_numpy import fragment_at
from solar.views.marks import body_marks
from solar.views.pane import Pane

Size = tuple[int, int]


@dataclass(frozen=True)
class Click:
    x: float  # in pixels from the bottom left
    y: float
    secondary: bool = False


@dataclass
class Events:
    seconds: float
    size: Size
    motion: Motion = field(default_factory=Motion)
    keys: list[str] = field(default_factory=list)  # by their names in the table of keys
    clicks: list[Click] = field(default_factory=list)
    dragging_from: Click | None = None
    cursor: Click | None = None  # during a drag


class Room:
    def __init__(self, session: Session) -> None:
        self.session, self.painter = session, Painter()
        self.last_good: Screen | None = None
        self.last_index = session.index  # of the step that it was
        self.grip: mouse.Grip | None = None

    def update(self, events: Events) -> Screen:
        session = self.session
        for name in events.keys:
            if session.typing:
                events.motion = Motion()
                session.attempt(partial(mouse.type_key, session, name))
            elif name in BINDINGS:
                action, which = BINDINGS[name]
                session.attempt(partial(action, session, which))
        for click in events.clicks:
            session.attempt(partial(self.click, click))

        session.attempt(partial(self.drag, events))

        # Any other drag turns whichever camera drew the part of the window where it began.
        pane = self.pane_at(events.dragging_from) if events.dragging_from else None
        outside = pane is not None and pane.from_outside
        session.steer(events.motion, observer=outside or session.scene.view.stepper)
        session.advance(events.seconds)
        if session.wants_screenshot and min(events.size) > 0:
            session.wants_screenshot = False
            session.attempt(partial(self.save_screenshot, events.size))
        return self.screen(dial_status(session))

    def screen(self, dial: dict[str, object]) -> Screen:
        """Beyond the view's switches, the status line shows what has been changed here, and the dial."""
        session, scene, home = self.session, self.session.shown(), self.session.home.settings
        unsaid = ("view.", "camera.eye", "camera.target", *dial)
        edits = [(key, value) for key, value in session.scene.settings.items() if home.get(key) != value]
        status = [spell(key, value) for key, value in edits if not key.startswith(unsaid)][-4:]
        status += [f"[ ] {spell(key, value)}" for key, value in dial.items()]
        step = session.step
        return Screen(
            scene,
            session.time,
            session.shaders,
            session.caption,
            key_panel() if scene.view.keys else (),
            answer=step.answer if step else "",
            asking=bool(step and step.answer and not session.told),
            picture=step.picture if step else None,
            live=True,
            status=tuple(status),
            notices=self.notices(),
            corner=controls.corner(session),
            panel=controls.open_panel(session),
            controls=controls.of_the_step(session),
            typing=session.typing,
            lamp=mouse.lamp_place(session),
        )

    def drag(self, events: Events) -> None:
        """One that begins on a control works that, and leaves the camera alone."""
        start, page = events.dragging_from, self.painter.page
        if self.grip and (not start or self.grip.start != (start.x, start.y)):
            self.grip = None
        if start and not self.grip and (spot := page.spot_at(start.x, start.y)):
            self.grip = mouse.take_hold(self.session, spot, start.x, start.y)
        if self.grip:
            events.motion = replace(events.motion, orbit_right=0, orbit_up=0)
            if events.cursor:
                mouse.drag(self.session, self.grip, events.cursor.x, events.cursor.y, page.type_size)

    def notices(self) -> Panel:
        """Errors show even when the overlay is hidden."""
        session, view = self.session, self.session.scene.view
        if trouble := session.error or session.refusal:
            return ((Text(trouble[:1500], "bad", mono=True),),)
        lines = [Text(session.notice if session.notice_left > 0 else "", "key")]
        lines += [Text(session.timing if view.timing else ""), Text("" if view.keys else session.hint)]
        return tuple((line,) for line in lines if line.words and (view.overlay or line.words == ONCE_MORE))

    def pane_at(self, click: Click) -> Pane | None:
        for drawn in self.painter.panes:
            left, bottom, width, height = drawn.pane.viewport
            if left <= click.x < left + width and bottom <= click.y < bottom + height:
                return drawn.pane
        return None

    def click(self, click: Click) -> None:
        session, pane, page = self.session, self.pane_at(click), self.painter.page
        session.attempt(partial(mouse.type_key, session, "Enter"))
        if spot := page.spot_at(click.x, click.y):
            mouse.press(session, spot, click.x, click.y, page.type_size)
            return
        if session.scene.view.keys:
            session.set({"view.keys": False})
            return
        if session.step and session.step.answer and not (session.told or click.secondary):
            session.told = True
            return
        if pane is None or pane.scene.path != session.scene.path:
            return
        left, bottom, width, height = pane.viewport
        x, y = int(click.x - left), int(click.y - bottom)
        if not click.secondary and session.scene.view.probe is False:
            reach = self.painter.page.type_size  # a tiny body need not be hit exactly
            gaps = [(math.dist((m.x, m.y), (click.x, click.y)), m.name) for m in body_marks(pane)]
            near = [name for gap, name in sorted(gaps) if gap < reach]
            hit = [found.placement.body.name] if (found := fragment_at(pane, x, y)) else near
            select(session, hit[0] if hit else "")
        elif self.painter.panes[-1].pane.scene.view.is_single:
            pixel = x, height - 1 - y
            session.set({"view.probe": share_at(pixel, (width, height)), "view.paused": True})
            session.panel = ""  # the probe's own needs the room
            session.seek(pane.time)  # of the picture that was clicked
        else:
            session.say("The probe needs a single view: no stepper, frustum or side by side.")

    def draw(self, screen: Screen, size: Size, samples: int, target: int) -> None:
        """If a map or a shader is broken, the step's last good picture stays, under the error."""
        try:
            self.painter.paint(screen, size, samples, target)
            self.last_good, self.last_index = screen, self.session.index
        except (BadInput, Failure) as error:
            if self.last_good is None:
                raise
            session = self.session
            session.refusal = str(error)
            if self.last_index == session.index:
                screen, session.scene, session.shaders = (
                    self.last_good,
                    self.last_good.scene,
                    self.last_good.shaders,
                )
            shown = replace(screen, notices=self.notices(), broken=self.last_index != session.index)
            self.painter.paint(shown, size, 1, target)

    def save_screenshot(self, size: Size) -> None:
        pixels = self.painter.picture(
            replace(self.screen({}), notices=(), corner=(), panel=(), lamp=None), size
        )
        path = next(path for n in itertools.count(1) if not (path := Path(f"solar-{n:03}.png")).exists())
        write_picture(path, pixels)
        self.session.say(f"Saved {path}")
