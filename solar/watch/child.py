"""The process in which the program runs. What is known is saved as it goes, in case the program kills it."""

import faulthandler
import json
import os
import re
import runpy
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import glfw
import numpy as np
from OpenGL import GL as gl
from OpenGL.error import GLError
from OpenGL.platform import PLATFORM

from . import fragments, funnel, pixels, set_up, streams, textures, uniforms
from .calls import WATCH, Call, Place, Watched, listen, own_place
from .lab import get
from .record import Finding, is_blank, seen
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
        self.folder, self.stack = folder, (folder / "stack").open("w")
        self.trace = Trace((folder / "trace").open("w", encoding="utf-8", buffering=1)) if tracing else None
        self.context, self.stage = None, "first"
        self.started = self.swapped = self.heard = self.looping = 0.0
        self.ticks = self.open_counts = 0
        self.has_window = self.plain_window = False
        self.drawing = False  # between glBegin and glEnd, where nothing may be asked
        self.last = Place(sys.argv[0], 1)  # of the latest draw
        self.reported: GLError | None = None

    def __call__(self, call: Call) -> Any:
        if (now := time.monotonic()) > self.heard + 0.5:
            self.heard = now
            faulthandler.dump_traceback_later(SILENCE, file=self.stack, exit=True)
        if call.name == "swap" or (call.name in ("glFlush", "glFinish") and self.has_one_buffer()):
            self.swap(call)
        elif call.name == "poll":
            self.tick(call)
        elif call.name in ("window", "surface"):
            self.has_window = True
            flags = [each for each in call.arguments[1:] if isinstance(each, int) and each & PYGAME_OPENGL]
            self.plain_window = call.name == "surface" and not flags  # its context is SDL's own
            if not seen.rows:  # a first window may have been only to ask what the driver can do
                self.context = None
        elif (self.context or self.meet_context(call)) and not self.trace and not self.drawing:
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
                self.save()
            return False
        self.context, seen.size = context, get(gl.GL_SCISSOR_BOX)[2:]  # which starts as the window's
        self.save()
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
            self.save()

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
        self.last = call.place
        plain = DRAWS.match(call.name) and current_context() == self.context
        if not plain or self.open_counts or seen.names & OUT_OF_REACH:
            kinds = "glBegin, lists, a second context, or draws in the program's own queries or feedback"
            seen.notes.setdefault("unexamined", f"{call.place}: I cannot examine {kinds}.")
        elif self.stage != "between":
            self.started = self.started or time.monotonic()
            funnel.follow(call, self.started + EXAMINING[self.stage == "last"])

    def fails(self, call: Call, error: GLError) -> None:
        if error is not self.reported and len(seen.findings) < 20:
            seen.findings.append(set_up.gl_error(call, error))
            self.reported = error
            self.save()

    def has_one_buffer(self) -> bool:
        return bool(self.context) and not get(gl.GL_DRAW_FRAMEBUFFER_BINDING) and not get(gl.GL_DOUBLEBUFFER)

    def swap(self, call: Call) -> None:
        if not (self.context or (current_context() and self.meet_context(call))):
            return self.tick(call)
        if current_context() != self.context:
            return None
        if call.name == "swap" and call.arguments:  # glfw's, whose window the desktop may have resized
            seen.size = glfw.get_framebuffer_size(call.arguments[0])
        pixels.show(0, seen.size)
        if self.stage != "between":
            pixels.end_frame()
        seen.frames, self.ticks, self.started = seen.frames + 1, 0, 0
        self.swapped = self.swapped or time.monotonic()
        self.last = self.last if seen.rows else call.place
        if self.stage == "last":
            self.finish()
        waiting = is_blank() and time.monotonic() < self.swapped + FADE_IN and not self.trace
        self.stage = "between" if seen.frames < FRAMES - 1 or waiting else "last"
        return self.save() if seen.frames == 1 else None

    def tick(self, call: Call) -> None:
        """The program's loop has gone round. If it keeps on with no swap, there will be none."""
        if not self.ticks:
            self.looping = time.monotonic()
        self.ticks += 1
        if self.ticks > 6 and seen.rows and not seen.frames:
            self.stage = "between"
        if self.ticks > 20 and time.monotonic() > self.looping + NO_SWAP:
            self.no_swap(self.last if seen.rows else call.place)
            self.finish()

    def no_swap(self, place: Place) -> None:
        if seen.picture is not None or not self.context:
            return
        if not self.has_window:
            seen.notes["toolkit"] = "I see the swaps of glfw, pygame and GLUT only, so not what was shown."
            return
        message, fix = "The buffers are never swapped, so nothing is shown.", "End each frame with a swap: "
        fix += "pygame.display.flip()." if "pygame" in sys.modules else "glfw.swap_buffers(window)."
        seen.findings.append(Finding("set-up", place, message, fix, 1))

    def save(self, ended: bool = False) -> None:
        findings, notes = seen.verdict()
        report = {
            "findings": [
                {"stage": f.stage, "message": f.message, "fix": f.fix, "chapter": f.chapter}
                | f.place._asdict()
                for f in findings
            ],
            "draws": [
                row.place._asdict()
                | {"draws": row.draws, "skipped": row.skipped, "framebuffer": row.target}
                | row.funnel
                for row in seen.rows.values()
            ],
            "notes": notes,
            "frames": seen.frames,
            "context": bool(self.context),
            "ended": ended,
        }
        (self.folder / "draft").write_text(json.dumps(report), encoding="utf-8")
        (self.folder / "draft").replace(self.folder / "report")
        if seen.picture is not None and (ended or seen.frames == 1):
            np.save(self.folder / "picture", seen.picture[::-1])

    def finish(self) -> NoReturn:
        Watched.busy = True
        if is_blank() and not seen.rows and "unexamined" not in seen.notes and not self.trace:
            if seen.names & {"glLinkProgram", "glBufferData"}:
                message = "The program prepares shaders or buffers, and swaps, but never draws."
                fix = "Call glDrawArrays or glDrawElements in the loop, between the clear and the swap."
                seen.findings.append(Finding("set-up", self.last, message, fix, 2, symptom=True))
            seen.notes["nothing"] = "The program only clears its window."
        self.save(ended=True)
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)  # nothing of the program's can catch this, or save a half-made state over a good one

    def crashed(self, error: BaseException) -> None:
        report = traceback.TracebackException.from_exception(error)
        ours = (str(WATCH), "<frozen runpy>", "<frozen importlib")
        report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
        place = own_place(reversed(list(traceback.walk_tb(error.__traceback__))))
        if isinstance(error, SyntaxError):
            place = Place(os.path.relpath(error.filename or place.file), error.lineno or 1)
        if isinstance(error, SystemExit):
            message = f"The program exits with {error.code!r:.300}."
        else:
            print("".join(report.format()), end="", file=sys.stderr)
            message = f"The program stops with {list(report.format_exception_only())[-1].strip()[:300]}"
        echo = error is self.reported or bool(set_up.broken) or not self.context
        fix = "Start from what it printed."
        if isinstance(error, FileNotFoundError):
            fix = "If it looks for that file from its own folder, `cd` there first."
        seen.findings.append(Finding("set-up", place, message, fix, 17, symptom=echo, reached=8))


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
            watcher.crashed(error)
            watcher.finish()
    if seen.rows:
        watcher.no_swap(watcher.last)
    elif seen.picture is None and not watcher.trace:
        message, fix = "The program ends without drawing a frame.", "Is main() called, and does its loop run?"
        seen.findings.append(Finding("set-up", watcher.last, message, fix, 1, symptom=True))
    watcher.finish()
