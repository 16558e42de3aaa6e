"""For Gradescope: each trial runs as another user, from a copy of the package that lacks its answer."""

import re
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from solar import GLSL, PACKAGE
from solar.files import STEPS

from ..assignments.assignment import Assignment, scene_files
from ..assignments.cutting import cut
from ..assignments.tasks import SCENE_FILE, Task
from ..shared.mistakes import Outcome
from .runner import run_trials
from .trial import Trial

# These hold the hidden inputs or pieces of answers, or are not needed.
LEFT_OUT = r".*(hidden_inputs\.py|/(wrong|steps|tests|fonts|figures)/.*|(?<!/ball)\.toml)"


def package_files() -> dict[str, Path]:
    """By their places in a copy of solar that needs no checkout."""
    files = {}
    for place, folder in {"solar": PACKAGE, "solar/glsl": GLSL, "solar/steps": STEPS}.items():
        for path in folder.rglob("*"):
            if path.is_file() and path.suffix != ".pyc":
                files[f"{place}/{path.relative_to(folder).as_posix()}"] = path
    return files


def write_files(folder: Path, files: Mapping[str, str | bytes | Path]) -> None:
    """Each is given by what it holds, or by the file that it is a copy of."""
    for place, content in files.items():
        path = folder / place
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            shutil.copyfile(content, path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)


def run_isolated(trial: Trial, task: Task, assignment: Assignment, user: str) -> Outcome:
    files = {place: path for place, path in package_files().items() if not re.fullmatch(LEFT_OUT, place)}
    if task.kind == "shader" and task.is_own:  # GLSL can read no file, so its scene may hold an answer
        files |= {SCENE_FILE: assignment.scene.path, **scene_files(assignment)}
        trial = replace(trial, scene="classic")
    with tempfile.TemporaryDirectory(prefix="solar-public-") as name:
        top = Path(name)
        write_files(top, files)
        if task.file in files:
            (top / task.file).write_text(cut(task.solution, 0, task), encoding="utf-8")
        for path in top, *top.rglob("*"):
            path.chmod(0o755)
        return run_trials([trial], top, user)[0]
