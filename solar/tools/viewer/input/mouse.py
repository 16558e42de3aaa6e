"""What a click or a drag does. The painter still holds the page and the panes that the user saw."""

import math
from dataclasses import replace

import numpy as np

from solar.software.magnified import GRID
from solar.tools.rendering.planning.labels import body_labels
from solar.tools.rendering.planning.pane import Pane

from ..explain.magnifier import EXTENT, MARGIN
from ..explain.probe import fragment_at
from ..explain.probe_position import position_of
from ..screen.painter import Painter
from ..session import Drag, Session
from ..text.buttons import DragOnGrid, EditFactors, EditNumber, GoToStep, OpenPanel, PressKey, SlideDial
from ..text.cards import Hotspot
from . import dials, factors
from .actions import show_step, turn_page
from .controls import STAGES
from .events import Click, Events
from .keys import BINDINGS
from .travel import select

CORNER_REACH = 0.7  # pixels of the magnifier's grid. A drag that begins farther away picks a pixel.


def follow_mouse(session: Session, painter: Painter, events: Events) -> bool:
    """Returns whether a drag began on a view from outside, where it turns the observer."""
    for click in events.clicks:
        session.attempt(on_click, session, painter, click)

    start = events.dragging_from
    if not start:
        session.drag = None
        return False
    if not (session.drag and session.drag.start == start):
        hotspot = painter.page.hotspot_at(start.x, start.y)
        session.drag = Drag(hotspot, start, session.scene) if hotspot else None
    if session.drag:  # it works that control, and leaves the camera alone
        events.motion = replace(events.motion, orbit_right=0, orbit_up=0)
        if events.cursor:
            session.attempt(on_drag, session, session.drag, events.cursor, painter.page.font_size)
    pane = pane_at(painter, start)
    return pane is not None and pane.from_outside


def pane_at(painter: Painter, click: Click) -> Pane | None:
    for drawn in painter.panes:
        left, bottom, width, height = drawn.pane.viewport
        if left <= click.x < left + width and bottom <= click.y < bottom + height:
            return drawn.pane
    return None


def on_click(session: Session, painter: Painter, click: Click) -> None:
    session.attempt(factors.type_key, session, "Enter")
    session.typing = None
    pane = pane_at(painter, click)
    if hotspot := painter.page.hotspot_at(click.x, click.y):
        session.hint = ""  # whoever works a control has found them
        press(session, hotspot, click, painter.page.font_size)
    elif session.view.keys:
        session.set({"view.keys": False})
    elif session.is_asking and not click.secondary:
        turn_page(session, 1)
    elif pane and pane.scene.path == session.scene.path:
        left, bottom, _, height = pane.viewport
        x, y = int(click.x - left), int(click.y - bottom)
        if click.secondary or session.view.probe is not False:
            probe_at(session, pane, (x, height - 1 - y))
        elif hit := fragment_at(painter.gpu, pane, x, y):
            select(session, hit.placement.body.name)
        else:
            select(session, body_beside(pane, click, painter.page.font_size))


def probe_at(session: Session, pane: Pane, pixel: tuple[int, int]) -> None:
    if not session.view.is_single:
        session.say("The probe needs a single view: no stepper, frustum or side by side.")
        return
    session.set({"view.probe": position_of(pixel, pane, session.shown()), "view.paused": True})
    session.panel = ""  # the probe's own needs the room
    session.seek(pane.time)  # of the picture that was clicked


def body_beside(pane: Pane, click: Click, em: int) -> str:
    """The name of a tiny body that the click only just missed, or ""."""
    gaps = [(math.hypot(body.x - click.x, body.y - click.y), body.name) for body in body_labels(pane)]
    return min([*gaps, (em, "")])[1]


def press(session: Session, hotspot: Hotspot, click: Click, em: int) -> None:
    match hotspot.button:
        case PressKey(name):
            BINDINGS[name](session)
        case OpenPanel(""):
            session.panel = "" if session.panel in STAGES else session.last_stage
            session.set({"view.overlay": True, "view.keys": False})
        case OpenPanel("steps"):
            session.panel = "" if session.panel == "steps" else "steps"
        case OpenPanel(stage):
            session.panel = session.last_stage = stage
        case GoToStep(index):
            show_step(session, index)
            session.panel = ""
        case EditFactors(what, which):
            session.set(factors.edited(session.scene, what, which))
        case EditNumber(path):
            session.typing = path, ""
            session.say("Type a number, and then Enter. Or drag one sideways.")
        case _:  # on a slider or the grid, a click is a drag of no length
            on_drag(session, Drag(hotspot, click, session.scene), click, em)


def on_drag(session: Session, drag: Drag, to: Click, em: int) -> None:
    hotspot = drag.hotspot
    match hotspot.button:
        case SlideDial(name):
            fraction = (to.x - hotspot.left - em / 2) / max(hotspot.width - em, 1)
            dials.slide(session, name, min(max(fraction, 0), 1))
        case EditNumber(path):
            value = factors.dragged(drag.scene, path, (to.x - drag.start.x) / em)
            session.set(factors.with_number(session.scene, path, value))
        case DragOnGrid():
            corners = np.array(drag.scene.view.corners, dtype=float)
            shown = corners if session.view.magnifier == "shared" else corners[:3]
            gaps = np.linalg.norm(shown - on_grid(hotspot, drag.start), axis=1)
            point = np.clip(on_grid(hotspot, to), 0, GRID)
            if gaps.min() < CORNER_REACH:
                corners[gaps.argmin()] = np.round(4 * point) / 4
                session.set({"view.corners": corners.tolist()})
            else:
                session.set({"view.pixel": np.minimum(point, np.subtract(GRID, 1)).astype(int).tolist()})


def on_grid(grid: Hotspot, click: Click) -> tuple[float, float]:
    """From the window's pixels to the magnifier's."""
    across = (click.x - grid.left) / grid.width
    up = (click.y - grid.bottom) / grid.height
    return across * EXTENT[0] - MARGIN, up * EXTENT[1] - MARGIN
