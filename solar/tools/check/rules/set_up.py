"""Before any vertex is read: the context, OpenGL's own errors, and what a draw needs to have bound."""

import itertools
import math
import re
import sys
from collections.abc import Iterator
from functools import partial

from OpenGL import GL as gl
from OpenGL.error import GLError

from ..experiments.framebuffers import size_of
from ..experiments.uniforms import samplers_of, uniforms_of
from ..watching.calls import Call
from ..watching.records import records
from ..watching.state import get, is_core, writes_colour
from .evidence import CheckedDraw
from .findings import Finding

finding = partial(Finding, "set-up")
ERRORS = {
    gl.GL_INVALID_ENUM: "is given a constant that does not belong there",
    gl.GL_INVALID_VALUE: "is given a number that is out of range, or that names no object",
    gl.GL_INVALID_OPERATION: "is not allowed with what is bound now",
    gl.GL_INVALID_FRAMEBUFFER_OPERATION: "uses a framebuffer whose attachments are missing or unfit",
}
USE_PROGRAM = "Call glUseProgram with your linked program first."
MAKE_VAO = "Make one with glGenVertexArrays, and bind it both to set up the attributes and to draw."
SCREEN_SCALES = 1.25, 1.5, 1.75, 2, 3  # pixels to a screen unit, on HiDPI displays


def no_context(call: Call) -> Finding:
    message = f"{call} is called with no current context, so it does nothing."
    fix = "Open the window and call glfw.make_context_current(window), before any gl call."
    if "pygame" in sys.modules:
        fix = "Call pygame.display.set_mode(size, pygame.OPENGL | pygame.DOUBLEBUF), before any gl call."
    return finding(call.place, message, fix, 1)


def no_window(call: Call) -> Finding:
    fix = "Call glfw.init() first, and ask for no more than OpenGL 3.3. `solar doctor` checks the driver."
    return finding(call.place, "GLFW could not open the window.", fix, 1)


def gl_error(call: Call, error: GLError) -> Finding:
    code = vars(error)["err"]
    what = ERRORS.get(code, "fails")
    fix = "Look up the call's errors in the OpenGL reference."
    if code == gl.GL_INVALID_OPERATION:
        what, fix = invalid_operation(call) or (what, fix)
    elif code == gl.GL_INVALID_FRAMEBUFFER_OPERATION:
        fix = "Give each attachment storage before it is used. glCheckFramebufferStatus tests for that."
    return finding(call.place, f"{call} {what}.", fix, 17, progress=9)


def invalid_operation(call: Call) -> tuple[str, str] | None:
    """What is wrong and its fix, for the usual causes of GL_INVALID_OPERATION."""
    program = get(gl.GL_CURRENT_PROGRAM)
    if call.name.startswith("glUniform"):
        if not program:
            return "sets a uniform while no program is in use", USE_PROGRAM
        fix = "The call must suit the uniform's type, and the location be from the program that is in use."
        for uniform in uniforms_of(program):
            if uniform.location == call.arguments[0]:
                return f"does not suit `{uniform.name}`, which is a {uniform.type.name}", fix
        return "names a location that the program in use does not have", fix
    if call.name == "glUseProgram":
        return "names something that is not a linked program", "Attach the shaders, then glLinkProgram."
    if call.name.startswith("glDraw"):
        for first, second in itertools.combinations(samplers_of(program), 2):
            if first.unit == second.unit and first.constant != second.constant:
                names = f"`{first.name}` and `{second.name}`"
                what = f"is refused: {names} are of two types, and both read unit {first.unit}"
                return what, "Give each sampler its own unit, with glUniform1i."
    if re.match("glDraw[AE]|gl.*VertexAttrib", call.name):
        if is_core() and not get(gl.GL_VERTEX_ARRAY_BINDING):
            return "needs a vertex array object (VAO), and none is bound", MAKE_VAO
        if call.name.endswith("Pointer") and not get(gl.GL_ARRAY_BUFFER_BINDING):
            return "describes the bound GL_ARRAY_BUFFER, and none is bound", "Bind the buffer first."
    return None


def no_program(call: Call) -> Finding:
    return finding(call.place, "No program is in use for this draw.", USE_PROGRAM, 2)


def no_position(call: Call) -> Finding:
    fix = "Attach a vertex shader before you link, and assign to gl_Position in its main()."
    return finding(call.place, "No shader of this program writes gl_Position.", fix, 2, needs_blank=True)


def examine(draw: CheckedDraw) -> Iterator[Finding]:
    if not is_core() and not get(gl.GL_VERTEX_ARRAY_BINDING):
        draw.evidence.notes["vao"] = f"{draw.place} draws with no vertex array object (VAO). A Mac needs one."
    elif not is_core():
        note = "This is not a core context. For OpenGL 3.3, a Mac must be asked for one."
        draw.evidence.notes["core"] = note
    if gl.GL_FRAGMENT_SHADER not in draw.sources and draw.is_in_window and writes_colour():
        message = "The program has no fragment shader."
        fix = "Attach both shaders before you link."
        draw.evidence.add_once(finding(draw.place, message, fix, 2, needs_blank=not is_core()))
    yield from examine_viewport(draw)


def examine_viewport(draw: CheckedDraw) -> Iterator[Finding]:
    """A viewport may be any part of its framebuffer, but should not be one that was meant for another."""
    viewport = get(gl.GL_VIEWPORT)
    left, bottom, width, height = viewport
    used = draw.others.viewports
    used[draw.framebuffer].add(viewport)
    if not width or not height:
        message = f"The viewport is {width} by {height}, so it has no pixels."
        yield finding(draw.place, message, "Call glViewport(0, 0, width, height) of the framebuffer.", 1)

    size = size_of(draw.framebuffer)
    if size is None or size == (width, height) or left or bottom:
        return
    target = "the window" if draw.is_in_window else f"framebuffer {draw.framebuffer}"
    message = f"The viewport is {width} by {height}, and {target} is {size[0]} by {size[1]}."
    scale = size[0] / width
    is_scaled = any(math.dist(size, (width * each, height * each)) < 3 for each in SCREEN_SCALES)
    other_sizes = {size_of(other) for other in used} | {records.window_size, size[::-1]}

    def is_the_only_one() -> bool:  # or it may be one of several views
        return used[draw.framebuffer] == {viewport}

    if (width, height) in other_sizes:
        fix = "Call glViewport(0, 0, width, height) each time that you bind another framebuffer."
        yield finding(draw.place, message, fix, 14, is_the_only_one, is_symptom=True)
    elif draw.is_in_window and is_scaled:
        message += f" On a Retina or HiDPI screen, a window has more pixels than its size: {scale:.3g} times."
        fix = "Give glViewport the framebuffer's size, from glfw.get_framebuffer_size(window)."
        yield finding(draw.place, message, fix, 1, is_the_only_one, is_symptom=True)
