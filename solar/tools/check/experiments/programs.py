"""Programs: preparing the student's as they are linked, and building edited copies of them."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from typing import Any

from OpenGL import GL as gl

from ..source.logs import first_error
from ..source.tokens import without_comments
from ..watching.calls import Call
from ..watching.records import records
from ..watching.state import ask, get, temporarily
from .draws import Draw
from .queries import capture
from .uniforms import block_bindings, uniforms_of

capturable: set[int] = set()  # the programs whose gl_Position transform feedback can capture
with_own_feedback: set[int] = set()


class CannotExamine(Exception):
    """An experiment cannot be made. The message says why."""


def is_linked(program: int) -> bool:
    return bool(ask(gl.glGetProgramiv, program, gl.GL_LINK_STATUS))


def is_compiled(shader: int) -> bool:
    return bool(ask(gl.glGetShaderiv, shader, gl.GL_COMPILE_STATUS))


def source_of(shader: int) -> str:
    return str((gl.glGetShaderSource(shader) or b"").decode(errors="replace"))


def stage_of(shader: int) -> int:
    return int(ask(gl.glGetShaderiv, shader, gl.GL_SHADER_TYPE))


def sources_of(program: int) -> dict[int, str]:
    """By stage."""
    return {stage_of(shader): source_of(shader) for shader in shaders_of(program)}


def shaders_of(program: int) -> list[int]:
    return [int(shader) for shader in gl.glGetAttachedShaders(program)]


def prepare(call: Call) -> None:
    """Make a glLinkProgram call with gl_Position capturable. That changes nothing that the program draws."""
    program = int(call.arguments[0])
    capturable.discard(program)
    uniforms_of.cache_clear()
    if program not in with_own_feedback:
        capture(program, [b"gl_Position"])
    call.make()
    if is_linked(program):
        capturable.add(program)
    elif program not in with_own_feedback:  # perhaps only because of that
        capture(program, [])
        gl.glLinkProgram(program)
    records.sources[program] = sources_of(program)


def compiled(stage: int, source: str) -> int:
    shader = int(gl.glCreateShader(stage))
    gl.glShaderSource(shader, source)
    gl.glCompileShader(shader)
    return shader


def compiles(stage: int, source: str) -> bool:
    shader = compiled(stage, source)
    has_compiled = is_compiled(shader)
    gl.glDeleteShader(shader)
    return has_compiled


def attributes_of(program: int) -> dict[int, tuple[str, int]]:
    """The name and type of each of the vertex shader's inputs, by location. A matrix takes several."""
    attributes = {}
    for index in range(ask(gl.glGetProgramiv, program, gl.GL_ACTIVE_ATTRIBUTES)):
        name, _, constant = gl.glGetActiveAttrib(program, index)
        location = gl.glGetAttribLocation(program, name)
        columns = {gl.GL_FLOAT_MAT2: 2, gl.GL_FLOAT_MAT3: 3, gl.GL_FLOAT_MAT4: 4}.get(constant, 1)
        for column in range(columns if location >= 0 else 0):
            attributes[location + column] = name.decode(), int(constant)
    return attributes


def locations_of(program: int) -> tuple[tuple[int, str], ...]:
    last_first = sorted(attributes_of(program).items(), reverse=True)  # a matrix's first column wins
    return tuple((location, name) for location, (name, _) in last_first)


@cache
def build(sources: tuple[tuple[int, str], ...], locations: tuple[tuple[int, str], ...] = ()) -> int:
    """A program of ours, from a source for each stage and a location for each attribute."""
    program = int(gl.glCreateProgram())
    for stage, source in sources:
        shader = compiled(stage, source)
        if not is_compiled(shader):
            log = gl.glGetShaderInfoLog(shader).decode(errors="replace")
            raise CannotExamine(f"my copy of the shader does not compile: {first_error(log)[0]}")
        gl.glAttachShader(program, shader)
    for location, name in locations:
        gl.glBindAttribLocation(program, location, name)
    capture(program, [b"gl_Position"])
    gl.glLinkProgram(program)
    if not is_linked(program):
        log = gl.glGetProgramInfoLog(program).decode(errors="replace")
        raise CannotExamine(f"my copy of the shaders does not link: {first_error(log)[0]}")
    return program


@contextmanager
def with_source(draw: Draw, stage: int, source: str) -> Iterator[int]:
    """Use a copy of the draw's program that has one other shader, and the same uniforms."""
    copy = build(tuple((draw.sources | {stage: source}).items()), locations_of(draw.program))
    if ask(gl.glGetProgramiv, get(gl.GL_CURRENT_PROGRAM), gl.GL_DELETE_STATUS):
        raise CannotExamine("its program is deleted, and lasts only while it stays in use")
    with temporarily({gl.GL_CURRENT_PROGRAM: copy}):
        copy_uniforms(draw.program, copy)
        yield copy


def keeping_discarded(draw: Draw) -> AbstractContextManager[Any]:
    """Use the draw's program with each `discard` taken out."""
    source = without_comments(draw.sources.get(gl.GL_FRAGMENT_SHADER, ""))
    edited, discards = re.subn(r"\bdiscard\b", "", source)
    return with_source(draw, gl.GL_FRAGMENT_SHADER, edited) if discards else nullcontext()


def copy_uniforms(program: int, copy: int) -> None:
    """The copy must be in use."""
    originals = {uniform.name: uniform for uniform in uniforms_of(program)}
    for uniform in uniforms_of(copy):
        if uniform.name in originals:
            uniform.set(originals[uniform.name].value())
    for block, point in enumerate(block_bindings(program)):
        name = ctypes.create_string_buffer(256)
        gl.glGetActiveUniformBlockName(program, block, len(name), None, name)
        index = gl.glGetUniformBlockIndex(copy, name.value)
        if index != gl.GL_INVALID_INDEX:
            gl.glUniformBlockBinding(copy, index, point)
