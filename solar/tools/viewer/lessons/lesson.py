"""Lessons: TOML files of steps, each a caption, a scene, a time and settings."""

import os
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from solar.files import DATA
from solar.files.arguments import LATEST_TIME
from solar.files.documents import Document, Fault, convert, find_document, located, read_document
from solar.files.errors import BadInput, suggestion
from solar.files.scenes import BadSetting, Scene, make_scene, read_scene_file, read_values
from solar.files.schema.settings import flatten
from solar.files.schema.switches import DIALS, SWITCHES
from solar.files.schema.values import File, Format, Settings, Table, tables
from solar.files.shapes import SHAPES
from solar.tools.mistakes.gallery import gallery

from ..text.pictures import picture

LESSONS = DATA / "lessons"
MOST_STEPS = 1000
FILE_KEYS = ("shaders", "texture", "specular_map", "clouds", "lights", "mesh")
Seconds = Annotated[float, Meta(ge=-LATEST_TIME, le=LATEST_TIME, description="a number of seconds")]
Span = Annotated[float, Meta(gt=0, le=LATEST_TIME, description="a number of seconds, above 0")]
Words = Annotated[str, Meta(max_length=500, description="text in quotes, up to 500 characters")]
CONTROLS = [*(name for name, row in SWITCHES.items() if row.key), *DIALS, "projection", "lamp"]


class StepTable(Table, frozen=True):
    caption: Words = ""
    answer: Words = ""
    controls: Annotated[tuple[str, ...], Meta(max_length=4, description="a [list] of up to 4 names")] = ()
    picture: File | None = None
    loop: Span | None = None
    hold: Span | None = None
    scene: File | None = None
    time: Seconds | None = None
    mistake: str | None = None
    set: Settings = {}  # noqa: RUF012 (msgspec copies it)


class LessonFile(Table, frozen=True):
    step: Annotated[tuple[StepTable, ...], tables("step", MOST_STEPS)]
    format: Format = 1
    title: str = ""


@dataclass(frozen=True)
class Step:
    """Its scene is made when it is shown: a thousand large ones would not fit in memory."""

    caption: str
    answer: str
    loop: float | None
    hold: float | None
    time: float
    document: Document
    settings: Settings
    folder: Path
    controls: tuple[str, ...]
    picture: Path | None

    def scene(self) -> Scene:
        return make_scene(self.document, self.settings, self.folder)

    def check(self) -> None:
        file, _ = read_values(self.document, self.settings, self.folder)
        check_mistake(file.view.mistake, self.document, self.settings)


@dataclass(frozen=True)
class Lesson:
    path: Path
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
        for index, table in enumerate(file.step):
            name, time, settings = starting_point(index, table)
            controls, path = controls_and_picture(index, table, folder)
            try:
                settings |= flatten(table.set)
                as_written = table.caption, table.answer, table.loop, table.hold
                step = Step(*as_written, time, scene_file(name), settings, folder, controls, path)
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
    return Lesson(document.path, steps, overrides)


def controls_and_picture(index: int, table: StepTable, folder: Path) -> tuple[tuple[str, ...], Path | None]:
    controls = tuple(name.rpartition(".")[2] for name in table.controls)
    for name in sorted(set(controls) - set(CONTROLS)):
        hint = suggestion(name, CONTROLS)
        raise Fault(("step", index, "controls"), f'there is no control "{name}". {hint}')
    if table.loop and table.hold:
        raise Fault(("step", index, "hold"), "a step either loops or holds. Remove one.")
    path = folder / table.picture.replace("\\", "/") if table.picture else None
    try:
        if path:
            picture(path, (16, 16))
    except BadInput as error:
        raise Fault(("step", index, "picture"), str(error)) from None
    return controls, path


def from_here(key: str, value: object) -> object:
    """A file named on the command line is in the current folder, which need not be the lesson's."""
    is_file = key.rpartition(".")[2] in FILE_KEYS and value not in SHAPES and os.path.exists(str(value))
    return str(Path(str(value)).resolve()) if is_file else value


def starting_point(index: int, table: StepTable) -> tuple[str, float, Settings]:
    """A step that names a mistake starts from that row of the gallery."""
    if table.mistake is None:
        return table.scene or "classic", table.time or 0, {}
    if table.mistake not in gallery():
        hint = suggestion(table.mistake, gallery())
        raise Fault(("step", index, "mistake"), f"there is no such mistake. {hint}")
    row = gallery()[table.mistake]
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
