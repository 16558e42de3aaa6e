"""The real sky: one point for each star, infinitely far away. Chapter 29."""

import math

import numpy as np
from OpenGL import GL as gl

from solar import MAPS
from solar.buffers import VertexArray, create_vertex_array
from solar.shaders import location, set_matrix
from solar.tools.check.watching.state import temporarily
from solar.transforms import Matrix, Vector, Y, Z, perspective, rotate

from ..gpu.state import blending
from .context import DrawContext

OBLIQUITY = math.radians(23.44)


def draw(context: DrawContext) -> None:
    """The sky is in perspective, even behind an orthographic view. On white, the stars are black."""
    pane = context.pane
    fov_y = pane.scene.camera.fov_y
    on_white = pane.scene.view.theme == "light"
    clip_from_view = perspective(fov_y, pane.aspect, 0.1, 10)
    zoom = min(max(math.radians(36) / fov_y, 1) ** 2, 2.2)  # a close look makes them larger too

    program = context.gpu.use_program("effects/stars")
    set_matrix(program, "clip_from_world", clip_from_view @ context.frame.view_from_world)
    gl.glUniform1f(location(program, "pixel_scale"), max(pane.viewport[3] / 720, 0.75) * zoom)
    gl.glUniform1f(location(program, "brightness"), 0 if on_white else 1)

    stars = context.gpu.arrays.get("stars", upload_stars)
    destination = gl.GL_ONE_MINUS_SRC_ALPHA if on_white else gl.GL_ONE
    gl.glDepthRange(1, 1)  # at the very back, so that they show only where no body does
    with blending(destination), temporarily({gl.GL_DEPTH_FUNC: gl.GL_LEQUAL, gl.GL_PROGRAM_POINT_SIZE: True}):
        gl.glBindVertexArray(stars.vao)
        gl.glDrawArrays(gl.GL_POINTS, 0, stars.index_count)
    gl.glDepthRange(0, 1)


def upload_stars() -> VertexArray:
    ascension, declination, magnitude, b_v = np.loadtxt(MAPS / "stars.csv", delimiter=",", skiprows=1).T
    # B - V is 0 for a blue-white star, 0.65 for the Sun and 1.5 for an orange one.
    channels = (0.65, 0.9, 1.0, 1.0), (0.76, 0.93, 0.96, 0.72), (1.0, 1.0, 0.88, 0.48)
    colours = np.column_stack([np.interp(b_v, (-0.3, 0.2, 0.65, 1.7), levels) for levels in channels])
    places = directions(np.radians(ascension), np.radians(declination))
    return create_vertex_array([places, magnitude[:, None], colours], np.arange(len(magnitude)))


def directions(ascension: Vector, declination: Vector) -> Matrix:
    """Unit vectors in the world, where XZ is the ecliptic and Polaris is over Earth's pole."""
    x = np.cos(declination) * np.cos(ascension)
    y = np.sin(declination)
    z = -np.cos(declination) * np.sin(ascension)
    world_from_equatorial = rotate(OBLIQUITY, Z) @ rotate(math.pi / 2, Y)
    return np.asarray(np.column_stack([x, y, z]) @ world_from_equatorial[:3, :3].T)
