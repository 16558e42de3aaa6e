"""A program's uniforms: reading them, and giving them other values for a moment."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache

import numpy as np
from OpenGL import GL as gl

from ..watching.calls import Array
from ..watching.places import Place
from ..watching.records import records
from ..watching.state import ask, buffer_bytes, buffer_size, get, temporarily

TYPE_NAME = re.compile(r"GL_(FLOAT|INT|UNSIGNED_INT|BOOL)(?:_VEC(\d)|_MAT(\d)(?:x(\d))?)?")
SUFFIXES = {"FLOAT": "f", "INT": "i", "UNSIGNED_INT": "ui", "BOOL": "i"}  # as in glUniform3f
C_TYPES = {"f": ctypes.c_float, "i": ctypes.c_int, "ui": ctypes.c_uint}
TEXTURE_BINDINGS = {
    gl.GL_SAMPLER_2D: gl.GL_TEXTURE_BINDING_2D,
    gl.GL_SAMPLER_2D_SHADOW: gl.GL_TEXTURE_BINDING_2D,
    gl.GL_SAMPLER_2D_MULTISAMPLE: gl.GL_TEXTURE_BINDING_2D_MULTISAMPLE,
    gl.GL_SAMPLER_2D_ARRAY: gl.GL_TEXTURE_BINDING_2D_ARRAY,
    gl.GL_SAMPLER_2D_ARRAY_SHADOW: gl.GL_TEXTURE_BINDING_2D_ARRAY,
    gl.GL_SAMPLER_CUBE: gl.GL_TEXTURE_BINDING_CUBE_MAP,
    gl.GL_SAMPLER_CUBE_SHADOW: gl.GL_TEXTURE_BINDING_CUBE_MAP,
}


@dataclass(frozen=True)
class Type:
    name: str = "sampler"
    suffix: str = "i"
    shape: tuple[int, ...] = (1,)  # a matrix's is (rows, columns)


def numeric_types() -> Iterator[tuple[int, Type]]:
    for name, constant in vars(gl).items():
        if match := TYPE_NAME.fullmatch(name):
            base, length, columns, rows = match.groups()
            shape = (int(rows or columns), int(columns)) if columns else (int(length or 1),)
            yield int(constant), Type(name, SUFFIXES[base], shape)


TYPES = dict(numeric_types())


@dataclass(frozen=True)
class Uniform:
    """One value. An array has one for each element."""

    program: int
    name: str
    location: int
    constant: int  # OpenGL's for its type

    @property
    def type(self) -> Type:
        return TYPES.get(self.constant, Type())

    @property
    def is_sampler(self) -> bool:
        return self.constant not in TYPES

    @property
    def is_matrix(self) -> bool:
        return len(self.type.shape) == 2

    @property
    def is_set(self) -> bool:
        return (self.program, self.location) in records.uniforms_set

    @property
    def place(self) -> Place:
        """Where the program set it, if it has."""
        return records.uniforms_set[self.program, self.location]

    def value(self) -> Array:
        """A matrix comes as on the blackboard."""
        getter = getattr(gl, f"glGetUniform{self.type.suffix}v")
        numbers = ask(getter, self.program, self.location, count=16, kind=C_TYPES[self.type.suffix])
        return np.reshape(numbers[: math.prod(self.type.shape)], self.type.shape, order="F")

    def set(self, value: Array) -> None:
        """Its program must be in use."""
        numbers = np.ascontiguousarray(value, dtype=C_TYPES[self.type.suffix])
        if self.is_matrix:
            size = "x".join(map(str, dict.fromkeys(self.type.shape[::-1])))
            getattr(gl, f"glUniformMatrix{size}fv")(self.location, 1, gl.GL_TRUE, numbers)
        else:
            getattr(gl, f"glUniform{len(numbers)}{self.type.suffix}v")(self.location, 1, numbers)

    @property
    def unit(self) -> int:
        """The texture unit that a sampler reads."""
        return int(self.value()[0])

    def on_its_unit(self) -> AbstractContextManager[None]:
        return temporarily({gl.GL_ACTIVE_TEXTURE: gl.GL_TEXTURE0 + self.unit})

    def texture(self) -> int:
        """The one that a sampler reads, or 0."""
        if self.constant not in TEXTURE_BINDINGS:
            return 0
        with self.on_its_unit():
            return int(get(TEXTURE_BINDINGS[self.constant]))


def active_uniforms(program: int) -> Iterator[tuple[int, int, str, int]]:
    """The index, element, name and type of each."""
    for index in range(ask(gl.glGetProgramiv, program, gl.GL_ACTIVE_UNIFORMS) if program else 0):
        name, length, constant = gl.glGetActiveUniform(program, index)
        for element in range(length):
            yield index, element, re.sub(r"\[0]$", f"[{element}]", name.decode()), int(constant)


@cache
def uniforms_of(program: int) -> list[Uniform]:
    """All but those in uniform blocks, which have no location."""
    uniforms = [
        Uniform(program, name, gl.glGetUniformLocation(program, name), constant)
        for _, _, name, constant in active_uniforms(program)
    ]
    return [uniform for uniform in uniforms if uniform.location >= 0]


def samplers_of(program: int) -> list[Uniform]:
    return [uniform for uniform in uniforms_of(program) if uniform.is_sampler]


def textures_of(program: int) -> set[int]:
    return {sampler.texture() for sampler in samplers_of(program)}


@contextmanager
def with_values(values: dict[Uniform, Array]) -> Iterator[None]:
    with ExitStack() as undo:
        for uniform, value in values.items():
            undo.callback(uniform.set, uniform.value())
            uniform.set(value)
        yield


def ones(*uniforms: Uniform) -> dict[Uniform, Array]:
    """For each, the value that changes nothing that it multiplies."""
    values = {}
    for uniform in uniforms:
        shape = uniform.type.shape
        values[uniform] = np.eye(shape[0], shape[1]) if uniform.is_matrix else np.ones(shape)
    return values


def block_bindings(program: int) -> list[int]:
    """The binding point of each uniform block."""
    blocks = range(ask(gl.glGetProgramiv, program, gl.GL_ACTIVE_UNIFORM_BLOCKS))
    question = gl.GL_UNIFORM_BLOCK_BINDING
    return [ask(gl.glGetActiveUniformBlockiv, program, block, question) for block in blocks]


def block_values(program: int) -> Iterator[tuple[str, Type, Array]]:
    """The members of the uniform blocks, read from their buffers."""
    contents = [bound_words(point) for point in block_bindings(program)]
    for index, element, name, constant in active_uniforms(program) if contents else ():
        questions = "BLOCK_INDEX", "OFFSET", "ARRAY_STRIDE", "MATRIX_STRIDE", "IS_ROW_MAJOR"
        block, offset, array_stride, matrix_stride, is_row_major = (
            ask(gl.glGetActiveUniformsiv, program, 1, [index], getattr(gl, f"GL_UNIFORM_{question}"))
            for question in questions
        )
        if block < 0 or constant not in TYPES:
            continue
        kind = TYPES[constant]
        strides = [4]
        if len(kind.shape) == 2:
            strides = [matrix_stride, 4] if is_row_major else [4, matrix_stride]
        starts = offset + element * array_stride + np.tensordot(strides, np.indices(kind.shape), axes=1)
        if starts.max() // 4 < len(contents[block]):
            yield name, kind, contents[block][starts // 4].view(C_TYPES[kind.suffix])


def bound_words(point: int) -> Array:
    """Each number in a block takes one word, of four bytes."""
    buffer = ask(gl.glGetIntegeri_v, gl.GL_UNIFORM_BUFFER_BINDING, point)
    if not buffer:
        return np.zeros(0)
    start = ask(gl.glGetIntegeri_v, gl.GL_UNIFORM_BUFFER_START, point)
    words = min(buffer_size(buffer) - start, 65536) // 4
    return buffer_bytes(buffer, start, 4 * words).view(np.uint32)
