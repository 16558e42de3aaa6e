"""What one shader hands to the next. Take a declaration away: if the shader still compiles, it is unused."""

import re
from collections.abc import Iterator
from functools import cache, partial

from OpenGL import GL as gl

from .calls import Place
from .record import Finding, seen
from .set_up import shader_place
from .state import ask, get

found = partial(Finding, "uniforms")


def compiles(stage: int, source: str) -> bool:
    shader = gl.glCreateShader(stage)
    gl.glShaderSource(shader, source)
    gl.glCompileShader(shader)
    status = ask(gl.glGetShaderiv, shader, gl.GL_COMPILE_STATUS)
    gl.glDeleteShader(shader)
    return bool(status)


def declared(stage: int, source: str, way: str) -> dict[str, tuple[bool, int]]:
    """Whether each is used, and its line."""
    code = re.sub(r"(?s)//[^\n]*|/\*.*?\*/", lambda comment: "\n" * comment[0].count("\n"), source)
    names: dict[str, tuple[bool, int]] = {}
    for match in re.finditer(rf"[\w ()=,\t]*\b(?:{way})\s+(?:\w+\s+)+?(\w+(?:\s*,\s*\w+)*)\s*;", code):
        used = not compiles(stage, code[: match.start()] + code[match.end() :])
        for name in re.findall(r"\w+", match[1]):
            names[name] = used or names.get(name, (False,))[0], code.count("\n", 0, match.end()) + 1
    return names


@cache
def examine(program: int, otherwise: Place) -> list[Finding]:
    stages = seen.shaders.get(program, {})
    last = gl.GL_GEOMETRY_SHADER if gl.GL_GEOMETRY_SHADER in stages else gl.GL_VERTEX_SHADER
    if stages.keys() != {gl.GL_VERTEX_SHADER, last, gl.GL_FRAGMENT_SHADER}:
        return []
    return list(unwritten(last, stages[last], stages[gl.GL_FRAGMENT_SHADER], otherwise))


def unwritten(stage: int, before: str, fragment: str, otherwise: Place) -> Iterator[Finding]:
    outputs, fix = declared(stage, before, "out|varying"), "Assign to it in main(), with no type before it."
    by_number = re.search(r"location[^;]*\bout\b", before)  # then the names need not match
    for name, (read, line) in declared(gl.GL_FRAGMENT_SHADER, fragment, "in|varying").items():
        reads = f"The fragment shader reads `{name}`, and the shader before it"
        if read and name not in outputs and not by_number:
            message = f"{reads} has no such `out`. It has: {', '.join(outputs) or 'none'}."
            yield found(shader_place(fragment, line, otherwise), message, "Give the two one name.", 3)
        elif read and name in outputs and not outputs[name][0]:
            place = shader_place(before, outputs[name][1], otherwise)
            yield found(place, f"{reads} never writes it.", fix, 3)
    if compiles(stage, before.replace("gl_Position", "not_declared")):
        yield found(otherwise, "The shader never writes gl_Position.", fix, 2)

    colours = declared(gl.GL_FRAGMENT_SHADER, fragment, "out")
    wanted = get(gl.GL_DRAW_BUFFER) and any(get(gl.GL_COLOR_WRITEMASK)) and "gl_FragColor" not in fragment
    if wanted and not any(used for used, _ in colours.values()):
        for name, (_, line) in colours.items():
            message = f"The fragment shader never writes its colour, `{name}`."
            yield found(shader_place(fragment, line, otherwise), message, fix, 2)
