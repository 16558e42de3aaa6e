"""A scene file and its settings, turned into the core's records."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import hypot, radians
from pathlib import Path
from typing import Any

from msgspec import structs

from solar import GLSL, MAPS, MODELS
from solar.bodies import Body, Light, Material, Orbit, Spin, rgb
from solar.camera import Camera
from solar.files import DATA
from solar.files.arguments import is_a_program
from solar.files.depth import bounding_radius
from solar.files.documents import Document, Fault, KeyPath, convert, find_document, located, read_document
from solar.files.errors import BadInput, suggestion
from solar.files.models import READERS
from solar.files.schema.rules import check_scene
from solar.files.schema.scene import (
    NO_MATERIAL,
    AtmosphereTable,
    BodyTable,
    MaterialTable,
    RingsTable,
    SceneFile,
)
from solar.files.schema.settings import apply_settings, parse_settings, toml_value
from solar.files.schema.switches import View
from solar.files.schema.values import Settings
from solar.files.shapes import SHAPES

SCENES = DATA / "scenes"
Paths = Mapping[str | None, Path]  # where each file that a scene names was found


@dataclass(frozen=True)
class Scene:
    # What it is made from
    document: Document
    settings: Settings
    settings_folder: Path
    # What comes of them
    file: SceneFile  # every value
    paths: Paths
    bodies: list[Body]
    light: Light
    reach: float  # no body is ever farther than this from the origin

    @property
    def camera(self) -> Camera:
        table = self.file.camera
        x, y, z = table.target
        eye = table.eye or (x, y + 1.2 * self.reach, z + 2.4 * self.reach)
        return Camera(eye, table.target, radians(table.fov), table.up)

    @property
    def view(self) -> View:
        return self.file.view

    @property
    def is_orthographic(self) -> bool:
        return self.file.camera.projection == "orthographic"

    @cached_property
    def rings(self) -> dict[str, RingsTable]:
        return {body.name: body.rings for body in self.file.body if body.rings}

    @cached_property
    def atmospheres(self) -> dict[str, AtmosphereTable]:
        return {body.name: body.atmosphere for body in self.file.body if body.atmosphere}

    @property
    def shaders(self) -> Path:
        return self.paths.get(self.view.shaders, GLSL)

    @property
    def path(self) -> Path:
        return self.document.path


class BadSetting(BadInput):
    def __init__(self, key: str, value: object, problem: str) -> None:
        shown = value if isinstance(value, str) else toml_value(value)
        super().__init__(f"--set {key}={shown[:80]}: {problem}")
        self.key = key
        self.problem = problem


def load_scene(name: str, assignments: Iterable[str] = ()) -> Scene:
    """A scene as the command line names it."""
    return make_scene(read_scene_file(name), parse_settings(assignments))


def read_scene_file(name: str, beside: Path = Path()) -> Document:
    if is_a_program(name):
        raise BadInput(f"{name} is a program, not a scene. Run it with: python {name}")
    document = read_document(find_document(name, SCENES, "scene", beside))
    if "step" in document.values and "body" not in document.values:
        raise BadInput(f"{document.path} is a lesson, not a scene. Play it with `solar lesson`.")
    return document


def changed(scene: Scene, settings: Settings) -> Scene:
    return make_scene(scene.document, scene.settings | settings, scene.settings_folder)


def adjusted(scene: Scene, section: str, **values: Any) -> Scene:
    """`changed` with no checks, for values of the camera or the view that are worked out in every frame."""
    table = structs.replace(getattr(scene.file, section), **values)
    file = structs.replace(scene.file, **{section: table})
    settings = {f"{section}.{name}": value for name, value in values.items()}
    return replace(scene, file=file, settings=scene.settings | settings)


def make_scene(document: Document, settings: Settings, settings_folder: Path = Path()) -> Scene:
    file, paths = read_values(document, settings, settings_folder)
    bodies = [make_body(table, paths) for table in file.body]
    source = file.light.position or next(body.name for body in bodies if body.emissive)
    light = Light(source, rgb(file.light.ambient), rgb(file.light.diffuse), rgb(file.light.specular))
    return Scene(document, settings, settings_folder, file, paths, bodies, light, reach_of(bodies))


def read_values(document: Document, settings: Settings, settings_folder: Path) -> tuple[SceneFile, Paths]:
    try:
        return assemble(document, settings, settings_folder)
    except Fault as error:
        fault = error

    def remains_with(fewer: Settings) -> bool:
        try:
            assemble(document, fewer, settings_folder)
        except Fault as other:
            return other == fault
        return False

    # Blame the file if it has this fault by itself, and otherwise a setting without which it goes away.
    # If there is no such setting, the last one is blamed.
    if not settings or remains_with({}):
        raise located(document, fault)
    for key in settings:
        others = settings.copy()
        del others[key]
        if not remains_with(others):
            break
    raise BadSetting(key, settings[key], fault.problem)


def assemble(document: Document, settings: Settings, settings_folder: Path) -> tuple[SceneFile, Paths]:
    values = apply_settings(document.values, settings)
    file = convert(values, SceneFile)
    check_scene(file, values)
    if len(file.body) * file.view.detail**2 > 4_000_000:  # about so many triangles
        os.environ.setdefault("LP_NUM_THREADS", "0")  # or Mesa's software renderer queues gigabytes of them

    paths: dict[str | None, Path] = {}
    for place, name in named_files(file).items():
        if name is not None and name not in paths:
            paths[name] = find_file(place, name, search_path(name, document, settings, settings_folder))
    return file, paths


def search_path(name: str, document: Document, settings: Settings, settings_folder: Path) -> list[Path]:
    """A name in a setting may also mean a file where the setting was written."""
    if name in settings.values():
        return [document.path.parent, settings_folder, MAPS, MODELS]
    return [document.path.parent, MAPS, MODELS]


def takes_a_maps_place(scene: Scene, path: Path) -> bool:
    """Whether a file at `path` would be found when the scene next looks for one of its own."""
    for name in filter(None, scene.paths):
        for folder in search_path(name, scene.document, scene.settings, scene.settings_folder):
            if (folder / name).resolve() == path.resolve():
                return True
    return False


def named_files(file: SceneFile) -> dict[KeyPath, str | None]:
    names: dict[KeyPath, str | None] = {("view", "shaders"): file.view.shaders}
    for index, body in enumerate(file.body):
        names["body", index, "mesh"] = None if body.mesh in SHAPES else body.mesh
        names["body", index, "texture"] = body.texture
        names["body", index, "specular_map"] = body.specular_map
        if body.rings:
            names["body", index, "rings", "texture"] = body.rings.texture
        if body.atmosphere:
            names["body", index, "atmosphere", "clouds"] = body.atmosphere.clouds
            names["body", index, "atmosphere", "lights"] = body.atmosphere.lights
    return names


def find_file(place: KeyPath, name: str, folders: list[Path]) -> Path:
    for folder in folders:
        path = folder / name.replace("\\", "/")
        if os.path.exists(path):
            return path.resolve()
    if place == ("view", "shaders"):
        raise Fault(place, f"there is no folder {toml_value(name)}. `solar copy shaders FOLDER` makes one.")
    suffixes = READERS if place[-1] == "mesh" else (".jpg", ".jpeg", ".png")
    nearby = [path.name for folder in folders for path in folder.glob("*") if path.suffix.lower() in suffixes]
    if place[-1] == "mesh":
        hint = suggestion(name, [*SHAPES, *nearby])
        raise Fault(place, f"{toml_value(name)} is no shape's name, and no such file was found. {hint}")
    hint = suggestion(name, nearby)
    raise Fault(place, f"{toml_value(name)} is not beside the scene file or among the shipped maps. {hint}")


def make_body(table: BodyTable, paths: Paths) -> Body:
    orbit, spin = table.orbit, table.spin
    angles = radians(orbit.phase), radians(orbit.inclination), radians(orbit.node)
    return Body(
        name=table.name,
        parent=table.parent,
        mesh=table.mesh if table.mesh in SHAPES else paths[table.mesh],
        radius=table.radius,
        scale=table.scale,
        position=table.position,
        orbit=Orbit(orbit.radius, orbit.period, *angles, orbit.eccentricity, radians(orbit.periapsis)),
        spin=Spin(spin.period, radians(spin.phase), radians(spin.tilt)),
        material=make_material(table.material),
        emissive=table.emissive,
        texture=paths.get(table.texture),
        specular_map=paths.get(table.specular_map),
    )


def make_material(table: MaterialTable) -> Material:
    if table is NO_MATERIAL:
        return Body.material  # with this very one, a model shows its own colours
    ambient = table.diffuse if table.ambient is None else table.ambient
    return Material(rgb(table.diffuse), rgb(table.specular), table.shininess, rgb(ambient))


def reach_of(bodies: list[Body]) -> float:
    by_name = {body.name: body for body in bodies}

    def farthest_centre(body: Body) -> float:
        own = hypot(*body.position) + body.orbit.radius * (1 + body.orbit.eccentricity)
        return own + (farthest_centre(by_name[body.parent]) if body.parent else 0)

    return max(farthest_centre(body) + bounding_radius(body) for body in bodies)
