"""What the keys do. Each action takes the session, and which of its row's keys was pressed."""

import math
from collections.abc import Callable
from typing import get_args, get_type_hints

from solar.files.schema.switches import LAST_STEP, TERMS, View
from solar.tools.rendering.planning.lookup import subject
from solar.tools.viewer.input import travel
from solar.tools.viewer.lessons.bookmarks import BOOKMARKS, add_bookmark
from solar.tools.viewer.session import Session

Action = Callable[[Session, int], None]
SINGLE_STEP = 0.05  # seconds
COARSE = 16  # segments
ONCE_MORE = "Press Esc again to quit."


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
    """One stray press ends neither a lesson nor work in the sandbox."""
    at_stake = session.lesson or session.scene.view.factors != session.home.view.factors
    if session.scene.view.keys:
        session.set({"view.keys": False})
    elif session.panel:
        session.panel = ""
    elif at_stake and not (session.notice == ONCE_MORE and session.notice_left > 0):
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


def reset_all(session: Session, _: int) -> None:
    session.go_to(session.home, session.start)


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
    """The grid is the body's own, so the body is held still, and the camera goes to face it."""
    on = not session.scene.view.sandbox
    session.set({"view.sandbox": on, "view.ghost": on})
    if on:
        session.set({"view.paused": True, "view.stepper": False, "view.tree": False})
        session.set(travel.facing(session, subject(session.scene).name), glide=True)
        session.panel = ""
    else:
        travel.reset_camera(session, 0)


def bookmark(session: Session, _: int) -> None:
    number = add_bookmark(session.scene, session.time, session.caption)
    session.say(f"Added step {number} to {BOOKMARKS}. Play it with: solar lesson {BOOKMARKS}")


def screenshot(session: Session, _: int) -> None:
    session.wants_screenshot = True


# The switches whose keys do more than move on to the next value.
SPECIAL: dict[str, Action] = {
    "select": travel.select_next, "follow": travel.fly, "speed": change_speed, "wireframe": show_mesh,
    "tree": show_tree, "stepper": step_factor, "terms": toggle_term, "probe": inspect, "keys": show_keys,
    "sandbox": open_sandbox,
}  # fmt: skip
