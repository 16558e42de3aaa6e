"""Before a handout is given out: the solution must pass its tests, and the blank must earn nothing."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from solar.files.errors import BadInput

from ..judging.reference import hidden_cases, reference_answers, trial_of
from ..judging.verdicts import same
from ..running.runner import NoOpenGL, run_trials
from ..setting.assignments import Assignment


def check_solution(assignment: Assignment, handout: Path) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        solved = shutil.copytree(handout, Path(folder, "solved"), copy_function=shutil.copyfile)
        for file in *assignment.files, *assignment.sources:
            (solved / file).write_text(assignment.solution(file), encoding="utf-8")
        result = subprocess.run(
            [sys.executable, "-m", "pytest", "-rfE", "--tb=no"],
            cwd=solved,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "COLUMNS": "200"},
            capture_output=True,
            text=True,
            errors="replace",
        )
    if result.returncode not in (0, 5):  # 5 means that there are no tests
        failures = re.findall(r"(?m)^(?:FAILED|ERROR) (.*)", result.stdout) or [result.stderr[-500:]]
        raise BadInput(
            "the solution fails the handout's own tests, so no handout was written:\n    "
            + "\n    ".join(failures)
            + "\nIf your fork changes what a function should do, update its text in functions.toml, its test"
            " in project/tests/ and its mistakes in wrong/. All are in solar/data/homework/."
        )


def check_blank(assignment: Assignment, texts: dict[str, str]) -> None:
    """A shipped Python stub only raises, so it need not be tried."""
    cases = {task: hidden_cases(task) for task in assignment.tasks if task.own or task.is_shader}
    with suppress(NoOpenGL):
        expected = reference_answers(assignment, cases)
        trials = [trial_of(task, assignment, texts, cases[task]) for task in cases]
        for task, blank in zip(cases, run_trials(trials), strict=True):
            if "error" in blank:
                raise BadInput(f"the handout's {task.file} would not run: {blank['error']}")
            for case, right, own in zip(cases[task], expected[task], blank["value"], strict=True):
                if same(right, own, task.tolerance):
                    problem = f"{task.name} would earn marks if left blank: it makes no difference at {case}."
                    advice = "Choose `inputs`, or a `scene`, in which it shows."
                    raise BadInput(f"{assignment.path}: {problem} {advice}")
