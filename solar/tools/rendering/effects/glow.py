"""The Sun's glow: a billboard, a square that always faces the eye, added to the picture. Chapter 25."""

import math
from functools import partial

import numpy as np
from OpenGL import GL as gl

from solar.buffers import draw_triangles
from solar.frame import Frame
from solar.graph import Placement
from solar.shaders import location, set_matrix
from solar.tools.rendering.effects.effect import Canvas, Effect
from solar.tools.rendering.gpu.state import blending

EXTENT = 2.9  # where the glow has faded to nothing, in the body's radii


def prepare(frame: Frame, settings: None) -> Effect:
    """The glow follows a ball's outline, so other meshes have none."""
    suns = [each for each in frame.placements if each.body.emissive and each.body.mesh == "sphere"]
    return Effect(draw=partial(draw, suns))


def draw(suns: list[Placement], canvas: Canvas) -> None:
    program = canvas.gpu.program("effects/glow")
    gl.glUseProgram(program.handle)
    gl.glUniform1f(location(program, "extent"), EXTENT)
    parallel = canvas.clip_from_view[3, 2] == 0  # an orthographic camera's eye is infinitely far away

    with blending(gl.GL_ONE):  # light adds up, so the order does not matter
        for sun in suns:
            eye_model = np.linalg.solve(sun.view_from_model, (0, 0, 1, 0) if parallel else (0, 0, 0, 1))
            outside = math.hypot(*eye_model[:3]) > 1.05 * eye_model[3]
            if outside and not (parallel and sun.view_from_model[2, 3] > 0):  # nor from in front of it
                set_matrix(program, "clip_from_model", sun.clip_from_model(canvas.clip_from_view))
                gl.glUniform4f(location(program, "eye_model"), *eye_model)
                gl.glUniform3f(location(program, "tint"), *sun.body.material.diffuse)
                draw_triangles(canvas.gpu.square())
