"""One frame, from top to bottom: clear, set the light, draw each body.

In: a planned frame, and the program, meshes and textures on the GPU. Out: pixels. Chapter 11.
"""

from dataclasses import dataclass
from pathlib import Path

from OpenGL import GL as gl

from solar.buffers import VertexArray, draw_triangles
from solar.frame import Frame
from solar.graph import Placement
from solar.shaders import Program, location, set_matrix
from solar.textures import bind_texture
from solar.transforms import Matrix

Viewport = tuple[int, int, int, int]  # left, bottom, width, height
Textures = dict[Path | str | None, int]  # under None, for "no map", is one white texel


@dataclass
class Assets:
    program: Program
    meshes: dict[Path | str, VertexArray]  # under the names that bodies call them by
    textures: Textures


def draw_frame(frame: Frame, viewport: Viewport, assets: Assets) -> None:
    begin_frame(viewport)
    set_light(assets.program, frame)
    for number, clip_from_view in enumerate(frame.projections):
        if number > 0:  # a nearer slice of a vast scene covers all that came before
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        for placement in frame.placements:
            mesh = assets.meshes[placement.body.mesh]
            draw_body(assets.program, placement, clip_from_view, mesh, assets.textures)


def begin_frame(viewport: Viewport) -> None:
    gl.glViewport(*viewport)
    gl.glClearColor(0, 0, 0, 1)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)

    # The nearest fragment wins, and triangles that face away are never filled at all.
    gl.glEnable(gl.GL_DEPTH_TEST)
    gl.glEnable(gl.GL_CULL_FACE)


def set_light(program: Program, frame: Frame) -> None:
    """Start using `program`, and give it the uniforms that are the same for every body."""
    gl.glUseProgram(program.handle)
    gl.glUniform3f(location(program, "light.position"), *frame.light_view)
    gl.glUniform3f(location(program, "light.ambient"), *frame.light.ambient)
    gl.glUniform3f(location(program, "light.diffuse"), *frame.light.diffuse)
    gl.glUniform3f(location(program, "light.specular"), *frame.light.specular)
    gl.glUniform1i(location(program, "surface_map"), 0)
    gl.glUniform1i(location(program, "specular_map"), 1)


def draw_body(
    program: Program, placement: Placement, clip_from_view: Matrix, mesh: VertexArray, textures: Textures
) -> None:
    set_matrix(program, "view_from_model", placement.view_from_model)
    set_matrix(program, "clip_from_model", placement.clip_from_model(clip_from_view))
    set_matrix(program, "normal_matrix", placement.normal_matrix, size=3)

    body, material = placement.body, placement.body.material
    gl.glUniform3f(location(program, "material.ambient"), *(material.ambient or material.diffuse))
    gl.glUniform3f(location(program, "material.diffuse"), *material.diffuse)
    gl.glUniform3f(location(program, "material.specular"), *material.specular)
    gl.glUniform1f(location(program, "material.shininess"), material.shininess)
    gl.glUniform1i(location(program, "material.emissive"), body.emissive)

    bind_texture(0, textures[body.texture])
    bind_texture(1, textures[body.specular_map or body.texture])
    draw_triangles(mesh)
