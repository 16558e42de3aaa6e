"""How each location is fed from a buffer, as glVertexAttribPointer left it in the VAO."""

import ctypes
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from OpenGL import GL as gl
from OpenGL.arrays.numpymodule import GL_TYPE_TO_ARRAY_MAPPING
from OpenGL.raw.GL.VERSION.GL_2_0 import glGetVertexAttribPointerv  # type: ignore[import-not-found]

from ...experiments.draws import Draw
from ...watching.places import Place
from ...watching.records import BufferUpload, records
from ...watching.state import ask, get
from ..findings import Finding

finding = partial(Finding, "vertex input")
LOCATIONS = 16  # OpenGL 3.3 promises this many
DTYPES: dict[Any, np.dtype[Any]] = GL_TYPE_TO_ARRAY_MAPPING
Attributes = dict[int, tuple[str, int]]  # the name and type of each of the shader's, by location


@dataclass
class Stream:
    name: str
    place: Place
    buffer: int  # 0 if the data cannot be looked at
    size: int  # numbers for each vertex
    type: int
    stride: int
    offset: int
    divisor: int

    @property
    def width(self) -> int:
        """In bytes."""
        return self.size * DTYPES[self.type].itemsize

    @property
    def upload(self) -> BufferUpload:
        return records.uploads.get(self.buffer, BufferUpload(self.place))


def about(location: int, question: int) -> int:
    return int(ask(gl.glGetVertexAttribiv, location, question))


def enabled_streams(draw: Draw, attributes: Attributes) -> dict[int, Stream]:
    streams = {}
    vao = get(gl.GL_VERTEX_ARRAY_BINDING)
    for location in range(LOCATIONS):
        if not about(location, gl.GL_VERTEX_ATTRIB_ARRAY_ENABLED):
            continue
        question = gl.GL_VERTEX_ATTRIB_ARRAY_POINTER
        pointer = ask(glGetVertexAttribPointerv, location, question, kind=ctypes.c_void_p)
        name, _ = attributes.get(location, ("", 0))
        place = records.pointers.get((vao, location))
        stream = Stream(
            name=f"`{name}`" if name else f"location {location}",
            place=place or draw.place,
            buffer=about(location, gl.GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
            size=about(location, gl.GL_VERTEX_ATTRIB_ARRAY_SIZE),
            type=about(location, gl.GL_VERTEX_ATTRIB_ARRAY_TYPE),
            stride=about(location, gl.GL_VERTEX_ATTRIB_ARRAY_STRIDE),
            offset=pointer or 0,
            divisor=about(location, gl.GL_VERTEX_ATTRIB_ARRAY_DIVISOR),
        )
        if stream.type not in DTYPES or stream.size > 4 or not place:  # packed, or set in OpenGL 4's way
            stream.buffer = 0
            stream.type = gl.GL_FLOAT
        stream.stride = stream.stride or stream.width
        streams[location] = stream
    return streams
