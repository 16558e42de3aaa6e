"""One pixel through one frame: each clear and draw that covers it, and the fragment that shows."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from OpenGL import GL as gl

from ..experiments.draws import NO_CULLING, NO_TESTS, Draw
from ..experiments.framebuffers import colours, drawn_size
from ..experiments.programs import CannotExamine
from ..job import Report
from ..source.outputs import DRAW_NUMBER
from ..watching.calls import Call
from ..watching.places import probe_command
from ..watching.records import CLEAR, records, replaced_bits
from ..watching.state import get, temporarily, writes_colour
from .fragment import Pixel, is_scissored, outcome_of, winning_fragment
from .shader import Shader
from .textures import explain_textures
from .triangle import describe_primitive, describe_vertices
from .twins import Twins
from .variables import describe_shader, uniform_values

BUFFERS = {
    gl.GL_COLOR_BUFFER_BIT: "colour",
    gl.GL_DEPTH_BUFFER_BIT: "depth",
    gl.GL_STENCIL_BUFFER_BIT: "stencil",
}
NO_FRAGMENT: Report = {
    "draw": None,
    "primitive": None,
    "vertex_shader": None,
    "shader": None,
    "values": [],
    "warnings": [],
    "unexamined": [],
}


class BadRequest(Exception):
    """The user has asked for something that the program does not have."""


@dataclass
class Event:
    source: Report
    outcome: str
    detail: str
    draw: int | None = None  # its number
    rgb: list[int] | None = None  # the pixel's: first before the call, and then after it
    hides_the_past: bool = False  # it clears the colour
    is_seen: bool = False
    fragment: Report = field(default_factory=dict)  # if it passed the tests

    def as_json(self) -> Report:
        return self.source | {
            "draw": self.draw,
            "outcome": self.outcome,
            "detail": self.detail,
            "rgb": self.rgb,
        }


class PixelProbe:
    """It follows the pixel in every framebuffer, since one may be copied to the window at the end."""

    def __init__(
        self, position: tuple[int, int], framebuffer: int | None = None, draw: int | None = None
    ) -> None:
        self.position = position  # from the top left
        self.wanted_framebuffer = framebuffer
        self.wanted_draw = draw
        self.histories: dict[int, list[Event]] = defaultdict(list)
        self.earlier = Twins()  # of all that is not the window
        self.sizes: dict[int, tuple[int, int]] = {}

    def pixel_in(self, framebuffer: int) -> Pixel | None:
        width, height = self.sizes.setdefault(framebuffer, drawn_size(framebuffer))
        x, y = self.position
        return (x, height - 1 - y) if x < width and y < height else None

    def colour_in(self, framebuffer: int) -> list[int] | None:
        pixel = self.pixel_in(framebuffer)
        found = colours(framebuffer, (*pixel, 1, 1)) if pixel else None
        return None if found is None else list(map(int, found[0, 0]))

    def before(self, call: Call, draw: Draw | None) -> Event | None:
        """The event of a call that is about to be made, if it covers the pixel."""
        if not (draw or CLEAR.match(call.name) or call.name == "glBlitFramebuffer"):
            return None
        framebuffer = get(gl.GL_DRAW_FRAMEBUFFER_BINDING)
        if framebuffer != records.window_framebuffer and get(gl.GL_DRAW_BUFFER):
            self.earlier.before(call, draw)
        pixel = self.pixel_in(framebuffer)
        if pixel is None:
            return None
        if draw:
            return self.draw_event(draw, pixel)
        if is_scissored(pixel):
            return None
        if call.name == "glBlitFramebuffer":
            return self.copy_event(call, framebuffer, pixel)
        return clear_event(call)

    def after(self, event: Event) -> None:
        framebuffer = get(gl.GL_DRAW_FRAMEBUFFER_BINDING)
        rgb = self.colour_in(framebuffer)
        has_only_depths = rgb is None
        event.is_seen = event.outcome in ("written", "copied") or rgb != event.rgb or has_only_depths
        event.rgb = rgb
        self.histories[framebuffer].append(event)

    def draw_event(self, draw: Draw, pixel: Pixel) -> Event | None:
        outcome = outcome_of(draw, pixel)
        if outcome is None:
            return None
        event = Event(draw.call.source, *outcome, draw.number, self.colour_in(draw.framebuffer))
        if event.outcome in ("written", "blended", "masked"):  # its state will be gone by the frame's end
            event.fragment = describe_fragment(draw, pixel, self.earlier)
        elif draw.number == self.wanted_draw and event.outcome.startswith(("culled", "stopped")):
            with temporarily(NO_TESTS | NO_CULLING):
                event.fragment = describe_fragment(draw, pixel, self.earlier)
        return event

    def copy_event(self, call: Call, framebuffer: int, pixel: Pixel) -> Event | None:
        source_start, source_end, start, end = np.reshape(call.arguments[:8], (4, 2))
        share = (np.add(pixel, 0.5) - start) / (end - start)  # of the way across the copy, in x and y
        if not all((share > 0) & (share < 1)) or not replaced_bits(call) & gl.GL_COLOR_BUFFER_BIT:
            return None
        source = get(gl.GL_READ_FRAMEBUFFER_BINDING)
        event = Event(call.source, "copied", f"from framebuffer {source}")
        if self.pixel_in(source) == pixel and call.arguments[:4] == call.arguments[4:8]:
            self.histories[framebuffer] += self.histories[source]
            return event

        x, y = source_start + share * (source_end - source_start)
        _, height = self.sizes[source]
        command = probe_command(source, int(x), int(height - y))
        event.fragment = {"unexamined": [f"The copy moves or scales the picture. To go on: {command}"]}
        return event

    def report(self, shown_framebuffer: int) -> Report:
        self.earlier.delete()
        framebuffer = self.wanted_framebuffer or shown_framebuffer
        if framebuffer != shown_framebuffer and framebuffer not in self.sizes:
            others = ", ".join(map(str, sorted(self.sizes.keys() - {shown_framebuffer}))) or "none"
            raise BadRequest(
                f"this frame has no framebuffer {framebuffer}. Beside the window, it has: {others}"
            )
        if self.pixel_in(framebuffer) is None:
            width, height = self.sizes[framebuffer]
            raise BadRequest(f"the pixel is outside the picture, which is {width} by {height}")
        history = self.histories[framebuffer]
        return {
            "pixel": list(self.position),
            "frame": records.frame,
            "rgb": self.colour_in(framebuffer),
            "history": [event.as_json() for event in history],
            **NO_FRAGMENT,
            **self.chosen_fragment(history),
        }

    def chosen_fragment(self, history: list[Event]) -> Report:
        if self.wanted_draw:
            for event in history:
                if event.draw == self.wanted_draw and event.fragment:
                    return event.fragment
            raise BadRequest(f"draw {self.wanted_draw} has no fragment at this pixel")
        transparent: Report = {}  # the last that was blended without changing the pixel
        for event in reversed(history):
            if event.hides_the_past:
                break
            if event.fragment and event.is_seen:
                return event.fragment
            if event.outcome == "blended":
                transparent = transparent or event.fragment
        return transparent


def clear_event(call: Call) -> Event | None:
    bits = replaced_bits(call)
    is_for_another_attachment = call.name != "glClear" and call.arguments[1]
    if is_for_another_attachment or not writes_colour():
        bits &= ~gl.GL_COLOR_BUFFER_BIT
    if not get(gl.GL_DEPTH_WRITEMASK):
        bits &= ~gl.GL_DEPTH_BUFFER_BIT
    if not bits:
        return None
    buffers = " and ".join(name for bit, name in BUFFERS.items() if bits & bit)
    return Event(call.source, "cleared", buffers, hides_the_past="colour" in buffers)


def describe_fragment(draw: Draw, pixel: Pixel, earlier: Twins) -> Report:
    """As much as can be found out. A note says what could not."""
    report: Report = {"draw": draw.number, "values": list(uniform_values(draw.program))}
    try:
        shader = Shader(draw)
        with winning_fragment(shader, pixel) as run:
            if not run(0)[0, DRAW_NUMBER]:
                raise CannotExamine(
                    "it covers only an edge of the pixel, and not its centre. Try one further in"
                )
            fragment = describe_shader(shader, run)
        explain_textures(draw, fragment, earlier)
        report["shader"] = fragment
        report["warnings"] = fragment["warnings"]
        report["values"] += fragment["values"]
        depth = fragment["values"][0]["value"][2]  # the first is gl_FragCoord

        primitive = report["primitive"] = describe_primitive(draw, pixel, depth)
        report["values"][:0] = [{"name": "gl_Position", "kind": "position", "value": primitive.pop("clip")}]
        if gl.GL_GEOMETRY_SHADER not in draw.sources:
            vertex = report["vertex_shader"] = describe_vertices(draw, primitive["number"])
            report["warnings"] = vertex["warnings"] + fragment["warnings"]
            inputs = [value for value in vertex["values"] if value["kind"] == "input"]
            report["values"][:0] = [value | {"kind": "attribute"} for value in inputs]
    except CannotExamine as reason:
        report["unexamined"] = [f"I could not look inside all of draw {draw.number}: {reason}."]
    return report
