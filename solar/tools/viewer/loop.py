"""The viewer's loop. It draws only when something has changed, and a still picture gets every sample."""

import ctypes
import math
import sys
import time
from dataclasses import replace

from solar.tools.rendering.gpu.offscreen import is_software_renderer

from .lessons.live import FileWatcher
from .session import Session
from .viewer import Viewer
from .window import ViewerWindow

CHORE_SECONDS = 0.25


class Chores:
    """What is done a few times a second, and not in every frame."""

    def __init__(self) -> None:
        self.files = FileWatcher()
        self.last_done = -math.inf
        self.frame_times: list[float] = []  # since then
        self.last_notes = ""

    def do_if_due(self, viewer: Viewer, now: float) -> None:
        if now - self.last_done < CHORE_SECONDS:
            return
        session = viewer.session
        self.files.check(session, viewer.painter.gpu)
        session.notice_seconds -= min(now - self.last_done, 1)
        if self.frame_times:
            give_back_memory()
        if len(self.frame_times) > 1 or sum(self.frame_times) > CHORE_SECONDS:
            session.timing = f"{1000 * sum(self.frame_times) / len(self.frame_times):.1f} ms a frame"
        self.last_done = now
        self.frame_times = []
        self.print_notes(session)

    def print_notes(self, session: Session) -> None:
        """They are for the lecturer alone, whose terminal is not on the projector."""
        notes = session.step.notes.strip() if session.step else ""
        text = f"\n{session.index + 1}. {session.slide.title}\n{notes}"
        if notes and text != self.last_notes:
            print(text, flush=True)
        self.last_notes = text


def present(window: ViewerWindow, session: Session, samples: int | None) -> None:
    viewer = Viewer(session)
    chores = Chores()
    # Multisampling would cost a software renderer most of its speed, so it waits for a still picture.
    use_drafts = samples is None and is_software_renderer()
    idle = showing_draft = False

    while window.is_open() and not session.wants_to_quit:
        began = time.perf_counter()
        events = window.events(idle)
        screen = viewer.update(events)
        covering = "backdrop" if session.is_running_program else "full screen"
        window.set_mode(covering if session.view.fullscreen else "window")
        chores.do_if_due(viewer, began)

        visible = min(events.size) > 0
        changed = (screen, events.size) != window.shown
        if visible and (changed or (idle and showing_draft)):
            window.shown = screen, events.size
            showing_draft = use_drafts and changed
            screen = replace(screen, draft=showing_draft)
            viewer.draw(screen, events.size, 1 if showing_draft else samples or 4, target=0)
            window.swap()
            if not idle:
                chores.frame_times.append(time.perf_counter() - began)
        idle = not (visible and changed)


def give_back_memory() -> None:
    """glibc would keep the tens of megabytes that reading the maps and drawing text have finished with."""
    libc = ctypes.CDLL(None) if sys.platform == "linux" else None
    if libc and hasattr(libc, "malloc_trim"):
        libc.malloc_trim(0)
