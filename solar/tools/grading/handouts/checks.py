"""Before a handout is given out: the solution must pass its tests, and the blank must earn nothing."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from solar.files.errors import BadInput

from ..assignments.assignment import Assignment
from ..judging.grader import Grader
from ..running.isolation import write_files
from ..running.runner import NoOpenGL
from .worked import Content


def check_solution(files: dict[str, Content]) -> None:
    """`files` are a handout's, with the answers in place."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        write_files(Path(folder), files)
        result = subprocess.run(
            [sys.executable, "-m", "pytest", "-rfE", "--tb=no"],
            cwd=folder,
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
    """A shipped Python stub only raises, so it need not be tried. With no TODO, the others are."""
    tasks = [task for task in assignment.tasks if task.is_own or task.kind == "shader"]
    unmarked = {file: re.sub("TODO|NotImplementedError", "Exception", text) for file, text in texts.items()}
    with suppress(NoOpenGL):
        for verdict in Grader(replace(assignment, tasks=tasks)).grade(unmarked):
            if not verdict.ran:
                raise BadInput(f"the handout's {verdict.task.file} is broken. {verdict.lines[0]}")
            if verdict.score:
                advice = "Choose a `scene`, and `inputs`, in every one of which it makes a difference."
                raise BadInput(
                    f"{assignment.path}: {verdict.task.name} would earn marks if left blank. {advice}"
                )
