"""One turn of the classroom's loop, with no window in sight: input, update, draw."""

import itertools
from dataclasses import replace
from functools import partial
from pathlib import Path

from solar.camera import Motion
from solar.files.errors import BadInput, Failure
from solar.files.output import write_picture
from solar.tools.viewer.input import controls
from solar.tools.viewer.input.actions import ONCE_MORE
from solar.tools.viewer.input.dials import dial_status
from solar.tools.viewer.input.events import Events, Size
from solar.tools.viewer.input.factors import type_key
from solar.tools.viewer.input.keys import BINDINGS
from solar.tools.viewer.screen.painter import Painter
from solar.tools.viewer.screen.screen import Screen
from solar.tools.viewer.screen.status import spell
from solar.tools.viewer.session import Session
from solar.tools.viewer.text.panel import Panel, Text


class Room:
    def __init__(self, session: Session) -> None:
        self.session, self.painter = session, Painter()
        self.last_good: Screen | None = None
        self.last_index = session.index  # of the step that it was

    def update(self, events: Events) -> Screen:
        session = self.session
        for name in events.keys:
            if session.typing:
                events.motion = Motion()
                session.attempt(partial(type_key, session, name))
            elif name in BINDINGS:
                action, which = BINDINGS[name]
                session.attempt(partial(action, session, which))
        on_outside = False
        if events.clicks or events.dragging_from or session.grip:
            from solar.tools.viewer.input.mouse import Mouse  # it brings the numpy pipeline

            on_outside = Mouse(session, self.painter.page, self.painter.panes).handle(events)
        session.steer(events.motion, observer=on_outside or session.scene.view.stepper)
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
            answer=step.answer if step else "",
            asking=bool(step and step.answer and not session.told),
            picture=step.picture if step else None,
            live=True,
            status=tuple(status),
            as_written=session.home.view if step else None,
            notices=self.notices(),
            corner=controls.corner(session),
            panel=controls.open_panel(session),
            controls=controls.of_the_step(session),
            typing=session.typing,
            lamp=session.panel == "Light" or bool(step and "lamp" in step.controls),
        )

    def notices(self) -> Panel:
        """Errors show even when the overlay is hidden."""
        session, view = self.session, self.session.scene.view
        if trouble := session.error or session.refusal:
            return ((Text(trouble[:1500], "bad", mono=True),),)
        lines = [Text(session.notice if session.notice_left > 0 else "", "key")]
        lines += [Text(session.timing if view.timing else ""), Text("" if view.keys else session.hint)]
        return tuple((line,) for line in lines if line.words and (view.overlay or line.words == ONCE_MORE))

    def draw(self, screen: Screen, size: Size, samples: int, target: int) -> None:
        """If a map or a shader is broken, the step's last good picture stays, under the error."""
        try:
            self.painter.paint(screen, size, samples, target)
            self.last_good, self.last_index = screen, self.session.index
        except (BadInput, Failure) as error:
            if self.last_good is None:
                raise
            session, same_step = self.session, self.last_index == self.session.index
            session.refusal = str(error)
            if same_step:
                screen = self.last_good
                session.scene, session.shaders = screen.scene, screen.shaders
            self.painter.paint(replace(screen, notices=self.notices(), broken=not same_step), size, 1, target)

    def save_screenshot(self, size: Size) -> None:
        bare = replace(self.screen({}), notices=(), corner=(), panel=(), lamp=False)
        pixels = self.painter.picture(bare, size)
        path = next(path for n in itertools.count(1) if not (path := Path(f"solar-{n:03}.png")).exists())
        write_picture(path, pixels)
        self.session.say(f"Saved {path}")
