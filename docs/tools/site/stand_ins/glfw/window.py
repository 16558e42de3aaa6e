"""The window's state, and what the page's events do to it."""

import re
from collections.abc import Callable
from typing import Any

from . import constants

# The browser's name for a key becomes GLFW's, as from BracketLeft to LEFT_BRACKET.
KEY_NAMES = {
    r"^(Key|Digit|Arrow)": "",
    r"^Numpad": "KP_",
    r"^(\w+)(Left|Right)$": r"\2_\1",
    r"Meta": "Super",
    r"^Quote": "Apostrophe",
    r"^Backquote": "GraveAccent",
    r"(?<=[a-z])(?=[A-Z])": "_",
}


def key_code(name: str) -> int:
    for pattern, replacement in KEY_NAMES.items():
        name = re.sub(pattern, replacement, name)
    return getattr(constants, f"KEY_{name.upper()}", constants.KEY_UNKNOWN)


class Window:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.should_close = False
        self.user_pointer: object = None
        self.modes: dict[int, int] = {}
        self.callbacks: dict[str, Callable[..., object] | None] = {}
        self.held: set[int] = set()
        self.tapped: set[int] = set()  # since each was last asked about
        self.buttons: set[int] = set()
        self.cursor = 0.0, 0.0

    def receive(self, kind: str, details: list[Any]) -> None:
        if kind == "key":
            name, action, modifiers = details
            key = key_code(name)
            details = [key, 0, action, modifiers]
            press_or_release(self.held, key, action)
            if action == constants.PRESS:
                self.tapped.add(key)
        elif kind == "mouse_button":
            press_or_release(self.buttons, *details[:2])
        elif kind == "cursor_moved":  # while it is captured, it has no place on the page
            kind = "cursor_pos"
            details = [self.cursor[0] + details[0], self.cursor[1] + details[1]]
        if kind == "cursor_pos":
            self.cursor = float(details[0]), float(details[1])
        if callback := self.callbacks.get(kind):
            callback(self, *details)


def press_or_release(held: set[int], code: int, action: int) -> None:
    if action == constants.RELEASE:
        held.discard(code)
    else:
        held.add(code)
