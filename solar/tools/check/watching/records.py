"""What the program's calls have said, which OpenGL cannot be asked afterwards."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from OpenGL import GL as gl

from .calls import Call, as_array, spell
from .places import Place
from .state import depth_buffer, get

BINDINGS = {
    gl.GL_ARRAY_BUFFER: gl.GL_ARRAY_BUFFER_BINDING,
    gl.GL_ELEMENT_ARRAY_BUFFER: gl.GL_ELEMENT_ARRAY_BUFFER_BINDING,
}
CLEARED_BY = {
    gl.GL_COLOR: gl.GL_COLOR_BUFFER_BIT,
    gl.GL_DEPTH: gl.GL_DEPTH_BUFFER_BIT,
    gl.GL_STENCIL: gl.GL_STENCIL_BUFFER_BIT,
    gl.GL_DEPTH_STENCIL: gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT,
}


@dataclass
class BufferUpload:
    """The data last given to a buffer."""

    place: Place
    dtype: Any = None  # None for plain bytes and records, which may hold anything
    nbytes: int = 0  # 0 unless the data is static


class Records:
    def __init__(self) -> None:
        self.frame: int = 1  # the one being drawn
        self.is_examined: bool = True  # that frame
        self.window_size: tuple[int, int] = (1, 1)  # in pixels
        self.window_framebuffer: int = 0  # Qt's is not 0
        self.called: set[str] = set()  # the names of functions

        self.program: int = 0  # the one in use
        self.sources: dict[int, dict[int, str]] = {}  # by program and stage
        self.status_asked: set[int] = set()  # of these shaders and programs
        self.uniforms_set: dict[tuple[int, int], Place] = {}  # by program and location

        self.uploads: dict[int, BufferUpload] = {}
        self.pointers: dict[tuple[int, int], Place] = {}  # by VAO and location
        self.constant_locations: set[int] = set()  # switched off, or given one value

        self.textures_made: dict[int, Place] = {}
        self.textures_filled: set[int] = set()
        self.texture_sizes: dict[int, tuple[int, int]] = {}
        self.texture_formats: dict[int, str] = {}
        self.drawn_into: dict[int, int] = {}  # the framebuffer of each attached texture

        self.colour_cleared_in: dict[int, int] = {}  # the frame, by framebuffer
        self.depth_cleared_in: dict[Any, int] = {}  # the frame, by depth buffer
        self.polygon_mode: int = gl.GL_FILL  # some of AMD's drivers will not say


records = Records()


def record(call: Call) -> None:
    if recorder := recorder_for(call.name):
        recorder(call)


def use_program(call: Call) -> None:
    records.program = int(call.arguments[0] or 0)


def ask_status(call: Call) -> None:
    records.status_asked.add(int(call.arguments[0]))


def set_uniform(call: Call) -> None:
    if call.name.startswith("glProgram"):
        key = int(call.arguments[0]), int(call.arguments[1])
    else:
        key = records.program, int(call.arguments[0])
    # Finding the line each time would slow a live program.
    if records.is_examined or key not in records.uniforms_set:
        records.uniforms_set[key] = call.place


def upload(call: Call) -> None:
    target, *_ = call.arguments
    if target not in BINDINGS:
        return
    buffer = get(BINDINGS[target])
    is_whole = call.name == "glBufferData"
    data = as_array(call.arguments[-2 if is_whole else -1])
    new = BufferUpload(call.place)
    records.uploads[buffer] = new
    if data is None:
        return
    is_numbers = data.dtype.kind in "fiu" and data.itemsize > 1
    if is_numbers and (is_whole or data.dtype == np.float64):
        new.dtype = data.dtype
    if is_whole and call.arguments[-1] == gl.GL_STATIC_DRAW:
        new.nbytes = data.nbytes


def describe_attribute(call: Call) -> None:
    records.pointers[get(gl.GL_VERTEX_ARRAY_BINDING), int(call.arguments[0])] = call.place


def hold_attribute(call: Call) -> None:
    records.constant_locations.add(int(call.arguments[0]))


def fill_texture(call: Call) -> None:
    target, level, *_ = call.arguments
    if target != gl.GL_TEXTURE_2D:
        return
    texture = get(gl.GL_TEXTURE_BINDING_2D)
    records.textures_made.setdefault(texture, call.place)
    if call.arguments[-1] is not None or get(gl.GL_PIXEL_UNPACK_BUFFER_BINDING):
        records.textures_filled.add(texture)
    if call.name == "glTexImage2D" and level == 0:
        records.texture_sizes[texture] = int(call.arguments[3]), int(call.arguments[4])
        records.texture_formats[texture] = spell(call.arguments[2])


def attach_texture(call: Call) -> None:
    texture = call.arguments[3 if call.name.endswith("D") else 2]
    records.drawn_into[int(texture)] = get(gl.GL_DRAW_FRAMEBUFFER_BINDING)


def replaced_bits(call: Call) -> int:
    """Which buffers a clear or a blit fills, as glClear's bits."""
    if call.name == "glClear":
        return int(call.arguments[0])
    if call.name == "glBlitFramebuffer":
        return int(call.arguments[8])
    return int(CLEARED_BY.get(call.arguments[0], 0))


def clear(call: Call) -> None:
    bits = replaced_bits(call)
    if bits & gl.GL_COLOR_BUFFER_BIT:
        records.colour_cleared_in[get(gl.GL_DRAW_FRAMEBUFFER_BINDING)] = records.frame
    if bits & gl.GL_DEPTH_BUFFER_BIT and (call.name == "glBlitFramebuffer" or get(gl.GL_DEPTH_WRITEMASK)):
        records.depth_cleared_in[depth_buffer()] = records.frame


def set_polygon_mode(call: Call) -> None:
    records.polygon_mode = int(call.arguments[1])


CLEAR = re.compile("glClear$|glClearBuffer(i|ui|f)[vi]$")
RECORDERS: dict[str, Callable[[Call], None]] = {
    "glUseProgram$": use_program,
    "glGet(Shader|Program)iv": ask_status,
    r"gl(Program)?Uniform(\d|Matrix|Handle)": set_uniform,
    "glBuffer(Sub)?Data": upload,
    "glVertexAttribI?Pointer": describe_attribute,
    r"glDisableVertexAttribArray|glVertexAttribI?\d": hold_attribute,
    "gl(Copy|Compressed)?Tex(Sub)?Image2D$": fill_texture,
    "glFramebufferTexture": attach_texture,
    f"{CLEAR.pattern}|glBlitFramebuffer": clear,
    "glPolygonMode": set_polygon_mode,
}


@cache
def recorder_for(name: str) -> Callable[[Call], None] | None:
    records.called.add(name)
    return next((recorder for pattern, recorder in RECORDERS.items() if re.match(pattern, name)), None)
