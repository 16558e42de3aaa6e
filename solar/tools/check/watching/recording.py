"""Running a program by a clock of ours, with no input and its window out of sight, and keeping its frames."""

import runpy
import time
from collections.abc import Callable
from pathlib import Path

import glfw
from OpenGL import GL as gl

from ..experiments.framebuffers import colours
from ..job import Job
from . import no_display, windows
from .calls import Array, Call, listen
from .clock import SteadyClock
from .state import get

# With these, a window is hidden, and has as many pixels as were asked for on any display.
SWITCHED_OFF = glfw.VISIBLE, glfw.SCALE_TO_MONITOR, glfw.COCOA_RETINA_FRAMEBUFFER


class Finished(BaseException):
    """Ends the program. An `except Exception` of its own does not catch this."""


class Recording:
    def __init__(self, job: Job, keep: Callable[[Array | None], object]) -> None:
        """`keep` is given each frame, top row first, or None for one that is not wanted."""
        self.job = job
        self.keep = keep
        self.clock = SteadyClock(job.start, job.step)
        self.frame = 0
        self.hints: dict[int, int] = {}
        self.window: windows.Window | None = None

        # GLFW can make windows with no display, but they have no pixels. EGL then supplies those.
        trial = no_display.make_context((1, 1))
        self.has_egl = trial is not None
        if trial:
            trial.close()
            glfw.init_hint(glfw.PLATFORM, glfw.PLATFORM_NULL)
            for name in "make_context_current", "swap_interval":
                setattr(glfw, name, lambda _: None)

    def run(self, listener: Callable[[Call], None] | None = None) -> None:
        """Only once in a process. A `listener` hears the calls to OpenGL too, and passes each on to this."""
        listen(listener or self, hears_opengl=listener is not None)
        for name in "time", "monotonic", "perf_counter":
            setattr(time, name, self.clock.read)
        try:
            runpy.run_path(self.job.program, run_name="__main__")
        except Finished:
            return
        except SystemExit as ending:
            if ending.code:
                raise
        name = Path(self.job.program).name
        raise SystemExit(f"{name} ended after {self.frame} frames, and {self.job.frames[-1] + 1} are needed.")

    def __call__(self, call: Call) -> None:
        self.clock(call)
        if call.name == "hint":
            self.hints.update([call.arguments])
        elif call.name == "wait":
            windows.do_not_wait(call)
        elif call.name == "window":
            if call.toolkit == "glfw":
                self.open_out_of_sight(call)
            self.window = windows.opened_by(call)
        elif call.name == "swap":
            call.answer(None)
            self.end_frame()

    def open_out_of_sight(self, call: Call) -> None:
        width, height = self.job.size or call.arguments[:2]
        samples = self.job.samples or self.hints.get(glfw.SAMPLES, 0)
        samples = samples if samples > 1 else 0
        glfw.window_hint(glfw.SAMPLES, samples)
        for hint in SWITCHED_OFF:
            glfw.window_hint(hint, False)
        if self.has_egl:
            glfw.window_hint(glfw.CLIENT_API, glfw.NO_API)
            is_core = self.hints.get(glfw.OPENGL_PROFILE) == glfw.OPENGL_CORE_PROFILE
            context = no_display.make_context((width, height), samples, is_core)
            if not context or max(width, height) > get(gl.GL_MAX_RENDERBUFFER_SIZE):
                raise SystemExit(f"This driver cannot draw a picture of {width}x{height}.")
        call.answer(glfw.create_window(width, height, "", None, None))

    def end_frame(self) -> None:
        picture = None
        if self.window and self.frame in self.job.frames:
            picture = colours(0, (0, 0, *self.window.size()))
        self.keep(None if picture is None else picture[::-1])
        if self.frame == self.job.frames[-1]:
            raise Finished
        self.frame += 1


def record(job: Job) -> list[Array]:
    """In this process."""
    pictures: list[Array | None] = []
    Recording(job, pictures.append).run()
    return [picture for picture in pictures if picture is not None]
