"""Sliders, handles, lines and words, drawn over a program's picture. Chapter 18 shows how to use them."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import glfw
import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL as gl
from PIL import Image, ImageDraw, ImageFont

from solar.buffers import create_vertex_array, draw_triangles
from solar.shaders import build_program, location
from solar.textures import bind_texture, create_texture
from solar.tools.check.watching.state import temporarily
from solar.transforms import Matrix, Triple, Vector
from solar.window import Input, Window

# Every place is in pixels, from the top left of the window.
VERTEX = """#version 330 core
layout(location = 0) in vec2 corner;
uniform vec2 window_size, start, end;
uniform float radius;
out vec2 pixel;
void main() {
    pixel = mix(min(start, end) - radius, max(start, end) + radius, corner);
    gl_Position = vec4(vec2(2.0, -2.0) * (pixel / window_size - 0.5), 0.0, 1.0);
}"""

FRAGMENT = """#version 330 core
uniform vec2 start, end;
uniform float radius;  // of a line with round ends. If it is 0, the letters are drawn.
uniform vec3 tint;
uniform sampler2D letters;
in vec2 pixel;
out vec4 colour;
void main() {
    vec2 along = end - start;
    if (radius == 0.0) {
        vec2 place = (pixel - start) / along;
        colour = vec4(tint, 1.0) * textureLod(letters, vec2(place.x, 1.0 - place.y), 0.0);
    } else {
        float t = clamp(dot(pixel - start, along) / max(dot(along, along), 0.001), 0.0, 1.0);
        colour = vec4(tint, clamp(radius - distance(pixel, start + t * along), 0.0, 1.0));
    }
    if (colour.a == 0.0) discard;  // so that the probe sees what is behind
}"""

WHITE = (1.0, 1.0, 1.0)
BLACK = (0.0, 0.0, 0.0)
AMBER = (1.0, 0.79, 0.3)
UNIT = 15  # the letters' texture unit, which few programs use
KNOB_RADIUS = 0.45  # ems
MOST_TEXTURES = 100
SWITCHES = {gl.GL_DEPTH_TEST: False, gl.GL_CULL_FACE: False, gl.GL_SCISSOR_TEST: False, gl.GL_BLEND: True}


class Overlay:
    """In each frame, draw the picture first. Then call the other methods inside `with overlay.frame(...)`."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.program = build_program(VERTEX, FRAGMENT)
        self.square = create_vertex_array([[(0, 0), (1, 0), (1, 1), (0, 1)]], [(0, 1, 2), (0, 2, 3)])
        self.textures: dict[tuple[str, int], int] = {}  # for some words, at a size
        self.dragged: int | None = None  # the sliders and handles are numbered in the order of their calls

    @property
    def is_dragging(self) -> bool:
        """While it is, the mouse should not also move the camera."""
        return self.dragged is not None

    @contextmanager
    def frame(self, user: Input, clip_from_world: Matrix | None = None) -> Iterator[None]:
        """With no matrix, points are in normalised device coordinates."""
        self.user = user
        self.clip_from_world = np.identity(4) if clip_from_world is None else clip_from_world
        self.em = max(user.size[1] // 28, 8)  # the height of a letter, in pixels
        self.rows = 0  # of words and sliders
        self.controls = 0  # sliders and handles
        if user.clicks:
            self.dragged = None
        gl.glViewport(0, 0, *user.size)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        gl.glUseProgram(self.program.handle)
        gl.glUniform2f(location(self.program, "window_size"), *user.size)
        gl.glUniform1i(location(self.program, "letters"), UNIT)
        with temporarily(SWITCHES):
            yield
        gl.glActiveTexture(gl.GL_TEXTURE0)
        if glfw.get_mouse_button(self.window.handle, glfw.MOUSE_BUTTON_LEFT) != glfw.PRESS:
            self.dragged = None

    def text(self, words: str, colour: Triple = WHITE) -> None:
        """In the next row, at the top left."""
        self.write(words, (self.em, self.next_row()), colour)

    def slider(self, name: str, value: float, low: float, high: float, decimals: int = 2) -> float:
        """In the next row. It returns the value, which the mouse may have changed."""
        y = self.next_row()
        left = 1.5 * self.em
        right = left + 8 * self.em
        if self.is_held(
            any(x < right + self.em and abs(at - y) < 0.7 * self.em for x, at in self.user.clicks)
        ):
            value = round(float(np.interp(self.user.cursor[0], (left, right), (low, high))), decimals)
        knob = np.interp(value, (low, high), (left, right)), y
        self.outlined((left, y), (right, y), 0.15, WHITE)
        self.outlined(knob, knob, KNOB_RADIUS, AMBER)
        self.write(f"{name} = {round(value, decimals):g}", (right + self.em, y), WHITE)
        return value

    def handle(self, point: ArrayLike, colour: Triple = AMBER) -> Vector:
        """A dot that can be dragged. It returns the point, which keeps its depth as it moves."""
        pixel = self.pixel_of(point)
        moved = np.array(point, dtype=float)
        if self.is_held(any(math.dist(click, pixel) < self.em for click in self.user.clicks)):
            x, y = np.clip(np.divide(self.user.cursor, self.user.size), 0, 1)
            _, _, z, w = self.clip_from_world @ np.append(point, 1)
            world = np.linalg.solve(self.clip_from_world, (2 * x - 1, 1 - 2 * y, z / w, 1))
            moved = world[:3] / world[3]
        self.outlined(pixel, pixel, KNOB_RADIUS, colour)
        return moved

    def line(self, points: ArrayLike, colour: Triple = WHITE, width: float = 3) -> None:
        """Through the points in turn. The width is in pixels, in a window that is 600 high."""
        radius = 0.5 + width * self.user.size[1] / 1200
        for start, end in pairwise(map(self.pixel_of, np.asarray(points))):
            self.draw(start, end, radius, colour)

    def label(self, words: str, point: ArrayLike, colour: Triple = WHITE) -> None:
        """Above the point, and to its right."""
        self.write(words, self.pixel_of(point) + np.array([0.4, -0.8]) * self.em, colour)

    def pixel_of(self, point: ArrayLike) -> Vector:
        """It is NaN for a point that is behind the eye."""
        x, y, _, w = self.clip_from_world @ np.append(point, 1)
        if w <= 0:
            return np.full(2, np.nan)
        return np.asarray(np.array([1 + x / w, 1 - y / w]) / 2 * self.user.size)

    def next_row(self) -> float:
        self.rows += 1
        return 1.5 * self.em * self.rows

    def is_held(self, is_clicked: bool) -> bool:
        self.controls += 1
        if is_clicked and not self.is_dragging:
            self.dragged = self.controls
        return self.dragged == self.controls

    def outlined(self, start: ArrayLike, end: ArrayLike, radius: float, colour: Triple) -> None:
        """A line or a dot, with a black edge. The radius is in ems."""
        self.draw(start, end, (radius + 0.1) * self.em, BLACK)
        self.draw(start, end, radius * self.em, colour)

    def write(self, words: str, left_middle: ArrayLike, colour: Triple) -> None:
        size = self.em * (len(words) + 1), round(1.5 * self.em)
        key = words, self.em
        gl.glActiveTexture(gl.GL_TEXTURE0 + UNIT)
        if key not in self.textures:
            image = Image.new("RGBA", size)
            font = ImageFont.load_default(self.em)
            ImageDraw.Draw(image).text((3, 2), words, "white", font, stroke_width=2, stroke_fill="black")
            self.textures[key] = create_texture(np.array(image))
        if len(self.textures) > MOST_TEXTURES:
            gl.glDeleteTextures([self.textures.pop(next(iter(self.textures)))])
        bind_texture(UNIT, self.textures[key])
        top_left = np.round(np.subtract(left_middle, (0, size[1] / 2)))
        self.draw(top_left, top_left + size, 0, colour)

    def draw(self, start: ArrayLike, end: ArrayLike, radius: float, colour: Triple) -> None:
        if np.isnan(np.add(start, end)).any():
            return
        gl.glUniform2f(location(self.program, "start"), *np.asarray(start))
        gl.glUniform2f(location(self.program, "end"), *np.asarray(end))
        gl.glUniform1f(location(self.program, "radius"), radius)
        gl.glUniform3f(location(self.program, "tint"), *colour)
        draw_triangles(self.square)
