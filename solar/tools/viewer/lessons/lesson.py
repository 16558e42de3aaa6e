"""Lessons: TOML files of steps, each a slide, a scene, a time and settings."""

import os
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from solar.files import DATA
from solar.files.documents import Document, Fault, blaming, convert, find_document, located, read_document
from solar.files.errors import BadInput, suggestion
from solar.files.scenes import BadSetting, Scene, make_scene, read_scene_file, read_values
from solar.files.schema.settings import flatten
from solar.files.schema.switches import DIALS, SWITCHES
from solar.files.schema.values import Settings
from solar.files.shapes import SHAPES
from solar.tools.mistakes.gallery import find_mistake, gallery

from ..screen.slide import Slide
from .contents import find_font, find_program, make_slide, warn_of_missing_letters
from .schema import LessonFile, StepTable

LESSONS = DATA / "lessons"
FILE_KEYS = ("shaders", "texture", "specular_map", "clouds", "lights", "mesh")
CONTROLS = [*(name for name, row in SWITCHES.items() if row.key), *DIALS, "projection"]


@dataclass(frozen=True)
class Step:
    """Its scene is made when it is shown: a thousand large ones would not fit in memory."""

    slide: Slide
    notes: str
    program: Path | None
    controls: tuple[str, ...]
    loop: float | None
    hold: float | None
    time: float
    document: Document
    settings: Settings
    folder: Path

    def scene(self) -> Scene:
        return make_scene(self.document, self.settings, self.folder)

    def check(self) -> None:
        file, _ = read_values(self.document, self.settings, self.folder)
        check_mistake(file.view.mistake, self.document, self.settings)


@dataclass(frozen=True)
class Lesson:
    path: Path
    title: str
    steps: list[Step]
    overrides: Settings  # from the command line, for every step


def load_lesson(name: str, overrides: Settings | None = None) -> Lesson:
    """Every step is checked now, so that none can fail in front of a class."""
    document = read_document(find_document(name, LESSONS, "lesson"))
    folder = document.path.parent
    overrides = {key: from_here(key, value) for key, value in (overrides or {}).items()}
    scene_file = cache(lambda scene: read_scene_file(scene, folder))
    steps = []
    try:
        file = convert(document.values, LessonFile)
        with blaming("font"):
            font = find_font(file.font, folder) if file.font else None
        for index, table in enumerate(file.step):
            check_keys(index, table)
            name, time, settings = starting_point(index, table)
            with blaming("step", index, "program"):
                program = find_program(table.program, folder) if table.program else None
            slide = make_slide(index, table, folder, font, program)
            with blaming("step", index, "controls"):
                controls = tuple(map(find_control, table.controls))
            try:
                settings |= flatten(table.set)
                shown = slide, table.notes, program, controls
                step = Step(*shown, table.loop, table.hold, time, scene_file(name), settings, folder)
                step.check()
            except BadSetting as error:
                raise Fault(("step", index, "set", error.key), error.problem) from None
            except BadInput as error:
                raise Fault(("step", index, "scene"), str(error)) from None
            steps.append(replace(step, settings=step.settings | overrides))
            if overrides:
                steps[-1].check()
    except Fault as fault:
        raise located(document, fault) from None
    warn_of_missing_letters(document.path, [step.slide for step in steps])
    return Lesson(document.path, file.title or document.path.stem, steps, overrides)


def find_control(key: str) -> str:
    name = key.rpartition(".")[2]
    if name not in CONTROLS:
        raise BadInput(f'there is no control "{name}". {suggestion(name, CONTROLS)}')
    return name


def check_keys(index: int, table: StepTable) -> None:
    if table.loop and table.hold:
        raise Fault(("step", index, "hold"), "a step either loops or holds. Remove one.")
    if table.code and table.pseudocode:
        raise Fault(("step", index, "pseudocode"), "a step shows either `code` or this. Remove one.")
    if table.lines and not table.code:
        raise Fault(("step", index, "lines"), "these are lines of the step's `code`. Give that too.")
    if table.scene == "" and table.mistake:
        raise Fault(("step", index, "scene"), "a mistake needs its scene. Remove this line.")


def from_here(key: str, value: object) -> object:
    """A file named on the command line is in the current folder, which need not be the lesson's."""
    is_file = key.rpartition(".")[2] in FILE_KEYS and value not in SHAPES and os.path.exists(str(value))
    return str(Path(str(value)).resolve()) if is_file else value


def starting_point(index: int, table: StepTable) -> tuple[str, float, Settings]:
    """A step that names a mistake starts from that row of the gallery."""
    if table.mistake is None:
        return table.scene or "classic", table.time or 0, {}
    with blaming("step", index, "mistake"):
        row = find_mistake(table.mistake)
    return table.scene or row.scene, row.time if table.time is None else table.time, row.settings


def checked(scene: Scene) -> Scene:
    check_mistake(scene.view.mistake, scene.document, scene.settings)
    return scene


def check_mistake(name: str, document: Document, settings: Settings) -> None:
    """files/ knows nothing of the gallery, so the name of a mistake is checked here."""
    if name and name not in gallery():
        problem = f"there is no such mistake. {suggestion(name, gallery())}"
        if "view.mistake" in settings:
            raise BadSetting("view.mistake", name, problem)
        raise located(document, Fault(("view", "mistake"), problem))
