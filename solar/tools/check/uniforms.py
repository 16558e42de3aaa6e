"""Uniforms and varyings: does each value that the shaders read ever get there?"""

import ctypes
import difflib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from OpenGL import GL as gl

from . import varyings
from .calls import Call, Place
from .lab import Draw, matters, sketch
from .record import Finding, loss, seen
from .state import Array, ask, get

found, lost = partial(Finding, "uniforms"), partial(loss, "uniforms")
SHAPES: dict[int, tuple[int, ...]] = {gl.GL_INT: (1,), gl.GL_FLOAT: (1,)}
SHAPES |= {gl.GL_FLOAT_VEC2: (2,), gl.GL_FLOAT_VEC3: (3,), gl.GL_FLOAT_VEC4: (4,)}
SHAPES |= {gl.GL_FLOAT_MAT2: (2, 2), gl.GL_FLOAT_MAT3: (3, 3), gl.GL_FLOAT_MAT4: (4, 4)}
set_at: dict[tuple[int, int], Place] = {}  # by program and location
missing: dict[tuple[int, str], Place] = {}  # names that were asked for, and have no location


@dataclass(frozen=True)
class Uniform:
    program: int
    name: str
    location: int
    type: int

    @property
    def place(self) -> Place | None:
        return set_at.get((self.program, self.location))

    def value(self) -> Array:
        """A matrix comes as on the blackboard."""
        shape = SHAPES.get(self.type, (1,))
        numbers = ask(gl.glGetUniformfv, self.program, self.location, count=16, kind=ctypes.c_float)
        return np.reshape(numbers[: int(np.prod(shape))], shape).T

    def put(self, value: Array) -> None:
        numbers, size = np.ascontiguousarray(value, dtype=np.float32), len(value)
        if value.ndim == 2:
            getattr(gl, f"glUniformMatrix{size}fv")(self.location, 1, gl.GL_TRUE, numbers)
        elif self.type == gl.GL_INT:
            gl.glUniform1i(self.location, int(value[0]))
        else:
            getattr(gl, f"glUniform{size}fv")(self.location, 1, numbers)


def on_call(call: Call) -> None:
    name, arguments = call.name, call.arguments
    if name == "glLinkProgram":
        uniforms_of.cache_clear()
    elif name == "glGetUniformLocation" and call.make() == -1:
        asked = arguments[1].decode() if isinstance(arguments[1], bytes) else str(arguments[1])
        missing.setdefault((int(arguments[0]), asked), call.place)
    elif re.match(r"glUniform(\d|Matrix|Handle)", name):
        set_at[get(gl.GL_CURRENT_PROGRAM), int(arguments[0])] = call.place
    elif name.startswith("glProgramUniform"):
        set_at[int(arguments[0]), int(arguments[1])] = call.place


@cache
def uniforms_of(program: int) -> list[Uniform]:
    """Of an array, only its first. Those in blocks have no location."""
    count = ask(gl.glGetProgramiv, program, gl.GL_ACTIVE_UNIFORMS) if program else 0
    active = [gl.glGetActiveUniform(program, index) for index in range(count)]
    every = [Uniform(program, n.decode(), gl.glGetUniformLocation(program, n), int(t)) for n, _, t in active]
    return [uniform for uniform in every if uniform.location >= 0]


@contextmanager
def trying(values: dict[Uniform, Array]) -> Iterator[None]:
    old = {uniform: uniform.value() for uniform in values}
    try:
        for uniform, value in values.items():
            uniform.put(value)
        yield
    finally:
        for uniform, value in old.items():
            uniform.put(value)


def ones(*uniforms: Uniform) -> dict[Uniform, Array]:
    shapes = {uniform: SHAPES[uniform.type] for uniform in uniforms}
    return {each: np.identity(s[0]) if len(s) == 2 else np.ones(s) for each, s in shapes.items()}


def examine(draw: Draw) -> Iterator[Finding]:
    unset = [each for each in uniforms_of(draw.program) if not each.place and not each.value().any()]
    yield from misspelt(draw.program, unset)
    yield from varyings.examine(draw.program, draw.call.place)
    yield from never_set(draw, [each for each in unset if each.type in SHAPES])
    for index in range(ask(gl.glGetProgramiv, draw.program, gl.GL_ACTIVE_UNIFORM_BLOCKS)):
        point = ask(gl.glGetActiveUniformBlockiv, draw.program, index, gl.GL_UNIFORM_BLOCK_BINDING)
        if not ask(gl.glGetIntegeri_v, gl.GL_UNIFORM_BUFFER_BINDING, point):
            message = f"A uniform block reads binding point {point}, which has no buffer."
            yield found(draw.call.place, message, "Give glBindBufferBase and the block the same point.", 4)


def misspelt(program: int, unset: list[Uniform]) -> Iterator[Finding]:
    """A name that is in a shader's text was spelt well, and dropped by the compiler as unused."""
    for (owner, asked), place in missing.items():
        if owner == program and unset:
            code = " ".join(text for stages in seen.shaders.values() for text in stages.values())
            names = {each.name.lower(): each.name for each in unset}
            near = difflib.get_close_matches(asked.lower(), names, 1, 0.6)
            if near and not set(re.findall(r"[A-Za-z_]\w*", asked)) <= set(re.findall(r"\w+", code)):
                message = f'The shaders have no uniform "{asked}", and `{names[near[0]]}` is never set.'
                yield found(place, message, f'Did you mean "{names[near[0]]}"?', 4)


def never_set(draw: Draw, unset: list[Uniform]) -> Iterator[Finding]:
    """Zero is a fair value for many things, so each has to be shown to do harm."""
    place, fix = draw.call.place, "Set it after glUseProgram of this program, and before the draw."
    matrices = [each for each in unset if len(SHAPES[each.type]) == 2]
    if matrices and matters(draw, trying(ones(*matrices))):
        names = " and ".join(f"`{each.name}`" for each in matrices)
        yield found(place, f"Nothing sets {names}, and a matrix that is never set is all zeros.", fix, 4)
    for uniform in (each for each in unset[:30] if each not in matrices):
        before, zero = sketch(draw), f"Nothing sets `{uniform.name}`, so it is 0"
        with trying(ones(uniform)):
            after = sketch(draw)
        if len(before.paint) and not before.paint.any() and after.paint.any():
            yield found(place, f"{zero}, and the draw is black. With 1 it is not.", fix, 4)
        elif not len(before.paint) and len(after.paint):
            yield lost(place, f"{zero}, and nothing is drawn. With 1 something is.", fix, 4)
        elif not np.array_equal(before.colour, after.colour):
            flat = [len(np.unique(each.paint, axis=0)) for each in (before, after)]
            if uniform.type == gl.GL_FLOAT_VEC3 and flat[0] == 1 and flat[1] > 20:
                yield found(place, f"{zero}, and the draw is one flat colour. With 1 it is shaded.", fix, 8)
            draw.notes.append(f"{place}: {zero}. That affects the picture, and may be meant.")
