"""An assignment: a short TOML file that names functions, or a body, and their points."""

from dataclasses import dataclass, replace
from pathlib import Path

from solar import MAPS, MODELS
from solar.files.documents import Fault, KeyPath, blaming, convert, find_document, located, read_document
from solar.files.errors import BadInput, suggestion
from solar.files.scenes import Scene, make_scene, read_scene_file
from solar.tools.exercises.catalogue import exercises
from solar.tools.mistakes.sources import source_of

from .cutting import defines
from .own_tasks import own_task
from .schema import AssignmentFile, TaskTable
from .tasks import HOMEWORK, SCENE_FILE, Task, functions

ASSIGNMENTS = HOMEWORK / "assignments"


@dataclass(frozen=True, eq=False)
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
        return sum(task.points for task in self.file.task)

    @property
    def files(self) -> dict[str, list[Task]]:
        """The files that are marked, with the tasks in each."""
        return {task.file: [each for each in self.tasks if each.file == task.file] for task in self.tasks}

    @property
    def step(self) -> str:
        """The file of the first task that is cut from one of the course's steps, if any is."""
        return next((task.file for task in self.tasks if task.is_in_step), "")

    @property
    def sources(self) -> dict[str, str]:
        """The lecturer's private files, by their place in a handout."""
        return {file: text for task in self.tasks for file, text in task.sources.items()}

    @property
    def shaders(self) -> dict[str, str]:
        """Those of the private files that are shaders."""
        return {file: text for file, text in self.sources.items() if file.startswith("glsl/")}

    @property
    def is_only_private_python(self) -> bool:
        return all(task.is_private_python for task in self.tasks)

    @property
    def solutions(self) -> dict[str, str]:
        """The marked files and the private ones, with their answers."""
        return self.sources | {task.file: task.solution for task in self.tasks}


def load_assignment(name: str) -> Assignment:
    document = read_document(find_document(name, ASSIGNMENTS, "assignment"))
    folder = document.path.parent
    place: KeyPath = ()  # of the table that is being read
    tasks: list[Task] = []
    in_handout: dict[str, str] = {}  # the text of each private file, and "" for each of the core
    try:
        file = convert(document.values, AssignmentFile)
        with blaming("scene"):
            scene = make_scene(read_scene_file(file.scene, folder), {})
        for index, table in enumerate(file.task):
            place = "task", index
            task = own_task(table, folder, scene) if table.file else shipped_task(table, scene)
            for path, text in (task.sources or {task.file: ""}).items():
                if in_handout.setdefault(path, text) != text:
                    raise Fault(("file",), "another task's file has the same place in a handout.")
            if any(task.name == earlier.name for earlier in tasks):
                raise Fault((), f'"{task.name}" is set twice. Remove one.')
            tasks.append(replace(task, points=table.points, note=table.note))
    except Fault as fault:
        raise located(document, Fault((*place, *fault.place), fault.problem)) from None
    return Assignment(document.path, file, tasks, scene)


def shipped_task(table: TaskTable, scene: Scene) -> Task:
    if table != TaskTable(table.points, table.function, table.body, table.exercise, table.note):
        raise Fault((), "a function of your own needs its `file`.")
    if [table.function, table.body, table.exercise].count(None) != 2:
        raise Fault((), "a task names a function, a body or an exercise. Give one of the three.")
    if table.exercise is not None:
        return exercise_task(table.exercise)
    if table.function is not None:
        if table.function not in functions():
            hint = suggestion(table.function, functions())
            raise Fault(
                ("function",), f'the grader has no checks for "{table.function}". {hint} Or give its `file`.'
            )
        return function_task(functions()[table.function])
    return body_task(str(table.body), scene)


def function_task(task: Task) -> Task:
    """With its solution. A fork may have renamed its function, or a helper that is cut out with it."""
    solution = source_of(task.file)
    for name in task.name, *task.helpers:
        if not defines(solution, [replace(task, name=name)]):
            places = "functions.toml, hidden_inputs.py, assignments/, wrong/ and project/"
            advice = f"Give it its old name, or use its new one in {places}, under {HOMEWORK}."
            raise BadInput(f"{task.file} has no function {name} any more. {advice}")
    return replace(task, solution=solution)


def exercise_task(number: str) -> Task:
    if number not in exercises():
        raise Fault(("exercise",), f'there is no exercise "{number}". `solar exercise` lists them.')
    return Task(
        f"exercise {number}", f"{number}.py", kind="exercise", solution=exercises()[number].solution()
    )


def body_task(name: str, scene: Scene) -> Task:
    names = [body.name for body in scene.bodies]
    if name not in names:
        raise Fault(("body",), f'the scene has no body "{name}". {suggestion(name, names)}')
    needed = {scene.light.position, scene.view.select, scene.file.belt.parent}
    needed |= {body.parent for body in scene.bodies}
    if name in needed or len(names) == 1:
        raise Fault(("body",), f'the rest of the scene depends on "{name}". Choose a body with no moons.')
    return Task(name, SCENE_FILE, kind="body", solution=scene.document.text, chapter=11)


def scene_files(assignment: Assignment) -> dict[str, Path]:
    """The scene's files, by their place in a handout."""
    found = {}
    for name, path in assignment.scene.paths.items():
        beside = Path(str(name).replace("\\", "/"))
        if beside.anchor or ".." in beside.parts or path.is_dir():
            raise BadInput(f"{assignment.scene.path}: for a handout, {name} must be in the scene's folder.")
        folder = path.parent.name if path.parent in (MAPS, MODELS) else "scenes"
        found[f"solar/data/{folder}/{beside.as_posix()}"] = path
    return found
