"""A live run: the program goes at its own pace, and a key has its next frame checked and probed."""

import json
import sys
from typing import Any

import glfw

from ..job import LIVE_KEY, Job, Report
from ..listing import probe_as_text
from ..probe.pixel import PixelProbe
from ..report import check_as_text
from ..rules import verdict
from ..rules.checker import Checker
from ..watching import windows
from ..watching.calls import Call
from ..watching.records import records
from .runs import WatchedRun


class LiveRun(WatchedRun):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.is_asked = False
        self.is_key_down = False
        self.told: Report = {"verdict": "clean", "findings": [], "unexamined": []}  # the latest check
        self.real_set_key_callback = glfw.set_key_callback
        self.key_callback: Any = None  # the program's
        vars(glfw)["set_key_callback"] = self.set_key_callback

    def set_key_callback(self, window: Any, callback: Any) -> Any:
        """GLFW has room for one callback. Ours stays there, and calls the program's."""
        previous = self.key_callback
        self.key_callback = callback
        self.real_set_key_callback(window, self.on_glfw_key)
        return previous

    def on_glfw_key(self, window: Any, key: int, scancode: int, action: int, modifiers: int) -> None:
        if key == glfw.KEY_TAB and action == glfw.PRESS:
            self.is_asked = True
        if self.key_callback:
            self.key_callback(window, key, scancode, action, modifiers)

    def look_for_pygame_key(self, call: Call) -> None:
        """A quick tap is only among the events, and a program that just pumps them gets none."""
        pygame = sys.modules["pygame"]
        result = call.make()
        events = result if isinstance(result, list) else [result]
        pressed = [event.key for event in events if event and event.type == pygame.KEYDOWN]
        is_tapped = pygame.K_TAB in pressed
        is_down = pygame.key.get_pressed()[pygame.K_TAB]
        if (is_tapped or is_down) and not self.is_key_down:
            self.is_asked = True
        self.is_key_down = is_down

    def on_toolkit_call(self, call: Call) -> None:
        super().on_toolkit_call(call)
        if call.name == "window" and isinstance(self.window, windows.GlfwWindow):
            self.real_set_key_callback(self.window.handle, self.on_glfw_key)
        elif call.toolkit == "pygame.event":
            self.look_for_pygame_key(call)

    def meet_context(self, call: Call) -> bool:
        if not super().meet_context(call):
            return False
        if not isinstance(self.window, windows.GlfwWindow | windows.PygameWindow):
            self.evidence.unexamined["toolkit"] = "--live can hear keys only in a window of glfw or pygame."
            self.finish()
        print(f"Press {LIVE_KEY} to check a frame, and to probe the pixel under the cursor.", file=sys.stderr)
        return True

    def wants_picture(self) -> bool:
        return self.is_checking

    def plan_frame(self) -> None:
        if self.is_checking:
            self.tell()
        self.is_checking = self.is_asked
        records.is_examined = self.is_asked
        self.probe = None
        if self.is_asked and self.window:
            self.is_asked = False
            self.start_afresh()
            self.probe = PixelProbe(self.pixel_under_cursor(self.window))
            self.window.ask_for_frame()

    def start_afresh(self) -> None:
        """Only what was found in setting up still holds."""
        old = self.evidence
        self.checker = Checker()
        self.evidence.findings = old.findings
        self.evidence.notes = old.notes
        if "version" in old.unexamined:
            self.evidence.unexamined["version"] = old.unexamined["version"]

    def pixel_under_cursor(self, window: windows.Window) -> tuple[int, int]:
        """The nearest one, if the cursor is outside."""
        width, height = window.size()
        x, y = window.cursor()
        return min(max(int(x * width + 1e-6), 0), width - 1), min(max(int(y * height + 1e-6), 0), height - 1)

    def tell(self) -> None:
        report = verdict.report(self.evidence, is_final=True)
        self.told = report
        if self.job.json:
            print(json.dumps(report | {"probe": self.answer}), file=self.output, flush=True)
        elif self.answer:
            heading = f"=== Frame {report['frames']:,} ==="
            paragraphs = heading, check_as_text(report), probe_as_text(self.answer, self.job.shows_all), ""
            print(*paragraphs, sep="\n\n", file=self.output, flush=True)

    def report(self, is_final: bool) -> Report:
        """Only what has not been told already, such as a crash."""
        report = super().report(is_final=False)
        untold = [finding for finding in report["findings"] if finding not in self.told["findings"]]
        unexamined = [reason for reason in report["unexamined"] if reason not in self.told["unexamined"]]
        if not untold and not unexamined:
            report["verdict"] = self.told["verdict"]
        return report | {"findings": untold, "unexamined": unexamined, "draws": [], "notes": []}
