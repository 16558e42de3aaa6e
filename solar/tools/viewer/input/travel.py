"""The actions that choose a body, and take the camera to it and back."""

import math

import numpy as np

from solar.camera import axes, bearing
from solar.depth import bounding_radius
from solar.files.scenes import adjusted, make_scene
from solar.files.schema.values import Settings
from solar.tools.rendering.planning.lookup import placement_of, subject, world_camera
from solar.tools.rendering.planning.pane import plan_pane
from solar.tools.viewer.session import Session
from solar.transforms import Vector


def reset_camera(session: Session, _: int) -> None:
    """Its place, lens and planes, and whom it follows."""
    scene, home = session.scene, session.home
    followed = ["view.select"] if home.view.follow else []

    def of_camera(key: str) -> bool:
        return key.startswith("camera.") or key in ("view.follow", "view.observer", *followed)

    settings = {key: value for key, value in scene.settings.items() if not of_camera(key)}
    settings |= {key: value for key, value in home.settings.items() if of_camera(key)}
    session.show(make_scene(scene.document, settings, scene.settings_folder), glide=True)


def select(session: Session, name: str) -> None:
    if not session.scene.view.follow:
        session.set({"view.select": name})
    elif name and name != session.scene.view.select:
        session.set(flight_to(session, name), glide=True)


def select_next(session: Session, _: int) -> None:
    view = session.scene.view
    names = [body.name for body in session.scene.bodies] + ([] if view.follow and view.select else [""])
    select(session, names[(names.index(view.select) + 1) % len(names)])


def fly(session: Session, _: int) -> None:
    if not session.scene.view.follow:
        session.set(flight_to(session, subject(session.scene).name), glide=True)
    elif not session.home.view.follow:
        reset_camera(session, 0)
    else:  # it began by following, so stay here and let the body go
        camera = world_camera(session.scene, session.time)
        session.set({"view.follow": False, "camera.eye": camera.eye, "camera.target": camera.target})


def flight_to(session: Session, name: str) -> Settings:
    """A place from which the body fills half the picture, mostly in daylight."""
    frame = plan_pane(session.scene, session.time, (0, 0, 1, 1)).frame
    placement = placement_of(frame, name)
    x, _, z = frame.view_from_world[:3, :3].T @ (frame.light_view - placement.view_from_model[:3, 3])
    azimuth = bearing(session.scene.camera)[0] if placement.body.emissive else math.atan2(x, z) + 0.8
    distance = bounding_radius(placement.body) * math.hypot(1, 2.2 / math.tan(session.scene.camera.fov_y / 2))
    eye = distance * axes(azimuth, 0.35)[2]
    return following(name, eye.tolist())


def facing(session: Session, name: str) -> Settings:
    """A place that looks at the body's own x and y with room round it, and has the least in the way."""
    frame = plan_pane(adjusted(session.scene, "view", factors=()), session.time, (0, 0, 1, 1)).frame
    matrix, slope = placement_of(frame, name).world_from_model, math.tan(session.scene.camera.fov_y / 2)
    others = [each for each in frame.placements if each.body.name != name]

    def clearance(eye: Vector) -> float:
        """From the line of sight to the nearest other body, as far as that matters."""
        gaps = [0.6 * slope * math.hypot(*eye)]
        for other in others:
            centre = (other.world_from_model - matrix)[:3, 3]
            if 0 < (along := centre @ eye / (eye @ eye)) < 1.2:
                gaps.append(math.dist(centre, along * eye) - bounding_radius(other.body))
        return min(gaps)

    ways = [np.array([x, y, 1]) / math.hypot(x, y, 1) for y in (0.25, 0.8) for x in (0.25, -0.25, 0.8, -0.8)]
    return following(name, max((matrix[:3, :3] @ way * 2.8 / slope for way in ways), key=clearance).tolist())


def following(name: str, eye: list[float]) -> Settings:
    return {"view.select": name, "view.follow": True, "camera.eye": eye, "camera.target": [0, 0, 0]}
