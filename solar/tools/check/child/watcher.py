"""The watcher hears every call. It finds the window and the frames, and hands examined draws to the tools."""

import re
from collections.abc import Callable

import numpy as np
from OpenGL import GL as gl
from OpenGL.error import GLError

from ..experiments import programs
from ..experiments.draws import Draw
from ..experiments.framebuffers import colours
from ..probe.picture import PictureProbe
from ..probe.pixel import PixelProbe
from ..rules import set_up, shaders
from ..rules.checker import Checker
from ..rules.evidence import Evidence
from ..rules.verdict import FIXED_FUNCTION
from ..watching import windows
from ..watching.calls import SHAPE, Call, unwatched
from ..watching.places import first_line
from ..watching.records import record, records
from ..watching.state import depth_buffer, get, is_core, version

DRAW = re.compile("gl(Multi)?Draw(Range)?(Arrays|Elements)")
OLD_DRAW = re.compile(f"glBegin$|glCallLists?$|glDrawPixels|glBitmap|glRect|{SHAPE.pattern}")
OWN_QUERY = re.compile("gl(Begin|End)(Query|TransformFeedback|ConditionalRender)$|gl(New|End)List")
SET_UP_CALLS = {
    "glCompileShader",
    "glLinkProgram",
    "glTransformFeedbackVaryings",
    "glTexImage2D",
    "glLineWidth",
}
OUT_OF_REACH = {"glEnablei", "glDisablei", "glColorMaski", "glBindImageTexture", "glBindProgramPipeline"}
NO_POSITION = "a program whose gl_Position cannot be captured"
MOST_ERRORS = 20


class Watcher:
    """Each kind of run in runs.py fills in the methods at the end."""

    def __init__(self) -> None:
        self.checker = Checker()
        self.is_checking = False  # this frame's draws
        self.probe: PixelProbe | PictureProbe | None = None  # for this frame

        self.window: windows.Window | None = None
        self.context: object = None
        self.draws = 0  # in this frame
        self.open_queries = 0  # the program's own, inside which ours cannot run
        self.is_inside_begin = False  # between glBegin and glEnd, nothing may be asked
        self.last_error: GLError | None = None
        self.last_swap = first_line()

    @property
    def evidence(self) -> Evidence:
        return self.checker.evidence

    def __call__(self, call: Call) -> None:
        if call.toolkit:
            self.on_toolkit_call(call)
            return
        if self.context or self.meet_context(call):
            self.on_gl_call(call)
        try:
            self.make(call)
        except GLError as error:
            self.on_gl_error(call, error)

    def make(self, call: Call) -> None:
        call.make()

    def on_toolkit_call(self, call: Call) -> None:
        if call.name == "window":
            self.window = windows.opened_by(call)
            if isinstance(self.window, windows.GlfwWindow) and not self.window.handle:
                self.evidence.findings.append(set_up.no_window(call))
                self.window = None
            if not self.evidence.last_draw:  # a first window may have been only to ask what the driver can do
                self.context = None
        elif call.name == "swap" and windows.current_context():
            if not self.context:
                self.meet_context(call)
            if call.toolkit == "glfw":
                self.window = windows.GlfwWindow(call.arguments[0])
            if windows.current_context() == self.context:
                self.last_swap = call.place
                self.end_frame()

    def meet_context(self, call: Call) -> bool:
        """Returns whether there is one."""
        self.context = windows.current_context()
        if not self.context:
            if not self.evidence.findings:
                self.evidence.findings.append(set_up.no_context(call))
                self.save()
            return False
        version.cache_clear()
        is_core.cache_clear()
        widget = None if self.window else windows.qt_widget(call)
        if widget is not None:
            self.window = windows.QtWindow(widget, self.around_qt_paint)
        self.measure_window()
        if version() < (3, 3):
            old = f"The context is OpenGL {version()[0]}.{version()[1]}, and I can examine only 3.3 or later."
            self.evidence.unexamined["version"] = f"{old} {shaders.HINTS}"
        self.save()
        return True

    def measure_window(self) -> None:
        records.window_size = self.window.size() if self.window else get(gl.GL_SCISSOR_BOX)[2:]
        records.window_framebuffer = self.window.framebuffer() if self.window else 0

    def on_gl_call(self, call: Call) -> None:
        if self.is_inside_begin:
            self.is_inside_begin = call.name != "glEnd"
            return
        self.is_inside_begin = call.name == "glBegin"
        if OWN_QUERY.match(call.name) and call.arguments[:1] != (gl.GL_TIME_ELAPSED,):
            self.open_queries += -1 if "End" in call.name else 1
        if records.is_examined or call.name in SET_UP_CALLS:
            self.try_to_examine(call)
        else:
            record(call)
        if call.name in ("glFlush", "glFinish") and self.has_one_buffer():
            self.end_frame()

    def is_drawing_in_window(self) -> bool:
        return bool(self.window) and get(gl.GL_DRAW_FRAMEBUFFER_BINDING) == records.window_framebuffer

    def has_one_buffer(self) -> bool:
        return self.is_drawing_in_window() and not records.window_framebuffer and not get(gl.GL_DOUBLEBUFFER)

    def try_to_examine(self, call: Call) -> None:
        """The program's own errors are passed on to it. Any of ours only leaves something unexamined."""
        findings = len(self.evidence.all_findings())
        try:
            with np.errstate(all="ignore"):
                record(call)
                self.examine(call)
        except Exception as error:
            if call.error is None:
                reason = str(error) if isinstance(error, programs.CannotExamine) else f"{error!r:.200}"
                message = f"{call.place}: I could not examine {call.name}: {reason}."
                self.evidence.unexamined["failed"] = message
        if len(self.evidence.all_findings()) > findings:  # the call may be the program's last
            self.save()

    def examine(self, call: Call) -> None:
        self.checker.on_set_up_call(call)

        draw = None
        if DRAW.match(call.name) or OLD_DRAW.match(call.name):
            draw = self.examinable(call)
        if version() < (3, 3) or not records.is_examined:
            return
        event = self.probe.before(call, draw) if self.probe else None
        if not draw:
            self.checker.on_call(call)
            if self.is_checking:
                self.checker.draw_in_twins(call, None)
        elif self.is_checking:
            self.checker.on_draw(draw)
        if event and isinstance(self.probe, PixelProbe):
            call.make()
            self.probe.after(event)
        if call.name == "glReadPixels" and records.frame == 1:
            self.on_read_pixels()

    def examinable(self, call: Call) -> Draw | None:
        """The draw, if experiments can be made with it. Otherwise the evidence says why not."""
        self.draws += 1
        self.evidence.last_draw = call.place
        program = get(gl.GL_CURRENT_PROGRAM)
        has_old_arrays = not program and not is_core() and gl.glIsEnabled(gl.GL_VERTEX_ARRAY)
        if OLD_DRAW.match(call.name) or has_old_arrays:
            old = f"I cannot examine fixed-function drawing: see chapter 2. {call.place} calls {call.name}"
            self.evidence.unexamined.setdefault(FIXED_FUNCTION, f"{old} in that way.")
        elif not program:
            self.evidence.add_once(set_up.no_program(call))
        elif reason := self.obstacle(program):
            self.evidence.unexamined.setdefault(reason, f"{call.place}: I cannot examine {reason}.")
            if reason == NO_POSITION:
                self.evidence.add_once(set_up.no_position(call))
        else:
            return Draw(call, self.draws, program, get(gl.GL_DRAW_FRAMEBUFFER_BINDING))
        return None

    def obstacle(self, program: int) -> str | None:
        if windows.current_context() != self.context:
            return "a second context"
        if self.open_queries or program in programs.with_own_feedback:
            return "a draw inside the program's own query, list or transform feedback"
        if names := sorted(records.called & OUT_OF_REACH):
            return f"the draws of a program that calls {names[0]}"
        if program not in records.sources:
            return "a program that was not linked through PyOpenGL"
        if gl.GL_TESS_EVALUATION_SHADER in records.sources[program]:
            return "tessellation"
        if program not in programs.capturable and version() >= (3, 3):
            return NO_POSITION
        return None

    def on_gl_error(self, call: Call, error: GLError) -> None:
        self.evidence.unexamined.pop("failed", None)  # it failed for me too
        if error is not self.last_error and len(self.evidence.findings) < MOST_ERRORS:
            finding = set_up.gl_error(call, error)
            finding.is_symptom = bool(shaders.broken)
            self.evidence.findings.append(finding)
            self.last_error = error
            self.save()

    def on_read_pixels(self) -> None:
        """A program with no window, or a hidden one, shows its picture only by reading it."""
        framebuffer = get(gl.GL_READ_FRAMEBUFFER_BINDING)
        if framebuffer == get(gl.GL_DRAW_FRAMEBUFFER_BINDING):
            self.show(framebuffer, get(gl.GL_VIEWPORT)[2:])

    def show(self, framebuffer: int, size: tuple[int, int]) -> None:
        self.evidence.show(framebuffer, colours(framebuffer, (0, 0, *size)))
        self.checker.coverage.look_at(framebuffer)
        self.on_picture(framebuffer)

    def around_qt_paint(self, paint: Callable[[], None]) -> None:
        with unwatched():
            self.measure_window()
            records.colour_cleared_in[records.window_framebuffer] = records.frame  # Qt sees to that
            records.depth_cleared_in[depth_buffer()] = records.frame
        try:
            paint()
        finally:
            with unwatched():
                self.end_frame()

    def end_frame(self) -> None:
        if self.wants_picture():
            self.measure_window()
            self.show(records.window_framebuffer, records.window_size)
        if self.is_checking:
            self.checker.end_frame()
        records.frame += 1
        self.draws = 0
        self.plan_frame()
        if records.is_examined and self.window:
            self.measure_window()

    def wants_picture(self) -> bool:
        return records.is_examined

    def on_picture(self, framebuffer: int) -> None:
        """This frame's picture is complete."""

    def plan_frame(self) -> None:
        """A frame has ended. Choose what to do with the next, or end the program."""

    def save(self) -> None:
        """Write what is known so far, in case the program kills the interpreter."""
