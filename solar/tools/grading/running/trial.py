"""What the child is asked to do."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SIDE = 128  # pixels, of a picture


@dataclass(frozen=True)
class Trial:
    name: str  # the function to try
    file: str
    kind: str  # as a Task's, or "explain", for what `solar check` says of a drawing
    cases: list[Any]
    texts: dict[str, str]
    seconds: float  # of the processor's time
    is_own: bool = False  # the task is a lecturer's, of which nothing is known
    is_in_step: bool = False  # so its file imports OpenGL and the whole core
    others: Sequence[str] = ()  # the other tasks' functions in that file
    reference: str = ""  # the source of their right versions,
    private_file: Path | None = None  # or the file that has them, if that must stay secret
    is_lecturers: bool = False  # the code being run is the solution, which may use any library
    scene: str = "ball"
    variants: tuple[tuple[str, ...], ...] = ((),)  # a wrong function is run with each set of its mistakes


def encoded(pixels: Any) -> str:
    return base64.b64encode(pixels.tobytes()).decode()
