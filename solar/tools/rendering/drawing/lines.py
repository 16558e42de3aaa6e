"""Lines thick enough for a projector. Core OpenGL's are one pixel wide, so these are triangles."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL as gl

from solar.buffers import VertexArray, create_vertex_array, draw_triangles
from solar.renderer import Viewport
from solar.shaders import location, set_matrix
from solar.tools.rendering.effects.effect import Canvas
from solar.tools.rendering.gpu.cache import Gpu, delete_vertex_array
from solar.tools.rendering.gpu.state import blending
from solar.tools.rendering.planning.pane import Pane
from solar.transforms import Matrix, Triple

Copies = Iterable[tuple[VertexArray, Matrix]]  # uploaded segments, each with its clip_from_model


def canvas_of(gpu: Gpu, pane: Pane) -> Canvas:
    """For lines that go over a finished pane."""
    return Canvas(gpu, pane.frame, pane.clip_from_view, pane.viewport)


def stroke(viewport: Viewport) -> float:
    """The width in pixels of a line that the back row can see."""
    return max(1.5, viewport[3] / 300)


def upload_segments(segments: ArrayLike) -> VertexArray:
    """Pairs of points. Each becomes a quad whose corners know both ends; lines.vert spreads them."""
    pairs = np.reshape(segments, (-1, 2, 3))
    starts, ends = np.repeat(pairs, 4, axis=0).transpose(1, 0, 2)
    corners = np.tile([(0, -1), (1, -1), (1, 1), (0, 1)], (len(pairs), 1))
    indices = 4 * np.arange(len(pairs))[:, None] + (0, 1, 2, 0, 2, 3)
    return create_vertex_array([starts, ends, corners], indices)


def draw_copies(canvas: Canvas, copies: Copies, colour: Triple, weight: float, opacity: float = 1) -> None:
    program = canvas.gpu.program("views/lines")
    gl.glUseProgram(program.handle)
    gl.glUniform2f(location(program, "viewport"), *canvas.viewport[2:])
    gl.glUniform1f(location(program, "width"), weight * stroke(canvas.viewport))
    gl.glUniform4f(location(program, "ink"), *colour, opacity)
    # A line whose depth is clamped to the far plane still shows, unless a farther slice has it.
    gl.glDepthFunc(gl.GL_LESS if canvas.frame.projections[1:] else gl.GL_LEQUAL)
    with blending():
        for array, clip_from_model in copies:
            set_matrix(program, "clip_from_model", clip_from_model)
            draw_triangles(array)
    gl.glDepthFunc(gl.GL_LESS)


def draw_segments(
    canvas: Canvas, segments: ArrayLike, clip_from_model: Matrix, colour: Triple, weight: float = 1
) -> None:
    array = upload_segments(segments)
    draw_copies(canvas, [(array, clip_from_model)], colour, weight)
    delete_vertex_array(array)


def arrows(tails: ArrayLike, directions: ArrayLike) -> Matrix:
    """The segments of arrows: a shaft and four barbs each."""
    tail, along = np.broadcast_arrays(np.reshape(tails, (-1, 3)), np.reshape(directions, (-1, 3)))
    tip, length = tail + along, np.linalg.norm(along, axis=1, keepdims=True)
    side = np.cross(along, np.identity(3)[np.abs(along).argmin(axis=1)])
    side /= np.maximum(np.linalg.norm(side, axis=1, keepdims=True), 1e-300)
    across = [length * side, np.cross(along, side)]
    starts = [tail] + [tip - 0.16 * along + sign * 0.05 * way for way in across for sign in (1, -1)]
    return np.concatenate([np.stack([start, tip], axis=1) for start in starts])
