"""The table of keys. The window obeys it, `?` shows it, and the docs are made from it.

A switch's key is declared with the switch; the others are here. No shortcut is one of w, a, s, d, q, e, z:
on some layouts those letters are on the walking keys.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest

from solar.files.schema.switches import SWITCHES

from ..text.panel import Panel, Row, Text
from . import actions as do
from . import dials, travel


@dataclass(frozen=True)
class Key:
    names: str  # separated by spaces: characters, or the names of other keys
    does: str
    actions: Sequence[do.Action] = ()  # one for each name, unless the core's window turns them into motion
    value: str = ""  # the scene value that it changes

    @property
    def all_names(self) -> list[str]:
        names = self.names.split()
        return names + [SECOND_KEYS[name] for name in names if name in SECOND_KEYS]


def switches(group: str) -> Iterator[Key]:
    for name, switch in SWITCHES.items():
        if switch.group == group:
            actions = do.SPECIAL_ACTIONS.get(name, [partial(do.next_value, name)])
            yield Key(switch.key, switch.does, actions, f"view.{name}")


def dial_key(name: str, does: str, value: str) -> Key:
    return Key(name, f"dial: {does}", [lambda session: dials.pick(session, name)], value)


KEYS = {  # in the pipeline's order
    "Meshes": [*switches("Meshes")],
    "Transforms": [*switches("Transforms")],
    "Camera": [
        Key("W A S D", "forward, left, back, right", value="camera.eye"),
        Key("Q E", "down, up", value="camera.eye"),
        Key("arrows", "look; with Shift, orbit", value="camera.target"),
        Key("+ -", "zoom in, zoom out", value="camera.eye"),
        Key("r", "reset the camera", [travel.reset_camera]),
        Key("p", "perspective or orthographic", [do.change_projection], "camera.projection"),
        *switches("Camera"),
    ],
    "Raster": [*switches("Raster")],
    "Light": [*switches("Light")],
    "Effects": [*switches("Effects")],
    "Time": [
        *switches("Time"),
        Key("b", "backwards", [do.reverse], "view.speed"),
        Key(", .", "one step back, one step on", do.back_and_on(do.single_step)),
        Key("0", "reset the time", [do.reset_time]),
    ],
    "Dials": [
        Key("[ ]", "dial down, dial up", do.back_and_on(dials.turn)),
        dial_key("4", "detail", "view.detail"),
        dial_key("5", "material, light", "BODY.material"),
        dial_key("6", "stretch", "BODY.scale"),
        dial_key("7", "field of view, roll", "camera.fov"),
        dial_key("8", "near plane", "camera.near"),
        dial_key("9", "far plane", "camera.far"),
    ],
    "Lecture": [
        Key("PageUp PageDown", "lesson back, lesson on", do.back_and_on(do.turn_page)),
        Key("!", "run the step's program", [do.run_program]),
        Key("Backspace", "reset everything", [do.reset_all]),
        Key("M", "bookmark this view", [do.bookmark]),
        Key("F12", "save a screenshot", [do.screenshot]),
        Key("Enter", "hide the hint", [do.hide_hint]),
        *switches("Lecture"),
        Key("Esc", "close this, or quit", [do.escape]),
    ],
}
SECOND_KEYS = {"PageUp": "(", "PageDown": ")", "F11": "Y", "F12": "K"}  # a Mac lacks the first, or keeps it
BINDINGS = {
    name: action
    for group in KEYS.values()
    for key in group
    for name, action in zip(key.names.split(), key.actions, strict=False)
}
BINDINGS |= {second: BINDINGS[first] for first, second in SECOND_KEYS.items()}


def spelled(name: str) -> str:
    """A key's name for the screen, where a capital would not tell anyone to hold Shift."""
    shifted = name in BINDINGS and len(name) == 1 and name.isupper()
    return f"⇧{name}" if shifted else name.replace("Page", "Pg")


@cache
def key_panel() -> Panel:
    """The table, with three groups to a column."""
    blank = Text("")
    columns: list[list[Row]] = [[], [], []]
    for number, (title, group) in enumerate(KEYS.items()):
        column = columns[number // 3]
        column.append((blank, Text(title.upper(), "dim")))
        for key in group:
            column.append((Text(" ".join(map(spelled, key.all_names)), "accent", mono=True), Text(key.does)))
    return tuple(sum(pairs, ()) for pairs in zip_longest(*columns, fillvalue=(blank, blank)))
