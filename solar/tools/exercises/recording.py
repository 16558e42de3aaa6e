"""Running a program by a clock of ours, and keeping its frames."""

import runpy
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import glfw
import numpy as np
from OpenGL import GL as gl

from .comparison import TIMES, Picture


class Finished(BaseException):
    """Ends the program. An `except Exception` of its own does not catch this."""


def record(program: str, times: Sequence[float] = TIMES, typed: str = "") -> list[Picture]:
    """A frame at each time. The program gets no input but the characters typed."""
    pictures: list[Picture] = []
    callbacks: dict[str, Any] = {}
    real = dict(vars(glfw))

    def create_window(*arguments: Any, **named: Any) -> Any:
        glfw.window_hint(glfw.VISIBLE, False)
        return real["create_window"](*arguments, **named)

    def poll_events() -> None:
        for character in typed:
            callbacks["key"](None, ord(character.upper()), 0, glfw.PRESS, 0)
            callbacks["character"](None, ord(character))

    def swap_buffers(window: Any) -> None:
        width, height = glfw.get_framebuffer_size(window)
        pixels = np.empty((height, width, 4), dtype=np.uint8)
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        pictures.append(pixels[::-1, :, :3])
        if len(pictures) == len(times):
            raise Finished

    stand_ins = {
        "create_window": create_window,
        "poll_events": poll_events,
        "wait_events": poll_events,
        "swap_buffers": swap_buffers,
        "get_time": lambda: times[min(len(pictures), len(times) - 1)],
        "set_key_callback": lambda _, callback: callbacks.update(key=callback),
        "set_char_callback": lambda _, callback: callbacks.update(character=callback),
    }
    vars(glfw).update(stand_ins)
    try:
        runpy.run_path(program, run_name="__main__")
    except Finished:
        pass
    except SystemExit as ending:
        if ending.code:
            raise
    finally:
        vars(glfw).update({name: real[name] for name in stand_ins})
    if len(pictures) < len(times):
        raise SystemExit(
            f"{Path(program).name} ended after {len(pictures)} frames, and {len(times)} are needed."
        )
    return pictures
