"""The numbers that can be turned up and down live. A digit picks one, and [ and ] turn it."""

import math
from typing import Any

from solar.camera import bearing
from solar.files.schema.switches import DIALS
from solar.tools.rendering.planning.lookup import subject
from solar.tools.rendering.planning.pane import plan_pane
from solar.tools.viewer.input.actions import Action
from solar.tools.viewer.session import Session

DETAILS = (3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256)


def pick(key: str) -> Action:
    """Pressed again, the key moves on to the next of its dials."""
    dials = [name for name, (_, own) in DIALS.items() if own == key]

    def action(session: Session, _: int) -> None:
        following = dials.index(session.dial) + 1 if session.dial in dials else 0
        session.dial = dials[following % len(dials)]

    return action


def turn(session: Session, which: int) -> None:
    session.dial = session.dial or "detail"
    key, _, value = reading(session, session.dial, (-1, 1)[which])
    session.set({key: value})


def dial_status(session: Session) -> dict[str, Any]:
    return dict([reading(session, session.dial, 1)[:2]]) if session.dial else {}


def limits(session: Session, dial: str) -> tuple[float, float]:
    """A slider's ends. It is even if it starts from 0, and otherwise goes by ratios."""
    distance = bearing(session.scene.camera)[2]
    planes = (0.1 * distance, 3 * distance)
    ends = {"detail": (3, 256), "fov": (5, 120), "stretch": (0.125, 8), "shininess": (1, 1024)}
    return (ends | {"near": planes, "far": planes}).get(dial, (0, 2))


def position(session: Session, dial: str) -> tuple[float, float]:
    """The number, and how far along its slider that is."""
    (low, high), now = limits(session, dial), reading(session, dial, 1)[1]
    value = now[1] if dial == "stretch" else max(now) if isinstance(now, list) else now
    share = math.log(value / low) / math.log(high / low) if low else value / high
    return value, min(max(share, 0), 1)


def slide(session: Session, dial: str, share: float) -> None:
    (low, high), (key, now, _) = limits(session, dial), reading(session, dial, 1)
    camera = session.scene.file.camera
    value: Any = float(f"{low * (high / low) ** share if low else high * share:.4g}")
    if dial == "detail":
        value = round(value)
    elif dial == "stretch":
        value = [now[0], value, now[2]]
    elif dial == "near" and camera.far != "auto":
        value = min(value, 0.99 * camera.far)
    elif dial == "far" and camera.near != "auto":
        value = max(value, 1.01 * camera.near)
    elif isinstance(now, list):
        value = [round(channel * max(value, 0.02) / max(now), 6) for channel in now]
    session.set({key: value})


def reading(session: Session, dial: str, sign: int) -> tuple[str, Any, Any]:
    """The dial's key, its value, and its value one notch up or down."""
    scene, body = session.scene, subject(session.scene)
    if dial == "detail":
        now = scene.view.detail
        further = [detail for detail in DETAILS[::sign] if sign * detail > sign * now]
        return "view.detail", now, further[0] if further else now
    if dial == "fov":
        fov = scene.file.camera.fov
        return "camera.fov", fov, clamp(fov + 2 * sign, 2, 150)
    if dial in ("near", "far"):
        frame = plan_pane(scene, session.time, (0, 0, 1, 1)).frame
        plane = getattr(frame, dial) if getattr(frame, dial) > 0 else 0.01 * frame.far
        turned = plane + sign * min(0.2 * plane, 0.04 * scene.reach)
        ends = (1e-9, 0.99 * frame.far) if dial == "near" else (1.01 * frame.near, 1e15)
        return f"camera.{dial}", plane, clamp(turned, *ends)
    if dial == "stretch":
        x, y, z = body.scale
        return f"{body.name}.scale", [x, y, z], [x, clamp(y * 2 ** (sign / 4), 0.125, 8), z]
    key, level = f"{body.name}.material.{dial}", getattr(body.material, dial)
    if dial == "shininess":
        return key, level, clamp(level * math.sqrt(2) ** sign, 1, 1024)

    # A colour keeps its hue as its brightest channel moves in tenths.
    top = clamp(max(level) + 0.1 * sign, 0, 2)
    if len(set(level)) == 1:
        return key, level[0], top
    return key, list(level), [round(channel * max(top, 0.02) / max(level), 6) for channel in level]


def clamp(value: float, lowest: float, highest: float) -> float:
    return float(f"{min(max(value, lowest), highest):.5g}") if abs(value) > 1e-12 else lowest
