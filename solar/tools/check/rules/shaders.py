"""The shaders' text: does it compile and link, and does each stage write what the next one reads?"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial

from OpenGL import GL as gl

from ..experiments.programs import compiles, is_compiled, is_linked, shaders_of, source_of, stage_of
from ..source import tokens
from ..source.logs import first_error
from ..watching.calls import Call
from ..watching.places import shader_place
from ..watching.records import records
from ..watching.state import version, writes_colour
from .evidence import CheckedDraw, Evidence
from .findings import Finding

STAGE_NAMES = {
    gl.GL_VERTEX_SHADER: "vertex",
    gl.GL_GEOMETRY_SHADER: "geometry",
    gl.GL_FRAGMENT_SHADER: "fragment",
}
finding = partial(Finding, "uniforms")
ASSIGN = "Assign to it in main(), with no type before it."
OUTPUT_WITH_LOCATION = re.compile(r"location[^;]*\bout\b")  # it is not matched by its name
OLD_WORDS = {"texture2D", "gl_FragColor", "varying", "attribute"}
HINTS = (
    "Ask for OpenGL 3.3 core before the window is made. A Mac gives 2.1 without these hints: "
    "glfw.window_hint of CONTEXT_VERSION_MAJOR 3, CONTEXT_VERSION_MINOR 3, "
    "OPENGL_PROFILE OPENGL_CORE_PROFILE and OPENGL_FORWARD_COMPAT True. "
    "In pygame they are set with display.gl_set_attribute, and in Qt with QSurfaceFormat."
)
broken: set[int] = set()  # shaders and programs


def after_compiling(call: Call, evidence: Evidence) -> None:
    shader = int(call.arguments[0])
    source = source_of(shader)
    if is_compiled(shader):
        broken.discard(shader)
        if old := sorted(OLD_WORDS.intersection(tokens.words(source))):
            evidence.notes["old"] = f"{call.place}: a Mac's core context does not know `{old[0]}`."
        return

    error, line = first_error((gl.glGetShaderInfoLog(shader) or b"it has no source").decode(errors="replace"))
    message = f"The {STAGE_NAMES.get(stage_of(shader), '')} shader does not compile: {error}"
    fix = "Fix that line or the one before. OpenGL keeps quiet unless you ask for GL_COMPILE_STATUS."
    place = call.place
    if line:
        message += f"\n    {source.splitlines()[:line][-1].strip()}"
        place = shader_place(source, line, place)
    if source.startswith(("\ufeff", "ï»¿")):
        fix = 'Its file starts with an invisible byte-order mark. Read it with encoding="utf-8-sig".'
    add_failure(shader, Finding("set-up", place, message, fix, 2), [source], evidence)


def after_linking(call: Call, evidence: Evidence) -> None:
    program = int(call.arguments[0])
    if is_linked(program):
        broken.discard(program)
    elif broken.intersection(shaders_of(program)):
        broken.add(program)
    else:
        log = " ".join(gl.glGetProgramInfoLog(program).decode(errors="replace").split())
        fix = "Attach both shaders, compiled. Each `in` of the fragment shader needs an `out` just like it."
        failure = Finding("set-up", call.place, f"The shaders do not link: {log}", fix, 2)
        add_failure(program, failure, records.sources[program].values(), evidence)


def add_failure(handle: int, finding: Finding, sources: Iterable[str], evidence: Evidence) -> None:
    """A program that asks for the status, and then does well without that shader, has no fault."""

    def is_missed() -> bool:
        return handle not in records.status_asked or evidence.picture is None or evidence.is_blank()

    if version() < (3, 3) and any(tokens.version(source) > 120 for source in sources):
        finding.message = "The context is too old for this shader's #version."
        finding.fix = HINTS
    broken.add(handle)
    finding.holds = is_missed
    evidence.findings.append(finding)


def examine(draw: CheckedDraw) -> Iterator[Finding]:
    fragment = draw.sources.get(gl.GL_FRAGMENT_SHADER, "")
    yield from unwritten_inputs(draw, fragment)
    if writes_colour():
        yield from unwritten_colour(draw, fragment)


def unwritten_inputs(draw: CheckedDraw, fragment: str) -> Iterator[Finding]:
    stage = gl.GL_GEOMETRY_SHADER if gl.GL_GEOMETRY_SHADER in draw.sources else gl.GL_VERTEX_SHADER
    earlier = draw.sources[stage]
    outputs = declarations(stage, earlier, "out|varying")
    for name, (is_read, line) in declarations(gl.GL_FRAGMENT_SHADER, fragment, "in|varying").items():
        reads = f"The fragment shader reads `{name}`, and the shader before it"
        if is_read and name in outputs:
            is_written, output_line = outputs[name]
            if not is_written:
                place = shader_place(earlier, output_line, draw.place)
                yield finding(place, f"{reads} never writes it.", ASSIGN, 3)
        elif is_read and not OUTPUT_WITH_LOCATION.search(earlier):
            message = f"{reads} has no such `out`. It has: {', '.join(outputs) or 'none'}."
            yield finding(shader_place(fragment, line, draw.place), message, "Give the two one name.", 3)


def unwritten_colour(draw: CheckedDraw, fragment: str) -> Iterator[Finding]:
    outputs = declarations(gl.GL_FRAGMENT_SHADER, fragment, "out")
    if any(is_written for is_written, _ in outputs.values()):
        return
    for name, (_, line) in outputs.items():
        if {"gl_FragColor", "gl_FragData"}.isdisjoint(tokens.words(fragment)):
            message = f"The fragment shader never writes its colour, `{name}`."
            yield finding(shader_place(fragment, line, draw.place), message, ASSIGN, 2)


@cache
def declarations(stage: int, source: str, qualifiers: str) -> dict[str, tuple[bool, int]]:
    """Whether each is used, and its line. If the shader compiles with it taken away, it is not used."""
    code = tokens.without_comments(source)
    pattern = rf"[\w ()=,\t]*\b(?:{qualifiers})\s+(?:\w+\s+)+?(\w+(?:\s*,\s*\w+)*)\s*;"
    found: dict[str, tuple[bool, int]] = {}
    for match in re.finditer(pattern, code):
        is_used = not compiles(stage, code[: match.start()] + code[match.end() :])
        line = code.count("\n", 0, match.end()) + 1
        for name in re.findall(r"\w+", match[1]):
            if is_used or name not in found:  # each branch of an #if may declare it
                found[name] = is_used, line
    return found
