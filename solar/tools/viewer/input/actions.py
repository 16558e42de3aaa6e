"""What the keys do. Each action takes the session. Those for a pair of keys also take -1 or 1."""

import math
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import get_args, get_type_hints

from solar.files.errors import BadInput
from solar.files.scenes import changed
from solar.files.schema.switches import LAST_STEP, TERMS, View
from solar.tools.exercises.frames import environment_with_solar
from solar.tools.rendering.planning.lookup import subject

from ..lessons.bookmarks import BOOKMARKS, add_bookmark
from ..session import Session
from . import factors, travel

Action = Callable[[Session], None]
SINGLE_STEP = 0.05  # seconds
COARSE = 16  # segments
ONCE_MORE = "Press Esc again to quit."


def back_and_on(action: Callable[..., None]) -> list[Action]:
    return [partial(action, direction=-1), partial(action, direction=1)]


def next_value(name: str, session: Session) -> None:
    """Move a switch on to the next value that its type allows. One that is not set counts as off."""
    kind = get_type_hints(View)[name]
    values: list[object] = []
    for choice in get_args(kind) or [kind]:
        if choice is bool:
            values += False, True
        elif isinstance(choice, str):
            values.append(choice)
        else:  # a Literal beside the bool
            values += get_args(choice)
    index = values.index(getattr(session.view, name) or False)
    session.set({f"view.{name}": values[(index + 1) % len(values)]})


def toggle_wireframe(session: Session) -> None:
    """A fine mesh is a blur of wires, so it comes on coarse, and gets its detail back afterwards."""
    view = session.view
    usual = session.initial_scene.view.detail
    before, after = (COARSE, usual) if view.wireframe else (usual, COARSE)
    detail = after if view.detail == before and usual > 2 * COARSE else view.detail
    session.set({"view.wireframe": not view.wireframe, "view.detail": detail})


def escape(session: Session) -> None:
    """One stray press ends neither a lesson nor work in the sandbox."""
    has_work = session.lesson or session.view.factors != session.initial_scene.view.factors
    was_warned = session.notice == ONCE_MORE and session.notice_seconds > 0
    if session.view.keys:
        session.set({"view.keys": False})
    elif session.panel:
        session.panel = ""
    elif has_work and not was_warned:
        session.say(ONCE_MORE, 3)
    else:
        session.wants_to_quit = True


def toggle_key_list(session: Session) -> None:
    view = session.view
    session.set({"view.keys": not (view.keys and view.overlay), "view.overlay": True})


def hide_hint(session: Session) -> None:
    session.hint = session.notice = ""


def single_step(session: Session, direction: int) -> None:
    session.set({"view.paused": True})
    session.seek(session.time + direction * SINGLE_STEP)


def change_speed(session: Session, direction: int) -> None:
    speed = session.view.speed * 2**direction
    session.set({"view.speed": math.copysign(min(max(abs(speed), 1 / 64), 1024), speed)})


def reverse(session: Session) -> None:
    session.set({"view.speed": -session.view.speed})


def reset_time(session: Session) -> None:
    session.set({"view.speed": session.initial_scene.view.speed})
    session.seek(session.initial_time)


def reset_all(session: Session) -> None:
    session.start_again(session.initial_scene, session.initial_time)


def toggle_tree(session: Session) -> None:
    on = not session.view.tree or session.view.stepper
    session.set({"view.tree": on, "view.axes": on, "view.stepper": False})


def move_stepper(session: Session, direction: int) -> None:
    """Stepping off either end leaves the stepper."""
    view = session.view
    if direction > 0:
        step = math.floor(view.step) + 1 if view.stepper else 0
    else:
        step = math.ceil(view.step) - 1 if view.stepper else LAST_STEP
    inside = 0 <= step <= LAST_STEP
    session.set({"view.stepper": inside, "view.step": step if inside else 0}, smoothly=True)


def change_projection(session: Session) -> None:
    session.set({"camera.projection": "perspective" if session.scene.is_orthographic else "orthographic"})


def toggle_term(toggled: str, session: Session) -> None:
    terms = set(session.view.terms) ^ {toggled}
    session.set({"view.terms": [term for term in TERMS if term in terms]})


def toggle_probe(session: Session) -> None:
    on = session.view.probe is False
    session.set({"view.probe": on})
    if on:
        session.say("Click a pixel. i ends the probe.")


def turn_page(session: Session, direction: int) -> None:
    """A step with an answer is two pages: the question alone, and then both."""
    forward = direction > 0
    if not session.lesson:
        session.say("PageUp and PageDown turn the pages of a lesson: try `solar lesson pipeline`.")
    elif session.slide.answer and session.answer_shown != forward:
        session.answer_shown = forward
        session.hint = ""
    elif 0 <= session.index + direction < len(session.lesson.steps):
        show_step(session, session.index + direction)
        session.answer_shown = not forward
    else:
        session.say("This is the last step." if forward else "This is the first step.")


def show_step(session: Session, index: int) -> None:
    if session.lesson and index < len(session.lesson.steps):
        step = session.lesson.steps[index]
        session.start_again(step.scene(), step.time)
        session.index = index
        session.hint = ""
        session.answer_shown = False


def toggle_sandbox(session: Session) -> None:
    """The grid is the body's own, so the body is held still, and the camera goes to face it."""
    if not session.slide.shows_scene:
        raise BadInput("The sandbox shapes a body, and this step shows no scene. Turn to one that does.")
    on = not session.view.sandbox
    if on and session.view.stepper and session.view.step > 0:
        sandbox = factors.sandbox_of_stepper(session.scene, session.time)
        session.show(changed(sandbox, session.preferences))
        session.panel = ""
        return
    if session.scene.path != session.initial_scene.path:  # it is that sandbox
        reset_all(session)
        return
    session.set({"view.sandbox": on, "view.ghost": on})
    if on:
        session.set({"view.paused": True, "view.stepper": False, "view.tree": False, "view.magnifier": "off"})
        session.set({"view.probe": False, "view.vectors": False, "view.probe_stage": "all"})
        session.set(travel.facing(session, subject(session.scene).name), smoothly=True)
        session.panel = ""
    else:
        travel.reset_camera(session)


def run_program(session: Session) -> None:
    if not (session.step and session.step.program):
        session.say("This is for a step of a lesson that names a program.")
        return
    session.end_program()
    command = [sys.executable, str(session.step.program)]
    folder = session.step.program.parent
    session.program = subprocess.Popen(command, cwd=folder, env=environment_with_solar())
    session.say(f"Opening {session.step.program.name}. Close it to come back.")


def bookmark(session: Session) -> None:
    if not session.slide.shows_scene:
        raise BadInput("A bookmark holds a view of a scene, and this step shows none.")
    number = add_bookmark(session.scene, session.time, session.slide.caption or session.slide.title)
    session.say(f"Added step {number} to {BOOKMARKS}. Play it with: solar lesson {BOOKMARKS}")


def screenshot(session: Session) -> None:
    session.wants_screenshot = True


# The switches whose keys do more than move on to the next value.
SPECIAL_ACTIONS: dict[str, list[Action]] = {
    "select": [travel.select_next],
    "follow": [travel.toggle_follow],
    "speed": back_and_on(change_speed),
    "wireframe": [toggle_wireframe],
    "tree": [toggle_tree],
    "stepper": back_and_on(move_stepper),
    "terms": [partial(toggle_term, term) for term in TERMS],
    "probe": [toggle_probe],
    "keys": [toggle_key_list],
    "sandbox": [toggle_sandbox],
}
