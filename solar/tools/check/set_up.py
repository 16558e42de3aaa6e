"""Before any vertex is read: the shaders, OpenGL's own errors, and what a draw needs to have bound."""

import ctypes
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from OpenGL import GL as gl

from .calls import Call, Place, Watched, own_name, spell
from .lab import Draw
from .record import Finding, is_blank, seen
from .state import ask, get

STAGE = "set-up"
KINDS = {gl.GL_VERTEX_SHADER: "vertex", gl.GL_FRAGMENT_SHADER: "fragment", gl.GL_GEOMETRY_SHADER: "geometry"}
ERRORS = {
    gl.GL_INVALID_ENUM: "is given a constant that does not belong there",
    gl.GL_INVALID_VALUE: "is given a number that is out of range, or that names no object",
    gl.GL_INVALID_OPERATION: "is not allowed with what is bound now",
    gl.GL_INVALID_FRAMEBUFFER_OPERATION: "uses a framebuffer whose attachments are missing or unfit",
}
TYPES = [vars(gl)[n] for n in vars(gl) if re.fullmatch(r"GL_(INT|BOOL|FLOAT|SAMPLER)(_[VM2C]\w+)?", n)]
WORTH_NOTING = r"(?i)\.(png|py|txt|glsl|vert|frag|geom|[vfg]sh?)$"
NO_PROGRAM = "Call glUseProgram with your linked program first."
NO_VAO = "Make one with glGenVertexArrays, and bind it both to set up the attributes and to draw."
checked: set[int] = set()  # the shaders and programs whose status was asked for
broken: set[int] = set()
prepared: set[int] = set()  # the programs whose gl_Position can be captured
captures_its_own: set[int] = set()
opened: set[str] = set()  # files, any of which may hold a shader or a texture


@cache
def is_core() -> bool:
    return bool(get(gl.GL_CONTEXT_PROFILE_MASK) & gl.GL_CONTEXT_CORE_PROFILE_BIT)


def on_call(call: Call) -> None:
    if call.name == "glCompileShader":
        call.make()
        compiled(int(call.arguments[0]), call.place)
    elif call.name == "glLinkProgram":
        link(call, int(call.arguments[0]))
    elif call.name == "glTransformFeedbackVaryings":
        captures_its_own.add(int(call.arguments[0]))
    elif call.name in ("glGetShaderiv", "glGetProgramiv"):
        checked.add(int(call.arguments[0]))
    elif call.name == "glLineWidth" and call.arguments[0] > 1:
        seen.notes["wide"] = f"{call.place}: a Mac has no lines wider than 1. Draw them as triangles."


def shader_place(source: str, number: int, otherwise: Place) -> Place:
    """Where that line of a shader is in the program's files."""
    lines = source.splitlines()[:number]
    for file in sorted(opened):
        with suppress(OSError), open(file, encoding="utf-8-sig", errors="replace") as stream:  # noqa: PTH123
            before, found, _ = stream.read(10**6).partition("\n".join(lines))
            if found.strip():
                return Place(own_name(file) or file, before.count("\n") + len(lines))
    return otherwise


def failed(handle: int, place: Place, message: str, fix: str) -> None:
    """A program that asks, and then does well without that shader, has no fault."""
    broken.add(handle)

    def holds() -> bool:
        return handle not in checked or seen.picture is None or is_blank()

    seen.findings.append(Finding(STAGE, place, message, fix, 2, holds))


def compiled(shader: int, place: Place) -> None:
    source = (gl.glGetShaderSource(shader) or b"").decode(errors="replace")
    if not ask(gl.glGetShaderiv, shader, gl.GL_COMPILE_STATUS):
        log = (gl.glGetShaderInfoLog(shader) or b"it has no source").decode(errors="replace").splitlines()
        said = next((line for line in log if "error" in line.lower()), log[0])
        if number := re.search(r"\d+[:(](\d+)", said):
            said += f"\n    {source.splitlines()[: max(1, int(number[1]))][-1].strip()}"
            place = shader_place(source, int(number[1]), place)
        kind = KINDS.get(ask(gl.glGetShaderiv, shader, gl.GL_SHADER_TYPE), "")
        fix = "Mend that line or the one before. OpenGL keeps quiet unless you ask for GL_COMPILE_STATUS."
        failed(shader, place, f"The {kind} shader does not compile: {said}", fix)
    elif old := re.search(r"\b(texture2D|gl_FragColor|varying|attribute)\b", re.sub("//.*", "", source)):
        seen.notes["old"] = f"{place}: a Mac's core context does not know `{old[1]}`."


def link(call: Call, program: int) -> None:
    """Ask for gl_Position to be capturable. That changes nothing that the program draws."""
    shaders = [int(shader) for shader in gl.glGetAttachedShaders(program)]
    prepared.discard(program)
    if program not in captures_its_own:
        prepared.add(program)
        names = ctypes.cast((ctypes.c_char_p * 1)(b"gl_Position"), ctypes.POINTER(ctypes.POINTER(gl.GLchar)))
        gl.glTransformFeedbackVaryings(program, 1, names, gl.GL_INTERLEAVED_ATTRIBS)
        gl.glLinkProgram(program)
        if not ask(gl.glGetProgramiv, program, gl.GL_LINK_STATUS):
            prepared.discard(program)
            gl.glTransformFeedbackVaryings(program, 0, names, gl.GL_INTERLEAVED_ATTRIBS)
    call.make()
    if ask(gl.glGetProgramiv, program, gl.GL_LINK_STATUS):
        broken.discard(program)
        kinds = [ask(gl.glGetShaderiv, shader, gl.GL_SHADER_TYPE) for shader in shaders]
        texts = [gl.glGetShaderSource(shader).decode(errors="replace") for shader in shaders]
        seen.shaders[program] = dict(zip(kinds, texts, strict=True))
    elif broken & set(shaders):
        broken.add(program)
    else:
        log = " ".join(gl.glGetProgramInfoLog(program).decode(errors="replace").split())
        fix = "Attach both shaders, compiled. Each `in` of the fragment shader needs an `out` just like it."
        failed(program, call.place, f"The shaders do not link: {log}", fix)


def gl_error(call: Call, error: Any) -> Finding:
    what, fix = ERRORS.get(error.err, "fails"), "Look up the call's errors in the OpenGL reference."
    if error.err == gl.GL_INVALID_OPERATION and call.name.startswith("glUniform"):
        fix = "The call must suit the uniform's type, and the location be from the program that is in use."
        if not (program := get(gl.GL_CURRENT_PROGRAM)):
            what, fix = "sets a uniform while no program is in use", NO_PROGRAM
        for index in range(ask(gl.glGetProgramiv, program, gl.GL_ACTIVE_UNIFORMS) if program else 0):
            name, _, kind = gl.glGetActiveUniform(program, index)
            if gl.glGetUniformLocation(program, name) == call.arguments[0]:
                what = f"does not suit `{name.decode()}`, which is a {name_of(kind, *TYPES)}"
    elif call.name == "glUseProgram" and error.err == gl.GL_INVALID_OPERATION:
        what, fix = "names something that is not a linked program", "Attach the shaders, then glLinkProgram."
    elif re.match("glDraw[AE]|gl.*VertexAttrib", call.name) and error.err == gl.GL_INVALID_OPERATION:
        if is_core() and not get(gl.GL_VERTEX_ARRAY_BINDING):
            what, fix = "needs a vertex array object (VAO), and none is bound", NO_VAO
        elif call.name.endswith("Pointer") and not get(gl.GL_ARRAY_BUFFER_BINDING):
            what, fix = "describes the bound GL_ARRAY_BUFFER, and none is bound", "Bind the buffer first."
    elif error.err == gl.GL_INVALID_FRAMEBUFFER_OPERATION:
        fix = "Give each attachment storage before it is used. glCheckFramebufferStatus tests for that."
    return Finding(STAGE, call.place, f"{call} {what}.", fix, 17, symptom=bool(broken), reached=9)


def examine(draw: Draw) -> Iterator[Finding]:
    place, viewport = draw.call.place, get(gl.GL_VIEWPORT)
    if not draw.program and (is_core() or not gl.glIsEnabled(gl.GL_VERTEX_ARRAY)):
        yield Finding(STAGE, place, "No program is in use for this draw.", NO_PROGRAM, 2)
    elif draw.program and len(stages := seen.shaders.get(draw.program, {})) == 1 and get(gl.GL_DRAW_BUFFER):
        message = f"The program has only a {KINDS.get(next(iter(stages)), 'single')} shader."
        if is_core() or gl.GL_FRAGMENT_SHADER not in stages:
            yield Finding(STAGE, place, message, "Attach both shaders before you link.", 2, is_blank, False)
    if not viewport[2] or not viewport[3]:
        message = f"The viewport is {viewport[2]} by {viewport[3]}, so it has no pixels."
        yield Finding(STAGE, place, message, "Call glViewport(0, 0, width, height) of the framebuffer.", 1)
    if not is_core() and not get(gl.GL_VERTEX_ARRAY_BINDING):
        seen.notes["vao"] = f"{place} draws with no vertex array object (VAO). A Mac needs one."
    elif not is_core():
        seen.notes["core"] = "This is not a core context. For OpenGL 3.3, a Mac must be asked for one."


def no_context(call: Call) -> Finding:
    message = f"{call} is called with no current context, so it does nothing."
    fix = "Open the window and call glfw.make_context_current(window), before any gl call."
    if "pygame" in sys.modules:
        fix = "Call pygame.display.set_mode(size, pygame.OPENGL | pygame.DOUBLEBUF), before any gl call."
    return Finding(STAGE, call.place, message, fix, 1)


def name_of(constant: int, *among: Any) -> str:
    return spell(next((each for each in among if each == constant), constant))


def note_opening(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and not Watched.busy and not isinstance(arguments[0], int):
        file = str(arguments[0])
        if ("site-packages" not in file or file.endswith(".png")) and re.search(WORTH_NOTING, file):
            opened.add(str(Path(file).resolve()))
