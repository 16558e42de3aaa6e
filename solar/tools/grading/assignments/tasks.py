"""One task, and the table of the functions that can be set."""

import runpy
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from solar.files import DATA
from solar.files.documents import read_document

HOMEWORK = DATA / "homework"
PROJECT = HOMEWORK / "project"  # what a handout has beyond the core
SCENE_FILE = "solar/data/scenes/classic.toml"  # in a handout, whatever it was called: main.py opens this one
MARKER = "handout.json"
TOLERANCE = 1e-4
CALLED = "python", "glsl"  # the kinds of task that are judged by what they return, and not by a picture


@dataclass(frozen=True, eq=False)
class Task:
    name: str  # of the function or the body
    file: str  # where the student writes it
    text: str = ""  # for the task sheet
    # Or "drawing" if it makes OpenGL calls, "shader" in a Phong shader, "glsl" in a step's shader,
    # "body" in a scene, or "exercise" for a whole program.
    kind: str = "python"
    solution: str = ""  # the whole file, with every answer in it
    points: float = 0
    note: str = ""
    blank: str = "vec3(0.0)"  # what a function in GLSL returns until it is written
    inputs: list[Any] = field(default_factory=list)  # each call's arguments, or each picture's settings
    tolerance: float = TOLERANCE

    # Only a shipped task has these.
    chapter: int = 0
    helpers: tuple[str, ...] = ()  # which are taken out with it
    mistakes: dict[str, str] = field(default_factory=dict)
    remarks: dict[int, str] = field(default_factory=dict)  # on some of the inputs, by their index

    # Only a lecturer's own task has these.
    path: Path | None = None
    examples: list[Any] = field(default_factory=list)
    check: str = ""  # the name of a function in its file
    give: tuple[str, ...] = ()  # other names of its file that go into the handout
    sources: dict[str, str] = field(default_factory=dict)  # the private files, by their place in a handout

    @property
    def is_own(self) -> bool:
        return self.path is not None

    @property
    def is_private_python(self) -> bool:
        return bool(self.sources) and self.kind == "python"

    @property
    def is_in_step(self) -> bool:
        return not self.is_own and "/" not in self.file

    @property
    def is_exercise(self) -> bool:
        return self.kind == "exercise"

    @property
    def is_glsl(self) -> bool:
        return self.kind in ("shader", "glsl")


@cache
def functions() -> dict[str, Task]:
    hidden = runpy.run_path(str(HOMEWORK / "hidden_inputs.py"))
    return {
        name: Task(name, inputs=hidden["INPUTS"][name], remarks=hidden["REMARKS"].get(name, {}), **row)
        for name, row in read_document(HOMEWORK / "functions.toml").values.items()
    }
