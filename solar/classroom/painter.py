"""The one place where a whole screen is composed: its panes are drawn, and the text is put on top."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from OpenGL import GL as gl

from solar.classroom import panels
from solar.classroom.screen import Screen
from solar.explain.probe import Probe, draw_probe, pixel_at, run_probe
from solar.explain.probe_text import probe_panel
from solar.explain.side_by_side import draw_mistake
from solar.files.images import Pixels
from solar.files.scenes import Scene, adjusted
from solar.files.shader_text import read_phong
from solar.gpu.cache import Gpu, Shelf
from solar.gpu.offscreen import offscreen_context, read_pixels
from solar.overlay.cards import Cards
from solar.overlay.page import Page
from solar.overlay.text import Text, ink_of
from solar.project.run import Run
from solar.views.marks import Mark, body_marks
from solar.views.pane import Pane, plan_pane
from solar.views.split import DrawnPane, draw_panes

TITLE_INKS = {"Wrong": "bad", "Right": "good"}
COLUMN = 0.36  # of the window's width, for the tree or the stepper
MOST_LABELS = 40


class Painter:
    def __init__(self) -> None:
        self.gpu = Gpu(read_phong())
        self.runs, self.cards = Shelf(2, Run.delete), Cards(self.gpu)
        # Of the last picture
        self.panes: list[DrawnPane] = []
        self.page = Page((1, 1), "dark")

    def picture(self, screen: Screen, size: tuple[int, int], samples: int = 4) -> Pixels:
        self.paint(screen, size, samples, self.gpu.framebuffer(size, 1, "picture").handle)
        return read_pixels(0, 0, *size)

    def paint(self, screen: Screen, size: tuple[int, int], samples: int, target: int) -> None:
        """Draw into the framebuffer `target`, which is 0 for the window."""
        scene, view, self.gpu.shaders = screen.scene, screen.scene.view, screen.shaders
        self.page = page = Page(size, view.theme, self.page)
        if view.overlay:
            page.at_bottom(((Text(screen.caption),),) if screen.caption else (), 0.3, 1.1)
            page.at_bottom(panels.mistake(view.mistake) if view.mistake else (), 0.36, 0.9)
        has_column = view.overlay and (view.tree or view.stepper) and not view.mistake
        column = int(COLUMN * size[0]) if has_column else 0
        stage = (column, min(page.bottom, size[1] - 1), size[0] - column, max(1, size[1] - page.bottom))
        scene = widened(scene, size[0] / stage[2]) if column and not view.stepper else scene

        smooth = self.gpu.framebuffer(size, samples, "samples") if samples > 1 else None
        canvas = smooth.handle if smooth else target
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, canvas)
        if view.mistake:
            self.panes = draw_mistake(self.runs, scene, screen.time, stage)
        else:
            self.panes = draw_panes(self.gpu, scene, screen.time, stage, size[0] / size[1], screen.draft)
        probe = self.probe(canvas)
        if smooth:
            smooth.copy_to(target)

        page.at_bottom(screen.notices, 0.45, 0.85)
        if view.overlay:
            self.write(screen, column, probe)
        self.cards.draw(page)

    def probe(self, canvas: int) -> Probe | None:
        pane = self.panes[-1].pane
        place, (_, _, width, height) = pane.scene.view.probe, pane.viewport
        if isinstance(place, bool) or not pane.scene.view.is_single:
            return None
        x, y = pixel_at(place, (width, height))
        if not (0 <= x < width and 0 <= y < height):
            return None
        probe = run_probe(self.gpu, pane, (x, y))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, canvas)
        self.panes[0].marks[:0] = draw_probe(self.gpu, probe)
        return probe

    def write(self, screen: Screen, column: int, probe: Probe | None) -> None:
        scene, view, page = screen.scene, screen.scene.view, self.page
        if view.keys:
            page.at_bottom(screen.keys, 1)
            return
        if view.switches or (view.switches is None and screen.live):
            page.at_top(panels.switches(screen), 0.2, 0.85)

        if probe:
            on_left = bool(column) or probe.pixel[0] > page.size[0] / 2
            page.at_side(probe_panel(probe), column or int(0.46 * page.size[0]), on_left)
        elif column and view.stepper:  # the pane that was drawn is the observer's, and these are the camera's
            page.at_side(panels.steps(plan_pane(scene, screen.time, (0, 0, *page.size))), column)
        elif column:
            page.at_side(panels.tree(self.panes[-1].pane), column)

        for drawn in self.panes:
            left, bottom, width, height = drawn.pane.viewport
            if drawn.title:
                title = Text(drawn.title, TITLE_INKS.get(drawn.title, "plain"))
                top = min(bottom + height + 2 * page.type_size, page.top)
                page.near(((title,),), (left + width / 2, top, page.gap), heading=(0, -1))
        for drawn in self.panes:
            bodies = labelled_bodies(drawn.pane)
            for mark in drawn.marks + bodies:
                ink = ink_of(mark.colour) if mark.colour else "key" if mark.name == view.select else "plain"
                page.near(((Text(mark.name, ink),),), mark.disc, mark.heading, [body.disc for body in bodies])

    def delete(self) -> None:
        self.runs.trim(0)
        self.cards.trim(0)
        self.gpu.delete()


def widened(scene: Scene, factor: float) -> Scene:
    """A narrower stage shows a smaller picture, not less of it."""
    fov_y = 2 * math.atan(math.tan(scene.camera.fov_y / 2) * factor)
    return adjusted(scene, "camera", fov=math.degrees(fov_y))


def labelled_bodies(pane: Pane) -> list[Mark]:
    """The selected body and, with labels on, the largest others that no sphere stands in front of."""
    view = pane.scene.view
    if view.mistake or not (view.labels or (view.select and not view.follow and not view.stepper)):
        return []
    marks = [mark for mark in body_marks(pane) if view.labels or mark.name == view.select]
    marks = sorted(marks, key=lambda mark: (mark.name != view.select, -mark.radius))[:MOST_LABELS]

    def hidden(mark: Mark) -> bool:
        return any(o.depth < mark.depth and math.hypot(o.x - mark.x, o.y - mark.y) < o.radius for o in marks)

    return [mark for mark in marks if not hidden(mark)]


@contextmanager
def offscreen_painter() -> Iterator[Painter]:
    with offscreen_context():
        yield Painter()
