"""What a click or a drag does to a control. Each control carries its action, as a tuple."""

import math
from dataclasses import dataclass

import numpy as np

from solar.camera import view_matrix
from solar.classroom import dials, factors
from solar.classroom.actions import show_step
from solar.classroom.controls import STAGES
from solar.classroom.keys import BINDINGS
from solar.classroom.session import Session
from solar.explain.magnifier import EXTENT, MARGIN
from solar.overlay.page import Spot
from solar.software.magnified import GRID
from solar.views.lookup import world_camera


@dataclass
class Grip:
    """A control that the button went down on, and what it held then."""

    spot: Spot
    start: tuple[float, float]
    value: float


def on_grid(spot: Spot, x: float, y: float) -> tuple[float, float]:
    return (x - spot.left) / spot.width * EXTENT[0] - MARGIN, (y - spot.bottom) / spot.height * EXTENT[
        1
    ] - MARGIN


def take_hold(session: Session, spot: Spot, x: float, y: float) -> Grip:
    value = 0.0
    if spot.action[:1] == ("number",):
        value = factors.value_at(session.scene, spot.action[1:])
    elif spot.action == ("grid",):  # the nearest corner, or -1 for none
        view = session.scene.view
        gaps = [
            math.dist(corner, on_grid(spot, x, y))
            for corner in view.corners[: 3 + (view.magnifier == "shared")]
        ]
        value = gaps.index(min(gaps)) if min(gaps) < 0.7 else -1
    return Grip(spot, (x, y), value)


def drag(session: Session, grip: Grip, x: float, y: float, em: float) -> None:
    spot = grip.spot
    match spot.action:
        case ("dial", name):
            dials.slide(session, name, min(max((x - spot.left - em / 2) / max(spot.width - em, 1), 0), 1))
        case ("number", *place):
            value = factors.dragged(grip.value, tuple(place), (x - grip.start[0]) / em)
            session.set(factors.with_number(session.scene, tuple(place), value))
        case ("grid",) if grip.value >= 0:
            corners = [list(corner) for corner in session.scene.view.corners]
            corners[int(grip.value)] = (np.round(4 * np.clip(on_grid(spot, x, y), 0, GRID)) / 4).tolist()
            session.set({"view.corners": corners})
        case ("grid",):
            session.set(
                {"view.pixel": np.clip(on_grid(spot, x, y), 0, np.subtract(GRID, 1)).astype(int).tolist()}
            )
        case ("lamp", middle_x, middle_y, reach):
            move_lamp(session, (x - middle_x) / reach, (y - middle_y) / reach)


def press(session: Session, spot: Spot, x: float, y: float, em: float) -> None:
    match spot.action:
        case ("key", name):
            action, which = BINDINGS[name]
            action(session, which)
        case ("panel", ""):
            session.panel = "" if session.panel in STAGES else session.last_stage
            session.set({"view.overlay": True, "view.keys": False})
        case ("panel", name):
            session.panel = "" if session.panel == name == "steps" else name
            session.last_stage = name if name in STAGES else session.last_stage
        case ("step", index):
            show_step(session, index)
            session.panel = ""
        case ("factor", what, which):
            session.set(factors.edited(session.scene, what, which))
        case ("number", *place):
            session.typing = tuple(place), ""
            session.say("Type a number, and then Enter. Or drag one sideways.")
        case ("dial", _) | ("grid",):
            drag(session, take_hold(session, spot, x, y), x, y, em)


def type_key(session: Session, name: str) -> None:
    """While a number is being typed, no key is a shortcut."""
    if session.typing:
        place, text = session.typing
        session.typing = None
        if name == "Enter" and text:
            session.notice_left = 0
            session.set(factors.with_number(session.scene, place, factors.typed(text)))
        elif name not in ("Enter", "Esc"):
            session.typing = (
                place,
                text[:-1] if name == "Backspace" else (text + name * (len(name) == 1))[:12],
            )


def move_lamp(session: Session, right: float, up: float) -> None:
    """At the middle it shines from the eye, half way out from the side, and at the rim from behind."""
    camera, lamp = world_camera(session.scene, session.time), session.scene.light.position
    if not isinstance(lamp, str):
        angle, turn = math.pi * min(math.hypot(right, up), 0.999), math.atan2(up, right)
        way = math.sin(angle) * math.cos(turn), math.sin(angle) * math.sin(turn), math.cos(angle)
        offset = math.dist(lamp, camera.target) * (way @ view_matrix(camera)[:3, :3])
        session.set({"light.position": (camera.target + offset).round(4).tolist()})


def lamp_place(session: Session) -> tuple[float, float] | None:
    """The way back, when the lamp is wanted and is not inside a body."""
    wanted = session.panel == "Light" or (session.step and "lamp" in session.step.controls)
    if not wanted or isinstance(lamp := session.scene.light.position, str):
        return None
    camera = world_camera(session.scene, session.time)
    x, y, z = view_matrix(camera)[:3, :3] @ np.subtract(lamp, camera.target)
    out, turn = math.atan2(math.hypot(x, y), z) / math.pi, math.atan2(y, x)
    return out * math.cos(turn), out * math.sin(turn)
