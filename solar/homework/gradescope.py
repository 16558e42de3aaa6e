"""The autograder zip: this very package, one assignment, and the two scripts that Gradescope runs."""

import zipfile
from pathlib import Path

from solar import GLSL, PACKAGE
from solar.files.output import whole
from solar.files.settings import toml_value
from solar.homework.assignments import HOMEWORK, Assignment
from solar.homework.handout import maps


def write_autograder(assignment: Assignment, path: Path) -> None:
    with whole(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for script in "setup.sh", "run_autograder":
            entry = zipfile.ZipInfo(script)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # an executable Unix file
            archive.writestr(entry, (HOMEWORK / "gradescope" / script).read_text(encoding="utf-8"))
        archive.write(HOMEWORK / "project" / "requirements.txt", "requirements.txt")

        files = {f"solar/{file.relative_to(PACKAGE).as_posix()}": file for file in PACKAGE.rglob("*")}
        files |= {f"solar/glsl/{file.relative_to(GLSL).as_posix()}": file for file in GLSL.rglob("*")}
        files |= {name.replace("solar/data/scenes/", "set/"): file for name, file in maps(assignment).items()}
        for name, file in files.items():
            if file.is_file() and file.suffix != ".pyc":
                archive.writestr(name, file.read_bytes())
        archive.writestr("set/scene.toml", assignment.scene.document.text)
        archive.writestr("set/assignment.toml", restated(assignment))


def restated(assignment: Assignment) -> str:
    """What grading needs of the assignment, with its scene beside it."""
    lines = [f"title = {toml_value(assignment.file.title)}", 'scene = "scene.toml"']
    for task in assignment.tasks:
        kind = "body" if task.is_body else "function"
        lines += ["[[task]]", f"{kind} = {toml_value(task.name)}", f"points = {task.points}"]
    return "\n".join(lines) + "\n"
