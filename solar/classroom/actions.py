"""What the keys do. Each action takes the session, and which of its row's keys was pressed."""

import math
from collections.abc import Callable
from typing import get_args, get_type_hints

from solar.camera import axes, bearing
from solar.classroom.lessons import BOOKMARKS, add_bookmark
from solar.classroom.session import Session
from solar.depth import bounding_radius
from solar.files.scenes import make_scene
from solar.files.switches import LAST_STEP, TERMS, View
from solar.files.values import Settings
from solar.views.lookup import placement_of, subject, world_camera
from solar.views.pane import plan_pane

Action = Callable[[Session, int], None]
SINGLE_STEP = 0.05  # seconds
COARSE = 16  # segments
ONCE_MORE = "Press Esc again to end the lesson."


def of_switch(name: str) -> Action:
    """Most move on to the next value that their type allows."""

    def action(session: Session, _: int) -> None:
        kind = get_type_hints(View)[name]
        options: list[object] = []
        for part in get_args(kind) or [kind]:
            options += [False, True] if part is bool else get_args(part) or [part]
        following = (options.index(getattr(session.scene.view, name)) + 1) % len(options)
        session.set({f"view.{name}": options[following]})

    return SPECIAL.get(name, action)


def show_mesh(session: Session, _: int) -> None:
    """A fine mesh is a blur of wires, so it comes on coarse, and gets its detail back afterwards."""
    view, usual = session.scene.view, session.home.view.detail
    swaps = {COARSE: usual} if view.wireframe else {usual: COARSE}
    detail = swaps.get(view.detail, view.detail) if usual > 2 * COARSE else view.detail
    session.set({"view.wireframe": not view.wireframe, "view.detail": detail})


def leave(session: Session, _: int) -> None:
    if session.scene.view.keys:
        session.set({"view.keys": False})
    elif session.panel:
        session.panel = ""
    elif session.lesson and not (session.notice == ONCE_MORE and session.notice_left > 0):
        session.say(ONCE_MORE, 3)
    else:
        session.wants_to_quit = True


def show_keys(session: Session, _: int) -> None:
    view = session.scene.view
    session.set({"view.keys": not (view.keys and view.overlay), "view.overlay": True})


def dismiss(session: Session, _: int) -> None:
    session.hint, session.notice_left = "", 0


def single_step(session: Session, which: int) -> None:
    session.set({"view.paused": True})
    session.seek(session.time + (-SINGLE_STEP, SINGLE_STEP)[which])


def change_speed(session: Session, which: int) -> None:
    speed = session.scene.view.speed * (0.5, 2)[which]
    session.set({"view.speed": math.copysign(min(max(abs(speed), 1 / 64), 1024), speed)})


def reverse(session: Session, _: int) -> None:
    session.set({"view.speed": -session.scene.view.speed})


def reset_time(session: Session, _: int) -> None:
    session.set({"view.speed": session.home.view.speed})
    session.seek(session.start)


def reset_camera(session: Session, _: int) -> None:
    """Its place, lens and planes, and whom it follows."""
    scene, home = session.scene, session.home
    followed = ["view.select"] if home.view.follow else []

    def of_camera(key: str) -> bool:
        return key.startswith("camera.") or key in ("view.follow", "view.observer", *followed)

    settings = {key: value for key, value in scene.settings.items() if not of_camera(key)}
    settings |= {key: value for key, value in home.settings.items() if of_camera(key)}
    session.show(make_scene(scene.document, settings, scene.settings_folder), glide=True)


def reset_all(session: Session, _: int) -> None:
    session.go_to(session.home, session.start)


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
    return {"view.select": name, "view.follow": True, "camera.eye": eye.tolist(), "camera.target": [0, 0, 0]}


def show_tree(session: Session, _: int) -> None:
    on = not session.scene.view.tree or session.scene.view.stepper
    session.set({"view.tree": on, "view.axes": on, "view.stepper": False})


def step_factor(session: Session, which: int) -> None:
    """Stepping off either end leaves the stepper."""
    view = session.scene.view
    steps = (math.ceil(view.step) - 1, math.floor(view.step) + 1) if view.stepper else (LAST_STEP, 0)
    step = steps[which]
    inside = 0 <= step <= LAST_STEP
    session.set({"view.stepper": inside, "view.step": step if inside else 0}, glide=True)


def change_projection(session: Session, _: int) -> None:
    perspective = session.scene.file.camera.projection == "perspective"
    session.set({"camera.projection": "orthographic" if perspective else "perspective"})


def toggle_term(session: Session, which: int) -> None:
    terms = set(session.scene.view.terms) ^ {TERMS[which]}
    session.set({"view.terms": [term for term in TERMS if term in terms]})


def inspect(session: Session, _: int) -> None:
    on = session.scene.view.probe is False
    session.set({"view.probe": on})
    if on:
        session.say("Click a pixel. i ends the probe.")


def turn_page(session: Session, which: int) -> None:
    if session.lesson is None:
        session.say("PageUp and PageDown turn the pages of a lesson: try `solar lesson pipeline`.")
    elif session.lesson.steps[session.index].answer and session.told != bool(which):
        session.told, session.hint = bool(which), ""
    elif 0 <= (index := session.index + (-1, 1)[which]) < len(session.lesson.steps):
        show_step(session, index)
        session.told = not which
    else:
        session.say(("This is the first step.", "This is the last step.")[which])


def show_step(session: Session, index: int) -> None:
    if session.lesson and index < len(session.lesson.steps):
        step = session.lesson.steps[index]
        session.go_to(step.scene(), step.time)
        session.index, session.hint, session.told = index, "", False


def open_sandbox(session: Session, _: int) -> None:
    """The grid is the body's own, so it is held still, as the scene began."""
    if on := not session.scene.view.sandbox:
        session.set({"view.paused": True})
        session.seek(session.start)
    session.set(
        {"view.sandbox": on, "view.ghost": on} | ({"view.stepper": False, "view.tree": False} if on else {})
    )


def bookmark(session: Session, _: int) -> None:
    number = add_bookmark(session.scene, session.time, session.caption)
    session.say(f"Added step {number} to {BOOKMARKS}. Play it with: solar lesson {BOOKMARKS}")


def screenshot(session: Session, _: int) -> None:
    session.wants_screenshot = True


# The switches whose keys do more than move on to the next value.
SPECIAL: dict[str, Action] = {
    "select": select_next, "follow": fly, "speed": change_speed, "wireframe": show_mesh, "tree": show_tree,
    "stepper": step_factor, "terms": toggle_term, "probe": inspect, "keys": show_keys,
    "sandbox": open_sandbox,
}  # fmt: skip
