"""The process in which the program runs. What is known is saved as it goes, in case the program kills it."""

import faulthandler
import re
import runpy
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import glfw
import numpy as np
from OpenGL import GL as gl
from OpenGL.error import GLError
from OpenGL.platform import PLATFORM

from . import fragments, funnel, pixels, set_up, streams, textures, uniforms
from .calls import Call, Place, listen
from .ending import Ending
from .record import Finding, is_blank, seen
from .state import get
from .trace import Trace

PYGAME_OPENGL = 2
FRAMES = 3  # the first and the last are examined
EXAMINING = 2.0, 4.0  # seconds, for each of those two
FADE_IN, NO_SWAP, SILENCE = 0.6, 1.2, 10  # seconds that a blank picture, a loop and a pause are given
DRAWS = re.compile("gl(Multi)?Draw(Range)?(Arrays|Elements)")
DRAW_TOO = {"glBegin", "glCallList", "glDrawPixels", "glBlitFramebuffer"}
OWN_COUNT = re.compile("gl(Begin|End)(Query|TransformFeedback|ConditionalRender)$|gl(New|End)List")
OUT_OF_REACH = {"glEnablei", "glDisablei", "glColorMaski", "glBindImageTexture", "glBindProgramPipeline"}
current_context: Callable[[], Any] = PLATFORM.GetCurrentContext


class Watcher:
    def __init__(self, folder: Path, tracing: bool) -> None:
        self.end, self.stack = Ending(folder, tracing, Place(sys.argv[0], 1)), (folder / "stack").open("w")
        self.trace = Trace((folder / "trace").open("w", encoding="utf-8", buffering=1)) if tracing else None
        self.stage = "first"  # then "between", whose frames are not examined, and "last"
        self.started = self.swapped = self.heard = self.looping = 0.0
        self.ticks = self.open_counts = 0
        self.plain_window = False
        self.drawing = False  # between glBegin and glEnd, where nothing may be asked

    def __call__(self, call: Call) -> Any:
        if (now := time.monotonic()) > self.heard + 0.5:
            self.heard = now
            faulthandler.dump_traceback_later(SILENCE, file=self.stack, exit=True)
        if call.name == "swap" or (call.name in ("glFlush", "glFinish") and self.has_one_buffer()):
            self.swap(call)
        elif call.name == "poll":
            self.tick(call)
        elif call.name in ("window", "surface"):
            self.end.has_window = True
            flags = [each for each in call.arguments[1:] if isinstance(each, int) and each & PYGAME_OPENGL]
            self.plain_window = call.name == "surface" and not flags  # its context is SDL's own
            if not seen.rows:  # a first window may have been only to ask what the driver can do
                self.end.context = None
        elif (self.end.context or self.meet_context(call)) and not self.trace and not self.drawing:
            self.guarded(call)
        self.drawing = call.name == "glBegin" or (self.drawing and call.name != "glEnd")
        try:
            return self.trace(call) if self.trace else call.make()
        except GLError as error:
            seen.notes.pop("cannot", None)  # it failed for me too
            self.fails(call, error)
            raise

    def meet_context(self, call: Call) -> bool:
        if self.plain_window or not (context := current_context()):
            if not seen.findings:
                seen.findings.append(set_up.no_context(call))
                self.end.save()
            return False
        self.end.context, seen.size = context, get(gl.GL_SCISSOR_BOX)[2:]  # which starts as the window's
        self.end.save()
        return True

    def guarded(self, call: Call) -> None:
        """The program's own errors are passed on to it. Any of ours is only a thing that I cannot examine."""
        count = seen.suspicions()
        try:
            with np.errstate(all="ignore"):
                self.hear(call)
        except Exception as error:
            if call.error is None:
                seen.notes["cannot"] = f"{call.place}: I could not examine {call.name} ({error!r:.200})."
        if seen.suspicions() > count:
            self.end.save()

    def hear(self, call: Call) -> None:
        seen.names.add(call.name)
        if OWN_COUNT.match(call.name) and call.arguments[:1] != (gl.GL_TIME_ELAPSED,):
            self.open_counts += -1 if "End" in call.name else 1
        if (DRAWS.match(call.name) or call.name in DRAW_TOO) and not get(gl.GL_DRAW_FRAMEBUFFER_BINDING):
            seen.window_drawn = seen.frames
        if call.name == "glClear" and not get(gl.GL_DRAW_FRAMEBUFFER_BINDING):
            self.tick(call)
        if not (DRAWS.match(call.name) or call.name in ("glBegin", "glCallList", "glDrawPixels")):
            for stage in uniforms, set_up, streams, textures, fragments, pixels:
                stage.on_call(call)
            return
        self.end.last = call.place
        plain = DRAWS.match(call.name) and current_context() == self.end.context
        if not plain or self.open_counts or seen.names & OUT_OF_REACH:
            kinds = "glBegin, lists, a second context, or draws in the program's own queries or feedback"
            seen.notes.setdefault("unexamined", f"{call.place}: I cannot examine {kinds}.")
        elif self.stage != "between":
            self.started = self.started or time.monotonic()
            funnel.follow(call, self.started + EXAMINING[self.stage == "last"])

    def fails(self, call: Call, error: GLError) -> None:
        if error is not self.end.reported and len(seen.findings) < 20:
            seen.findings.append(set_up.gl_error(call, error))
            self.end.reported = error
            self.end.save()

    def has_one_buffer(self) -> bool:
        in_window = bool(self.end.context) and not get(gl.GL_DRAW_FRAMEBUFFER_BINDING)
        return in_window and not get(gl.GL_DOUBLEBUFFER)

    def swap(self, call: Call) -> None:
        if not (self.end.context or (current_context() and self.meet_context(call))):
            return self.tick(call)
        if current_context() != self.end.context:
            return None
        if call.name == "swap" and call.arguments:  # glfw's, whose window the desktop may have resized
            seen.size = glfw.get_framebuffer_size(call.arguments[0])
        pixels.show(0, seen.size)
        if self.stage != "between":
            pixels.end_frame()
        seen.frames, self.ticks, self.started = seen.frames + 1, 0, 0
        self.swapped = self.swapped or time.monotonic()
        self.end.last = self.end.last if seen.rows else call.place
        if self.stage == "last":
            self.end.finish()
        waiting = is_blank() and time.monotonic() < self.swapped + FADE_IN and not self.trace
        self.stage = "between" if seen.frames < FRAMES - 1 or waiting else "last"
        return self.end.save() if seen.frames == 1 else None

    def tick(self, call: Call) -> None:
        """The program's loop has gone round. If it keeps on with no swap, there will be none."""
        if not self.ticks:
            self.looping = time.monotonic()
        self.ticks += 1
        if self.ticks > 6 and seen.rows and not seen.frames:
            self.stage = "between"
        if self.ticks > 20 and time.monotonic() > self.looping + NO_SWAP:
            self.end.no_swap(self.end.last if seen.rows else call.place)
            self.end.finish()


def main() -> None:
    _, folder, mode, *sys.argv = sys.argv[1:]
    program, watcher = Path(sys.argv[0]).resolve(), Watcher(Path(folder), mode == "trace")
    sys.path.insert(0, str(program.parent))
    faulthandler.enable(watcher.stack)
    faulthandler.dump_traceback_later(SILENCE, file=watcher.stack, exit=True)
    listen(program.parent, watcher)
    set_up.opened.add(str(program))
    sys.addaudithook(set_up.note_opening)
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except BaseException as error:
        if not (isinstance(error, SystemExit) and not error.code):
            watcher.end.crashed(error)
            watcher.end.finish()
    if seen.rows:
        watcher.end.no_swap(watcher.end.last)
    elif seen.picture is None and not watcher.trace:
        message, fix = "The program ends without drawing a frame.", "Is main() called, and does its loop run?"
        seen.findings.append(Finding("set-up", watcher.end.last, message, fix, 1, symptom=True))
    watcher.end.finish()
