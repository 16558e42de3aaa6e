"""An assignment: a short TOML file that names functions, or a body, and their points."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated

from solar.files import DATA
from solar.files.documents import Fault, convert, find_document, located, read_document
from solar.files.errors import BadInput, suggestion
from solar.files.scenes import Scene, make_scene, read_scene_file
from solar.files.values import File, Format, Name, Table, between, tables

HOMEWORK = DATA / "homework"
ASSIGNMENTS = HOMEWORK / "assignments"
SCENE_FILE = "solar/data/scenes/classic.toml"  # in a handout, whatever it was called: main.py opens this one


class Slip(Table, frozen=True):
    """A known way to get a function wrong, as an edit of the reference."""

    right: str
    wrong: str
    says: str


class Function(Table, frozen=True):
    """A row of functions.toml: something that can be set."""

    file: str
    chapter: int
    text: str
    slips: tuple[Slip, ...] = ()


class TaskTable(Table, frozen=True):
    points: Annotated[float, between(0.01, 1000)]
    function: str | None = None
    body: Name | None = None
    note: str = ""


class AssignmentFile(Table, frozen=True):
    task: Annotated[tuple[TaskTable, ...], tables("task", 100)]
    format: Format = 1
    title: str = "Assignment"
    note: str = ""
    scene: File = "classic"


@dataclass(frozen=True)
class Task:
    name: str  # of the function or the body
    file: str  # where the student writes it
    points: float
    note: str

    @property
    def is_body(self) -> bool:
        return self.file == SCENE_FILE

    @property
    def is_shader(self) -> bool:
        return self.file.startswith("glsl/")


@dataclass(frozen=True)
class Assignment:
    path: Path
    file: AssignmentFile
    tasks: list[Task]
    scene: Scene

    @property
    def name(self) -> str:
        """A lecturer's own keeps its suffix, so that it cannot be taken for a shipped one."""
        return self.path.stem if self.path.parent == ASSIGNMENTS else self.path.name

    @property
    def points(self) -> float:
        return sum(task.points for task in self.tasks)


@cache
def functions() -> dict[str, Function]:
    rows = read_document(HOMEWORK / "functions.toml").values
    return {name: convert(row, Function) for name, row in rows.items()}


def load_assignment(name: str) -> Assignment:
    document = read_document(find_document(name, ASSIGNMENTS, "assignment"))
    try:
        file = convert(document.values, AssignmentFile)
        try:
            scene = make_scene(read_scene_file(file.scene, document.path.parent), {})
        except BadInput as error:
            raise Fault(("scene",), str(error)) from None
        tasks: list[Task] = []
        for index, table in enumerate(file.task):
            task = make_task(index, table, scene)
            if any(task.name == earlier.name for earlier in tasks):
                raise Fault(("task", index), f'"{task.name}" is set twice. Remove one.')
            tasks.append(task)
    except Fault as fault:
        raise located(document, fault) from None
    return Assignment(document.path, file, tasks, scene)


def make_task(index: int, table: TaskTable, scene: Scene) -> Task:
    if table.function is not None and table.body is None:
        if table.function not in functions():
            hint = suggestion(table.function, functions())
            problem = f'the grader has no checks for "{table.function}". {hint}'
            raise Fault(("task", index, "function"), problem)
        return Task(table.function, functions()[table.function].file, table.points, table.note)
    if table.body is None or table.function is not None:
        raise Fault(("task", index), "a task names either a function or a body. Give one of the two.")

    names, place = [body.name for body in scene.bodies], ("task", index, "body")
    if table.body not in names:
        raise Fault(place, f'the scene has no body "{table.body}". {suggestion(table.body, names)}')
    needed = {scene.light.position, scene.view.select, scene.file.belt.parent}
    needed |= {body.parent for body in scene.bodies}
    if table.body in needed or len(names) == 1:
        raise Fault(place, f'the rest of the scene depends on "{table.body}". Choose a body with no moons.')
    return Task(table.body, SCENE_FILE, table.points, table.note)
