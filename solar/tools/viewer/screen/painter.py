"""The one place where a whole screen is composed: its panes are drawn, and layout.py puts text on top.

Both import a tool when it is first wanted, so that the first frame waits for none.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from OpenGL import GL as gl
from PIL import Image, ImageColor

from solar.buffers import draw_triangles
from solar.files.images import Pixels
from solar.files.scenes import Scene
from solar.files.shader_text import read_phong
from solar.renderer import Viewport
from solar.textures import bind_texture
from solar.tools.check.experiments.framebuffers import resolve
from solar.tools.rendering.drawing.passes import clear_to_theme
from solar.tools.rendering.drawing.split import DrawnPane, draw_panes
from solar.tools.rendering.gpu.cache import Gpu, LruCache
from solar.tools.rendering.gpu.offscreen import offscreen_context, read_pixels
from solar.tools.rendering.gpu.state import scissor
from solar.tools.rendering.planning.pane import widened

from ..explain.probe_position import pixel_at
from ..text.page import Page
from ..text.panel import palette
from . import layout
from .screen import Screen

if TYPE_CHECKING:
    from ..explain.probe import Probe


class Painter:
    def __init__(self) -> None:
        self.gpu = Gpu(read_phong())
        self.runs = LruCache(2, lambda run: run.delete())  # the two halves of a mistake
        self.cards = LruCache(1000, lambda uploaded: gl.glDeleteTextures([uploaded[0]]))
        self.panes: list[DrawnPane] = []  # these two are of the last picture
        self.page = Page((1, 1), "dark")

    def picture(self, screen: Screen, size: tuple[int, int], samples: int = 4) -> Pixels:
        self.paint(screen, size, samples, self.gpu.framebuffer(size, 1, "picture").handle)
        return read_pixels(0, 0, *size)

    def paint(self, screen: Screen, size: tuple[int, int], samples: int, target: int) -> None:
        """Draw into the framebuffer `target`, which is 0 for the window."""
        self.gpu.shaders = screen.shaders
        self.page = Page(size, screen.scene.view.theme, self.page)
        area = layout.scene_area(self.page, screen)
        framebuffer = self.gpu.framebuffer(size, samples, "samples").handle if samples > 1 else target
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, framebuffer)
        self.panes = self.draw_scene(screen, area, size)
        probe = self.probe(screen, framebuffer)
        if samples > 1:
            resolve(framebuffer, target, (0, 0, *size))
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, target)
        is_on_paper = screen.is_flat and not screen.broken
        if is_on_paper or area[2:] != size:
            fill_round((0, 0, 0, 0) if is_on_paper else area, size, palette(self.page.theme)["background"])
        layout.add_text(self.page, screen, area, self.panes, probe)
        if self.page.cards:
            self.draw_cards()
        self.cards.trim(len(self.page.cards))

    def draw_scene(self, screen: Screen, area: Viewport, size: tuple[int, int]) -> list[DrawnPane]:
        scene, view = screen.scene, screen.scene.view
        if screen.is_flat:
            clear_to_theme(view.theme)
            return []
        if view.mistake:
            from solar.tools.mistakes.side_by_side import draw_mistake

            return draw_mistake(self.runs, scene, screen.time, area)
        if area[2] < size[0] and not (view.stepper or view.frustum or view.wide):  # these fit any area
            scene = widened(scene, min(widening_needed(scene, area[2] / area[3]), size[0] / area[2]))
        return draw_panes(self.gpu, scene, screen.time, area, size[0] / size[1], screen.draft)

    def probe(self, screen: Screen, framebuffer: int) -> "Probe | None":
        position = screen.scene.view.probe
        if isinstance(position, bool) or not screen.scene.view.is_single or screen.is_flat:
            return None
        from ..explain.probe import draw_probe, run_probe

        (drawn,) = self.panes
        x, y = pixel_at(position, drawn.pane, screen.scene)
        _, _, width, height = drawn.pane.viewport
        if not (0 <= x < width and 0 <= y < height):
            return None
        probe = run_probe(self.gpu, drawn.pane, (x, y))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, framebuffer)
        labels = draw_probe(probe)
        if screen.tool != "vectors":  # its side view names them
            drawn.labels[:0] = labels
        return probe

    def draw_cards(self) -> None:
        """A card that has not changed is not uploaded again."""
        self.gpu.use_program("overlay/card")
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)
        gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_FILL)  # an edited draw_frame may have changed it
        for card in self.page.cards:
            texture, _ = self.cards.get(id(card.image), partial(upload, card.image))
            bind_texture(0, texture)
            gl.glViewport(card.left, card.bottom, *card.image.size)
            draw_triangles(self.gpu.square())


def upload(image: Image.Image) -> tuple[int, Image.Image]:
    """The image is kept with its texture, so that no other image can get its id."""
    texture = gl.glGenTextures(1)
    bind_texture(0, texture)
    rows = image.tobytes("raw", "RGBX")
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, *image.size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, rows)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
    return texture, image


def widening_needed(scene: Scene, aspect: float) -> float:
    """By how much the field of view must grow for no body ever to leave the picture at its sides."""
    camera = scene.camera
    radius = scene.reach + math.hypot(*camera.target)
    distance = math.dist(camera.eye, camera.target)
    if scene.view.follow or distance <= radius:
        return math.inf
    slope = 1.1 * radius / math.sqrt(distance**2 - radius**2)
    return max(1, slope / (aspect * math.tan(camera.fov_y / 2)))


def fill_round(area: Viewport, size: tuple[int, int], colour: str) -> None:
    """In four strips, which may overlap or reach past the window."""
    left, bottom, width, height = area
    red, green, blue = np.divide(ImageColor.getrgb(colour), 255)
    gl.glClearColor(red, green, blue, 1)
    strips = (
        (0, 0, left, size[1]),
        (0, 0, size[0], bottom),
        (left + width, 0, *size),
        (0, bottom + height, *size),
    )
    for strip in strips:
        with scissor(strip):
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)


@contextmanager
def offscreen_painter() -> Iterator[Painter]:
    with offscreen_context():
        yield Painter()
