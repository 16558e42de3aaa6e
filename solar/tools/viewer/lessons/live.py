"""Live editing: a saved scene, shader or lesson is read again. With a typo in it, the old one stays."""

from pathlib import Path

from solar.files.documents import Document, read_document
from solar.files.errors import BadInput
from solar.files.scenes import BadSetting, Scene, make_scene
from solar.files.schema.settings import SECTIONS, body_tables, flatten
from solar.files.shader_text import read_phong
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.viewer.lessons.lesson import checked, load_lesson
from solar.tools.viewer.session import Session

Stamp = tuple[int, int, int] | None


class Watcher:
    """Looks at files by name, so it does not mind an editor that saves by replacing one."""

    def __init__(self) -> None:
        self.stamps: dict[Path, Stamp] = {}

    def check(self, session: Session, gpu: Gpu) -> None:
        paths = [session.scene.path, *(session.shaders.folder / f"phong.{end}" for end in ("vert", "frag"))]
        if session.lesson:
            paths += [session.lesson.path, *(step.document.path for step in session.lesson.steps)]
        stamps = {path: stamp(path) for path in set(paths)}
        saved = any(self.stamps.get(path, now) != now for path, now in stamps.items())
        self.stamps |= stamps
        if saved:
            try:
                reload(session, gpu)
                session.error = session.refusal = ""
            except BadInput as error:
                session.error = str(error)


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def reload(session: Session, gpu: Gpu) -> None:
    document = read_document(session.scene.path)
    scene, home = rebuilt(session.scene, document), rebuilt(session.home, document)
    gpu.phong(shaders=(shaders := read_phong(scene.shaders)))
    session.scene, session.shaders, session.home = scene, shaders, home

    if old := session.lesson:
        session.lesson = load_lesson(str(old.path), old.overrides)
        session.index = min(session.index, len(session.lesson.steps) - 1)
        step = session.lesson.steps[session.index]
        if (step.document.path, step.settings, step.time) != (home.path, home.settings, session.start):
            session.go_to(step.scene(), step.time)  # a new caption alone leaves the picture as it is


def rebuilt(scene: Scene, document: Document) -> Scene:
    """The new file under the old settings, less those that would hide the edit or no longer apply."""
    before, after = dotted(scene.document), dotted(document)
    settings = {key: value for key, value in scene.settings.items() if before.get(key) == after.get(key)}
    while True:
        try:
            return checked(make_scene(document, settings, scene.settings_folder))
        except BadSetting as error:
            if error.key == "view.select" and settings.pop("view.follow", False):
                settings = {key: value for key, value in settings.items() if not key.startswith("camera.")}
            del settings[error.key]


def dotted(document: Document) -> dict[str, object]:
    tables = {name: document.values["body"][index] for name, index in body_tables(document.values).items()}
    return flatten(tables | {name: document.values.get(name) for name in SECTIONS})
