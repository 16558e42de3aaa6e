"""Everything that is on the screen, as data. Two equal Screens give the same picture.

A lesson's Step starts a Session, which makes a Screen for each frame. The Painter shares a Screen out
into Panes, and puts the text on top.
"""

from dataclasses import dataclass

from solar.files.scenes import Scene
from solar.files.shader_text import Phong
from solar.overlay.text import Panel


@dataclass(frozen=True)
class Screen:
    scene: Scene
    time: float
    shaders: Phong
    caption: str = ""
    keys: Panel = ()  # the list of them, when view.keys asks for it
    # Only a window has these.
    live: bool = False
    status: tuple[str, ...] = ()
    notices: Panel = ()
    draft: bool = False
