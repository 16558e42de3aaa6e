"""A lecturer's own task: a function of a file beside the assignment, or of their fork."""

import ast
import re
import sys
from pathlib import Path
from typing import Any

from solar.files.documents import Fault, blaming, read_text
from solar.files.errors import BadInput, suggestion
from solar.files.scenes import Scene, changed
from solar.files.schema.settings import flatten
from solar.tools.check.source.functions import find_functions
from solar.tools.mistakes.sources import core_files, imported_names, source_of

from .cutting import python_functions
from .schema import TaskTable
from .tasks import Task


def own_task(table: TaskTable, folder: Path, scene: Scene) -> Task:
    """It raises a Fault at the key that is to blame."""
    name = table.function
    if name is None or table.body or table.exercise:
        raise Fault((), "a task with a file names a function, and nothing else.")
    with blaming("file"):
        file, sources = find_source(str(table.file), folder)
    solution = sources.get(file) or source_of(file)

    descriptions = descriptions_in(file, solution)
    for key, wanted in ("function", name), ("check", table.check):
        if wanted is not None and wanted not in descriptions:
            raise Fault((key,), f'that file has no function "{wanted}". {suggestion(wanted, descriptions)}')
    if not descriptions[name]:
        raise Fault(
            ("function",), f"give {name} a docstring, or in GLSL a // comment above it: that is the task."
        )
    is_python = file.endswith(".py")
    if table.check and not (sources and is_python):
        raise Fault(("check",), "only a Python file beside the assignment can hold a check.")

    result = "void" if is_python else find_functions(solution)[name].return_type
    return Task(
        name,
        file,
        descriptions[name],
        kind="python" if is_python else "shader",
        solution=solution,
        blank="" if result == "void" else f"{result}(0.0)",
        examples=own_cases("examples", table.examples, file, scene),
        inputs=own_cases("inputs", table.inputs, file, scene),
        tolerance=table.tolerance,
        path=(folder / str(table.file)).resolve(),
        check=table.check or "",
        give=table.give,
        sources=sources,
    )


def find_source(file: str, folder: Path) -> tuple[str, dict[str, str]]:
    """Its place in a handout, and its `sources`."""
    path = folder / file
    if file in core_files() and file != "solar/main.py":
        if path.is_file() and read_text(path) != source_of(file):
            raise BadInput(
                f"{file} differs from that of the solar that is running. Install your fork with -e."
            )
        return file, {}
    if not path.is_file() or path.suffix not in (".py", ".vert", ".frag"):
        raise BadInput(f"{file} is not a .py, .vert or .frag file beside the assignment, or in the core.")
    if path.suffix != ".py":
        pair = [other for other in map(path.with_suffix, (".vert", ".frag")) if other.is_file()]
        return f"glsl/phong{path.suffix}", {f"glsl/phong{other.suffix}": read_text(other) for other in pair}
    if not path.stem.isidentifier() or path.stem in {*sys.stdlib_module_names, "solar", "tests", "numpy"}:
        raise BadInput(f"Python cannot import a file of yours as {path.stem}. Give it another name.")

    sources = {}
    modules = [path]
    for module in modules:  # which grows
        sources[module.name] = read_text(module)
        try:
            names = imported(ast.parse(sources[module.name]))
        except (SyntaxError, ValueError) as error:
            raise BadInput(f"{module} is not valid Python: {error}") from None
        beside = [path.with_name(f"{name}.py") for name in names]
        modules += [other for other in beside if other.is_file() and other not in modules]
    return path.name, sources


def imported(code: ast.AST) -> set[str]:
    return {name.partition(".")[0] for name in imported_names(code, Path())}


def descriptions_in(file: str, text: str) -> dict[str, str]:
    """Each function's docstring, or the // comments just above it."""
    if file.endswith(".py"):
        return {name: ast.get_docstring(node) or "" for name, node in python_functions(text).items()}
    descriptions = {}
    for name, function in find_functions(text).items():
        comments = re.findall(r"(?:\n//.*)*\n?\Z", text[: function.start][-2000:])[0]
        descriptions[name] = re.sub(r"// ?", "", comments).strip()
    return descriptions


def own_cases(key: str, cases: tuple[Any, ...], file: str, scene: Scene) -> list[Any]:
    if file.endswith(".py"):
        if (key == "inputs" and not cases) or not all(isinstance(case, list) for case in cases):
            raise Fault((key,), "give a list of arguments for each call, like [[0.5, 2], [-3, 0.25]].")
        return list(cases)
    if not all(isinstance(case, dict) and isinstance(case.get("time", 0), int | float) for case in cases):
        raise Fault((key,), "give a table for each picture, like [{ time = 2, light.ambient = 0.5 }].")
    usual = [{"time": 0}] if key == "examples" else [{"time": 2}, {"time": 7}]
    poses = [flatten(case) for case in cases or usual]
    for pose in poses:
        with blaming(key):
            changed(scene, {name: value for name, value in pose.items() if name != "time"})
    return poses
