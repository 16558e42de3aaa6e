"""One pixel through one frame: each clear and draw that covers it, and the fragment that shows."""

from collections import defaultdict
from dataclasses import dataclass, field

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
from .fragment import Pixel, winning_fragment
from .outcome import FragmentFate, is_scissored, outcome_of
from .shader import Shader
from .textures import explain_textures
from .triangle import describe_primitive, describe_vertices
from .twins import Twins
from .values import uniform_values
from .variables import describe_shader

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
    outcome: FragmentFate
    draw: int | None = None  # its number
    hides_the_past: bool = False  # it is a clear or a copy, which replaces the colour
    rgb: list[int] | None = None  # the pixel's, afterwards
    changed_the_pixel: bool = False
    fragment: Report = field(default_factory=dict)  # if it passed the tests

    def as_json(self) -> Report:
        return {
            **self.source,
            "draw": self.draw,
            "outcome": self.outcome.what,
            "detail": self.outcome.detail,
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
        event.changed_the_pixel = rgb != event.rgb
        event.rgb = rgb
        self.histories[framebuffer].append(event)

    def draw_event(self, draw: Draw, pixel: Pixel) -> Event | None:
        outcome = outcome_of(draw, pixel)
        if outcome is None:
            return None
        event = Event(draw.call.source, outcome, draw.number, rgb=self.colour_in(draw.framebuffer))
        if outcome.what in ("written", "blended", "masked"):  # its state will be gone by the frame's end
            event.fragment = describe_fragment(draw, pixel, self.earlier)
        elif draw.number == self.wanted_draw and outcome.what.startswith(("culled", "stopped")):
            with temporarily(NO_TESTS | NO_CULLING):
                event.fragment = describe_fragment(draw, pixel, self.earlier)
        return event

    def copy_event(self, call: Call, framebuffer: int, pixel: Pixel) -> Event | None:
        left, bottom, right, top = call.arguments[4:8]
        x, y = pixel
        is_inside = min(left, right) <= x < max(left, right) and min(bottom, top) <= y < max(bottom, top)
        if not is_inside or not replaced_bits(call) & gl.GL_COLOR_BUFFER_BIT:
            return None
        source = get(gl.GL_READ_FRAMEBUFFER_BINDING)
        is_in_place = call.arguments[:4] == call.arguments[4:8] and self.pixel_in(source) == pixel
        outcome = FragmentFate("copied", f"from framebuffer {source}")
        if is_in_place:
            self.histories[framebuffer] += self.histories[source]
            return Event(call.source, outcome)

        source_left, source_bottom, source_right, source_top = call.arguments[:4]
        source_x = source_left + (x + 0.5 - left) / (right - left) * (source_right - source_left)
        source_y = source_bottom + (y + 0.5 - bottom) / (top - bottom) * (source_top - source_bottom)
        from_top = self.sizes.get(source, drawn_size(source))[1] - source_y
        command = probe_command(source, int(source_x), int(from_top))
        advice = {"unexamined": [f"The copy moves or scales the picture. To go on: {command}"]}
        return Event(call.source, outcome, hides_the_past=True, fragment=advice)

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
        passed = [event for event in since_last_clear(history) if event.fragment]
        if not passed or passed[-1].rgb is None:  # a framebuffer that has only depths
            return passed[-1].fragment if passed else {}
        writers = [event for event in passed if event.outcome.what != "masked"]
        visible = [event for event in writers if event.outcome.what != "blended" or event.changed_the_pixel]
        return (visible or writers)[-1].fragment if writers else {}


def since_last_clear(history: list[Event]) -> list[Event]:
    starts = [index for index, event in enumerate(history) if event.hides_the_past]
    return history[max(starts, default=0) :]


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
    return Event(
        call.source, FragmentFate("cleared", buffers), hides_the_past=bool(bits & gl.GL_COLOR_BUFFER_BIT)
    )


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
        report["warnings"] = fragment.pop("warnings")
        report["values"] += fragment["values"]
        report["shader"] = fragment
        depth = fragment.pop("values")[0]["value"][2]  # the first is gl_FragCoord

        primitive = report["primitive"] = describe_primitive(draw, pixel, depth)
        report["values"].insert(
            0, {"name": "gl_Position", "kind": "position", "value": primitive.pop("clip")}
        )
        if gl.GL_GEOMETRY_SHADER not in draw.sources:
            vertex = report["vertex_shader"] = describe_vertices(draw, primitive["number"])
            report["warnings"][:0] = vertex.pop("warnings")
            inputs = [value for value in vertex["values"] if value["kind"] == "input"]
            report["values"][:0] = [value | {"kind": "attribute"} for value in inputs]
    except CannotExamine as reason:
        report["unexamined"] = [f"I could not look inside all of draw {draw.number}: {reason}."]
    return report
