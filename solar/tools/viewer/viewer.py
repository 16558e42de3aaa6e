"""One turn of the window's loop, with no window in sight: input, update, draw."""

import itertools
from dataclasses import replace
from pathlib import Path

from solar.camera import Motion
from solar.files.errors import BadInput, Failure
from solar.files.output import write_picture

from .input import controls, dials
from .input.actions import ONCE_MORE
from .input.events import Events, Size
from .input.factors import type_key
from .input.keys import BINDINGS
from .screen.painter import Painter
from .screen.screen import Screen
from .screen.status import spell
from .session import Session
from .text.panel import Panel, Text


class Viewer:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.painter = Painter()
        self.last_good: Screen | None = None  # the last that could be drawn
        self.last_good_index = session.index

    def update(self, events: Events) -> Screen:
        session = self.session
        for name in events.keys:
            if session.typing:
                events.motion = Motion()
                session.attempt(type_key, session, name)
            elif name in BINDINGS:
                session.attempt(BINDINGS[name], session)
        on_outside_view = False
        if events.clicks or events.dragging_from or session.drag:
            from .input.mouse import follow_mouse  # it brings the numpy pipeline

            on_outside_view = follow_mouse(session, self.painter, events)
        session.steer(events.motion, observer=on_outside_view or session.view.stepper)
        session.advance(events.seconds)
        if session.wants_screenshot and min(events.size) > 0:
            session.wants_screenshot = False
            session.attempt(self.save_screenshot, events.size)
        return self.screen()

    def screen(self) -> Screen:
        session, view = self.session, self.session.view
        is_about_meshes = session.panel == "Meshes" or session.dial == "detail"
        screen = Screen(
            session.shown(),
            session.time,
            session.shaders,
            session.slide,
            asking=session.is_asking,
            counts_triangles=view.wireframe or view.edges or is_about_meshes,
            live=True,
            status=tuple(self.status()),
            as_written=session.initial_scene.view,
            notices=self.notices(),
            corner=controls.corner(session),
            panel=controls.open_panel(session),
            controls=controls.step_controls(session),
            typing=session.typing,
        )
        # A flat picture is the same at any time, so the clock must not have it drawn again.
        return replace(screen, time=0) if screen.is_flat else screen

    def status(self) -> list[str]:
        """Beyond the view's switches: the dial, and if asked for, the last values that were changed here."""
        session = self.session
        items = []
        if session.view.switches:
            initial = session.initial_scene.settings
            edits = {key: value for key, value in session.scene.settings.items() if initial.get(key) != value}
            unlisted = "view.", "camera.eye", "camera.target"
            items = [spell(key, value) for key, value in edits.items() if not key.startswith(unlisted)][-4:]
        if session.dial:
            items.append(f"[ ] {dials.label(session, session.dial)}")
        return items

    def notices(self) -> Panel:
        """Errors show even when the overlay is hidden."""
        session, view = self.session, self.session.view
        if error := session.file_error or session.draw_error:
            return ((Text(error[:1500], "bad", mono=True),),)
        lines = [
            Text(session.notice if session.notice_seconds > 0 else "", "accent"),
            Text(session.timing if view.timing else ""),
            Text("" if view.keys else session.hint),
        ]
        return tuple((line,) for line in lines if line.words and (view.overlay or line.words == ONCE_MORE))

    def draw(self, screen: Screen, size: Size, samples: int, target: int) -> None:
        """If a map or a shader is broken, the step's last good picture stays, under the error."""
        session = self.session
        try:
            self.painter.paint(screen, size, samples, target)
            self.last_good = screen
            self.last_good_index = session.index
        except (BadInput, Failure) as error:
            if self.last_good is None:
                raise
            session.draw_error = str(error)
            same_step = self.last_good_index == session.index
            if same_step:
                screen = self.last_good
                session.scene = screen.scene
                session.shaders = screen.shaders
            self.painter.paint(replace(screen, notices=self.notices(), broken=not same_step), size, 1, target)

    def save_screenshot(self, size: Size) -> None:
        bare = replace(self.screen(), notices=(), corner=(), panel=())
        paths = (Path(f"solar-{number:03}.png") for number in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        write_picture(path, self.painter.picture(bare, size))
        self.session.say(f"Saved {path}")
