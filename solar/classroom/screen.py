"""Everything that is on the screen, as data. Two equal Screens give the same picture.

A lesson's Step starts a Session, which makes a Screen for each frame. The Painter shares a Screen out
into Panes, and puts the text on top.
"""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from solar.files.scenes import Scene
from solar.files.shader_text import Phong, read_phong
from solar.overlay.text import Panel

Typing = tuple[tuple[Any, ...], str]  # the place of a number in the sandbox, and what has been typed for it


@dataclass(frozen=True)
class Screen:
    scene: Scene
    time: float
    shaders: Phong
    caption: str = ""
    keys: Panel = ()  # the list of them, when view.keys asks for it
    answer: str = ""
    asking: bool = False  # the answer, and a mistake's name and fix, are held back
    picture: Path | None = None  # in place of the scene
    # Only a window has these.
    live: bool = False
    status: tuple[str, ...] = ()
    notices: Panel = ()
    corner: Panel = ()
    panel: Panel = ()
    controls: Panel = ()  # a step's own
    typing: Typing | None = None
    lamp: tuple[float, float] | None = None  # where its handle is, from the middle, with 1 for the rim
    draft: bool = False
    broken: bool = False  # the scene cannot be drawn, so there is only the text


def screen_of(scene: Scene, time: float, caption: str = "") -> Screen:
    """What a file shows. Only the list of keys needs anything of the live window."""
    keys = import_module("solar.classroom.keys").key_panel() if scene.view.keys else ()
    return Screen(scene, time, read_phong(scene.shaders), caption, keys)
