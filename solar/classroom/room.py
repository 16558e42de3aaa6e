"""One turn of the classroom's loop, with no window in sight: input, update, draw."""

import itertools
import math
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from solar.camera import Motion
from solar.classroom.actions import select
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


class Room:
    def __init__(self, session: Session) -> None:
        self.session, self.painter = session, Painter()
        self.last_good: Screen | None = None

    def update(self, events: Events) -> Screen:
        session = self.session
        for name in events.keys:
            if name in BINDINGS:
                action, which = BINDINGS[name]
                session.attempt(partial(action, session, which))
        for click in events.clicks:
            session.attempt(partial(self.click, click))

        # A drag turns whichever camera drew the part of the window where it began.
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
        status += [f"step {session.index + 1}/{len(session.lesson.steps)}"] if session.lesson else []
        text = session.caption, key_panel() if scene.view.keys else (), True, tuple(status), self.notices()
        return Screen(scene, session.time, session.shaders, *text)

    def notices(self) -> Panel:
        """Errors show even when the overlay is hidden."""
        session, view = self.session, self.session.scene.view
        if trouble := session.error or session.refusal:
            return ((Text(trouble[:1500], "bad", mono=True),),)
        lines = [Text(session.notice if session.notice_left > 0 else "", "key")]
        lines += [Text(session.timing if view.timing else ""), Text("" if view.keys else session.hint)]
        return tuple((line,) for line in lines if line.words and view.overlay)

    def pane_at(self, click: Click) -> Pane | None:
        for drawn in self.painter.panes:
            left, bottom, width, height = drawn.pane.viewport
            if left <= click.x < left + width and bottom <= click.y < bottom + height:
                return drawn.pane
        return None

    def click(self, click: Click) -> None:
        session, pane = self.session, self.pane_at(click)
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
            session.seek(pane.time)  # of the picture that was clicked
        else:
            session.say("The probe needs a single view: no stepper, frustum or side by side.")

    def draw(self, screen: Screen, size: Size, samples: int, target: int) -> None:
        """If a map or a shader turns out to be broken, the last good picture stays, under the error."""
        try:
            self.painter.paint(screen, size, samples, target)
            self.last_good = screen
        except (BadInput, Failure) as error:
            if self.last_good is None:
                raise
            session = self.session
            session.scene, session.shaders = self.last_good.scene, self.last_good.shaders
            session.refusal = str(error)
            self.painter.paint(replace(self.last_good, notices=self.notices()), size, 1, target)

    def save_screenshot(self, size: Size) -> None:
        pixels = self.painter.picture(replace(self.screen({}), notices=()), size)
        path = next(path for n in itertools.count(1) if not (path := Path(f"solar-{n:03}.png")).exists())
        write_picture(path, pixels)
        self.session.say(f"Saved {path}")
