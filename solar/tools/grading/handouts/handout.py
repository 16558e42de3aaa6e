"""Writing a handout: the core, what it needs to run, a task sheet and tests. No answer goes with it."""

import json
import re
import runpy
from contextlib import ExitStack
from pathlib import Path

from PIL import Image

from solar import MAPS, PACKAGE
from solar.files import DATA, FIGURES
from solar.files.errors import Failure
from solar.files.output import whole_folder
from solar.tools.check.source.tokens import COMMENT
from solar.tools.mistakes.sources import core_files, follow_imports, path_of, source_of
from solar.tools.rendering.in_numpy import render

from ..assignments import private_shaders
from ..assignments.assignment import Assignment, scene_files
from ..assignments.cutting import cut, todo
from ..assignments.tasks import MARKER, PROJECT, SCENE_FILE
from ..running.isolation import write_files
from . import private_python
from .checks import check_blank, check_solution
from .sheet import task_sheet
from .worked import Content, test_files

RASTER = "solar/software/raster.py"
GOAL_SIZE = (1600, 900)


def write_handout(assignment: Assignment, folder: Path) -> None:
    with whole_folder(folder) as draft:
        texts = without_answers(assignment)
        check_blank(assignment, texts)
        files = common_files(assignment)
        if assignment.is_only_private_python:
            # Of solar, it has only the modules that those functions' files import.
            modules = follow_imports(task.path for task in assignment.tasks if task.path)
            files |= {name: path_of(name) for name in modules} | texts
            files["tests/progress.py"] = PROJECT / "progress.py"
        else:
            goal(assignment).save(draft / "goal.png")
            files |= whole_program(assignment, texts, files)
        check_solution(files | assignment.solutions)
        write_files(draft, files)


def goal(assignment: Assignment) -> Image.Image:
    """As this checkout's main.py draws it. Only on a machine with no OpenGL does numpy stand in."""
    if step := assignment.step:
        return Image.open(FIGURES / f"step-{path_of(step).name[:2]}.jpg")
    if RASTER in assignment.files:
        pixels = runpy.run_path(str(PROJECT / "raster_picture.py"))["picture"]()
        return Image.fromarray(pixels.repeat(2, 0).repeat(2, 1))
    scene = assignment.scene
    with ExitStack() as stack:
        try:
            from solar.tools.mistakes.main_program import MainProgram
            from solar.tools.rendering.gpu.offscreen import Framebuffer, offscreen_context, read_pixels

            stack.enter_context(offscreen_context())
        except (ImportError, Failure):
            return Image.fromarray(render(scene, 0, GOAL_SIZE)).reduce(2)
        Framebuffer(GOAL_SIZE).bind()
        MainProgram(scene, assignment.shaders).draw(scene, scene.camera, 0, (0, 0, *GOAL_SIZE))
        return Image.fromarray(read_pixels(0, 0, *GOAL_SIZE)).reduce(2)


def without_answers(assignment: Assignment) -> dict[str, str]:
    """Each marked file, and each private shader."""
    texts = {}
    for file in assignment.files | assignment.shaders:
        tasks = assignment.files.get(file, [])
        numbers = {task: assignment.tasks.index(task) + 1 for task in tasks}
        give = {name for task in tasks for name in task.give}
        text = assignment.solutions[file]
        if file in assignment.sources and file.endswith(".py"):
            todos = {task.name: todo(numbers[task], task) for task in tasks}
            private_modules = {Path(source).stem for source in assignment.sources if source.endswith(".py")}
            texts[file] = private_python.starter(file, text, todos, give, private_modules)
            continue
        for task in tasks:
            text = cut(text, numbers[task], task)
        if file in assignment.shaders:
            public = "\n".join([*COMMENT.findall(source_of(file)), *(task.text for task in tasks)])
            text = private_shaders.starter(file, text, [task.name for task in tasks], give, public)
        texts[file] = text
    return texts


def common_files(assignment: Assignment) -> dict[str, Content]:
    tasks = []
    for number, task in enumerate(assignment.tasks, 1):
        kind = "example" if task.is_own else task.kind
        tasks.append({"name": task.name, "file": task.file, "kind": kind, "todo": todo(number, task)})
    return {
        "pytest.ini": PROJECT / "pytest.ini",
        "requirements.txt": PROJECT / "requirements.txt",
        **test_files(assignment),
        "README.md": task_sheet(assignment),
        MARKER: json.dumps({"assignment": assignment.name, "tasks": tasks}, indent=1),
    }


def whole_program(
    assignment: Assignment, texts: dict[str, str], common: dict[str, Content]
) -> dict[str, Content]:
    texts = {file: source_of(file) for file in core_files()} | texts

    # Stand-ins have to be in place before main.py imports anything, and after it has chosen this copy.
    guide = r"\g<0>\n    from solar.next_task import start\n\n    start()"
    main = "solar/main.py"
    texts[main] = re.sub(r"(?m)^    sys\.path\.insert\(.*$", guide, texts[main], count=1)

    if step := assignment.step:
        guide = "from solar.next_task import start\n\n    start(globals())\n    main()"
        texts[step] = texts[step].removesuffix("main()\n") + guide + "\n"

    extras = ["next_task.py", "progress.py"]
    if RASTER in assignment.files:
        extras += ["raster_picture.py", "drawings.py"]
    if any(task.kind == "drawing" for task in assignment.tasks):
        extras += ["draw_one.py", "drawings.py"]
    given = {f"solar/{name}": PROJECT / name for name in extras}

    # Whatever main.py and the tests import goes too, and each shipped map that the code or the sheet names.
    scripts = [path for path in (common | given).values() if isinstance(path, Path) and path.suffix == ".py"]
    scripts += [path_of(assignment.step)] if assignment.step else []
    modules = follow_imports([PACKAGE / "main.py", *scripts])
    words = str(common["README.md"]) + "".join(texts[file] for file in texts if file != SCENE_FILE)
    data = [path for path in MAPS.iterdir() if path.name in words]
    data += [*(DATA / "models").iterdir(), MAPS / "CREDITS.md", DATA / "scenes/ball.toml"]
    checker = PACKAGE / "tools/check"  # which a student runs as `python -m solar.watch`
    return {
        **{name: path_of(name) for name in modules},
        **{f"solar/watch/{path.relative_to(checker).as_posix()}": path for path in checker.rglob("*.py")},
        **{f"solar/{path.relative_to(PACKAGE).as_posix()}": path for path in data},
        SCENE_FILE: assignment.scene.document.text,
        **texts,
        **scene_files(assignment),
        **given,
        "LICENSE": PROJECT / "LICENSE",
        f"solar/{MARKER}": common[MARKER],  # so that it is handed in even with that folder alone
    }
