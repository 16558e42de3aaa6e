"""Vertex input: a mesh copied into the GPU's memory, with a note of how to read it.

In: numpy arrays. Out: a vertex array object (VAO) that remembers its vertex buffers (VBOs)
and its element buffer (EBO). Chapters 2 and 3.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL as gl

from solar.mesh import Mesh


@dataclass(frozen=True)
class VertexArray:
    vao: int
    buffers: list[int]
    index_count: int


def upload_mesh(mesh: Mesh) -> VertexArray:
    """The order here is that of `layout(location = ...)` in phong.vert."""
    return create_vertex_array([mesh.positions, mesh.normals, mesh.uvs], mesh.indices)


def create_vertex_array(attributes: list[ArrayLike], indices: ArrayLike) -> VertexArray:
    # While a VAO is bound, it records which buffer feeds each attribute, and the element buffer.
    vao = int(gl.glGenVertexArrays(1))
    gl.glBindVertexArray(vao)
    buffers = [create_vertex_buffer(location, rows) for location, rows in enumerate(attributes)]
    buffers.append(create_element_buffer(indices))
    gl.glBindVertexArray(0)
    return VertexArray(vao, buffers, np.size(indices))


def create_vertex_buffer(location: int, rows: ArrayLike) -> int:
    """Feed the shader input at `location` with one row for each vertex."""
    # OpenGL sees only bytes: given numpy's usual float64, it would draw nothing and report nothing.
    data = np.ascontiguousarray(rows, dtype=np.float32)
    if data.ndim != 2 or not 1 <= data.shape[1] <= 4:
        raise ValueError(f"an attribute needs a row of 1 to 4 numbers a vertex, not shape {data.shape}")

    vbo = int(gl.glGenBuffers(1))
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, vbo)
    gl.glBufferData(gl.GL_ARRAY_BUFFER, data.nbytes, data, gl.GL_STATIC_DRAW)
    gl.glVertexAttribPointer(location, data.shape[1], gl.GL_FLOAT, gl.GL_FALSE, 0, None)
    gl.glEnableVertexAttribArray(location)
    return vbo


def create_element_buffer(indices: ArrayLike) -> int:
    data = np.ascontiguousarray(indices, dtype=np.uint32)
    ebo = int(gl.glGenBuffers(1))
    gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, ebo)
    gl.glBufferData(gl.GL_ELEMENT_ARRAY_BUFFER, data.nbytes, data, gl.GL_STATIC_DRAW)
    return ebo


def draw_triangles(array: VertexArray) -> None:
    gl.glBindVertexArray(array.vao)
    gl.glDrawElements(gl.GL_TRIANGLES, array.index_count, gl.GL_UNSIGNED_INT, None)
