"""The runs that end by themselves: a check, a trace and a probe. Each chooses its own frames."""

import faulthandler
import json
import os
import sys
import time
from typing import NoReturn

import numpy as np

from ..job import FADE_IN, FRAMES, NO_ROOM_STATUS, PICTURE, REPORT, SILENCE, STACKS, TRACE, Job, Report
from ..probe.picture import PictureProbe
from ..probe.pixel import BadRequest, PixelProbe
from ..rules import verdict
from ..watching import places, windows
from ..watching.calls import Array, Call, Watched
from ..watching.clock import SteadyClock
from ..watching.records import records
from ..watching.trace import Trace
from . import endings
from .watcher import DRAW, Watcher

NO_SWAP = 1.2  # seconds that a loop may go round with no swap
FEWEST_TURNS = 20  # of such a loop


class WatchedRun(Watcher):
    """What all runs share: they take over this process, save a report, and end it."""

    def __init__(self, job: Job) -> None:
        self.output = os.fdopen(places.become_program(job), "w", encoding="utf-8", errors="replace")
        super().__init__()
        self.job = job
        self.answer: Report | None = None  # the probe's
        self.picture: Array | None = None  # for -o
        self.stacks = (job.folder / STACKS).open("w")
        faulthandler.enable(self.stacks)

    def on_picture(self, framebuffer: int) -> None:
        self.picture = self.evidence.picture
        if self.probe:
            try:
                self.answer = self.probe.report(framebuffer)
            except BadRequest as error:
                self.answer = {"refused": str(error)}
        if isinstance(self.probe, PictureProbe):
            self.picture = self.probe.picture

    def report(self, is_final: bool) -> Report:
        return verdict.report(self.evidence, is_final)

    def save(self, is_final: bool = False) -> None:
        saved = {
            "report": self.report(is_final),
            "is_final": is_final,
            "has_context": bool(self.context),
            "toolkit": None if self.window else windows.other_toolkit(),
            "opened": sorted(places.opened),
        }
        draft = self.job.folder / "draft"
        try:
            draft.write_text(json.dumps(saved), encoding="utf-8")
            draft.replace(self.job.folder / REPORT)
            if self.picture is not None and (is_final or records.frame == 2):
                np.save(self.job.folder / PICTURE, self.picture[::-1])
        except OSError:  # this is no fault of the program's
            os._exit(NO_ROOM_STATUS)

    def finish(self) -> NoReturn:
        Watched.is_busy = True
        self.save(is_final=True)
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)  # nothing of the program's can catch this, or save a half-made state over a good one

    def on_exit(self) -> None:
        """The program has come to its own end."""


class ShortRun(WatchedRun):
    """Nobody is at the keyboard, so a program that waits, or loops with no swap, has to be ended."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.heard_at = 0.0
        self.turns = 0  # of the program's loop since its last swap
        self.looping_since = 0.0
        self.reset_watchdog()

    def reset_watchdog(self) -> None:
        now = time.monotonic()
        if now > self.heard_at + 0.5:
            self.heard_at = now
            faulthandler.dump_traceback_later(SILENCE, file=self.stacks, exit=True)

    def __call__(self, call: Call) -> None:
        self.reset_watchdog()
        if call.name == "wait":
            windows.do_not_wait(call)
        is_examined = records.is_examined and (call.name == "swap" or DRAW.match(call.name))
        if is_examined:  # the time that experiments take is ours, and not the program's
            faulthandler.cancel_dump_traceback_later()
        super().__call__(call)
        if is_examined:
            self.heard_at = 0.0
            self.reset_watchdog()
        if call.name in ("poll", "wait", "swap", "glClear"):
            self.count_turn(call)
        if self.context and not self.window and windows.other_toolkit():
            unknown = f"This window is of {windows.other_toolkit()}, so nothing was examined."
            known = "I can follow a window of glfw, pygame or GLUT, or a QOpenGLWidget."
            self.evidence.unexamined["toolkit"] = f"{unknown} {known}"
            self.finish()

    def count_turn(self, call: Call) -> None:
        """A poll, or a clear of the window, shows that the program's loop has gone round."""
        if call.name == "glClear" and not (self.context and self.is_drawing_in_window()):
            return
        self.turns += 1
        if self.turns == FEWEST_TURNS:
            self.looping_since = time.monotonic()
            if self.evidence.last_draw and records.frame == 1:
                records.is_examined = False  # the same draws would only be counted over and over
        if self.turns > FEWEST_TURNS and time.monotonic() > self.looping_since + NO_SWAP:
            self.on_exit()
            self.finish()

    def end_frame(self) -> None:
        self.turns = 0
        super().end_frame()
        if records.frame == 2:
            self.save()
        if self.window:
            self.window.ask_for_frame()

    def on_exit(self) -> None:
        endings.nothing_shown(self.evidence, self.window)


class CheckRun(ShortRun):
    """It examines the first frame and the last."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.is_checking = True
        self.first_swap_at = 0.0

    def wants_picture(self) -> bool:
        return True

    def plan_frame(self) -> None:
        if records.frame == 2:
            self.first_swap_at = time.monotonic()
        elif self.is_checking:
            endings.nothing_drawn(self.evidence, self.last_swap)
            self.finish()
        may_fade_in = self.evidence.is_one_colour and time.monotonic() < self.first_swap_at + FADE_IN
        self.is_checking = records.frame >= FRAMES and not may_fade_in
        records.is_examined = self.is_checking


class TraceRun(ShortRun):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.trace = Trace((job.folder / TRACE).open("w", encoding="utf-8", buffering=1))

    def on_toolkit_call(self, call: Call) -> None:
        self.trace(call)
        super().on_toolkit_call(call)

    def examine(self, call: Call) -> None:
        """A trace makes no experiments."""

    def make(self, call: Call) -> None:
        self.trace(call)

    def plan_frame(self) -> None:
        if records.frame > FRAMES:
            self.finish()

    def on_exit(self) -> None:
        """A trace finds no fault with a program that ends by itself."""


class ProbeRun(ShortRun):
    """With no frame asked for, it probes the first too, in case there is no other."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.clock = SteadyClock()
        self.plan_frame()

    def __call__(self, call: Call) -> None:
        self.clock(call)
        super().__call__(call)

    def plan_frame(self) -> None:
        wanted = [self.job.frame] if self.job.frame else [1, FRAMES]
        if records.frame > wanted[-1]:
            self.finish()
        self.probe = None
        if records.frame in wanted and self.job.show:
            self.probe = PictureProbe(self.job.show, self.job.framebuffer)
        elif records.frame in wanted and self.job.pixel:
            self.probe = PixelProbe(self.job.pixel, self.job.framebuffer, self.job.draw)
        records.is_examined = bool(self.probe) or records.frame == 1

    def report(self, is_final: bool) -> Report:
        return verdict.report(self.evidence, is_final=False) | {"probe": self.answer}
