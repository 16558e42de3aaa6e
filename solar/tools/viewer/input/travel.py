"""The actions that choose a body, and take the camera to it and back."""

import math

import numpy as np

from solar.files.depth import bounding_radius
from solar.files.models.normals import unit
from solar.files.scenes import adjusted, make_scene
from solar.files.schema.values import Settings
from solar.tools.rendering.planning import lookup
from solar.tools.rendering.planning.pane import plan_pane
from solar.transforms import Vector

from ..session import Session

# In a body's own space, and in order of preference: a little to one side of its +Z.
FACING = unit(np.array([(x, y, 1) for y in (0.25, 0.8) for x in (0.25, -0.25, 0.8, -0.8)]))


def reset_camera(session: Session) -> None:
    """Reset its position, its projection, and whom it follows."""
    scene, initial = session.scene, session.initial_scene
    camera_keys: tuple[str, ...] = "camera.", "view.follow", "view.observer", "view.roll"
    if initial.view.follow:
        camera_keys += ("view.select",)
    settings = {key: value for key, value in scene.settings.items() if not key.startswith(camera_keys)}
    settings |= {key: value for key, value in initial.settings.items() if key.startswith(camera_keys)}
    session.show(make_scene(scene.document, settings, scene.settings_folder))


def select(session: Session, name: str) -> None:
    if not session.view.follow:
        session.set({"view.select": name})
    elif name and name != session.view.select:
        session.set(flight_to(session, name), smoothly=True)


def select_next(session: Session) -> None:
    view = session.view
    names = [body.name for body in session.scene.bodies]
    if not (view.follow and view.select):
        names.append("")  # for none
    select(session, names[(names.index(view.select) + 1) % len(names)])


def toggle_follow(session: Session) -> None:
    if not session.view.follow:
        session.set(flight_to(session, lookup.subject(session.scene).name), smoothly=True)
    elif not session.initial_scene.view.follow:
        reset_camera(session)
    else:  # it began by following, so stay here and let the body go
        camera = lookup.world_camera(session.scene, session.time)
        session.set({"view.follow": False, "camera.eye": camera.eye, "camera.target": camera.target})


def flight_to(session: Session, name: str) -> Settings:
    """A place from which the body fills half the picture, mostly in daylight."""
    camera = session.scene.camera
    frame = plan_pane(session.scene, session.time, (0, 0, 1, 1)).frame
    placement = lookup.placement_of(frame, name)
    x, _, z = frame.view_from_world[:3, :3].T @ (frame.light_view - placement.view_from_model[:3, 3])
    azimuth = lookup.camera_angles(camera)[0] if placement.body.emissive else math.atan2(x, z) + 0.8
    distance = bounding_radius(placement.body) * math.hypot(1, 2.2 / math.tan(camera.fov_y / 2))
    return following(name, distance * lookup.camera_axes(azimuth, 0.35)[2])


def facing(session: Session, name: str) -> Settings:
    """A place that looks at the body's own x and y with room round it, and has the least in the way."""
    frame = plan_pane(adjusted(session.scene, "view", factors=()), session.time, (0, 0, 1, 1)).frame
    matrix = lookup.placement_of(frame, name).world_from_model
    slope = math.tan(session.scene.camera.fov_y / 2)

    def clearance(eye: Vector) -> float:
        """The distance from the line of sight to the nearest other body, as far as that matters."""
        gaps = [0.6 * slope * math.hypot(*eye)]
        for other in frame.placements:
            centre = (other.world_from_model - matrix)[:3, 3]
            along = centre @ eye / (eye @ eye)  # 0 for the body itself
            if 0 < along < 1.2:
                gaps.append(math.dist(centre, along * eye) - bounding_radius(other.body))
        return min(gaps)

    return following(name, max(FACING @ matrix[:3, :3].T * 2.8 / slope, key=clearance))


def following(name: str, eye: Vector) -> Settings:
    return {"view.select": name, "view.follow": True, "camera.eye": eye.tolist(), "camera.target": [0, 0, 0]}
