"""For Gradescope: each trial runs as another user, from a copy of the package that lacks its answer."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from solar import GLSL, PACKAGE
from solar.tools.grading.assignments import Assignment, maps
from solar.tools.grading.calling import Trial
from solar.tools.grading.cutting import cut
from solar.tools.grading.runner import Outcome, run_trials
from solar.tools.grading.tasks import SCENE_FILE, Task

# These hold the hidden inputs, or pieces of answers.
SECRET = shutil.ignore_patterns("__pycache__", "cases.py", "poses.py", "*.toml", "fonts", "tests", "sheet.md")


def run_apart(trial: Trial, task: Task, assignment: Assignment, user: str) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="solar-public-") as name:
        top = Path(name)
        shutil.copytree(PACKAGE, top / "solar", ignore=SECRET)
        shutil.copytree(GLSL, top / "solar/glsl", ignore=SECRET, dirs_exist_ok=True)
        shutil.copy(PACKAGE / "data/scenes/ball.toml", top / "solar/data/scenes")
        if task.kind == "shader" and task.own:  # GLSL can read no file, so its scene may hold an answer
            (top / SCENE_FILE).write_text(assignment.scene.document.text, encoding="utf-8")
            for place, path in maps(assignment).items():
                (top / place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, top / place)
            trial = replace(trial, scene="classic")
        if (answer := top / task.file.replace("glsl/", "solar/glsl/")).is_file():
            answer.write_text(cut(answer.read_text(encoding="utf-8"), 0, task), encoding="utf-8")
        for path in top, *top.rglob("*"):
            path.chmod(0o755)
        return run_trials([trial], top, user)[0]
