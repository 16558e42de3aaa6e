"""Calling one function of a step's shader from Python. It runs on the real driver, for one pixel."""

from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
from OpenGL import GL as gl

from solar.files.shader_text import find_functions
from solar.shaders import ShaderError, build_program
from solar.tools.check.source.logs import first_error

from ..setting.shader_helpers import standing_alone

ONE_POINT = "#version 330 core\nvoid main() { gl_Position = vec4(0.0, 0.0, 0.0, 1.0); }"
CALL = """#version 330 core
{function}
uniform sampler2D given_map;
out vec4 result;
void main() {{ result.{parts} = {name}({arguments}); }}"""
PARTS = {"float": "x", "vec2": "xy", "vec3": "xyz", "vec4": "xyzw"}


def add_shader_function(module: ModuleType, name: str) -> None:
    """It becomes one of the module's own, unless that has a Python function of the name."""
    for text in list(vars(module).values()):
        if isinstance(text, str) and name in find_functions(text):
            vars(module).setdefault(name, partial(call, text, name))


def call(shader: str, name: str, *arguments: Any) -> Any:
    """A number stands for a float, a few for a vector, and rows of them for a sampler2D."""
    parts = PARTS.get(shader[find_functions(shader)[name].start :].split()[0], "x")
    given = ", ".join(as_glsl(arguments))
    fragment = CALL.format(function=standing_alone(shader, name), parts=parts, name=name, arguments=given)
    try:
        program = build_program(ONE_POINT, fragment)
    except ShaderError as error:
        raise RuntimeError(refusal(name, fragment, str(error))) from None

    target = gl.glGenRenderbuffers(1)
    gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, target)
    gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_RGBA32F, 1, 1)
    gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, gl.glGenFramebuffers(1))
    gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_RENDERBUFFER, target)
    gl.glViewport(0, 0, 1, 1)
    gl.glUseProgram(program.handle)
    gl.glBindVertexArray(gl.glGenVertexArrays(1))
    gl.glDrawArrays(gl.GL_POINTS, 0, 1)
    result = np.zeros(4, np.float32)
    gl.glReadPixels(0, 0, 1, 1, gl.GL_RGBA, gl.GL_FLOAT, result)
    return result[: len(parts)].squeeze().tolist()


def refusal(name: str, fragment: str, log: str) -> str:
    """The log counts the lines of our shader, and not of the student's file. So the line itself is quoted."""
    advice = "It is compiled by itself, so it can use its parameters, but no uniform or input."
    error, number = first_error(log)
    if number is None:
        return f"{name} does not compile: {error} {advice}"
    line = "".join(fragment.split("\n")[number - 1 : number]).strip()
    return f"{name} does not compile, at or just before `{line}`: {error}. {advice}"


def as_glsl(arguments: tuple[Any, ...]) -> Iterator[str]:
    for argument in arguments:
        values = np.array(argument, np.float32)
        if values.ndim == 2:
            upload_map(values)
            yield "given_map"
        else:
            numbers = ", ".join(map(repr, values.ravel().tolist()))
            yield f"vec{values.size}({numbers})" if values.ndim else numbers


def upload_map(rows: Any) -> None:
    height, width = rows.shape
    gl.glActiveTexture(gl.GL_TEXTURE0)
    gl.glBindTexture(gl.GL_TEXTURE_2D, gl.glGenTextures(1))
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_R32F, width, height, 0, gl.GL_RED, gl.GL_FLOAT, rows)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, gl.GL_NEAREST)
