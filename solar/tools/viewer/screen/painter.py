"""The one place where a whole screen is composed: its panes are drawn, and writing.py puts text on top.

Both import a tool when it is first wanted, so that the first frame waits for none.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from OpenGL import GL as gl

from solar.files.images import Pixels
from solar.files.shader_text import read_phong
from solar.renderer import Viewport
from solar.tools.rendering.drawing.passes import clear_to_theme
from solar.tools.rendering.drawing.split import DrawnPane, draw_panes
from solar.tools.rendering.gpu.cache import Gpu, Shelf
from solar.tools.rendering.gpu.offscreen import offscreen_context, read_pixels
from solar.tools.rendering.planning.labels import pixel_at
from solar.tools.rendering.planning.pane import widened
from solar.tools.viewer.screen import layout as writing
from solar.tools.viewer.screen.screen import Screen
from solar.tools.viewer.text.cards import Cards
from solar.tools.viewer.text.page import Page

if TYPE_CHECKING:
    from solar.tools.viewer.explain.probe import Probe


class Painter:
    def __init__(self) -> None:
        self.gpu = Gpu(read_phong())
        self.runs, self.cards = Shelf(2, lambda run: run.delete()), Cards(self.gpu)
        # Of the last picture
        self.panes: list[DrawnPane] = []
        self.page = Page((1, 1), "dark")

    def picture(self, screen: Screen, size: tuple[int, int], samples: int = 4) -> Pixels:
        self.paint(screen, size, samples, self.gpu.framebuffer(size, 1, "picture").handle)
        return read_pixels(0, 0, *size)

    def paint(self, screen: Screen, size: tuple[int, int], samples: int, target: int) -> None:
        """Draw into the framebuffer `target`, which is 0 for the window."""
        self.gpu.shaders, self.page = screen.shaders, Page(size, screen.scene.view.theme, self.page)
        stage = writing.make_room(self.page, screen)
        smooth = self.gpu.framebuffer(size, samples, "samples") if samples > 1 else None
        canvas = smooth.handle if smooth else target
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, canvas)
        self.panes = self.draw_stage(screen, stage, size)
        probe = self.probe(screen, canvas)
        if smooth:
            smooth.copy_to(target)
        writing.write(self.page, screen, stage, self.panes, probe)
        self.cards.draw(self.page)

    def draw_stage(self, screen: Screen, stage: Viewport, size: tuple[int, int]) -> list[DrawnPane]:
        scene, view = screen.scene, screen.scene.view
        if screen.is_flat:
            clear_to_theme(view.theme)
            return []
        if view.mistake:
            from solar.tools.mistakes.side_by_side import draw_mistake

            return draw_mistake(self.runs, scene, screen.time, stage)
        if stage[2] < size[0] and not (view.stepper or view.frustum or view.wide):  # these fit any stage
            scene = widened(scene, size[0] / stage[2])
        return draw_panes(self.gpu, scene, screen.time, stage, size[0] / size[1], screen.draft)

    def probe(self, screen: Screen, canvas: int) -> "Probe | None":
        place = screen.scene.view.probe
        if isinstance(place, bool) or not screen.scene.view.is_single or screen.is_flat:
            return None
        from solar.tools.viewer.explain.probe import draw_probe, run_probe

        (drawn,) = self.panes
        (x, y), (_, _, width, height) = pixel_at(place, drawn.pane, screen.scene), drawn.pane.viewport
        if not (0 <= x < width and 0 <= y < height):
            return None
        probe = run_probe(self.gpu, drawn.pane, (x, y))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, canvas)
        marks = draw_probe(self.gpu, probe)
        drawn.marks[:0] = [] if screen.tool == "vectors" else marks  # the side view names them
        return probe

    def delete(self) -> None:
        self.runs.trim(0)
        self.cards.trim(0)
        self.gpu.delete()


@contextmanager
def offscreen_painter() -> Iterator[Painter]:
    with offscreen_context():
        yield Painter()
