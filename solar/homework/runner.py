"""Running trials in a child process, and going on when one hangs it or brings it down."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from solar import PACKAGE
from solar.files.errors import Failure

PYTHON_SECONDS, SHADER_SECONDS, START_SECONDS = 5, 20, 60
LARGEST_ANSWER = 2**25  # bytes
START = "import sys; sys.path.insert(0, sys.argv[1]); from solar.homework.worker import main; main()"
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "LP_NUM_THREADS": "0"}  # the cores go to other students
Outcome = dict[str, Any]  # {"value": ...} or {"error": "..."}


@dataclass(frozen=True)
class Trial:
    name: str  # the function to try
    file: str
    texts: dict[str, str]
    others: list[str]  # functions in that file to replace with the reference's


def run_trials(trials: list[Trial]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    while len(outcomes) < len(trials):
        outcomes += run_child(trials[len(outcomes) :])
    return outcomes


def run_child(trials: list[Trial]) -> Iterator[Outcome]:
    """As far as the first trial that the child does not survive."""
    with tempfile.TemporaryDirectory(prefix="solar-grade-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "job.json").write_text(json.dumps([asdict(trial) for trial in trials]), encoding="utf-8")
        child = subprocess.Popen(
            [sys.executable, "-B", "-c", START, str(PACKAGE.parent)],
            cwd=folder,
            env=os.environ | ONE_THREAD | {"TMPDIR": name},  # what a killed child leaves is tidied away
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            # No student's code has run yet, so a fault now is the machine's.
            if not appears(folder / "0.json", child, START_SECONDS):
                raise Failure("the grader's own process did not start. `solar doctor` checks this machine.")
            if fault := json.loads((folder / "0.json").read_bytes()):
                raise Failure(fault)
            for number, trial in enumerate(trials, 1):
                path = folder / f"{number}.json"
                seconds = PYTHON_SECONDS if trial.file.endswith(".py") else SHADER_SECONDS
                if not appears(path, child, seconds):
                    hung = f"it was still running after {seconds} seconds. Is there an endless loop?"
                    ended = f"it ended the process (status {child.poll()})"
                    yield {"error": hung if child.poll() is None else ended}
                    return
                too_large = path.stat().st_size >= LARGEST_ANSWER
                yield {"error": "too large"} if too_large else json.loads(path.read_bytes())
        finally:
            stop(child)


def appears(path: Path, child: subprocess.Popen[bytes], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not path.exists() and child.poll() is None and time.monotonic() < deadline:
        time.sleep(0.01)
    return path.exists()


def stop(child: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)  # and whatever it started
    child.kill()
    child.wait()
