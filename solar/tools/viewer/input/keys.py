"""The table of keys. The window obeys it, `?` shows it, and the docs are made from it.

A switch's key is declared with the switch; the others are here. No shortcut is one of w, a, s, d, q, e, z:
on some layouts those letters are on the walking keys.
"""

from dataclasses import dataclass
from functools import cache
from itertools import zip_longest

from solar.files.schema.switches import SWITCHES
from solar.tools.viewer.input import actions as do
from solar.tools.viewer.input import dials, travel
from solar.tools.viewer.text.panel import Panel, Text


@dataclass(frozen=True)
class Key:
    names: str  # separated by spaces: characters, or the names of other keys
    does: str
    action: do.Action | None = None  # none for those that the core's window turns into motion
    value: str = ""  # the scene value that it changes

    @property
    def all_names(self) -> list[str]:
        names = self.names.split()
        return names + [SECOND_KEYS[name] for name in names if name in SECOND_KEYS]


def switches(group: str) -> list[Key]:
    rows = [(name, row) for name, row in SWITCHES.items() if row.group == group]
    return [Key(row.key, row.does, do.of_switch(name), f"view.{name}") for name, row in rows]


KEYS = {  # in the pipeline's order
    "Meshes": switches("Meshes"),
    "Transforms": switches("Transforms"),
    "Camera": [
        Key("W A S D", "forward, left, back, right", value="camera.eye"),
        Key("Q E", "down, up", value="camera.eye"),
        Key("arrows", "look; with Shift, orbit", value="camera.target"),
        Key("+ -", "zoom in, zoom out", value="camera.eye"),
        Key("r", "reset the camera", travel.reset_camera),
        Key("p", "perspective or orthographic", do.change_projection, "camera.projection"),
        *switches("Camera"),
    ],
    "Raster": switches("Raster"),
    "Light": switches("Light"),
    "Effects": switches("Effects"),
    "Time": [
        *switches("Time"),
        Key("b", "backwards", do.reverse, "view.speed"),
        Key(", .", "one step back, one step on", do.single_step),
        Key("0", "reset the time", do.reset_time),
    ],
    "Dials": [
        Key("[ ]", "dial down, dial up", dials.turn),
        Key("4", "dial: detail", dials.pick("4"), "view.detail"),
        Key("5", "dial: shininess, coefficients", dials.pick("5"), "BODY.material"),
        Key("6", "dial: stretch", dials.pick("6"), "BODY.scale"),
        Key("7", "dial: field of view", dials.pick("7"), "camera.fov"),
        Key("8", "dial: near plane", dials.pick("8"), "camera.near"),
        Key("9", "dial: far plane", dials.pick("9"), "camera.far"),
    ],
    "Lecture": [
        Key("PageUp PageDown", "lesson back, lesson on", do.turn_page),
        Key("Backspace", "reset everything", do.reset_all),
        Key("M", "bookmark this view", do.bookmark),
        Key("F12", "save a screenshot", do.screenshot),
        Key("Enter", "hide the hint", do.dismiss),
        *switches("Lecture"),
        Key("Esc", "close this, or quit", do.leave),
    ],
}
SECOND_KEYS = {"PageUp": "(", "PageDown": ")", "F11": "Y", "F12": "K"}  # a Mac lacks the first, or keeps it
ACTIVE = [(key.names.split(), key.action) for group in KEYS.values() for key in group if key.action]
BINDINGS = {name: (action, which) for names, action in ACTIVE for which, name in enumerate(names)}
BINDINGS |= {second: BINDINGS[first] for first, second in SECOND_KEYS.items()}


def spelled(name: str) -> str:
    """For the screen, where a capital would not tell anyone to hold Shift."""
    shifted = name in BINDINGS and len(name) == 1 and name.isupper()
    return f"⇧{name}" if shifted else name.replace("Page", "Pg")


@cache
def key_panel() -> Panel:
    """The table, with three groups to a column."""
    columns: list[list[tuple[Text, Text]]] = [[] for _ in range(0, len(KEYS), 3)]
    for number, (title, group) in enumerate(KEYS.items()):
        rows = [(Text(" ".join(map(spelled, k.all_names)), "key", mono=True), Text(k.does)) for k in group]
        columns[number // 3] += [(Text(""), Text(title.upper(), "dim")), *rows]
    return tuple(sum(pairs, ()) for pairs in zip_longest(*columns, fillvalue=(Text(""), Text(""))))
