"""Step 16: one scene, rasterised on the left and ray traced on the right. 1 and 2 switch the extra rays."""

import math

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL as gl

from solar.bodies import Body, Light, Material
from solar.buffers import create_vertex_array, draw_triangles
from solar.camera import Camera, move, view_matrix
from solar.main import draw, set_up
from solar.shaders import build_program
from solar.textures import bind_texture, create_texture
from solar.window import Window

SHOW_VERTEX = """#version 330 core
layout(location = 0) in vec2 corner;
out vec2 uv;
void main() { uv = corner; gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0); }"""

SHOW_FRAGMENT = """#version 330 core
uniform sampler2D picture;
in vec2 uv;
out vec4 colour;
void main() { colour = texture(picture, uv); }"""

BODIES = [
    Body("Floor", mesh="plane", radius=3, material=Material((0.55, 0.55, 0.5), (0.15, 0.15, 0.15))),
    Body("Steel", position=(0, 1, -0.8), material=Material((0.1, 0.1, 0.12), (0.75, 0.75, 0.75), 200)),
    Body("Red", radius=0.55, position=(-1, 0.55, 0.9), material=Material((0.8, 0.15, 0.1), (0.2, 0.2, 0.2))),
    Body("Blue", radius=0.4, position=(0.9, 0.4, 1.1), material=Material((0.1, 0.35, 0.8), (0.2, 0.2, 0.2))),
]
LAMP, AMBIENT = (5, 7, 3), 0.25
Rows = NDArray[np.float64]  # one for each ray


def dot(a: Rows, b: Rows) -> Rows:
    return np.asarray(np.einsum("ij,ij->i", a, b))[:, None]


def unit(a: Rows) -> Rows:
    return a / np.sqrt(dot(a, a))


def distance_to(body: Body, start: Rows, way: Rows) -> Rows:
    """How far each ray goes before it meets the body; infinity if it never does."""
    offset = start - body.position
    with np.errstate(divide="ignore", invalid="ignore"):  # a miss gives NaN, which is not above anything
        if body.mesh == "plane":
            t = -offset[:, 1:2] / way[:, 1:2]
            t[np.abs(offset + t * way).max(axis=1) > body.radius] = np.nan
        else:
            b = dot(offset, way)
            t = -b - np.sqrt(b * b - dot(offset, offset) + body.radius**2)
    return np.where(t > 1e-6, t, np.inf)  # a ray must not meet the very point that it leaves


def trace(start: Rows, way: Rows, shadows: bool, bounces: int) -> Rows:
    """The colour that each ray sees."""
    distances = np.hstack([distance_to(body, start, way) for body in BODIES])
    nearest, colours = distances.argmin(axis=1), np.zeros_like(way)
    for number, body in enumerate(BODIES):
        hit = (nearest == number) & np.isfinite(distances[:, number])
        P, V = start[hit] + distances[hit, number, None] * way[hit], -way[hit]
        N = 0 * P + (0, 1, 0) if body.mesh == "plane" else unit(P - body.position)
        L = unit(LAMP - P)

        lit = dot(N, L) > 0
        for other in BODIES if shadows else []:  # a shadow ray: is anything in the way of the lamp?
            lit &= distance_to(other, P, L) ** 2 > dot(LAMP - P, LAMP - P)
        highlight = np.maximum(dot(2 * dot(N, L) * N - L, V), 0) ** body.material.shininess
        colour = (
            AMBIENT + lit * dot(N, L)
        ) * body.material.diffuse + lit * highlight * body.material.specular
        if bounces > 0:  # a mirror ray: what does this point see?
            colour += trace(P, 2 * dot(N, V) * N - V, shadows, bounces - 1) * body.material.specular
        colours[hit] = colour
    return colours


def ray_trace(camera: Camera, width: int, height: int, shadows: bool, bounces: int) -> NDArray[np.uint8]:
    """One ray from the eye through the centre of each pixel, top row first."""
    pixel = 2 * math.tan(camera.fov_y / 2) / height
    x, y = np.meshgrid(np.arange(width) + 0.5 - width / 2, height / 2 - 0.5 - np.arange(height))
    way_view = np.column_stack([pixel * x.ravel(), pixel * y.ravel(), -np.ones(x.size)])
    way = unit(way_view @ view_matrix(camera)[:3, :3])  # the view's turn, undone
    colours = trace(0 * way + camera.eye, way, shadows, bounces).reshape(height, width, 3)
    return np.array(255 * colours.clip(0, 1) + 0.5, dtype=np.uint8)


def main() -> None:
    with Window("16. Rasterised and ray traced: 1 switches shadows, 2 mirrors") as window:
        assets, show = set_up(BODIES), build_program(SHOW_VERTEX, SHOW_FRAGMENT)
        square = create_vertex_array([[(0, 0), (1, 0), (1, 1), (0, 1)]], [(0, 1, 2), (0, 2, 3)])
        camera, light = Camera((0, 3.2, 7), (0, 0.5, 0)), Light(LAMP, ambient=(AMBIENT,) * 3)
        shadows, mirrors, traced, picture = True, True, None, 0
        while window.is_open():
            user = window.poll()
            camera, width, height = move(camera, user.motion), max(user.size[0] // 2, 1), user.size[1]
            shadows, mirrors = shadows ^ ("1" in user.keys), mirrors ^ ("2" in user.keys)
            draw(assets, BODIES, light, camera, 0, (0, 0, width, height))

            if traced != (wanted := (camera, width, height, shadows, 3 if mirrors else 0)):  # it is slow
                gl.glDeleteTextures([picture])
                traced, picture = wanted, create_texture(ray_trace(*wanted))
            gl.glViewport(width, 0, width, height)
            gl.glDisable(gl.GL_DEPTH_TEST)
            gl.glUseProgram(show.handle)
            bind_texture(0, picture)
            draw_triangles(square)
            window.swap()


if __name__ == "__main__":
    main()
