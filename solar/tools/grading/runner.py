"""Running trials in a child process, and going on when one hangs it or brings it down."""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from solar import PACKAGE
from solar.files.errors import Failure
from solar.tools.grading.archives import Unreadable
from solar.tools.grading.calling import Trial

PYTHON_SECONDS, SHADER_SECONDS, START_SECONDS = 5, 20, 60
LARGEST_ANSWER = 2**25  # bytes
START = "import sys; sys.path.insert(0, sys.argv[1]); from solar.tools.grading.worker import main; main()"
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "LP_NUM_THREADS": "0"}  # the cores go to other students
NO_START = "the grader's own process did not start. `solar doctor` checks this machine."
Lines = SimpleQueue[bytes]
Outcome = dict[str, Any]  # {"value": ...} or {"error": "..."}


def run_trials(trials: list[Trial], top: Path = PACKAGE.parent, user: str = "") -> list[Outcome]:
    """The child runs the package that is in `top`, as `user` if there is one."""
    outcomes: list[Outcome] = []
    try:
        while len(outcomes) < len(trials):
            outcomes += run_child(trials[len(outcomes) :], top, user)
    except OSError as error:
        raise Failure(f"grading needs room in the folder for temporary files: {error}") from None
    return outcomes


def run_child(trials: list[Trial], top: Path, user: str) -> Iterator[Outcome]:
    """As far as the first trial that the child does not survive. Its pipe needs no disk."""
    with tempfile.TemporaryDirectory(prefix="solar-grade-", ignore_cleanup_errors=True) as name:
        Path(name, "job").write_bytes(pickle.dumps(trials))
        with subprocess.Popen(
            [sys.executable, "-B", "-c", START, str(top), user],
            cwd=name,
            env=os.environ | ONE_THREAD | {"TMPDIR": name},  # what a killed child leaves is tidied away
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        ) as child:
            lines: Lines = SimpleQueue()
            Thread(target=listen, args=(child.stdout, lines), daemon=True).start()
            try:
                yield from answers(trials, lines, child)
            finally:
                stop(child)


def listen(pipe: IO[bytes], lines: Lines) -> None:
    with suppress(OSError, ValueError), open(os.dup(pipe.fileno()), "rb") as buffered:  # noqa: PTH123
        while (line := buffered.readline(LARGEST_ANSWER)).endswith(b"\n"):
            lines.put(line)
    lines.put(b"")


def answers(trials: list[Trial], lines: Lines, child: subprocess.Popen[bytes]) -> Iterator[Outcome]:
    """The first line only says that the child is ready."""
    for trial in None, *trials:
        own = PYTHON_SECONDS if trial and trial.kind == "python" else SHADER_SECONDS
        seconds = own if trial else START_SECONDS
        try:
            answer = json.loads(lines.get(timeout=seconds))
        except (Empty, ValueError) as error:
            if trial is None:  # no student's code has run yet
                raise Failure(NO_START) from None
            if isinstance(error, Empty):
                yield {"error": f"it was still running after {seconds} seconds. Is there an endless loop?"}
            else:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(1)
                yield {"error": f"it ended the process (status {child.poll()})"}
            return
        if "fault" in answer:
            raise Failure(f"no marks were given, because of this machine: {answer['fault']}")
        if "unclear" in answer:
            raise Unreadable(answer["unclear"])
        if trial:
            yield answer


def stop(child: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)  # and whatever it started
    child.kill()
    child.wait()
