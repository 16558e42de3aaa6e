"""The real sky: one point for each star, infinitely far away. Chapter 25."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from OpenGL import GL as gl

from solar import MAPS
from solar.buffers import VertexArray, create_vertex_array
from solar.frame import Frame
from solar.shaders import location, set_matrix
from solar.tools.rendering.effects.effect import Canvas, Effect
from solar.tools.rendering.gpu.state import blending, switched
from solar.transforms import Matrix, Vector, Y, Z, perspective, rotate

OBLIQUITY = math.radians(23.44)


@dataclass(frozen=True)
class Sky:
    fov_y: float  # it is in perspective, even behind an orthographic view
    on_white: bool  # as in a printed atlas


def prepare(frame: Frame, settings: Sky) -> Effect:
    return Effect(draw=partial(draw, settings))


def draw(sky: Sky, canvas: Canvas) -> None:
    """Before all else and with no depth test, so that whatever is drawn later covers it."""
    _, _, width, height = canvas.viewport
    clip_from_view = perspective(sky.fov_y, width / height, 0.1, 10)
    zoom = min(max(math.radians(36) / sky.fov_y, 1) ** 2, 2.2)  # a close look makes them larger too
    program = canvas.gpu.program("effects/stars")
    gl.glUseProgram(program.handle)
    set_matrix(program, "clip_from_world", clip_from_view @ canvas.frame.view_from_world)
    gl.glUniform1f(location(program, "pixel_scale"), max(height / 720, 0.75) * zoom)
    gl.glUniform1f(location(program, "brightness"), 0 if sky.on_white else 1)

    stars = canvas.gpu.arrays.get("stars", upload_stars)
    behind = gl.GL_ONE_MINUS_SRC_ALPHA if sky.on_white else gl.GL_ONE
    with blending(behind), switched(gl.GL_DEPTH_TEST, False), switched(gl.GL_PROGRAM_POINT_SIZE, True):
        gl.glBindVertexArray(stars.vao)
        gl.glDrawArrays(gl.GL_POINTS, 0, stars.index_count)


def upload_stars() -> VertexArray:
    ascension, declination, magnitude, b_v = np.loadtxt(MAPS / "stars.csv", delimiter=",", skiprows=1).T
    # B - V is 0 for a blue-white star, 0.65 for the Sun and 1.5 for an orange one.
    channels = (0.65, 0.9, 1.0, 1.0), (0.76, 0.93, 0.96, 0.72), (1.0, 1.0, 0.88, 0.48)
    colours = np.stack([np.interp(b_v, (-0.3, 0.2, 0.65, 1.7), levels) for levels in channels], axis=1)
    places = directions(np.radians(ascension), np.radians(declination))
    return create_vertex_array([places, magnitude[:, None], colours], np.arange(len(magnitude)))


def directions(ascension: Vector, declination: Vector) -> Matrix:
    """Into the world, where XZ is the ecliptic and Polaris is over Earth's pole."""
    from_axis = np.cos(declination)
    x, y, z = from_axis * np.cos(ascension), np.sin(declination), -from_axis * np.sin(ascension)
    world_from_equatorial = rotate(OBLIQUITY, Z) @ rotate(math.pi / 2, Y)
    return np.asarray(np.column_stack([x, y, z]) @ world_from_equatorial[:3, :3].T)
