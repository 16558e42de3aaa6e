"""How the program ended, and saving what is known for the process that started it."""

import json
import os
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from OpenGL.error import GLError

from . import set_up
from .calls import WATCH, Place, Watched, own_place
from .record import Finding, is_blank, seen


@dataclass
class Ending:
    folder: Path
    tracing: bool
    last: Place  # of the latest draw
    context: Any = None
    has_window: bool = False
    reported: GLError | None = None  # the latest that has a finding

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
            "findings": [finding.as_json() for finding in findings],
            "draws": [row.as_json() for row in seen.rows.values()],
            "notes": notes,
            "frames": seen.frames,
            "context": bool(self.context),
            "ended": ended,
            "opened": sorted(set_up.opened),
        }
        (self.folder / "draft").write_text(json.dumps(report), encoding="utf-8")
        (self.folder / "draft").replace(self.folder / "report")
        if seen.picture is not None and (ended or seen.frames == 1):
            np.save(self.folder / "picture", seen.picture[::-1])

    def finish(self) -> NoReturn:
        Watched.busy = True
        if is_blank() and not seen.rows and "unexamined" not in seen.notes and not self.tracing:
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
