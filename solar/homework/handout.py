"""Writing a handout: the core, what it needs to run, a task sheet and tests. No answer goes with it."""

import json
import shutil
from contextlib import ExitStack
from itertools import product
from pathlib import Path

from PIL import Image

from solar import MAPS, PACKAGE
from solar.files import DATA
from solar.files.errors import BadInput, Failure
from solar.files.images import Pixels
from solar.files.output import whole_folder
from solar.files.scenes import Scene
from solar.homework.assignments import HOMEWORK, SCENE_FILE, Assignment
from solar.homework.cutting import cut, todo
from solar.homework.sheet import task_sheet
from solar.homework.submissions import MARKER
from solar.project.sources import core_files, follow_imports, path_of, source_of
from solar.views.in_numpy import render
from solar.views.lookup import model_matrix

GOAL_SIZE = (1600, 900)
PROJECT = HOMEWORK / "project"
START = 'if __name__ == "__main__":\n'


def write_handout(assignment: Assignment, folder: Path) -> None:
    with whole_folder(folder) as draft:
        for name, content in contents(assignment).items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, draft / name)
            else:
                (draft / name).write_bytes(content.encode())
        Image.fromarray(goal(assignment.scene)).reduce(2).save(draft / "goal.png")


def goal(scene: Scene) -> Pixels:
    """As this checkout's main.py draws it. Only on a machine with no OpenGL does numpy stand in."""
    with ExitStack() as stack:
        try:
            from solar.gpu.offscreen import Framebuffer, offscreen_context, read_pixels
            from solar.project.run import Run

            stack.enter_context(offscreen_context())
        except (ImportError, Failure):
            return render(scene, 0, GOAL_SIZE)
        Framebuffer(GOAL_SIZE).bind()
        Run(scene).draw(scene, scene.camera, 0, (0, 0, *GOAL_SIZE))
        return read_pixels(0, 0, *GOAL_SIZE)


def contents(assignment: Assignment) -> dict[str, str | Path]:
    """Each file's text, or the file that it is a copy of."""
    texts = {name: source_of(name) for name in core_files()} | {SCENE_FILE: assignment.scene.document.text}
    numbered = list(enumerate(assignment.tasks, 1))
    for number, task in numbered:
        texts[task.file] = cut(texts[task.file], number, task)
    before, start, after = texts["solar/main.py"].rpartition(START)
    texts["solar/main.py"] = f"{before}{start}{'    import solar.next_task' if start else ''}\n\n{after}"

    # Whatever main.py and the tests import goes too, and each shipped map that the code or the sheet names.
    sheet, checks = task_sheet(assignment), tests(assignment)
    modules = follow_imports([PACKAGE / "main.py", *(PROJECT / name for name in checks if ".py" in name)])
    modules += [f"solar/watch/{path.name}" for path in (PACKAGE / "watch").glob("*.py")]
    words = "".join([sheet, *(texts[name] for name in core_files())])
    data = [path for path in MAPS.iterdir() if path.name in words] + [*(DATA / "models").iterdir()]
    data += [MAPS / "CREDITS.md", DATA / "scenes" / "ball.toml"]
    tasks = [{"name": task.name, "file": task.file, "todo": todo(number, task)} for number, task in numbered]
    return {
        **{name: path_of(name) for name in modules},
        **{f"solar/{path.relative_to(PACKAGE).as_posix()}": path for path in data},
        **{name: PROJECT / name for name in ("pytest.ini", "requirements.txt", "LICENSE")},
        **texts,
        **maps(assignment),
        **checks,
        "solar/next_task.py": PROJECT / "next_task.py",
        "README.md": sheet,
        MARKER: json.dumps({"assignment": assignment.name, "tasks": tasks}, indent=1),
    }


def maps(assignment: Assignment) -> dict[str, Path]:
    found = {}
    for name, path in assignment.scene.paths.items():
        beside = Path(str(name).replace("\\", "/"))
        if beside.anchor or ".." in beside.parts or path.is_dir():
            raise BadInput(f"{assignment.scene.path}: for a handout, {name} must be in the scene's folder.")
        found[f"solar/data/{'maps' if path.parent == MAPS else 'scenes'}/{beside.as_posix()}"] = path
    return found


def tests(assignment: Assignment) -> dict[str, str | Path]:
    names = {f"tests/test_{'scene' if t.is_body else Path(t.file).stem}.py" for t in assignment.tasks}
    found: dict[str, str | Path] = {name: PROJECT / name for name in names}
    worked = []
    for name, time in product([task.name for task in assignment.tasks if task.is_body], (0, 3)):
        matrix = model_matrix(assignment.scene, name, time).round(5).tolist()
        worked.append({"body": name, "time": time, "world_from_model": matrix})
    return found | ({"tests/scene_values.json": json.dumps(worked)} if worked else {})
