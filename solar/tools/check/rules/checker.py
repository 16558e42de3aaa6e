"""The check as a whole: it is told of each call, and passes it to the rules that care."""

import time
from collections import Counter
from typing import Any

from OpenGL import GL as gl

from ..experiments import programs
from ..experiments.draws import Draw
from ..probe.twins import Twins
from ..watching.calls import Call
from ..watching.records import records
from ..watching.state import get
from . import funnel, shaders, uniforms, warnings
from .coverage import Coverage
from .evidence import CheckedDraw, Evidence, OtherDraws
from .fragments import textures

SECONDS = 4.0  # for examining one frame
ALWAYS_FOLLOWED = 8  # of alike draws, this many are followed even when the time has run out


class Checker:
    def __init__(self) -> None:
        self.evidence = Evidence()
        self.others = OtherDraws()
        self.coverage = Coverage()
        self.twins = Twins()
        self.alike: Counter[Any] = Counter()  # this frame's draws
        self.deadline = 0.0

    def on_set_up_call(self, call: Call) -> None:
        """These calls count in any frame, whether or not it is examined."""
        if call.name == "glCompileShader":
            call.make()
            shaders.after_compiling(call, self.evidence)
        elif call.name == "glTransformFeedbackVaryings":
            programs.with_own_feedback.add(int(call.arguments[0]))
        elif call.name == "glLinkProgram":
            programs.prepare(call)
            shaders.after_linking(call, self.evidence)
        elif call.name == "glTexImage2D":
            self.evidence.findings += textures.before_upload(call)
        elif call.name == "glLineWidth" and call.arguments[0] > 1:
            note = f"{call.place}: a Mac has no lines wider than 1. Draw them as triangles."
            self.evidence.notes["wide"] = note

    def on_call(self, call: Call) -> None:
        if call.name == "glGetUniformLocation":
            uniforms.after_asking_location(call)
        elif call.name.startswith("glUniform"):
            uniforms.before_setting(call)
        elif call.name == "glBlitFramebuffer":
            self.evidence.copied_in[get(gl.GL_DRAW_FRAMEBUFFER_BINDING)] = records.frame
        self.coverage.on_call(call)

    def on_draw(self, draw: Draw) -> None:
        if not self.alike:
            self.deadline = time.monotonic() + SECONDS
            self.evidence.unexamined.pop("time", None)
        checked = CheckedDraw(**vars(draw), evidence=self.evidence, others=self.others)
        kind = draw.call.stack, draw.program
        self.alike[kind] += 1
        if self.alike[kind] <= ALWAYS_FOLLOWED or time.monotonic() < self.deadline:
            funnel.follow(checked, self.coverage)
            if checked.counts:
                self.draw_in_twins(draw.call, draw)
        else:
            self.evidence.unexamined["time"] = "I ran out of time, and did not follow every draw."
            funnel.add_to_row(checked)

    def draw_in_twins(self, call: Call, draw: Draw | None) -> None:
        began = time.monotonic()
        if records.frame > 1:  # the first is often unlike the rest
            self.twins.before(call, draw)
        if draw and draw.number in self.twins.shaders:
            self.evidence.notes_on_shaders |= warnings.lost_outputs(self.twins.shaders[draw.number])
        self.deadline += time.monotonic() - began

    def end_frame(self) -> None:
        self.evidence.picture_findings = list(warnings.nan_in_window(self.twins))
        self.evidence.notes_on_shaders |= warnings.notes(self.twins)
        self.twins.delete()
        self.twins = Twins()
        self.coverage.end_frame()
        self.alike.clear()
