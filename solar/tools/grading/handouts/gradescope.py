"""The autograder zip: this very package, one assignment, and the two scripts that Gradescope runs."""

import zipfile
from pathlib import Path
from typing import Any

from solar import GLSL, PACKAGE
from solar.files import STEPS
from solar.files.documents import read_document
from solar.files.output import whole
from solar.files.schema.settings import toml_value

from ..setting.assignments import Assignment, scene_files
from ..setting.tasks import HOMEWORK, PROJECT


def write_autograder(assignment: Assignment, path: Path) -> None:
    with whole(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for script in "setup.sh", "run_autograder":
            entry = zipfile.ZipInfo(script)
            entry.create_system = 3  # Unix
            entry.external_attr = 0o100755 << 16  # an executable file
            archive.writestr(entry, (HOMEWORK / "gradescope" / script).read_text(encoding="utf-8"))
        archive.write(PROJECT / "requirements.txt", "requirements.txt")

        files = {f"solar/{file.relative_to(PACKAGE).as_posix()}": file for file in PACKAGE.rglob("*")}
        files |= {f"solar/glsl/{file.relative_to(GLSL).as_posix()}": file for file in GLSL.rglob("*")}
        files |= {f"solar/steps/{file.name}": file for file in STEPS.glob("*.py")}
        for name, file in scene_files(assignment).items():
            files[name.replace("solar/data/scenes/", "set/")] = file
        for name, file in files.items():
            if file.is_file() and file.suffix != ".pyc":
                archive.writestr(name, file.read_bytes())
        archive.writestr("set/scene.toml", assignment.scene.document.text)
        archive.writestr("set/assignment.toml", restated(assignment))
        private: dict[str, str] = {}
        for task in assignment.tasks:
            private |= task.own.paths if task.own else {}
        for name, text in private.items():
            archive.writestr(f"set/{name}", text)


def restated(assignment: Assignment) -> str:
    """The same assignment, with its scene and its private files beside it."""
    values: dict[str, Any] = read_document(assignment.path).values | {"scene": "scene.toml"}
    tables = values.pop("task")
    lines = [f"{key} = {toml_value(value)}" for key, value in values.items()]
    for task, table in zip(assignment.tasks, tables, strict=True):
        if task.is_private:
            table["file"] = f"own{Path(task.file).suffix}" if task.is_shader else task.file
        lines += ["[[task]]", *(f"{key} = {toml_value(value)}" for key, value in table.items())]
    return "\n".join(lines) + "\n"
