"""The numbers that can be turned up and down live: by a slider, or by a digit and then [ and ]."""

import math
from typing import Any, NamedTuple

import numpy as np

from solar.bodies import rgb
from solar.camera import view_matrix
from solar.files.schema.switches import DIALS, TERMS
from solar.tools.rendering.planning.lookup import camera_axes, subject, target_distance, world_camera
from solar.tools.rendering.planning.pane import plan_pane

from ..session import Session

LAMP_DIALS = ("lamp", "lamp_height")
ANGLES = ("fov", "roll", *LAMP_DIALS)  # in whole degrees
PLANES = ("near", "far")
DETAILS = (3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256)


class Scale(NamedTuple):
    """A slider is logarithmic if its scale starts above 0, and otherwise linear."""

    low: float
    high: float
    add: float = 0  # for each notch of a key
    multiply: float = 1


SCALES = {
    "detail": Scale(3, 256),
    "fov": Scale(2, 150, add=2),
    "roll": Scale(-180, 180, add=10),
    "lamp": Scale(-180, 180, add=10),
    "lamp_height": Scale(-85, 85, add=10),
    "stretch": Scale(0.125, 8, multiply=2 ** (1 / 4)),
    "shininess": Scale(1, 1024, multiply=2 ** (1 / 2)),
} | dict.fromkeys(TERMS, Scale(0, 2, add=0.1))


def scale_of(session: Session, dial: str) -> Scale:
    if dial in PLANES:
        distance = target_distance(session.scene.camera)
        return Scale(0.1 * distance, 3 * distance)
    return SCALES[dial]


def pick(session: Session, key: str) -> None:
    """Pressed again, the key moves on to the next of its dials. Those that a step shows come first."""
    dials = [name for name, (_, own_key) in DIALS.items() if own_key == key]
    shown = session.step.controls if session.step else ()
    dials.sort(key=lambda name: not name.startswith(shown))  # "lamp" brings "lamp_height"
    following = dials.index(session.dial) + 1 if session.dial in dials else 0
    session.dial = dials[following % len(dials)]


def setting(session: Session, dial: str) -> tuple[str, Any]:
    """The dial's key and its value. A stretch is three numbers, and so is a colour that is not a grey."""
    scene = session.scene
    body = subject(scene)
    if dial in ("detail", "roll"):
        return f"view.{dial}", getattr(scene.view, dial)
    if dial == "fov":
        return "camera.fov", scene.file.camera.fov
    if dial in PLANES:
        pane = plan_pane(scene, session.time, (0, 0, 1, 1))
        plane = getattr(pane, dial)
        return f"camera.{dial}", plane if plane > 0 else 0.01 * pane.far
    if dial == "stretch":
        return f"{body.name}.scale", rgb(body.scale)
    levels = rgb(body.material.ambient_colour if dial == "ambient" else getattr(body.material, dial))
    return f"{body.name}.material.{dial}", levels[0] if len(set(levels)) == 1 else list(levels)


def label(session: Session, dial: str) -> str:
    value = number(session, dial)
    name = dial.replace("_", " ")
    return f"{name} {value:z.0f}°" if dial in ANGLES else f"{name} {rounded(value, 3):g}"


def number(session: Session, dial: str) -> Any:
    """The one number that the dial turns: of a stretch its y, and of a colour its brightest channel."""
    if dial in LAMP_DIALS:
        return lamp_angles(session)[dial]
    _, value = setting(session, dial)
    if dial == "stretch":
        return value[1]
    return max(value) if isinstance(value, list) else value


def set_number(session: Session, dial: str, new: Any) -> None:
    """A plane keeps to its own side of one that was set by hand."""
    camera = session.scene.file.camera
    if dial == "near" and camera.far != "auto":
        new = min(new, 0.99 * camera.far)
    if dial == "far" and camera.near != "auto":
        new = max(new, 1.01 * camera.near)
    new = round(new) if dial in (*ANGLES, "detail") else rounded(new, 5)

    if dial in LAMP_DIALS:
        angles = lamp_angles(session) | {dial: new}
        move_lamp(session, *angles.values())
        return
    key, old = setting(session, dial)
    if dial == "stretch":
        new = [old[0], new, old[2]]
    elif isinstance(old, list):  # a colour keeps its hue
        new = [round(channel * max(new, 0.02) / max(old), 6) for channel in old]
    session.set({key: new})


def turn(session: Session, direction: int) -> None:
    """One notch up or down."""
    dial = session.dial = session.dial or "detail"
    now = number(session, dial)
    if dial == "detail":
        further = (detail for detail in DETAILS[::direction] if direction * (detail - now) > 0)
        new = next(further, now)
    elif dial in PLANES:
        new = now + direction * min(0.2 * now, 0.04 * session.scene.reach)
        new = max(new, 1e-9)  # the least that a scene can hold
    else:
        low, high, add, multiply = SCALES[dial]
        new = round(now * multiply**direction + direction * add, 9)
        new = min(max(new, low), high)
    set_number(session, dial, new)


def slider_position(session: Session, dial: str) -> float:
    """How far along its slider the number is."""
    low, high, *_ = scale_of(session, dial)
    value = number(session, dial)
    fraction = math.log(value / low, high / low) if low > 0 else (value - low) / (high - low)
    return min(max(fraction, 0), 1)


def slide(session: Session, dial: str, fraction: float) -> None:
    low, high, *_ = scale_of(session, dial)
    new = low * (high / low) ** fraction if low > 0 else low + (high - low) * fraction
    set_number(session, dial, new)


def rounded(value: float, digits: int) -> float:
    """To so many significant digits."""
    return float(f"{value:.{digits}g}")


def lamp_angles(session: Session) -> dict[str, float]:
    """To the right of the camera and above it, in degrees. A light that is in a body has 0 and 0."""
    lamp = session.scene.light.position
    if isinstance(lamp, str):
        return dict.fromkeys(LAMP_DIALS, 0)
    camera = world_camera(session.scene, session.time)
    right, up, back = view_matrix(camera)[:3, :3] @ np.subtract(lamp, camera.target)
    return {
        "lamp": math.degrees(math.atan2(right, back)),
        "lamp_height": math.degrees(math.atan2(up, math.hypot(right, back))),
    }


def move_lamp(session: Session, right: float, up: float) -> None:
    scene = session.scene
    camera = world_camera(scene, session.time)
    direction = camera_axes(math.radians(right), math.radians(up))[2] @ view_matrix(camera)[:3, :3]
    lamp = scene.light.position
    distance = 2 * scene.reach if isinstance(lamp, str) else math.dist(lamp, camera.target) or scene.reach
    session.set({"light.position": (camera.target + distance * direction).tolist()})
