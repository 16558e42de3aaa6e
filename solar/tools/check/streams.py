"""What was uploaded to each buffer, and how each of the shader's inputs is fed from them."""

import ctypes
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from OpenGL import GL as gl
from OpenGL.raw.GL.VERSION.GL_2_0 import glGetVertexAttribPointerv  # type: ignore[import-not-found]

from .calls import Call, Place, as_array, spell
from .lab import Draw
from .record import Finding
from .state import ask, get

found = partial(Finding, "vertex input")
TYPES = {gl.GL_FLOAT: "float32", gl.GL_DOUBLE: "float64", gl.GL_HALF_FLOAT: "float16"}
TYPES |= {gl.GL_UNSIGNED_INT: "uint32", gl.GL_UNSIGNED_SHORT: "uint16", gl.GL_UNSIGNED_BYTE: "uint8"}
TYPES |= {gl.GL_INT: "int32", gl.GL_SHORT: "int16", gl.GL_BYTE: "int8"}
NAMES = {int(constant): spell(constant) for constant in TYPES}
WIDTHS = {gl.GL_FLOAT: 1, gl.GL_FLOAT_VEC2: 2, gl.GL_FLOAT_VEC3: 3, gl.GL_FLOAT_VEC4: 4}
WHOLE = gl.GL_INT, gl.GL_UNSIGNED_INT, gl.GL_INT_VEC2, gl.GL_INT_VEC3, gl.GL_INT_VEC4
BINDINGS = {gl.GL_ARRAY_BUFFER: gl.GL_ARRAY_BUFFER_BINDING}
BINDINGS |= {gl.GL_ELEMENT_ARRAY_BUFFER: gl.GL_ELEMENT_ARRAY_BUFFER_BINDING}


@dataclass
class Upload:
    place: Place
    dtype: Any  # None for plain bytes and records, which may hold anything
    shape: tuple[int, ...] = ()
    nbytes: int = 0


@dataclass
class Stream:
    """What feeds one location."""

    name: str
    place: Place
    buffer: int
    size: int  # numbers for each vertex
    type: int
    stride: int
    offset: int
    divisor: int

    @property
    def width(self) -> int:
        return self.size * np.dtype(TYPES[self.type]).itemsize


uploads: dict[int, Upload] = {}
made: set[int] = set()  # buffers
overwritten: list[Finding] = []
pointers: dict[tuple[int, int], Place] = {}  # by VAO and location
on_purpose: set[int] = set()  # locations that were switched off, or given one value for all vertices
fed: set[tuple[int, int]] = set()  # by program and location
uses: dict[int, set[tuple[int, int]]] = defaultdict(set)  # the ranges that each buffer is drawn with


def on_call(call: Call) -> None:
    name, arguments = call.name, call.arguments
    if name in ("glBufferData", "glBufferSubData") and arguments[0] in BINDINGS:
        buffer, data = get(BINDINGS[arguments[0]]), as_array(arguments[-2 if name == "glBufferData" else -1])
        old = uploads.get(buffer)
        if old and old.nbytes and name == "glBufferData" and buffer not in uses and old.place != call.place:
            message = f"This replaces the data from {old.place}, never drawn, and another buffer gets none."
            overwritten.append(found(call.place, message, "Bind the new buffer before glBufferData.", 2))
        upload = uploads[buffer] = Upload(call.place, None)
        if data is not None and data.dtype.kind in "fiu" and data.itemsize > 1:
            upload.dtype = data.dtype if name == "glBufferData" or data.dtype == np.float64 else None
        if data is not None and name == "glBufferData" and arguments[-1] == gl.GL_STATIC_DRAW:
            upload.shape, upload.nbytes = data.shape, data.nbytes
    elif name == "glGenBuffers":
        made.update(np.ravel(call.make() if len(arguments) == 1 else ()).tolist())
    elif name in ("glVertexAttribPointer", "glVertexAttribIPointer"):
        pointers[get(gl.GL_VERTEX_ARRAY_BINDING), int(arguments[0])] = call.place
    elif re.match(r"glDisableVertexAttribArray|glVertexAttribI?\d", name):
        on_purpose.add(int(arguments[0]))


def has_a_spare_buffer() -> bool:
    return any(not gl.glIsBuffer(buffer) for buffer in made)  # it becomes one when it is first bound


def shader_inputs(program: int) -> dict[int, tuple[str, int]]:
    """Each one's name and type, by location. A mat4 takes four locations."""
    inputs = {}
    for index in range(ask(gl.glGetProgramiv, program, gl.GL_ACTIVE_ATTRIBUTES)):
        name, _, kind = gl.glGetActiveAttrib(program, index)
        if (location := gl.glGetAttribLocation(program, name)) >= 0:
            for column in range({gl.GL_FLOAT_MAT3: 3, gl.GL_FLOAT_MAT4: 4}.get(kind, 1)):
                inputs[location + column] = name.decode(), int(kind)
    return inputs


def enabled_streams(draw: Draw) -> dict[int, Stream]:
    streams, inputs, vao = {}, shader_inputs(draw.program), get(gl.GL_VERTEX_ARRAY_BINDING)
    for location in range(16):
        if ask(gl.glGetVertexAttribiv, location, gl.GL_VERTEX_ATTRIB_ARRAY_ENABLED):
            buffer, size, kind, stride, divisor = (
                ask(gl.glGetVertexAttribiv, location, getattr(gl, f"GL_VERTEX_ATTRIB_ARRAY_{part}"))
                for part in ("BUFFER_BINDING", "SIZE", "TYPE", "STRIDE", "DIVISOR")
            )
            pointer = partial(glGetVertexAttribPointerv, location, gl.GL_VERTEX_ATTRIB_ARRAY_POINTER)
            offset = ask(pointer, kind=ctypes.c_void_p) or 0
            name = f"`{inputs[location][0]}`" if location in inputs else f"location {location}"
            place, known = pointers.get((vao, location)), kind in TYPES and size <= 4
            if buffer or offset:
                stream = Stream(name, place or draw.call.place, buffer, size, kind, stride, offset, divisor)
                if not (known and place):  # packed, or described in OpenGL 4's way
                    stream.buffer, stream.type = 0, gl.GL_FLOAT
                stream.stride, streams[location] = stride or stream.width, stream
    return streams


def instances(draw: Draw) -> int:
    name = draw.call.name
    return int(draw.call.arguments[4 if "Elements" in name else 3]) if "Inst" in name else 1
