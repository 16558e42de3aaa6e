"""The one place where a whole screen is composed: its panes are drawn, and the text is put on top."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from OpenGL import GL as gl

from solar.classroom import factors, panels
from solar.classroom.screen import Screen
from solar.explain import magnifier
from solar.explain.probe import Probe, draw_probe, pixel_at, run_probe
from solar.explain.probe_text import probe_panel
from solar.explain.side_by_side import draw_mistake
from solar.explain.side_view import side_view
from solar.files.images import Pixels
from solar.files.shader_text import read_phong
from solar.gpu.cache import Gpu, Shelf
from solar.gpu.offscreen import offscreen_context, read_pixels
from solar.overlay.cards import Cards
from solar.overlay.page import Page, Spot
from solar.overlay.pictures import picture
from solar.overlay.text import Panel, Text, legible
from solar.project.run import Run
from solar.renderer import Viewport
from solar.views.marks import Mark, body_marks
from solar.views.pane import Pane, plan_pane, widened
from solar.views.passes import clear_to_theme
from solar.views.split import DrawnPane, draw_panes

TITLE_INKS = {"Wrong": "bad", "Right": "good"}
COLUMN, PANEL = 0.36, 0.34  # of the window's width: for matrices on the left, and controls on the right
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
            self.write_below(screen)
        beside = view.tree or view.stepper or view.sandbox or view.magnifier != "off"
        column = (
            int((0.26 if view.magnifier != "off" else COLUMN) * size[0])
            if view.overlay and beside and not (view.mistake or screen.picture)
            else 0
        )
        right = int(PANEL * size[0]) if screen.panel and view.overlay else 0
        stage = (
            column,
            min(page.bottom, size[1] - 1),
            max(1, size[0] - column - right),
            max(1, size[1] - page.bottom),
        )
        scene = (
            widened(scene, size[0] / stage[2])
            if column + right and not (view.stepper or view.wide)
            else scene
        )
        if screen.broken or screen.picture or view.magnifier != "off":
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, target)
            clear_to_theme(view.theme)
            self.panes = []
            self.flat_picture(screen, stage)
            return self.finish(screen, column, None)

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

        if screen.lamp and view.overlay and view.is_single:
            self.lamp_handle(screen.lamp, stage)
        return self.finish(screen, column, probe)

    def finish(self, screen: Screen, column: int, probe: Probe | None) -> None:
        page = self.page
        page.at_bottom(screen.notices, 0.45, 0.85)
        if screen.scene.view.overlay:
            self.write(screen, column, probe)
        else:  # the corner still brings the text back
            side = 2 * page.type_size
            page.spots.append(Spot(("panel", ""), page.size[0] - side, page.size[1] - side, side, side))
        self.cards.draw(page)

    def write_below(self, screen: Screen) -> None:
        """What is held back still has its room, so that the picture does not jump when it is told."""
        page, mistake = self.page, screen.scene.view.mistake
        page.at_bottom(screen.controls, 0.12, 0.9)
        answer: Panel = ((Text(screen.answer, "key"),),) if screen.answer else ()
        page.at_bottom(answer, 0.2, 1.1, hidden=screen.asking)
        page.at_bottom(((Text(screen.caption),),) if screen.caption else (), 0.3, 1.1)
        page.at_bottom(panels.mistake(mistake) if mistake else (), 0.36, 0.9, hidden=screen.asking)

    def flat_picture(self, screen: Screen, stage: Viewport) -> None:
        page, view = self.page, screen.scene.view
        above = 2 * page.type_size * screen.live + page.gap
        box = stage[0] + page.gap, stage[1] + page.gap, stage[2] - 2 * page.gap, stage[3] - page.gap - above
        if screen.picture and not screen.broken:
            page.centred(picture(screen.picture, box[2:]), box)
        elif not screen.broken:
            unit = max(1, min(box[2] / magnifier.EXTENT[0], box[3] / magnifier.EXTENT[1]))
            card = page.centred(
                magnifier.picture(view.magnifier, view.corners, view.pixel, view.theme, unit), box
            )
            if view.magnifier != "floor":
                page.spots.append(Spot(("grid",), card.left, card.bottom, *card.image.size))

    def lamp_handle(self, place: tuple[float, float], stage: Viewport) -> None:
        x, y, reach = stage[0] + stage[2] // 2, stage[1] + stage[3] // 2, 0.47 * min(stage[2:])
        image = self.page.set(
            ((Text("☀ lamp", "key", action=("lamp", x, y, reach)),),), *self.page.size, 0.85
        )
        self.page.centred(image, (round(x + reach * place[0]), round(y + reach * place[1]), 0, 0))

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
        corner = page.in_corner(screen.corner)
        if (view.switches or (view.switches is None and screen.live)) and not view.keys:
            page.at_top(panels.switches(screen), 0.2, 0.85, corner)
        page.top = min(page.top, page.size[1] - bool(corner) * 2 * page.type_size)
        if view.keys:
            page.at_bottom(screen.keys, 1)
            return
        page.at_side(screen.panel, int(PANEL * page.size[0]), on_left=False)

        if probe and probe.hit and view.vectors:
            width = min(0.4 * page.size[0], 1.1 * (page.top - page.bottom))
            image = side_view(probe.hit.lighting, view.shading == "blinn", view.theme, width)
            page.centred(image, (page.gap, page.bottom, image.width, page.top - page.bottom))
        elif probe:
            on_left = bool(column or screen.panel) or probe.pixel[0] > page.size[0] / 2
            page.at_side(probe_panel(probe), column or int(0.46 * page.size[0]), on_left)
        elif column and view.magnifier != "off":
            hint = ((Text("Drag a corner, or click a pixel.", "key"),),) * (
                screen.live and view.magnifier != "floor"
            )
            page.at_side(magnifier.panel(view.magnifier, view.corners, view.pixel) + hint, column)
        elif column and view.sandbox and not view.stepper:
            page.at_side(factors.editor(scene, screen.typing, screen.live), column)
        elif column and view.stepper:  # the pane that was drawn is the observer's, and these are the camera's
            page.at_side(panels.steps(plan_pane(scene, screen.time, (0, 0, *page.size))), column)
        elif column and self.panes:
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
                ink = (
                    legible(mark.colour, view.theme)
                    if mark.colour
                    else "key"
                    if mark.name == view.select
                    else "plain"
                )
                page.near(((Text(mark.name, ink),),), mark.disc, mark.heading, [body.disc for body in bodies])

    def delete(self) -> None:
        self.runs.trim(0)
        self.cards.trim(0)
        self.gpu.delete()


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
