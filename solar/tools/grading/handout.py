"""Writing a handout: the core, what it needs to run, a task sheet and tests. No answer goes with it."""

import json
import re
import runpy
import shutil
from collections import defaultdict
from contextlib import ExitStack
from itertools import product
from pathlib import Path

from PIL import Image

from solar import MAPS, PACKAGE
from solar.files import DATA
from solar.files.errors import Failure
from solar.files.images import Pixels
from solar.files.output import whole_folder
from solar.tools.grading.assignments import Assignment, maps
from solar.tools.grading.cutting import cut, todo
from solar.tools.grading.own_tasks import starter
from solar.tools.grading.reference import reference_answers
from solar.tools.grading.shader_helpers import without_helpers
from solar.tools.grading.sheet import task_sheet
from solar.tools.grading.submissions import CHECKER, MARKER
from solar.tools.grading.tasks import HOMEWORK, SCENE_FILE, Task
from solar.tools.grading.verdicts import picture
from solar.tools.mistakes.sources import core_files, follow_imports, path_of, source_of
from solar.tools.rendering.in_numpy import render
from solar.tools.rendering.planning.lookup import model_matrix

GOAL_SIZE = (1600, 900)
PROJECT = HOMEWORK / "project"
Content = str | Path | Pixels  # a file's text, the file that it is a copy of, or its picture


def write_handout(assignment: Assignment, folder: Path) -> None:
    with whole_folder(folder) as draft:
        for name, content in contents(assignment).items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, draft / name)
            elif isinstance(content, str):
                (draft / name).write_bytes(content.encode())
            else:
                Image.fromarray(content).save(draft / name)
        goal(assignment).save(draft / "goal.png")


def goal(assignment: Assignment) -> Image.Image:
    """As this checkout's main.py draws it. Only on a machine with no OpenGL does numpy stand in."""
    if is_raster(assignment):
        pixels = runpy.run_path(str(PROJECT / "raster_picture.py"))["picture"]()
        return Image.fromarray(pixels.repeat(2, 0).repeat(2, 1))
    scene, shaders = assignment.scene, {f: text for f, text in assignment.sources.items() if "/" in f}
    with ExitStack() as stack:
        try:
            from solar.tools.mistakes.run import Run
            from solar.tools.rendering.gpu.offscreen import Framebuffer, offscreen_context, read_pixels

            stack.enter_context(offscreen_context())
        except (ImportError, Failure):
            return Image.fromarray(render(scene, 0, GOAL_SIZE)).reduce(2)
        Framebuffer(GOAL_SIZE).bind()
        Run(scene, shaders).draw(scene, scene.camera, 0, (0, 0, *GOAL_SIZE))
        return Image.fromarray(read_pixels(0, 0, *GOAL_SIZE)).reduce(2)


def is_raster(assignment: Assignment) -> bool:
    return any(task.file == "solar/software/raster.py" for task in assignment.tasks)


def without_answers(assignment: Assignment) -> dict[str, str]:
    texts = {name: source_of(name) for name in core_files()} | {SCENE_FILE: assignment.scene.document.text}
    texts |= {file: text for file, text in assignment.sources.items() if file.startswith("glsl/")}
    stubs: dict[str, dict[str, str]] = defaultdict(dict)
    for number, task in enumerate(assignment.tasks, 1):
        if task.is_private and not task.is_shader:
            stubs[task.file][task.name] = todo(number, task)
        else:
            texts[task.file] = cut(texts.get(task.file) or source_of(task.file), number, task)
    for file in {task.file for task in assignment.tasks if task.is_private and task.is_shader}:
        names = [task.name for task in assignment.tasks if task.file == file]
        texts[file] = without_helpers(texts[file], names)
    private = {Path(file).stem for file in assignment.sources}
    return texts | {file: starter(assignment.sources[file], own, private) for file, own in stubs.items()}


def contents(assignment: Assignment) -> dict[str, Content]:
    texts = without_answers(assignment)
    # Stand-ins have to be in place before main.py imports anything, and after it has chosen this copy.
    guide = r"\g<0>\n    from solar.next_task import start\n\n    start()"
    main = texts["solar/main.py"]
    texts["solar/main.py"] = re.sub(r"(?m)^    sys\.path\.insert\(.*$", guide, main, count=1)

    extras = ["next_task.py", "raster_picture.py" * is_raster(assignment)]
    extras += ["drawings.py"] * (is_raster(assignment) or any(t.kind == "drawing" for t in assignment.tasks))
    given = tests(assignment) | {f"solar/{name}": PROJECT / name for name in extras if name}

    # Whatever main.py and the tests import goes too, and each shipped map that the code or the sheet names.
    scripts = [path for path in given.values() if isinstance(path, Path)]
    modules = follow_imports([PACKAGE / "main.py", *scripts])
    sheet = task_sheet(assignment)
    words = "".join([sheet, *(texts[name] for name in core_files())])
    data = [path for path in MAPS.iterdir() if path.name in words] + [*(DATA / "models").iterdir()]
    data += [MAPS / "CREDITS.md", DATA / "scenes" / "ball.toml"]
    tasks = [{"name": t.name, "file": t.file, "todo": todo(n, t)} for n, t in enumerate(assignment.tasks, 1)]
    marker = json.dumps({"assignment": assignment.name, "tasks": tasks}, indent=1)
    return {
        **{name: path_of(name) for name in modules},
        **{f"solar/{CHECKER}/{path.name}": path for path in (PACKAGE / "tools/check").glob("*.py")},
        **{f"solar/{path.relative_to(PACKAGE).as_posix()}": path for path in data},
        **{name: PROJECT / name for name in ("pytest.ini", "requirements.txt", "LICENSE")},
        **texts,
        **maps(assignment),
        **given,
        "README.md": sheet,
        MARKER: marker,
        f"solar/{MARKER}": marker,  # so that it is handed in even with that folder alone
    }


def tests(assignment: Assignment) -> dict[str, Content]:
    def subject(task: Task) -> str:
        by_kind = {"body": "scene", "drawing": "opengl"}
        return "examples" if task.own else by_kind.get(task.kind, Path(task.file).stem)

    names = {"tests/conftest.py", *(f"tests/test_{subject(task)}.py" for task in assignment.tasks)}
    found: dict[str, Content] = {name: PROJECT / name for name in names}
    worked = []
    for name, time in product([task.name for task in assignment.tasks if task.is_body], (0, 3)):
        matrix = model_matrix(assignment.scene, name, time).round(5).tolist()
        worked.append({"body": name, "time": time, "world_from_model": matrix})
    return found | ({"tests/scene_values.json": json.dumps(worked)} if worked else {}) | examples(assignment)


def examples(assignment: Assignment) -> dict[str, Content]:
    """The lecturer's answers to their own examples, and to nothing else."""
    tasks = [task for task in assignment.tasks if task.own]
    found: dict[str, Content] = {"tests/answers.py": Path(__file__).with_name("answers.py")}
    rows = []
    for task, answers in reference_answers(assignment, tasks).items():
        assert task.own
        for number, (arguments, answer) in enumerate(zip(task.own.examples, answers, strict=False), 1):
            row = {"name": task.name, "arguments": arguments, "tolerance": task.own.tolerance}
            row["module"] = task.file.removesuffix(".py").replace("/", ".")
            row["other_answers"] = bool(task.own.check)
            if task.is_shader:
                row["picture"] = f"{task.name}-{number}.png"
                found[f"tests/{row['picture']}"] = picture(answer)
            elif "value" in answer:
                row["expected"] = answer["value"][""]
            rows.append(row)
    text = "[\n" + ",\n".join(json.dumps(row, default=str) for row in rows) + "\n]\n"
    return found | {"tests/examples.json": text} if tasks else {}
